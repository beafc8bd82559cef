from data.rows import Row
from solver.explaining.outline import outline
from solver.explaining.steps import worked_steps
from solver.explaining.stops import stops_of


def test_a_rings_radii_are_visited_in_the_steps_of_their_own_circles(execution_of):
    ring = execution_of(Row("A ring's radii are 5 m and 3 m. Find its area.", tree="ring_area({5}, {3})"))
    stops = stops_of(ring, worked_steps(ring))
    assert [(stop.step, stop.is_argument) for stop in stops] == [(0, 1), (0, 0), (1, 1), (1, 0), (2, 0)]


def test_every_bank_tree_has_a_stop_at_each_step_and_an_outline_in_plain_words(bank_rows, execution_of):
    for row in bank_rows[:200]:
        execution = execution_of(row)
        steps = worked_steps(execution)
        assert list(dict.fromkeys(stop.step for stop in stops_of(execution, steps))) == list(range(len(steps)))
        lines = outline(execution)
        assert len(lines) == max(2, len(execution.targets))
        assert not set("_{[") & set("".join(lines)), row.text
