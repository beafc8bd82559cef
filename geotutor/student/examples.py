"""Problems to click on the Solve page. They go through the solver like any other."""

from typing import NamedTuple

from kg.tables import Words


class Example(NamedTuple):
    label: Words
    text: str


EXAMPLES = [
    Example(Words("A ring", "圆环（英文）"), "The outer and inner radius of a ring are 5 m and 3 m. Find its area."),
    Example(Words("A fence", "篱笆（英文）"), "A garden is 12 m long and 7 m wide. How much fence goes around it?"),
    Example(
        Words("A fish tank", "鱼缸（英文）"), "A fish tank is 50 cm by 40 cm by 30 cm. How many litres does it hold?"
    ),
    Example(
        Words("A ladder", "梯子（英文）"), "A 13 ft ladder stands 5 ft from a wall. How high up the wall does it reach?"
    ),
    Example(Words("圆柱 (Chinese)", "圆柱"), "一个圆柱的底面直径是6厘米，高是10厘米，它的体积是多少立方厘米？"),
    Example(Words("梯形 (Chinese)", "梯形"), "一个梯形的面积是48平方米，上底是5米，下底是7米，它的高是多少米？"),
]
