"""A problem's answers as a person reads them: each with its label, its part, and its letter in a multiple choice."""

import math
import re
from dataclasses import dataclass, replace

from kg.tables import Words
from solver.explaining.story import Story
from solver.explaining.values import shown_answer
from solver.problem import Asked, Choice
from solver.trees.execution import Answer, Execution
from solver.trees.nodes import Number, is_call
from solver.trees.queries import uses_pi

ANSWER, POINT = Words("answer", "答案"), Words("point", "点的坐标")
AXES = {"x": Words("x-coordinate", "横坐标"), "y": Words("y-coordinate", "纵坐标")}
RATIO = Words("ratio", "比")
BROKEN_CLAUSE = re.compile(r"^(?!how\b).*\b(?:it|he|she|they|does|do|did)\b|[(（] ?[)）]|_", re.I)  # "it costs"
DANGLING = re.compile(r"(?: (?:should|must|will|would))? be$|[是为]多少$")  # from "What should the radius be?"
CUT_SHORT = re.compile(r"^(.{24,}) (?:for|on|with|at|after) .*…$")  # a long question ends at its last whole phrase
SAYS_NOTHING = ("measure", "value", "size", "result")
SCHOOL_PI_ERROR = 0.001  # 3.14 and 22/7 are both this close to π


@dataclass(frozen=True)
class FinalAnswer:
    text: str  # 16π m² ≈ 50.27 m², 2 : 3 or (3, −2)
    label: str
    part: str  # as printed, without brackets; empty if the problem has no parts
    choice: str  # the letter of the option that it equals, if there is just one
    places: tuple[int, ...]  # among `Execution.answers`: two, for a point

    @property
    def line(self) -> str:
        """With its part and its letter: "(a) 12 cm", "B. 12 cm"."""
        return f"({self.part}) " * bool(self.part) + f"{self.choice}. " * bool(self.choice) + self.text


def asked_of(execution: Execution) -> list[Asked]:
    """What each answer answers. Where the reader and the tree count the questions differently, that is not known."""
    asked, count = execution.problem.asked, len(execution.targets)
    if len(asked) != count or is_call(execution.tree, "compare"):
        return [Asked()] * count
    asked = tuple(replace(item, label=_tidied(item.label)) for item in asked)
    if count > 1 and len({(item.label, item.part, item.form) for item in asked}) == 1:  # "Find its dimensions"
        story = Story(execution)
        names = [story.own_name(target.path) for target in execution.targets]
        if all(names) and len(set(names)) == count:
            return [replace(item, label=name) for item, name in zip(asked, names, strict=True)]
    return list(asked)


def _tidied(label: str) -> str:
    label = CUT_SHORT.sub(r"\1", label) if label.startswith("how ") else DANGLING.sub("", label)
    return "" if BROKEN_CLAUSE.search(label) or label in SAYS_NOTHING else label


def labels_of(execution: Execution) -> list[str]:
    """For each number: the text's own words for it, or else what the tree shows it to be."""
    story, language = Story(execution), execution.problem.language
    forms = {"ratio": RATIO, **AXES}
    return [
        asked.label
        or (forms[asked.form].say(language) if asked.form else story.name(target.path) or ANSWER.say(language))
        for asked, target in zip(asked_of(execution), execution.targets, strict=True)
    ]


def final_answers(execution: Execution) -> list[FinalAnswer]:
    problem, asked, labels = execution.problem, asked_of(execution), labels_of(execution)
    texts = [shown_answer(answer, problem).text for answer in execution.answers]
    groups: list[tuple[int, ...]] = []
    for place, item in enumerate(asked):
        is_second = place and (asked[place - 1].form, item.form) == ("x", "y")
        groups.append((*groups.pop(), place) if is_second else (place,))
    choice = "" if is_call(execution.tree, "compare") else _choice(execution)
    finals = []
    for places in groups:
        text, label, first = texts[places[0]], labels[places[0]], asked[places[0]]
        if len(places) == 2:
            text = "({}, {})".format(*(_one_form(texts[place]) for place in places))
            label = first.label or POINT.say(problem.language)
        finals.append(FinalAnswer(text, label, first.part, choice, places))
    return finals


def _one_form(text: str) -> str:
    """The exact form alone, or the decimal where there is none."""
    return text.removeprefix("≈ ").split(" ≈ ")[0].split(" = ")[0]


def _choice(execution: Execution) -> str:
    """An option that equals the answers; failing that, the one that they round to."""
    for slack in (None, SCHOOL_PI_ERROR * uses_pi(execution.tree)):
        fitting = [choice for choice in execution.problem.choices if _fits(choice, execution.answers, slack)]
        if fitting:
            return fitting[0].letter if len(fitting) == 1 else ""
    return ""


def _fits(choice: Choice, answers: tuple[Answer, ...], slack: float | None) -> bool:
    if len(answers) == 1 and answers[0].is_ratio and len(choice.values) == 2:
        first, second = (value.size for value in choice.values)
        return math.isclose(first, second * answers[0].unrounded)
    return len(choice.values) == len(answers) and all(
        _equals(value, answer, slack) for value, answer in zip(choice.values, answers, strict=True)
    )


def _equals(option: Number, answer: Answer, slack: float | None) -> bool:
    scale = 100.0 if answer.is_percent and option.is_percent else 1.0
    if option.unit.powers and answer.unit.powers:
        if option.unit.dimension != answer.unit.dimension:
            return False
        scale = float(option.unit.size / answer.unit.size)
    if any(math.isclose(option.size * scale, value, abs_tol=1e-12) for value in (answer.value, answer.unrounded)):
        return True
    is_endless = not math.isclose(answer.unrounded, round(answer.unrounded, 2), rel_tol=1e-12)
    if slack is None or not (is_endless or slack):
        return False
    gap = abs(option.size * scale - answer.unrounded)
    is_decimal = option.is_rational and "/" not in option.literal
    half_place = 10.0 ** -len(option.literal.rstrip("%").partition(".")[2]) / 2 / (100 if option.is_percent else 1)
    return gap <= min(half_place * scale * is_decimal, 0.02 * abs(answer.unrounded)) + slack * abs(answer.unrounded)
