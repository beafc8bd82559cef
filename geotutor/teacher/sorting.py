"""Solving a teacher's questions, and setting apart those that she must look at."""

from collections.abc import Sequence
from dataclasses import replace

from geotutor.marking.keys import gives_key
from geotutor.question import Question
from geotutor.store import Actor, Store
from geotutor.store.coursework.problems import Entry
from solver.pipeline import solve_with_tree
from solver.problem import Problem
from solver.solution import Reading, Solution
from solver.trees.nodes import Tree
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind


def sorted_out(solution: Solution, key: str | None, pictures: tuple[bytes, ...]) -> Entry:
    """Ready only if the solver is sure, and her key, where she has one, agrees."""
    question = Question(solution.problem, None, key, pictures)
    reason = solution.reason.words if solution.reason else None
    if not solution.readings:
        return Entry(question, "refused", reason=reason)
    offered = solution.readings[:1] if solution.status == "solved" else solution.readings
    agreeing = [reading.tree for reading in offered if not key or gives_key(reading.execution, key)]
    if not agreeing:
        return Entry(question, "disputed", tuple(reading.tree for reading in solution.readings), reason)
    if solution.status == "solved":
        return Entry(replace(question, tree=solution.tree), "solved")
    return Entry(question, "unsure", tuple(dict.fromkeys([*agreeing, *(one.tree for one in offered)])), reason)


def solve_written(tree: str, problem: Problem) -> Solution:
    """Raises TreeSyntaxError, or InputError if the tree quotes a number that the text lacks."""
    return solve_with_tree(bind(parse_tree(tree), problem), problem)


def reading_of(tree: Tree, problem: Problem) -> Reading | None:
    return next(iter(solve_with_tree(tree, problem).readings), None)


def tell_annotators(store: Store, actor: Actor, entries: Sequence[Entry]) -> None:
    for entry in entries:
        if entry.status == "disputed":
            store.queue.flag(actor, entry.problem, entry.readings[0], "disputed", expected=entry.question.answer)
        elif entry.status == "unsure":
            store.queue.flag(actor, entry.problem, entry.readings[0], "unsure")
