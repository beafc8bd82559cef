def test_adding_twice_adds_nothing_even_in_a_race(school, race):
    assert race(4, lambda store, n: store.problems.add(school.bo, school.problem, school.tree)).count(True) == 1
    assert school.store.problems.for_practice(school.ming) == [(school.problem, school.tree)]


def test_removing_a_problem_keeps_the_work_done_on_it(school):
    school.store.problems.remove(school.ada, school.problem_id)
    assert school.store.problems.for_practice(school.mei) == []
    assert school.store.work.get(school.mei, school.work.id).problem == school.problem
