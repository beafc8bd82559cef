"""A problem as a teacher sets it, with her key and its pictures, and what a printed or exported key says of it."""

import re
from base64 import b64encode
from dataclasses import dataclass

from kg.tables import Words
from solver.errors import InputError
from solver.explaining.final_answers import final_answers
from solver.explaining.naming import sentence_case
from solver.explaining.steps import comparison
from solver.problem import Problem
from solver.trees.execution import Execution
from solver.trees.nodes import Tree, is_no_answer

NTH = Words("Answer {place}", "第{place}个答案")


@dataclass(frozen=True)
class Question:
    problem: Problem
    tree: Tree | None = None  # None for an item that the solver can't take
    answer: str | None = None  # the teacher's own key, as she wrote it; it is the answer where there is no tree
    pictures: tuple[bytes, ...] = ()  # PNG or JPEG


@dataclass(frozen=True)
class KeyPart:
    heading: str  # "(a) Area of the patio"; empty for a problem's only answer
    answer: str
    places: tuple[int, ...] = ()  # among `Execution.answers`: two for a point, and none without a tree


def execution_of(question: Question) -> Execution | None:
    """None if it has no tree, or one without a value."""
    if question.tree is None or is_no_answer(question.tree):
        return None
    try:
        execution = Execution(question.tree, question.problem)
        return execution if execution.answers else None
    except InputError:
        return None


def key_of(execution: Execution) -> str:
    return "; ".join(final.line for final in final_answers(execution))


def key_parts(question: Question) -> list[KeyPart]:
    """An answer for each part of the problem. There are none if it is done on paper."""
    if not (execution := execution_of(question)):
        return _own_key_parts(question.answer, question.problem) if question.answer else []
    places = tuple(range(len(execution.answers)))
    if verdict := comparison(execution):
        return [KeyPart("", f"{key_of(execution)} · {verdict}", places)]
    finals = final_answers(execution)
    if len(finals) == 1:
        return [KeyPart("", key_of(execution), places)]
    headings = _headings([(final.part, final.label) for final in finals], question.problem)
    return [
        KeyPart(heading, f"{final.choice}. " * bool(final.choice) + final.text, final.places)
        for heading, final in zip(headings, finals, strict=True)
    ]


def key_lines(question: Question) -> list[str]:
    colon = Words(": ", "：").say(question.problem.language)
    return [colon.join(filter(None, [part.heading, part.answer])) for part in key_parts(question)]


def _own_key_parts(key: str, problem: Problem) -> list[KeyPart]:
    """A teacher's "28 m²; 22 m" is two parts if two things are asked. One that she has lettered stays as it is."""
    answers = [answer.strip() for answer in re.split("[;；]", key)]
    if not 1 < len(answers) == len(problem.asked) or re.match(r"[(（]?\w{1,3}[)）]", key):
        return [KeyPart("", key)]
    return list(map(KeyPart, _headings([(asked.part, asked.label) for asked in problem.asked], problem), answers))


def _headings(names: list[tuple[str, str]], problem: Problem) -> list[str]:
    """From each part's letter and label. Those that would be the same are numbered."""
    headings = [f"{f'({part})' * bool(part)} {sentence_case(label)}".strip() for part, label in names]
    return [
        heading if heading and headings.count(heading) == 1 else NTH.say(problem.language, place=place)
        for place, heading in enumerate(headings, 1)
    ]


def data_address(picture: bytes) -> str:
    """A PNG, JPEG or SVG, as an address that needs no server."""
    kind = "png" if picture.startswith(b"\x89PNG") else "svg+xml" if picture.startswith(b"<svg") else "jpeg"
    return f"data:image/{kind};base64,{b64encode(picture).decode()}"
