import math
from dataclasses import replace
from io import BytesIO
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from solver import solve
from solver.diagrams.diagram import Label
from solver.diagrams.solving_figures import solve_diagram
from solver.explaining.report import to_json
from solver.problem import Problem
from tests.solver.diagrams.exercises import AREA, KINDS, circle_in_square, l_shape, triangle
from tests.solver.diagrams.printer import HatchingPrinter, Printer, fonts
from tests.solver.diagrams.solid_exercises import SOLIDS, SolidPrinter, cylinder, step, tower


def is_right(solution, exercise):
    return bool(solution.answers) and math.isclose(solution.answers[0].unrounded, exercise.answer, rel_tol=1e-3)


def printed(exercise, *labels):
    """In one plain style, with these labels in place of its own."""
    diagram = replace(exercise.diagram, labels=labels or exercise.diagram.labels)
    return Printer(replace(exercise, diagram=diagram), Random(4)).picture()


def saved(image):
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def test_figures_in_many_styles_read_back_and_none_is_wrongly_solved():
    outcomes = []
    for kind in KINDS:
        for seed in range(3):
            random = Random(f"{kind.__name__} {seed}")
            exercise = kind(random)
            solution = solve(exercise.question, pictures=[Printer(exercise, random).picture()])
            outcomes.append((f"{kind.__name__} {seed}", is_right(solution, exercise), solution.status == "solved"))
    assert not [name for name, right, solved in outcomes if solved and not right]
    assert len(missed := [name for name, right, _ in outcomes if not right]) <= 0.05 * len(outcomes), missed
    assert sum(solved for *_, solved in outcomes) >= 0.8 * len(outcomes)


def test_solids_read_back_and_none_is_wrongly_solved():
    outcomes = []
    for kind in SOLIDS:
        random = Random(kind.__name__)
        printer = SolidPrinter(kind(random), random)
        solution = solve(printer.exercise.question, pictures=[printer.picture()])
        outcomes.append((kind.__name__, is_right(solution, printer.exercise), solution.status == "solved"))
    assert not [name for name, right, solved in outcomes if solved and not right]
    assert sum(right for _, right, _ in outcomes) >= 14 and sum(solved for *_, solved in outcomes) >= 12, outcomes


@pytest.mark.parametrize("kind", [step, tower])
def test_a_solid_with_bodies_is_stored_and_solves_again(kind):
    views = (kind(Random(seed)) for seed in range(1, 20))
    printer = SolidPrinter(next(view for view in views if view.measures[0][-1] != "inside"), Random(4))
    solution = solve(printer.exercise.question, pictures=[printer.picture()])
    stored = Problem.from_json(to_json(solution)["problem"])
    assert stored.diagram.bodies and is_right(solution, printer.exercise) and to_json(solution)["steps"]
    assert solve_diagram(stored.diagram, stored.text).tree == solution.tree


def test_a_hollow_cylinder_is_not_taken_for_a_full_one():
    view = cylinder(Random(1))
    top = np.array(view.faces[-1])
    view.seen.append(top.mean() + 0.6 * (top - top.mean()))
    solution = solve("Find the volume.", pictures=[SolidPrinter(view, Random(4)).picture()])
    assert (solution.status, solution.reason.code) == ("unsure", "figure_lines")


def test_hatching_is_shading():
    exercise = circle_in_square(Random(1))
    solution = solve(exercise.question, pictures=[HatchingPrinter(exercise, Random(4)).picture()])
    assert solution.status == "solved" and is_right(solution, exercise)


def test_the_stems_of_millimetres_are_no_hatching():
    exercise = l_shape(Random(1))
    labels = [replace(label, text=label.text.replace("cm", "mm")) for label in exercise.diagram.labels]
    assert is_right(solve(exercise.question, pictures=[printed(exercise, *labels)]), exercise)


