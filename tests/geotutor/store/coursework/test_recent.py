from geotutor.store.coursework.recent import KEPT
from solver.problem import Problem

SECRET = Problem("Mei's secret garden is 3 m by 2 m.")


def test_a_recent_problem_reaches_nobody_else_and_goes_with_its_student(school, dump):
    recent = school.store.recent
    number = recent.add(school.mei, SECRET)
    assert recent.mine(school.mei) == {number: SECRET}
    assert recent.mine(school.sam) == recent.mine(school.ada) == {}
    recent.clear(school.sam)
    assert "secret garden" in str(dump())
    school.store.classes.remove_student(school.ada, school.mei.id)
    assert "secret garden" not in str(dump())


def test_only_the_latest_are_kept_and_a_repeat_keeps_its_id(school):
    recent = school.store.recent
    numbers = [recent.add(school.mei, Problem(f"{count} + 1")) for count in range(KEPT + 2)]
    assert list(recent.mine(school.mei)) == numbers[:1:-1]
    assert recent.add(school.mei, Problem("5 + 1")) == numbers[5]
    recent.clear(school.mei)
    assert recent.mine(school.mei) == {}
