import pytest

from geotutor.practice.mastery import MASTERED, mastery_from


@pytest.mark.parametrize(
    "answers, expected",
    [([True, True, True], [0.550, 0.925, 0.992]), ([True, False, True, True], [0.550, 0.208, 0.732, 0.965])],
)
def test_known_values(answers, expected):
    evidence = [("circle_area", answer) for answer in answers]
    found = [mastery_from(evidence[: count + 1])["circle_area"] for count in range(len(answers))]
    assert found == pytest.approx(expected, abs=6e-4)


def test_skills_are_traced_apart():
    both = mastery_from([("square_area", True), ("cube_volume", False), ("square_area", True)])
    assert both == mastery_from([("square_area", True)] * 2) | mastery_from([("cube_volume", False)])


def test_mastery_can_be_lost_after_a_long_run():
    assert mastery_from([("square_area", True)] * 100 + [("square_area", False)] * 4)["square_area"] < MASTERED
