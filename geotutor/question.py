"""A problem as a teacher sets it, with her key and its pictures, and what a printed or exported key says of it."""

from base64 import b64encode
from dataclasses import dataclass

from solver.errors import InputError
from solver.explaining.final_answers import final_answers
from solver.explaining.steps import worked_steps
from solver.problem import Problem
from solver.trees.execution import Execution
from solver.trees.nodes import Tree, is_no_answer


@dataclass(frozen=True)
class Question:
    problem: Problem
    tree: Tree | None = None  # None for an item that the solver can't take
    answer: str | None = None  # the teacher's own key, as she wrote it; it is the answer where there is no tree
    pictures: tuple[bytes, ...] = ()  # PNG or JPEG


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


def working_of(execution: Execution) -> list[tuple[str, list[str]]]:
    """Each step's title, and its statements in plain text."""
    return [(step.title, step.statements) for step in worked_steps(execution)]


def data_address(picture: bytes) -> str:
    """A PNG, JPEG or SVG, as an address that needs no server."""
    kind = "png" if picture.startswith(b"\x89PNG") else "svg+xml" if picture.startswith(b"<svg") else "jpeg"
    return f"data:image/{kind};base64,{b64encode(picture).decode()}"
