"""Corrections outlive the reader that they were stored with. The two files were written by the first release."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from geotutor.annotator.exchange import imported
from geotutor.corrections import wording
from geotutor.corrections.annotation import annotation_from
from geotutor.corrections.history import ModelReading
from geotutor.service.recall import corrected
from geotutor.store import Store
from geotutor.store.review.ordering import Filter
from solver.errors import InputError
from solver.problem import Problem
from solver.reading.reader import EMPTY, read_problem
from solver.solution import Solution

RELEASED = Path(__file__).parents[1] / "format_0003_corrections"
# Each wording, with the corrected numbers and their answer, then other numbers and theirs.
CASES = [
    ("A pond is {} m across. Find its area. Take π = 3.14 and round to 1 decimal place.", [10], 78.5, [4], 12.56),
    ("△ABC ~ △DEF. AB = {} cm, DE = {} cm and BC = {} cm. Find EF.", [4, 6, 10], 15, [2, 5, 8], 20),
    ("A sail is {} m by {} m. Find half its area in square meters (m2).", [7, 3], 10.5, [9, 4], 18),
    (
        "A wire of {} m is cut into {} pieces. How long is each? Give a decimal rounded to four places.",
        [22, 7],
        22 / 7,
        [30, 8],
        3.75,
    ),
    ("Fencing costs R6 per metre. What do {} m cost?", [14], 84, [20], 120),
    ("The line has slope $-\\frac{{{}}}{{{}}}$. How far does it fall in a run of {}?", [2, 3, 12], 8, [3, 4, 20], 15),
    ("Ola has {} stone and Bo has {} stone. How many stones in all?", [30, 12], 42, [50, 7], 57),
]


def answers(store, texts):
    """None where no correction answers."""
    found = corrected(store, texts, lambda rest: [Solution("refused", Problem(text), (), 0, None) for text in rest])
    return [solution.answers[0].unrounded if solution.is_corrected else None for solution in found]


@pytest.fixture
def released(path, url, clock):
    with closing(sqlite3.connect(path)) as old:
        old.executescript(RELEASED.with_suffix(".sql").read_text(encoding="utf-8"))
    with closing(Store(url, clock)) as store:
        yield store


def check_every_case(store):
    texts = [text.format(*numbers) for text, own, _, other, _ in CASES for numbers in (own, other)]
    assert answers(store, ["How far is (2,300) from (9,300)?"]) == [7]
    assert answers(store, texts) == [pytest.approx(value) for case in CASES for value in case[2::2]]
    assert answers(
        store, ["A pond is 4 m across. Find its area.", "Fencing costs R7 per metre. What do 9 m cost?"]
    ) == [
        pytest.approx(12.566, abs=0.001),
        None,
    ]


def test_the_releases_stored_corrections_answer_their_wordings(released, path):
    check_every_case(released)


def test_the_releases_export_answers_them_too(store):
    store.corrections.archive.add(store.accounts.local_actor(), imported(RELEASED.with_suffix(".jsonl").read_bytes()))
    check_every_case(store)


def test_what_the_release_queued_of_a_students_words_goes_with_the_student(released, path, dump):
    ada = released.accounts.actor_for(released.accounts.sign_in("Ada", "ada password"))
    corrections = released.corrections.approved(ada)
    assert "Quince" in dump()
    released.classes.remove(ada, released.classes.mine(ada)[0].id)
    assert "Quince" not in dump() and released.corrections.approved(ada) == corrections


@pytest.fixture
def change_reader(monkeypatch):
    """To one that refuses every text, which is as different as a reader can be."""

    def refuse(text):
        raise InputError("empty", EMPTY)

    def forget():
        for cached in (wording.read_today, wording._wording):
            cached.cache_clear()

    def change():
        monkeypatch.setattr(wording, "read_problem", refuse)
        for module in ("queue_items", "rekeying"):
            monkeypatch.setattr(f"geotutor.store.review.{module}.reader_version", lambda: "another")
        forget()

    yield change
    forget()


def test_corrections_and_skips_outlive_a_later_reader(school, url, clock, change_reader):
    text, queue = "A rug is {} m by {} m. Find its area.", school.store.queue
    rug = read_problem(text.format(5, 3))
    school.store.corrections.overrule(school.ada, rug, annotation_from(rug, "{5} * {3}"), ModelReading(None, "v1"))
    queue.flag(school.ann, read_problem("What is 3 and 4?"), None, "unsure")
    queue.desk.skip(school.ann, queue.desk.take(school.ann, Filter()))
    order = [item.id for item in queue.items(school.ann)]
    change_reader()
    with closing(Store(url, clock)) as store:
        assert answers(store, [text.format(5, 3), text.format(8, 2)]) == [15, 16]
        assert [item.id for item in store.queue.items(school.ann)] == order
