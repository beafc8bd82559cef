from dataclasses import replace

from geotutor.student.gallery import GALLERY
from geotutor.student.posed_figure import PosedFigure

L_SHAPE = GALLERY["l_shape"].filled(["4 cm", "", "", "3 cm", "10 cm", "8 cm"])
QUESTION = "Find the area."


def test_a_guess_at_a_picture_stays_unsure_without_the_picture_until_a_person_confirms_it():
    reopened = PosedFigure(replace(L_SHAPE, size=(400, 300)))
    assert reopened.solved(QUESTION).reason.code == "figure_unchecked"
    assert reopened.confirmed().solved(QUESTION).status == "solved"


def test_mending_one_label_does_not_vouch_for_another_that_is_in_doubt():
    doubted = replace(L_SHAPE, labels=(replace(L_SHAPE.labels[0], doubtful=True), *L_SHAPE.labels[1:]))
    assert PosedFigure(None).mended(doubted).solved(QUESTION).status == "unsure"


def test_words_that_cannot_be_read_lose_no_figure():
    solution = PosedFigure(L_SHAPE).solved("area " * 500)
    assert (solution.status, solution.problem.diagram) == ("refused", L_SHAPE)
