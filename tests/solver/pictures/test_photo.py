import numpy as np
import pytest
from PIL import ImageOps

from solver.pictures.opening import pixels_of
from solver.pictures.photo import read_photo
from tests.photographs import photographed, saved, typeset


def text_of(data):
    return " ".join(line.text for line in sorted(read_photo(pixels_of(data)).lines, key=lambda line: line.box.top))


@pytest.mark.parametrize(
    "printed, meant",
    [
        ("Its area is 25π cm² and its angle is 30°.", None),
        ("Work out 5² + 12³ and add 0.05 to it.", None),
        ("It is 2{1/2} ft by {3/4} ft.", "It is 2 1/2 ft by 3/4 ft."),
        ("The area of the rug is ____ square metres.", None),
        ("圆心角是60°，π取3.14，高是{2/3}米。", "圆心角是60°，π取3.14，高是2/3米。"),
    ],
)
def test_raised_signs_fractions_and_points_keep_their_value(printed, meant):
    assert text_of(photographed(typeset(printed, width=700), seed=0)) == (meant or printed)


@pytest.mark.parametrize("turn", [25, 90, 180])
def test_a_turned_page_is_read(turn):
    page = typeset("A rug is 6.5 m by 9 m. Find its area.", width=640).rotate(turn, expand=True, fillcolor=255)
    assert text_of(photographed(page, seed=1, tilt=3)) == "A rug is 6.5 m by 9 m. Find its area."


def test_a_dark_screen_is_read():
    assert text_of(saved(ImageOps.invert(typeset("A side is 14 cm.", width=400)))) == "A side is 14 cm."


def test_a_line_that_the_edge_cuts_is_marked():
    page = typeset("The side of the square is 125 cm.")
    last_ink = np.flatnonzero(np.asarray(page).min(axis=0) < 128)[-1]
    assert "[?]" in text_of(saved(page.crop((0, 0, last_ink - 62, page.height))))
