"""A simulated class, made by the same calls that a real one makes."""

import secrets
from datetime import date, timedelta
from pathlib import Path
from random import Random

from geotutor.importing import read_file
from geotutor.store import Store
from geotutor.student.homework import Homework
from geotutor.teacher.intake import import_items
from geotutor.teacher.simulation import simulated_moves
from solver.trees.execution import Execution

WORKSHEET = Path(__file__).with_name("demo.tsv")  # one answer in its key is wrong on purpose
CLASS, WARM_UP, SET = "Simulated class 模拟班级", "Simulated warm-up 模拟热身", "Simulated work 模拟作业"
STUDENTS = 20


def fill(store: Store, students: int = STUDENTS) -> None:
    """The local person becomes the teacher, so that nobody need sign in to look."""
    teacher, random = store.accounts.local_actor(), Random(0)
    set_id = import_items(store, teacher, WARM_UP, read_file(WORKSHEET.read_bytes(), WORKSHEET.name)).set_id
    assert set_id, "the store was not empty"
    store.sets.confirm(teacher, set_id, store.sets.get(teacher, set_id).key)
    group = store.classes.create(teacher, CLASS, 7)
    own = store.assignments.assign(teacher, set_id, group.id, own_numbers=True, solutions="open")
    store.sets.rename(teacher, set_id, SET)
    due_on = date.today() + timedelta(days=3)
    same = store.assignments.assign(
        teacher, set_id, group.id, own_numbers=False, solutions="closed", due_on=due_on, repeats=1
    )
    for number in range(1, students + 1):
        token = store.accounts.join(group.code, f"Simulated {number:02}", f"{secrets.randbelow(10**8):08}")
        student = store.accounts.actor_for(token)
        assert student
        homework, ability = Homework(store, student), random.uniform(0.2, 0.95)
        for assigned in homework.problems(own) + homework.problems(same)[: random.randint(4, 12)]:
            opened = homework.opened(assigned)
            if opened.work_id and opened.drawn.tree:
                moves = simulated_moves(Execution(opened.drawn.tree, opened.drawn.problem), ability, random)
                for position, move in enumerate(moves):
                    store.work.record(student, opened.work_id, position, move)