def test_a_shadow_across_a_photo_is_no_shading():
    exercise = circle_in_square(Random(1))
    pixels = np.asarray(Image.open(BytesIO(printed(exercise))))
    rows, columns = np.indices(pixels.shape[:2]) / len(pixels)
    light = 0.9 - 0.1 * rows - 0.3 / (1 + np.exp(30 * (0.7 - columns - 0.3 * rows)))
    solution = solve(exercise.question, pictures=[saved(Image.fromarray((pixels * light[..., None]).astype(np.uint8)))])
    assert solution.status == "solved" and is_right(solution, exercise)


@pytest.mark.skipif("CJK" not in fonts()[-1].getname()[0], reason="no Chinese font is installed")
def test_labels_in_chinese_are_read():
    printer = SolidPrinter(step(Random(1)), Random(4))
    printer.unit, printer.font = "厘米", fonts()[-1].font_variant(size=34)
    solution = solve("求下面图形的体积。", pictures=[printer.picture()])
    assert solution.status == "solved" and solution.answers[0].unrounded == printer.view.answers["volume"]


def test_what_was_seen_is_stored_and_solves_again_without_the_picture():
    exercise = triangle(Random(1))
    solution = solve(exercise.question, pictures=[picture := printed(exercise)])
    stored = Problem.from_json(to_json(solution)["problem"])
    assert (solution.source, stored.diagram.size) == ("deduction", Image.open(BytesIO(picture)).size)
    assert [stored.diagram.labels[given.label].box is not None for given in stored.givens] == [True, True]
    assert solve_diagram(stored.diagram, stored.text).tree == solution.tree


def test_a_number_out_of_all_proportion_is_not_trusted():
    exercise = triangle(Random(1))
    base, height = exercise.diagram.labels
    solution = solve(exercise.question, pictures=[printed(exercise, base, replace(height, text="95 cm"))])
    assert (solution.status, solution.reason.code) == ("unsure", "figure_likeness")


def test_writing_that_is_not_understood_rules_out_solved():
    exercise = triangle(Random(1))
    picture = printed(exercise, *exercise.diagram.labels, Label("lawn", "length", (1, 2)))
    solution = solve(exercise.question, pictures=[picture])
    assert (solution.status, solution.reason.code) == ("unsure", "figure_labels") and "lawn" in solution.reason.words.en


def test_a_figure_with_too_few_labels_is_refused_but_shown():
    exercise = l_shape(Random(1))
    solution = solve(AREA, pictures=[printed(exercise, *exercise.diagram.labels[:2])])
    assert (solution.status, solution.reason.code) == ("refused", "figure_undetermined")
    assert len(solution.problem.diagram.segments) == 6


def page_of_print():
    page = Image.new("RGB", (600, 300), "white")
    ImageDraw.Draw(page).text((20, 20), "Bring a packed lunch on Friday.\n" * 6, "black", ImageFont.load_default(28))
    return page


@pytest.mark.parametrize(
    "picture, code",
    [
        (b"GIF89a", "picture"),
        (saved(Image.new("RGB", (300, 200), "white")), "blank_picture"),
        (saved(Image.fromarray(np.random.default_rng(0).integers(0, 256, (300, 400, 3), np.uint8))), "no_figure"),
        (saved(Image.linear_gradient("L")), "no_figure"),
        (saved(Image.fromarray(np.array([[0, 255]], np.uint8))), "no_figure"),
        (saved(page_of_print()), "no_figure"),
    ],
    ids=["damaged", "blank", "noise", "gradient", "two pixels", "print"],
)
def test_a_picture_of_no_figure_is_refused_plainly(picture, code):
    solution = solve(AREA, pictures=[picture])
    assert (solution.status, solution.reason.code) == ("refused", code)


def test_words_that_need_no_picture_are_solved_but_not_vouched_for():
    solution = solve("A square has side 5 cm. Find its area.", pictures=[saved(page_of_print())])
    assert (solution.status, solution.reason.code, solution.answers[0].value) == ("unsure", "picture_unused", 25)


def test_one_picture_of_several_is_not_the_whole_problem():
    picture = printed(triangle(Random(1)))
    assert solve(AREA, pictures=[picture, picture]).reason.code == "several_pictures"
    assert solve(AREA, pictures=[picture] * 5).reason.code == "too_many_pictures"
