"""Whether a tree allows for a "not". A network that skims one short word gives the painted area for the unpainted."""

import re

from solver.problem import Problem, Span
from solver.trees.nodes import Call, Tree, is_call, walk
from solver.trees.queries import formula_of

NEGATED = re.compile(
    r"(?:\b(?:not|never)|n[’']t) (?:(?:yet|be|been|an?|the|to|have|has|get) )*(?P<word>[a-z]{3,})"
    r"|\b(?:un(?=[a-z]{3,}ed\b)(?!folded|rolled|coiled|curled)|non-)(?P<stem>[a-z]{3,})"
    r"|(?:(?<![淹浸沉埋])没有?|未|不[是会]?)被?(?P<chinese>[\u4e00-\u9fff])",
    re.I,
)
OPPOSITES = {"empty": "full|filled", "absent": "present"}
LEFT_OUT = re.compile(
    r"\b(?:except|excluding|apart from|lidless|without|no (?:lid|top|cover))\b|无盖|没有盖|除了|除去", re.I
)
REST = re.compile(r"\b(?:rest|remainder|others|except|but)\b|其余|其他|剩下|除", re.I)
CONTRAST = re.compile(r"[,(，（] ?(?:not|不是)")  # "the cylinder, not the cone" negates no amount
CLAUSE = re.compile(r"(?:[^.,;?。，；？]|[.,](?=\d))+")
STEM = 4  # letters that "paint", "painted" and "unpainted" share


def ignored_negation(tree: Tree, problem: Problem) -> Span | None:
    """The negating words, if the tree can't be right with them."""
    text = problem.text
    takes_away = any(is_call(node, "-", "ring_area") for _, node in walk(tree))
    formula = formula_of(tree)
    is_whole_shape = bool(formula and formula.finds in ("surface", "perimeter") and formula.describes_whole)
    if (
        is_whole_shape
        and not any(isinstance(part, Call) and not formula_of(part) for part in tree.args)
        and (left_out := LEFT_OUT.search(text))
    ):
        return left_out.span()
    if len(problem.asked) != 1 or not (question := problem.asked[0].span):
        return None
    for negated in NEGATED.finditer(text):
        stem = (negated["word"] or negated["stem"] or negated["chinese"])[:STEM]
        story, asked = _senses(text, stem, question)
        if (
            len(story) == len(asked) == 1
            and _is_measured(problem, stem, question)
            and not CONTRAST.search(text, *question)
        ):
            # The other things can also be added up; and where one share is all there is, nothing is left to subtract.
            is_ignored = (
                not takes_away and not is_call(tree, "+") if story != asked else takes_away and _has_one_share(problem)
            )
            if is_ignored:
                return negated.span()
    for word, opposite in OPPOSITES.items():
        found = re.compile(rf"\b{word}\b", re.I).search(text, *question)
        if (
            found
            and not takes_away
            and re.search(rf"\b(?:{opposite})\b", text[: question[0]])
            and _has_one_share(problem)
        ):
            return found.span()
    return None


def _senses(text: str, stem: str, question: Span) -> tuple[set[bool], set[bool]]:
    """Whether the word is negated, wherever the story has it, and wherever the question does."""
    negated = [match.span() for match in NEGATED.finditer(text)]
    senses: tuple[set[bool], set[bool]] = set(), set()
    for use in re.finditer(re.escape(stem), text, re.I):
        is_asked = question[0] <= use.start() < question[1]
        senses[is_asked].add(any(start <= use.start() < end for start, end in negated))
    return senses


def _is_measured(problem: Problem, stem: str, question: Span) -> bool:
    """Whether the story puts a number to the word. Of "the rest is painted", the unpainted part is the one given."""
    return any(
        stem.lower() in clause[0].lower()
        and not REST.search(clause[0])
        and any(clause.start() <= given.span[0] < clause.end() for given in problem.givens)
        for clause in CLAUSE.finditer(problem.text, 0, question[0])
    )


def _has_one_share(problem: Problem) -> bool:
    return sum(given.leaf.is_percent or "/" in given.leaf.literal for given in problem.givens) == 1
