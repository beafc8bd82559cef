import pytest

from geotutor.corrections.wording import wording_of
from solver.diagrams.diagram import Diagram, Point
from solver.problem import Problem

EN, ZH = "A disc is 8 cm across. Find its area", "圆的直径是8厘米，求面积"


@pytest.mark.parametrize(
    "plain, instruction",
    [
        (EN, " to the nearest tenth."),
        (EN, ", correct to 2 d.p."),
        (EN, ", taking π as 3.142."),
        (EN, " (use π = 22/7)"),
        (EN, ". [Use π ≈ 3.14]"),
        (EN, ". Use 3.14 for pi. Round to the nearest hundredth, if necessary."),
        (EN, ". Give your answer correct to three significant figures."),
        (EN, " in terms of π."),
        (EN, ". Round your answer to the nearest square centimetre."),
        (EN, ". Take the value of π to be 3.14."),
        (ZH, "。（π取3.14）"),
        (ZH, "（得数保留两位小数）"),
        (ZH, "。（圆周率取3，结果精确到0.1）"),
        (ZH, "（结果保留整数）"),
        (ZH, "（结果保留π）"),
    ],
)
def test_pi_and_rounding_are_no_part_of_a_wording(plain, instruction):
    assert wording_of(Problem(plain + instruction)) == wording_of(Problem(plain))


@pytest.mark.parametrize(
    "first, second",
    [
        (EN, f"{EN}. Give your answer in m² to 1 d.p."),
        (EN, f"{EN}. Use π = 3.14 and halve it."),
        (*(f"A rod is 40 cm, to the nearest {step}. What is the least it can be?" for step in ("cm", "10 cm")),),
    ],
)
def test_other_words_are(first, second):
    assert wording_of(Problem(first)) != wording_of(Problem(second))


def test_a_problem_with_a_diagram_shares_its_wording_with_no_other():
    diagrams = None, Diagram((Point(0, 0),)), Diagram((Point(0, 1),))
    assert len({wording_of(Problem("Find the area.", diagram=diagram)) for diagram in diagrams}) == 3
