"""Changes drawn afresh each time that an example is seen, so that the network learns meaning and not wording."""

import re
from dataclasses import replace
from random import Random

from kg.formulas import FORMULAS
from solver.errors import MAX_NUMBERS
from solver.models.tutor.inputs import LETTERED
from solver.reading.parts import single_questions
from solver.reading.reader import MASK, read_problem
from solver.training.tutor.examples import TREE_LANGUAGE, Example
from solver.training.tutor.rewording import as_if_hurried, question_first, sentences, with_synonyms
from solver.trees.nodes import Name, answer_paths, is_call, is_no_answer, joined, node_at, numbers_in

ASIDES = {
    "en": [
        "Sam is {} years old.",
        "There are {} pupils in the class.",
        "The lesson lasts {} minutes.",
        "It was made {} years ago.",
        "Mia lives at number {}.",
        "The shop has been open for {} days.",
        "Her bag weighs {} kg.",
    ],
    "zh": ["小明今年{}岁。", "全班有{}名同学。", "这节课上了{}分钟。", "小红住在{}楼。"],
}
CLUTTER = (  # what books print around an exercise
    "{} Explain your reasoning.",
    "{} Explain or show your reasoning.",
    "{} Explain how you know.",
    "{} Show your work.",
    "{} You must show your working.",
    "{} Give reasons for your answer.",
    "{} Justify your answer.",
    "{} Draw a diagram to help you.",
    "{} (3 marks)",
    "{} Round to the nearest tenth, if necessary.",
    "{} Round off to two decimal places.",
    "{} Give your answer correct to 3 significant figures.",
    "In the following exercises, solve. {}",
    "Solve without using a calculator. {}",
)
POINT_NAMES = "ABCDEFGHJKLMNPQRSTUVWXYZ"
ARTICLE = r"(?:^|(?<=[.?!:)] ))A (?!(?:and|is|are|to|lies|on|has)\b)[a-z<]"
POINTS = re.compile(rf"(?<![A-Za-z])(?!{ARTICLE}|(?<=<n> )L\b)[A-Z]{{1,6}}(?![A-Za-z])")
UNIT_SWAPS = [("cm", "mm", "m", "km"), ("feet", "inches", "yards", "meters"), ("厘米", "分米", "米")]


def vary(example: Example, random: Random) -> Example:
    changes = [
        (0.3, _one_question),
        (0.025, _without_a_number),
        (0.015, _without_question),
        (0.06, _with_aside),
        (0.2, _other_unit),
        (0.06, _typos),
        (0.08, _with_clutter),
        (0.5, _other_letters),
    ]
    for chance, change in changes:
        if random.random() < chance:
            example = change(example, random)
    problem = example.problem
    if random.random() < 0.3:
        problem = with_synonyms(problem, random.choice)
    if random.random() < 0.1:
        problem = question_first(problem)
    if random.random() < 0.12:
        problem = as_if_hurried(problem)
        if random.random() < 0.4:
            problem = replace(problem, masked=re.sub(r"[,.?](?= |$)|[。?]", "", problem.masked) or problem.masked)
    return replace(example, problem=problem)


def _reworded(example: Example, masked: str) -> Example:
    return replace(example, problem=replace(example.problem, masked=masked))


def _one_question(example: Example, random: Random) -> Example:
    """One of several questions alone, as the solver also puts it."""
    paths, problem = answer_paths(example.tree), example.problem
    if not is_call(example.tree, "both") or len(paths) != len(problem.asked):
        return example
    singles = single_questions(problem)
    place = random.randrange(len(singles))
    single, start = singles[place], sum(len(earlier.asked) for earlier in singles[:place])
    tree = joined([node_at(example.tree, path) for path in paths[start : start + len(single.asked)]])
    leaves = [given.leaf for given in single.givens]
    return Example(single, tree) if all(leaf in leaves for leaf in numbers_in(tree) if leaf.given) else example


