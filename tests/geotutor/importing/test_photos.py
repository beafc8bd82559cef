import random
import re

import pytest
from PIL import Image, ImageDraw

from geotutor.importing import read_file
from geotutor.importing.photos import problems_in_photo
from solver import solve_all
from solver.errors import InputError
from tests.photographs import FONTS, photographed, saved, typeset, with_l_shape

PROBLEMS = [
    "A square has side 12.5 cm. Find its area.",
    "A circle has a radius of 7 m, and a fence runs all the way around it. How long is the fence?",
    "A cube has a volume of 64 cm³. Find its edge.",
]
SHEET = "\n\n".join(f"{number}. {text}" for number, text in enumerate(PROBLEMS, 1))


def test_a_photo_of_a_bank_problem_gives_the_typed_answer_or_is_not_solved(bank_rows):
    rows = [row for row in bank_rows if re.search(r"[²³π°]|\d[./]\d", row.text) and "\n" not in row.text]
    typed = [row.text for row in random.Random(0).sample(rows, 6)]
    photos = [photographed(typeset(text, FONTS[seed % len(FONTS)]), seed) for seed, text in enumerate(typed)]
    read = [item.text for photo in photos for item in problems_in_photo(photo)]
    pairs = list(zip(solve_all(typed), solve_all(read), strict=True))

    def values(solution):
        return [answer.unrounded for answer in solution.answers]

    differing = [seen for meant, seen in pairs if values(meant) != values(seen)]
    assert len(differing) <= 1 and all(seen.status != "solved" for seen in differing)


def test_numbered_problems_are_told_apart():
    assert [item.text for item in problems_in_photo(photographed(typeset(SHEET), seed=2))] == PROBLEMS


@pytest.mark.parametrize("kind, options", [("WEBP", {}), ("PDF", {"resolution": 140})])
def test_a_picture_or_a_scan_is_imported(kind, options):
    page = Image.new("L", (1000, 900), 255)
    page.paste(typeset(SHEET), (40, 100))
    parsed = read_file(saved(page.rotate(1.5, Image.BICUBIC, fillcolor=255), kind, **options), "sheet")
    assert [(item.number, item.text) for item in parsed.items] == list(enumerate(PROBLEMS, 1))


def test_a_phone_that_was_held_sideways_says_so():
    notes = Image.Exif()
    notes[0x0112] = 6
    data = saved(typeset(PROBLEMS[0], width=640).rotate(90, expand=True), "JPEG", exif=notes)
    assert [item.text for item in problems_in_photo(data)] == PROBLEMS[:1]


def test_a_figure_and_its_labels_are_kept_out_of_the_words():
    [item] = problems_in_photo(photographed(with_l_shape("Find the area of the shape below."), seed=3, blur=0.8))
    assert item.text == "Find the area of the shape below." and len(item.pictures) == 1


def test_a_figure_alone_has_no_words():
    data = saved(with_l_shape(""))
    assert [(item.text, item.pictures) for item in problems_in_photo(data)] == [("", (data,))]


def test_a_picture_of_something_else_has_no_problems():
    picture = Image.new("RGB", (500, 400), "skyblue")
    ImageDraw.Draw(picture).ellipse((100, 100, 300, 280), "orange")
    with pytest.raises(InputError) as refused:
        read_file(saved(picture), "sun.png")
    assert refused.value.code == "empty"
