"""Solving a teacher's questions, and setting apart those that she must look at."""

from dataclasses import replace

from geotutor.importing.items import GAP
from geotutor.marking.keys import gives_key
from geotutor.question import Question
from geotutor.store.coursework.problems import Entry
from geotutor.student.posed_figure import PosedFigure
from kg.tables import Words
from solver.diagrams.diagram import Diagram
from solver.pipeline import solve_with_tree
from solver.problem import Problem
from solver.solution import Reading, Solution
from solver.trees.nodes import Tree
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

IN_DOUBT = Words(
    "Some of it could not be read: “{words}”. Check it against your sheet, and edit the words.",
    "有些内容没有读懂：“{words}”。请对照原卷检查，并修改题目。",
)


def sorted_out(solution: Solution, key: str | None, pictures: tuple[bytes, ...]) -> Entry:
    """Ready only if the solver is sure, and her key, where she has one, agrees."""
    question = Question(solution.problem, None, key, pictures)
    reason = solution.reason.words if solution.reason else None
    if not solution.readings:
        return Entry(question, "refused", reason=reason)
    offered = solution.readings[:1] if solution.status == "solved" else solution.readings
    agreeing = [reading.tree for reading in offered if not key or gives_key(reading.execution, key)]
    if unread := unread_words(question):
        trees = (*agreeing, *(reading.tree for reading in solution.readings))
        return Entry(question, "unsure", tuple(dict.fromkeys(trees)), IN_DOUBT.filled(words=Words(unread, unread)))
    if not agreeing:
        return Entry(question, "disputed", tuple(reading.tree for reading in solution.readings), reason)
    if solution.status == "solved":
        return Entry(replace(question, tree=solution.tree), "solved")
    return Entry(question, "unsure", tuple(dict.fromkeys([*agreeing, *(one.tree for one in offered)])), reason)


def with_mended_figure(question: Question, diagram: Diagram) -> Entry:
    solution = PosedFigure(None).mended(diagram).solved(question.problem.text)
    return sorted_out(solution, question.answer, question.pictures)


def unread_words(question: Question) -> str:
    """What the import or the reader could not make out. A tree may run without it, and even meet the key by chance."""
    problem = question.problem
    if GAP in problem.text + (question.answer or ""):
        return GAP
    return next((problem.words_at(doubt.span) or GAP for doubt in problem.doubts), "")


def solve_written(tree: str, problem: Problem) -> Solution:
    """Raises TreeSyntaxError, or InputError if the tree quotes a number that the text lacks."""
    return solve_with_tree(bind(parse_tree(tree), problem), problem)


def reading_of(tree: Tree, problem: Problem) -> Reading | None:
    return next(iter(solve_with_tree(tree, problem).readings), None)
