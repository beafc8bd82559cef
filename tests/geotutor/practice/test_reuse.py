import pytest

from geotutor.practice.reuse import may_reuse, with_numbers_of
from solver.reading.reader import read_problem

RATIO = "Angles of a triangle are in the ratio {}:{}:{}. Find the largest.", "180 * {4} / ({2} + {3} + {4})"
ROPES = "One rope is {} m long and another is {} cm. How much longer is the longer?", "{2} - {50}"
POSTS = "{} posts stand {} m apart in a line. How long is the line?", "3 * {15}"
CIRCLE = "A circle is {} cm across. Find its area."


@pytest.mark.parametrize(
    "wording, tree, old, new, fits",
    [
        (*RATIO, (2, 3, 4), (3, 5, 7), True),
        (*RATIO, (2, 3, 4), (7, 2, 3), False),
        (*RATIO, (2, 3, 4), (2, 4, 4), False),
        (*ROPES, (2, 50), (3, 80), True),
        (*ROPES, (2, 50), (2, 250), False),
        (*POSTS, (4, 15), (4, 20), True),
        (*POSTS, (4, 15), (6, 20), False),
        ("{} lengths of a {} m by {} m pool. How far?", "{6} * {25}", (6, 25, 10), (12, 25, 10), True),
        ("A wall is {} m long and {} m high. Pace it twice. How far?", "{9} * 2", (9, 5), (6, 7), True),
        ("A card is {} cm long and {} cm wide. Largest square?", "square_area({5})", (8, 5), (4, 9), False),
        ("A triangle has sides {}, {} and {} cm. Area?", "triangle_area({3}, {4})", (3, 4, 5), (5, 13, 12), False),
        ("{} boxes hold {} kg each. Weight of one?", "{5@2}", (5, 5), (6, 7), False),
        (CIRCLE, "circle_area({10} / 2)", (10,), (12,), True),
        (CIRCLE, "circle_area(5)", (10,), (12,), False),
        (CIRCLE, "pi * {10} * 2.5", (10,), (12,), False),
        ("A square has side {} cm. Find its area.", "{5} * 5", (5,), (6,), False),
    ],
)
def test_may_reuse(run, wording, tree, old, new, fits):
    execution = run(wording.format(*old), tree)
    assert may_reuse(execution.tree, execution.problem, read_problem(wording.format(*new))) == fits


def test_leaves_follow_their_places(run):
    old = run(ROPES[0].format(2, 50), ROPES[1])
    assert str(with_numbers_of(old.tree, old.problem, read_problem(ROPES[0].format(3, 80)))) == "{3}[m] - {80}[cm]"
