"""A figure from the gallery with fresh numbers, to practise on. Some lengths are left to be worked out."""

from collections.abc import Callable
from random import Random

from geotutor.student.gallery import GALLERY
from solver.diagrams.diagram import Diagram

# Each figure's blanks, from four different numbers in rising order. A 0 leaves its blank empty.
BLANKS: dict[str, Callable[[int, int, int, int], tuple[int, ...]]] = {
    "l_shape": lambda a, b, c, d: (b, 0, 0, a, b + d, a + c),
    "t_shape": lambda a, b, c, d: (b + 2 * c, a, 0, d, b, 0, 0, 0),
    "u_shape": lambda a, b, c, d: (0, c, d, 0, 0, a + c, d + 2 * b, 0),
    "house": lambda a, b, c, d: (2 * c, d, b, 0),
    "stadium": lambda a, b, c, d: (c + d, 2 * b),
    "frame": lambda a, b, c, d: (d + 2 * a, b + 2 * a, d, b),
    "circle_in_square": lambda a, b, c, d: (2 * c, 0),
    "ring": lambda a, b, c, d: (d, b),
    "right_triangle": lambda a, b, c, d: (d, 0, b),
    "cube": lambda a, b, c, d: (c,),
    "cuboid": lambda a, b, c, d: (d, a, b),
    "prism": lambda a, b, c, d: (c, b, a + d),
    "cylinder": lambda a, b, c, d: (0, 2 * a, d),
    "cone": lambda a, b, c, d: (b, 0, 3 * a, 0),
    "square_pyramid": lambda a, b, c, d: (c, 3 * a, 0),
    "sphere": lambda a, b, c, d: (0, 2 * b),
    "hemisphere": lambda a, b, c, d: (b, 0),
}


def drill(name: str, random: Random) -> Diagram:
    numbers, unit = BLANKS[name](*sorted(random.sample(range(2, 13), 4))), random.choice(("cm", "m"))
    return GALLERY[name].filled([f"{number} {unit}" if number else "" for number in numbers])
