import random
import re

import pytest
from PIL import Image, ImageDraw

from geotutor.importing import read_file
from geotutor.importing.photos import problems_in_photo
from geotutor.service import service
from geotutor.student.posed_figure import with_its_figure
from geotutor.student.relabelling import relabelled
from geotutor.teacher.sorting import sorted_out, with_mended_figure
from solver import solve_all
from solver.errors import InputError
from tests.photographs import FONTS, photographed, saved, typeset, with_l_shape

MORE_FONTS = ["DejaVuSans.ttf", "DejaVuSerif.ttf", "DejaVuSansCondensed.ttf"]
PROBLEMS = [
    "A square has side 12.5 cm. Find its area.",
    "A circle has a radius of 7 m, and a fence runs all the way around it. How long is the fence?",
    "A cube has a volume of 64 cm³. Find its edge.",
]
SHEET = "\n\n".join(f"{number}. {text}" for number, text in enumerate(PROBLEMS, 1))


def test_a_photo_of_a_bank_problem_gives_the_typed_answer_or_is_not_solved(bank_rows, request):
    """With --whole-bank, this is the measure in docs/reference/pictures.md."""
    count, fonts = (60, [*FONTS, *MORE_FONTS]) if request.config.getoption("--whole-bank") else (6, FONTS)
    rows = [row for row in bank_rows if re.search(r"[²³π°]|\d[./]\d", row.text) and "\n" not in row.text]
    typed = [row.text for row in random.Random(0).sample(rows, count)]
    read = []
    for seed, text in enumerate(typed):
        font = random.Random(seed).choice(FONTS if re.search("[\u3000-\uffef]", text) else fonts)
        printed = re.sub(r"(?<![\dπ√.])(\d+/\d+)(?![\d]|\.\d)", r"{\1}", text)
        items = problems_in_photo(photographed(typeset(printed, font), seed))
        read.append(" [?] ".join(item.text for item in items))  # one that was cut in two is not solved

    def values(solution):
        return [answer.unrounded for answer in solution.answers]

    pairs = list(zip(solve_all(typed), solve_all(read), strict=True))
    differing = [seen for meant, seen in pairs if values(meant) != values(seen)]
    print(f"{len(differing)} of {count} differ; {sum('[?]' in text for text in read)} have a mark")
    print(
        *(
            f"{seen.status}: {seen.problem.text}"
            for _, seen in pairs
            if seen in differing or "[?]" in seen.problem.text
        ),
        sep="\n",
    )
    assert len(differing) <= max(count // 20, 1) and all(seen.status != "solved" for seen in differing)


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


def test_with_no_text_the_service_reads_the_photo_and_guesses_at_none_of_several():
    assert service().solve("", [saved(typeset(PROBLEMS[2]))]).answers[0].unrounded == pytest.approx(4)
    assert service().solve("", [saved(typeset(SHEET))]).reason.code == "several_problems"


def test_an_imported_problem_is_solved_from_its_figure():
    [item] = read_file(saved(with_l_shape("1. Find the area of the shape."), "PDF", resolution=100), "scan").items
    entry = sorted_out(with_its_figure(service().solve(item.text), item.pictures), "50 cm²", item.pictures)
    assert entry.status == "solved"
    diagram = entry.question.problem.diagram
    bottom = next(label for label in diagram.labels if label.text == "10 cm")
    assert with_mended_figure(entry.question, relabelled(diagram, bottom, "12 cm")).status == "disputed"
