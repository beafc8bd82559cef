"""Import and the class report at a usual size and at ten times that, in processor seconds, on scratch databases."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import URL, insert

from data.rows import Row, bank
from geotutor.exporting import csv_text
from geotutor.guide.results import is_finished, result_of
from geotutor.importing import read_file
from geotutor.store import Store
from geotutor.store.core.packing import packed
from geotutor.store.core.schema.coursework import attempts, results, works
from geotutor.store.core.schema.people import enrolments, people, roles
from geotutor.store.coursework.assignments import Assigned
from geotutor.store.coursework.question_rows import add_rows
from geotutor.teacher.demo import WORKSHEET
from geotutor.teacher.intake import import_items
from geotutor.teacher.report import assignment_report, class_names, skill_report
from geotutor.teacher.report_files import results_csv, skills_csv
from geotutor.teacher.simulation import simulated_moves
from solver.trees.execution import Execution

SCALE = 10
SCRIPTS = 20  # ways through each problem, which the students share: marking them all afresh would take an hour
REPEATS = 5


def measure(problems: int = 200, students: int = 30, tries: int = 10_000) -> dict[str, float]:
    """The arguments are the usual size."""
    usual, large = _time_imports(problems)
    found = {
        "import_seconds": usual,
        "import_seconds_10x": large,
        "report_seconds": _time_report(students, tries),
        "report_seconds_10x": _time_report(students * SCALE, tries * SCALE),
    }
    return found | {
        f"{what}_ratio": found[f"{what}_seconds_10x"] / found[f"{what}_seconds"] for what in ("import", "report")
    }


def fill_class(store: Store, students: int, tries: int) -> tuple[int, int]:
    """One class, given the demo's worksheet until it has made this many tries. Its id, and its last assignment's."""
    teacher, random, now = store.accounts.local_actor(), Random(0), store.database.now()
    set_id = import_items(store, teacher, "Benchmark", read_file(WORKSHEET.read_bytes(), WORKSHEET.name)).set_id or 0
    store.sets.confirm(teacher, set_id, store.sets.get(teacher, set_id).key)
    class_id = store.classes.create(teacher, "Benchmark", 7).id
    with store.database.writing("benchmark") as connection:
        ids = add_rows(connection, people, [{"name": f"Student {n}", "created_at": now} for n in range(students)])
        connection.execute(insert(roles), [{"person_id": person, "role": "student"} for person in ids])
        connection.execute(insert(enrolments), [{"person_id": person, "class_id": class_id} for person in ids])
    scripts: dict[int, list[tuple[dict[str, Any], dict[str, Any], list[dict[str, Any]]]]] = {}
    made = 0
    while True:
        repeats = len(store.assignments.of_class(teacher, class_id))
        assignment_id = store.assignments.assign(teacher, set_id, class_id, False, "closed", repeats=repeats)
        for assigned in store.assignments.problems(teacher, assignment_id):
            if assigned.number not in scripts:
                scripts[assigned.number] = [_script(assigned, random) for _ in range(SCRIPTS)]
            chosen = random.choices(scripts[assigned.number], k=students)
            with store.database.writing("benchmark") as connection:
                rows = [work | {"person_id": n, "started_at": now} for n, (work, _, _) in zip(ids, chosen, strict=True)]
                done = list(zip(ids, add_rows(connection, works, rows), chosen, strict=True))
                whose = ({"person_id": n, "work_id": w, "problem_id": assigned.id} | s[1] for n, w, s in done)
                connection.execute(insert(results), list(whose))
                moves = [move | {"work_id": w, "made_at": now} for _, w, script in done for move in script[2]]
                connection.execute(insert(attempts), moves)
                made += len(moves)
        if made >= tries:
            return class_id, assignment_id


def _script(assigned: Assigned, random: Random) -> tuple[dict[str, Any], dict[str, Any], list[dict[str, Any]]]:
    """The rows that one simulated student leaves: a work, its result and its attempts."""
    problem, tree = assigned.question.problem, assigned.question.tree
    assert tree
    moves = list(simulated_moves(Execution(tree, problem), random.uniform(0.2, 0.95), random))
    work = {"mode": "assigned", "origin": problem.text, "state": "finished" if is_finished(moves) else "open"}
    tries = [asdict(move) | {"position": position} for position, move in enumerate(moves)]
    return packed(problem, tree) | work, asdict(result_of(moves)), tries


def _time_imports(size: int) -> tuple[float, float]:
    """The mean of ten usual imports, and one large one of other problems.

    Even processor time drifts by a third on a busy machine, so a usual import runs after each tenth of the large one.
    """
    warm_up, *rows = Random(0).sample([row for row in bank() if len(row.answers) == 1], 2 * SCALE * size + 1)
    _time_import([warm_up])  # loads the model
    usual: list[float] = []
    pauses: list[float] = []

    def catch_up(done: int, total: int) -> None:
        while len(usual) < SCALE * done / total:
            pauses.append(_seconds(lambda: usual.append(_time_import(rows[len(usual) * size :][:size]))))

    large = _time_import(rows[SCALE * size :], catch_up) - sum(pauses)
    catch_up(1, 1)
    return fmean(usual), large


def _time_import(rows: list[Row], on_progress: Callable[[int, int], object] = lambda *_: None) -> float:
    """From a CSV's bytes to stored problems: reading, solving and checking the key."""
    data = csv_text([("Question", "Answer"), *((row.text, f"{row.answers[0].value:.10g}") for row in rows)]).encode()
    with _scratch_store() as store:
        teacher = store.accounts.local_actor()
        return _seconds(lambda: import_items(store, teacher, "Benchmark", read_file(data, "a.csv"), on_progress))


def _time_report(students: int, tries: int) -> float:
    """Every view and both downloads, though a page works out one view at a time. The best of several runs."""
    with _scratch_store() as store:
        teacher, (class_id, assignment_id) = store.accounts.local_actor(), fill_class(store, students, tries)

        def whole_report() -> object:
            names = class_names(store, teacher, class_id, False, "en")
            report = assignment_report(store, teacher, assignment_id, names)
            skills = skill_report(store, teacher, class_id, names)
            views = report.totals(), list(map(report.summary, report.problems)), report.stuck()
            answers = results_csv(store, teacher, report, "en")
            return views, list(map(skills.weak, names)), answers, skills_csv(skills, "en")

        return min(_seconds(whole_report) for _ in range(REPEATS))


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


@contextmanager
def _scratch_store() -> Iterator[Store]:
    with (
        TemporaryDirectory() as folder,
        closing(Store(URL.create("sqlite", database=str(Path(folder) / "school.db")))) as store,
    ):
        yield store
