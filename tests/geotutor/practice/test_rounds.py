from datetime import UTC, datetime, timedelta

import pytest

from geotutor.practice.rounds import Turn, progress_in, up_next
from geotutor.practice.topics import TOPICS

THEN = datetime(2024, 3, 1, tzinfo=UTC)
PATH = [TOPICS["perimeter"], TOPICS["area"]]


def path_after(**marks):
    """In `marks`, + is a problem right first time and - is one finished with help."""
    return progress_in(PATH, [Turn(name, mark == "+", THEN) for name, own in marks.items() for mark in own], {})


@pytest.mark.parametrize(
    "marks, stars", [("++++", 0), ("-----", 1), ("++---", 1), ("+++--", 2), ("-++++", 3), ("+++++" + "+----", 1)]
)
def test_stars_are_those_of_the_last_round(marks, stars):
    assert path_after(perimeter=marks)[0].stars == stars


@pytest.mark.parametrize(
    "marks, days, is_due",
    [("+" * 5, 2, False), ("+" * 5, 3, True), ("+" * 10, 9, False), ("+" * 10, 10, True), ("+++--", 400, False)],
)
def test_reviews_grow_further_apart(marks, days, is_due):
    assert path_after(perimeter=marks)[0].is_due(THEN + timedelta(days)) == is_due


@pytest.mark.parametrize(
    "perimeter, area, name",
    [
        ("", "", "perimeter"),
        ("", "+", "area"),
        ("+----", "", "perimeter"),
        ("+++--", "", "area"),
        ("+++--", "+++++", "perimeter"),
        ("+++++", "+++++", None),
    ],
)
def test_up_next(perimeter, area, name):
    following = up_next(path_after(perimeter=perimeter, area=area))
    assert (following and following.topic.name) == name
