"""Light rewordings that keep a problem's meaning. Training learns from them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from solver.problem import Problem
from solver.reading.cues import sentences_in
from solver.reading.reader import MASK

LAST_CLAUSE = re.compile(r"(?<=,)(?=[^,]*(?:多少|几|求|\( ?\))[^,]*$)")
SYNONYMS = [
    ("width", "breadth"),
    ("trapezoid", "trapezium"),
    ("cuboid", "rectangular prism"),
    ("Find the", "Calculate the", "Work out the"),
    ("Find its", "Calculate its", "Work out its"),
    ("meters", "metres"),
    ("centimeters", "centimetres"),
    ("liters", "litres"),
    ("in all", "altogether", "in total"),
    ("tall", "high"),
    ("长方形", "矩形"),
    ("一共", "总共"),
    ("千米", "公里"),
    ("千克", "公斤"),
    ("是<n>", "为<n>"),
]
_GROUP_OF = {word: group for group in SYNONYMS for word in group}
_SYNONYM = re.compile(rf"(?<![A-Za-z])(?:{'|'.join(_GROUP_OF)})(?![A-Za-z])")


def sentences(problem: Problem) -> list[str]:
    parts = sentences_in(problem.masked)
    return [*parts[:-1], *LAST_CLAUSE.split(parts[-1])] if problem.language == "zh" and parts else parts


def question_first(problem: Problem) -> Problem:
    *story, question = sentences(problem) or [""]
    if not story or len(problem.asked) != 1 or not re.search(r"\?|^(?:Find|Calculate|Work out|求)", question):
        return problem
    moved = len(problem.givens) - question.count(MASK)
    masked = ("" if problem.language == "zh" else " ").join([question, *story])
    return replace(problem, masked=masked, givens=problem.givens[moved:] + problem.givens[:moved])


def with_synonyms(problem: Problem, choose: Callable[[Sequence[str]], str]) -> Problem:
    def other(match: re.Match[str]) -> str:
        return choose([word for word in _GROUP_OF[match[0]] if word != match[0]])

    return replace(problem, masked=_SYNONYM.sub(other, problem.masked))


def as_if_hurried(problem: Problem) -> Problem:
    """Lower case, and without the last full stop."""
    return replace(problem, masked=_lower_case(problem.masked).rstrip(".?。") or problem.masked)


def _lower_case(text: str) -> str:
    """Except for the letters that name points."""
    return re.sub(r"[A-Z](?=[a-z])|^A(?= [a-z<])", lambda capital: capital[0].lower(), text)
