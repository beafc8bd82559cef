"""Problems to click on the Solve page. They go through the solver like any other."""

from functools import cache
from typing import NamedTuple

from geotutor.figures import Figure, figures_to_pose
from kg.tables import Language, Words
from solver.problem import Problem
from solver.trees.execution import Execution
from solver.trees.parser import parse_tree


class Sample(NamedTuple):
    label: Words
    drawn: str  # a tree, for the picture on its card and nothing else
    text: Words


EXAMPLES = [
    Sample(
        Words("A fence", "篱笆"),
        "rectangle_perimeter(12[m], 7[m])",
        Words(
            "A garden is 12 m long and 7 m wide. How much fence goes around it?",
            "一块长方形菜地长12米，宽7米，四周围上篱笆，篱笆长多少米？",
        ),
    ),
    Sample(
        Words("A sail", "船帆"),
        "triangle_area(4[m], 6[m])",
        Words(
            "A triangular sail has a base of 4 m and a height of 6 m. Find its area.",
            "一面三角形船帆的底是4米，高是6米，它的面积是多少平方米？",
        ),
    ),
    Sample(
        Words("A fish tank", "鱼缸"),
        "cuboid_volume(50[cm], 40[cm], 30[cm])",
        Words(
            "A fish tank is 50 cm by 40 cm by 30 cm. How many litres does it hold?",
            "一个长方体鱼缸长50厘米，宽40厘米，高30厘米，它的容积是多少升？",
        ),
    ),
    Sample(
        Words("A ring", "圆环"),
        "ring_area(5[m], 3[m])",
        Words(
            "The outer and inner radius of a ring are 5 m and 3 m. Find its area.",
            "一个圆环的外圆半径是5米，内圆半径是3米，它的面积是多少平方米？",
        ),
    ),
    Sample(
        Words("A can", "圆柱"),
        "cylinder_volume(3[cm], 10[cm])",
        Words(
            "A cylindrical can has a radius of 3 cm and a height of 10 cm. Find its volume.",
            "一个圆柱的底面半径是3厘米，高是10厘米，它的体积是多少立方厘米？",
        ),
    ),
    Sample(
        Words("A ladder", "直角三角形"),
        "solve(hypotenuse(3[m], x), 5[m])",
        Words(
            "A 5 m ladder stands 3 m from a wall. How high up the wall does it reach?",
            "一个直角三角形的斜边是5米，一条直角边是3米，另一条直角边是多少米？",
        ),
    ),
]


@cache
def picture_of(example: Sample, language: Language) -> Figure:
    return figures_to_pose(Execution(parse_tree(example.drawn), Problem(language=language)))[0]