def _other_unit(example: Example, random: Random) -> Example:
    """The tree is the same whatever the unit, so long as only one is in play."""
    masked = example.problem.masked
    units = {name for given in example.problem.givens for name, _ in given.leaf.unit.powers}
    for group in UNIT_SWAPS if len(units) == 1 else []:
        pattern = rf"(?<![A-Za-z'千毫])(?:{'|'.join(group)})(?![A-Za-z])"
        if len(set(re.findall(pattern, masked))) == 1:
            return _reworded(example, re.sub(pattern, random.choice(group), masked))
    return example


def _other_letters(example: Example, random: Random) -> Example:
    """A figure is the same under any lettering."""
    masked = example.problem.masked
    used = sorted({letter for run in LETTERED.findall(masked) for letter in run})
    start = random.randrange(len(POINT_NAMES))
    following = (POINT_NAMES * 2)[start : start + len(used)]
    fresh = following if random.random() < 0.5 else "".join(random.sample(following, len(following)))
    kept = {letter for run in POINTS.findall(masked) for letter in run} - set(used)
    if not 3 <= len(used) <= 10 or kept & set(fresh) or re.search(r"\b[a-c] ?=|\b(?:TV|[CLT]SA)\b", masked):
        return example  # side a is named after vertex A
    renaming = str.maketrans("".join(used), fresh)
    return _reworded(example, POINTS.sub(lambda run: run[0].translate(renaming), masked))


def _typos(example: Example, random: Random) -> Example:
    def slip(word: re.Match[str]) -> str:
        letters, at = word[0], random.randrange(1, len(word[0]) - 2)
        slips = [letters[:at] + letters[at + 1 :], letters[:at] + letters[at + 1] + letters[at] + letters[at + 2 :]]
        return random.choice(slips) if random.random() < 0.2 else letters

    return _reworded(example, re.sub(r"[A-Za-z]{6,}", slip, example.problem.masked))


def _with_clutter(example: Example, random: Random) -> Example:
    problem = example.problem
    is_sentence = problem.language == "en" and problem.masked.endswith((".", "?")) and not is_no_answer(example.tree)
    return _reworded(example, random.choice(CLUTTER).format(problem.masked)) if is_sentence else example


def _with_aside(example: Example, random: Random) -> Example:
    problem = example.problem
    aside = read_problem(random.choice(ASIDES[problem.language]).format(random.randint(5, 40)))
    values = {given.leaf.value for given in problem.givens}
    if (
        len(problem.givens) >= MAX_NUMBERS
        or aside.givens[0].leaf.value in values
        or not is_call(example.tree, *FORMULAS, "solve")
    ):
        return example
    masked = f"{aside.masked}{' ' * (problem.language == 'en')}{problem.masked}"
    return replace(example, problem=replace(problem, masked=masked, givens=aside.givens + problem.givens))


def _without_a_number(example: Example, random: Random) -> Example:
    """Take away a measurement that a lone formula needs, where no other number could stand in for it."""
    problem, leaves = example.problem, numbers_in(example.tree)
    is_plain = is_call(example.tree, *FORMULAS) and set(example.tree.args) == {given.leaf for given in problem.givens}
    clauses = list(
        re.finditer(
            rf"(?:,| and) (?:an? |its |the )?[a-z]+ (?:of |is )?{MASK} [a-z]+(?=[.,?])|[,、][宽高深]是?{MASK}[厘分]?米",
            problem.masked,
        )
    )
    if not is_plain or len(leaves) < 2 or not clauses or example.style != TREE_LANGUAGE:
        return example
    clause = random.choice(clauses)
    gone = problem.masked.count(MASK, 0, clause.start())
    masked = problem.masked[: clause.start()] + problem.masked[clause.end() :]
    return Example(
        replace(problem, masked=masked, givens=problem.givens[:gone] + problem.givens[gone + 1 :]), Name("none.missing")
    )


def _without_question(example: Example, random: Random) -> Example:
    problem = example.problem
    *story, question = sentences(problem)
    if not story or MASK in question or len(problem.asked) != 1 or not question.endswith("?") or "?" in "".join(story):
        return example
    masked = (
        "".join(story).rstrip(",") + "。" * story[-1].endswith(",") if problem.language == "zh" else " ".join(story)
    )
    return Example(replace(problem, masked=masked, asked=()), Name("none.missing"))
