"""What a teacher can do about one of her problems. Each gives the entry that takes its place."""

from collections.abc import Sequence
from dataclasses import replace

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.correction import answering
from geotutor.importing import checked_picture
from geotutor.marking.keys import gives_key
from geotutor.marking.written import read_working
from geotutor.service import service
from geotutor.service.second_opinion import reconsider_all
from geotutor.store import Store
from geotutor.store.core.limits import PROBLEM
from geotutor.store.coursework.problems import Entry
from geotutor.student.posed_figure import PosedFigure, with_its_figure
from geotutor.teacher.sorting import reading_of, solve_written, sorted_out
from kg.tables import Words
from solver.errors import InputError, TreeSyntaxError
from solver.pipeline import solve_with_tree
from solver.problem import Problem
from solver.reading.reader import EMPTY
from solver.solution import Reading

MAX_PICTURES = 8

NO_ANSWER = Words("Type the answer first.", "请先输入答案。")
TOO_MANY_PICTURES = Words("A problem can have at most {most} pictures.", "一道题最多 {most} 张图片。")


def with_reading(entry: Entry, reading: Reading) -> Entry:
    """A key that she has just overruled goes, so that no page or file shows two answers."""
    key = entry.question.answer
    kept = key if key and gives_key(reading.execution, key) else None
    return Entry(replace(entry.question, problem=reading.problem, tree=reading.tree, answer=kept))


def with_answer_only(entry: Entry, answer: str) -> Entry:
    if not answer.strip():
        raise InputError("empty", NO_ANSWER)
    return Entry(replace(entry.question, tree=None, answer=answer.strip()))


def on_paper(entry: Entry) -> Entry:
    """For drawing or explaining: it is printed and shown, and nothing marks it."""
    return Entry(replace(entry.question, tree=None, answer=None))


def solved_again(entry: Entry, text: str, key: str) -> Entry:
    if not PROBLEM.check(text).strip():
        raise InputError("empty", EMPTY)
    pictures, diagram = entry.question.pictures, entry.problem.diagram
    if diagram and not diagram.size:  # it was made or mended here, and reading the picture again would lose that
        solution = PosedFigure(diagram).solved(text.strip())
    else:
        [from_words] = reconsider_all([service().solve(text.strip())])
        solution = with_its_figure(from_words, pictures, may_send=True)
    return sorted_out(solution, key.strip() or None, pictures)


def with_picture(entry: Entry, data: bytes) -> Entry:
    if len(entry.question.pictures) >= MAX_PICTURES:
        raise InputError("limit", TOO_MANY_PICTURES, most=MAX_PICTURES)
    pictures = tuple(dict.fromkeys([*entry.question.pictures, checked_picture(data)]))
    return replace(entry, question=replace(entry.question, pictures=pictures))


def without_pictures(entry: Entry) -> Entry:
    return replace(entry, question=replace(entry.question, pictures=()))


def readings_of(entry: Entry) -> list[Reading]:
    return [reading for tree in entry.readings if (reading := reading_of(tree, entry.problem))]


def corrections_of(store: Store, entries: Sequence[Entry]) -> list[Entry | None]:
    """For each, what it would become, where a person has since corrected its wording to another answer."""
    found: list[Entry | None] = []
    for entry, known in zip(entries, store.corrections.for_wordings_of([one.problem for one in entries]), strict=True):
        _, new = answering(known, entry.problem) or (None, None)
        is_new = new and entry.tree and not new.has_value_of(Annotation(entry.problem, entry.tree))
        found.append(with_reading(entry, Reading.of(new.execution)) if new and is_new and new.execution else None)
    return found


def typed_working(working: str, problem: Problem) -> Reading:
    """Her own sum, for givens that may stand only in a picture.

    >>> [answer] = typed_working("8 cm × 5 cm − square_area(2 cm)", Problem()).answers
    >>> answer.value, str(answer.unit)
    (36.0, 'cm^2')
    """
    try:
        solution = solve_written(working, problem)
    except TreeSyntaxError:  # it is as on paper, and not in the tree language
        solution = solve_with_tree(read_working(working), problem)
    if solution.reason and not solution.readings:
        raise InputError("tree", solution.reason.words)
    return solution.readings[0]
