import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from geotutor.store import Store
from solver.reading.reader import read_problem
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

ANSWER_FOREVER = """
import dataclasses, itertools, sys
from geotutor.store import Store

store = Store(sys.argv[1])
student = store.accounts.actor_for(store.accounts.sign_in_student(sys.argv[2], "Mei Lin", "1234"))
work = store.work.unfinished(student, "guide")
[first] = store.work.moves(student, work.id)
for position in itertools.count(1):
    store.work.record(student, work.id, position, dataclasses.replace(first, typed=str(position)))
    print(position, flush=True)
"""


def start(school, mode="practice", origin="bank"):
    return school.store.work.start(school.sam, school.problem, school.tree, mode, origin, None)


def test_problems_and_trees_come_back_as_they_went_in(school, bank_rows):
    for row in bank_rows[:100]:
        problem = read_problem(row.text)
        tree = bind(parse_tree(row.tree), problem)
        started = school.store.work.start(school.sam, problem, tree, "practice", "bank", None)
        stored = school.store.work.get(school.sam, started.id)
        assert (stored.problem, stored.tree) == (problem, tree)


def test_a_killed_process_loses_no_acknowledged_attempt(school, url, pytestconfig):
    school.store.close()  # so that the next to open it has to recover the log
    command = [sys.executable, "-c", ANSWER_FOREVER, url, school.adas.code]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=pytestconfig.rootpath) as child:
        acknowledged = [child.stdout.readline().strip() for _ in range(25)]
        child.kill()
        acknowledged += child.stdout.read().split("\n")[:-1]
    with closing(Store(url)) as store:
        typed = [move.typed for move in store.work.moves(school.mei, school.work.id)[1:]]
    assert typed[: len(acknowledged)] == acknowledged


def test_a_position_counts_once_in_a_race(school, race):
    def act(store, n):
        return store.work.record(school.mei, school.work.id, 1, replace(school.move, typed=str(n)))

    stored = race(6, act)
    assert stored.count(True) == 1
    assert school.store.work.moves(school.mei, school.work.id)[1:] == [
        replace(school.move, typed=str(stored.index(True)))
    ]


def test_a_class_can_share_one_store(school):
    def answer(_):
        work = start(school)
        return all(school.store.work.record(school.sam, work.id, position, school.move) for position in range(3))

    with ThreadPoolExecutor(30) as pool:
        assert all(pool.map(answer, range(30)))
    assert len(school.store.work.evidence(school.sam)) == 90


@pytest.mark.parametrize("position", [-1, 2])
def test_moves_leave_no_gaps(school, position):
    with pytest.raises(ValueError, match="position 1"):
        school.store.work.record(school.mei, school.work.id, position, school.move)


@pytest.mark.parametrize("skipped, state, count", [(False, "finished", 1), (True, "skipped", 0)])
def test_work_ends_once(school, skipped, state, count):
    works = school.store.work
    works.finish(school.mei, school.work.id, skipped=skipped)
    works.finish(school.mei, school.work.id, skipped=not skipped)
    assert not works.record(school.mei, school.work.id, 1, school.move)
    assert works.get(school.mei, school.work.id).state == state
    assert (works.count_finished(school.mei), works.count_finished(school.sam)) == (count, 0)


def test_finding_earlier_work(school):
    works = school.store.work
    older, newer = start(school, origin="a"), start(school, origin="b")
    guided = start(school, "guide", "c")
    assert (works.unfinished(school.sam, "practice"), works.unfinished(school.sam, "guide")) == (newer, guided)
    works.finish(school.sam, newer.id)
    works.finish(school.sam, guided.id)
    assert (works.unfinished(school.sam, "practice"), works.unfinished(school.sam, "guide")) == (older, None)
    assert works.latest_guide(school.sam, school.problem, school.tree) == replace(guided, state="finished")
    assert works.latest_guide(school.sam, school.problem, parse_tree("circle_area({10}[cm])")) is None
    assert works.recent_origins(school.sam, limit=2) == ["c", "b"]


def test_evidence_is_in_the_order_of_the_moves(school):
    first, second = start(school), start(school)
    moves = [(second, 0, "a", True), (first, 0, "b", False), (first, 1, "c", None), (second, 1, None, True)]
    for work, position, skill, correct in moves:
        school.store.work.record(school.sam, work.id, position, replace(school.move, skill=skill, correct=correct))
    assert school.store.work.evidence(school.ada, school.sam.id) == [("a", True), ("b", False)]
