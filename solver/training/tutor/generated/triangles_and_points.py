"""Lettered triangles and points in the plane, in many wordings. Deduction reads each text and gives its tree."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from data.rows import Row
from solver.deducing.account import account_for
from solver.errors import InputError
from solver.reading.reader import read_problem
from solver.trees.nodes import Call, Tree, X, is_call, rewrite

ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ"
ASKS = (
    "Find {}.",
    "Calculate {}.",
    "Work out {}.",
    "Determine {}.",
    "What is {}?",
    "Find {}, correct to 1 decimal place.",
    "Find {} to the nearest tenth.",
    "Calculate {}. Give your answer to 3 significant figures.",
)
RIGHT_ANGLED = (
    "In triangle {name}, {angle} = 90°,",
    "In △{name}, {angle} = 90°,",
    "In right triangle {name}, {angle} = 90°,",
    "Triangle {name} is right-angled at {corner}.",
    "{name} is a triangle with a right angle at {corner}.",
    "In △{name}, right-angled at {corner},",
    "In triangle {name}, {angle} is a right angle,",
    "Right triangle {name} has hypotenuse {long}.",
)
SIMILAR = (
    "△{0} ~ △{1}.",
    "Triangle {0} is similar to triangle {1}.",
    "Triangles {0} and {1} are similar.",
    "△{0} is similar to △{1}.",
)
PARALLEL = (
    "In △{name}, {line} ∥ {base}.",
    "In triangle {name}, {d} is on {left} and {e} is on {right}, and {line} is parallel to {base}.",
    "{d} and {e} are points on {left} and {right} in △{name} such that {line} ∥ {base}.",
)


def lettered_rows(random: Random) -> Iterator[Row]:
    """An endless stream. Some rows are impossible; the caller keeps those that pass the checks."""
    kinds = (_right_triangle, _any_triangle, _similar_triangles, _parallel_cut, _points)
    while True:
        text = random.choices(kinds, (9, 3, 4, 2, 5))[0](_Author(random))
        with suppress(InputError):
            account = account_for(read_problem(text))
            if account.is_literal and account.tree and not account.contradiction:
                yield Row(text, tree=str(rewrite(account.tree, _known_leg_first)), source="compositions")


def _known_leg_first(node: Tree) -> Tree:
    """As the bank has it."""
    return Call("hypotenuse", node.args[::-1]) if is_call(node, "hypotenuse") and node.args[0] == X else node


class _Author:
    """One problem's letters, numbers and manner of writing."""

    def __init__(self, random: Random) -> None:
        self.random = random
        start = random.choice((0, 0, 3, 13, 18, random.randrange(18)))
        self.letters = ALPHABET[start : start + 6] if random.random() < 0.8 else "".join(random.sample(ALPHABET, 6))
        self.unit = random.choice(("", " cm", " cm", " m", " mm", " feet", " inches"))
        self.angle_sign = random.choice(("∠", "∠", "angle ", "m∠"))
        self.numbers = random.sample(range(3, 40), 8)

    def shuffled(self, letters: str) -> str:
        return "".join(self.random.sample(letters, len(letters)))

    def side(self, ends: str) -> str:
        return "".join(sorted(ends)) if self.random.random() < 0.6 else self.shuffled(ends)

    def angle(self, corner: str, triangle: str) -> str:
        first, last = tuple(self.shuffled(triangle.replace(corner, "")))
        return self.angle_sign + (corner if self.random.random() < 0.6 else first + corner + last)

    def length_fact(self, ends: str) -> str:
        return f"{self.side(ends)} = {self.numbers.pop() + self.random.choice((0, 0, 0.5))}{self.unit}"

    def angle_fact(self, corner: str, triangle: str) -> str:
        return f"{self.angle(corner, triangle)} = {self.numbers.pop() + 30}°"

    def length(self, ends: str) -> str:
        return self.random.choice(("{}", "{}", "the length of {}", "the length of side {}")).format(self.side(ends))

    def text(self, opening: str, facts: list[str], *wanted: str) -> str:
        *first, last = self.random.sample(facts, len(facts))
        given = f"{', '.join(first)} and {last}" if first else last
        question = self.random.choice(ASKS).format(" and ".join(wanted))
        if opening.endswith(".") and self.random.random() < 0.3:
            return f"{opening} If {given}, {question[0].lower()}{question[1:]}"
        return f"{opening} {given}. {question}"


def _sides(triangle: str) -> list[str]:
    return [triangle.replace(corner, "") for corner in triangle]


def _right_triangle(write: _Author) -> str:
    random, name = write.random, write.letters[:3]
    corner, acute, _ = tuple(write.shuffled(name))
    known, other, last = random.sample(_sides(name), 3)
    opening = random.choice(RIGHT_ANGLED).format(
        name=name, corner=corner, angle=write.angle(corner, name), long=name.replace(corner, "")
    )
    ratios = [f"{function} {acute}" for function in ("sin", "cos", "tan")]
    if random.random() < 0.45:
        facts = [write.length_fact(known), write.angle_fact(acute, name)]
        options = [[write.length(other)]] * 5 + [[write.side(other), write.side(last)]]
    else:
        facts = [write.length_fact(known), write.length_fact(other)]
        options = [[write.length(last)], [write.angle(acute, name)], [random.choice(ratios)]] * 3
        options += [random.sample(ratios, 2), [f"the {random.choice(('area', 'perimeter'))} of the triangle"]]
    return write.text(opening, facts, *random.choice(options))


def _any_triangle(write: _Author) -> str:
    name = write.letters[:3]
    p, q, r = tuple(write.shuffled(name))
    facts, wanted = write.random.choice(
        [
            (f"{p}{q} {p}{r} {p}", write.length(q + r)),
            (f"{p}{q} {p}{r} {p}", "the area of the triangle"),
            (f"{p}{q} {p}{r} {q}{r}", write.angle(p, name)),
            (f"{q}{r} {p} {q}", write.length(p + r)),
            (f"{p}{q} {p} {q}", write.length(p + r)),
        ]
    )
    said = [write.length_fact(one) if len(one) == 2 else write.angle_fact(one, name) for one in facts.split()]
    return write.text(write.random.choice(("In triangle {},", "In △{},")).format(name), said, wanted)


def _similar_triangles(write: _Author) -> str:
    random, first = write.random, write.letters[:3]
    second = write.letters[3:] if random.random() < 0.6 else write.shuffled(write.letters[3:])
    pairs = random.sample(list(zip(_sides(first), _sides(second), strict=True)), 3)
    known, sought = random.sample(pairs[1], 2)
    sides = [*pairs[0], known, *([random.choice(pairs[2])] if random.random() < 0.4 else [])]
    return write.text(
        random.choice(SIMILAR).format(first, second), list(map(write.length_fact, sides)), write.length(sought)
    )


def _parallel_cut(write: _Author) -> str:
    a, b, c, d, e, _ = tuple(write.letters)
    opening = write.random.choice(PARALLEL).format(
        name=a + b + c, line=d + e, base=b + c, d=d, e=e, left=a + b, right=a + c
    )
    left = write.random.sample([a + d, d + b, a + b], 2)
    known, sought = write.random.sample(write.random.choice(([a + e, e + c, a + c], [d + e, b + c])), 2)
    return write.text(opening, list(map(write.length_fact, [*left, known])), write.length(sought))


def _points(write: _Author) -> str:
    random = write.random
    names, joint = write.letters[: random.choice((2, 2, 3, 4))], random.choice((", ", ", ", ",", "; "))
    points = [f"{name}({random.randint(-9, 12)}{joint}{random.randint(-9, 12)})" for name in names]
    listed = f"{', '.join(points[:-1])} and {points[-1]}"
    opening = random.choice(("Given {}.", "{} are points in the plane.", "Consider the points {}.")).format(listed)
    line = write.side("".join(random.sample(names, 2)))
    nouns = random.sample(("length", "midpoint", random.choice(("gradient", "slope"))), random.choice((1, 1, 2, 3)))
    if len(names) == 3 and random.random() < 0.4:
        wanted = f"the {random.choice(('area', 'perimeter', 'centroid'))} of triangle {names}"
    elif len(names) == 2 and random.random() < 0.3:
        opening = random.choice(
            ("{1} is the midpoint of {2}, and {0}.", "{0}, and the midpoint of {2} is {1}.")
        ).format(f"{names[0]} is {points[0][1:]}", points[1], names[0] + write.letters[2])
        wanted = f"the coordinates of {write.letters[2]}"
    elif random.random() < 0.5:
        wanted = " and ".join(f"the {noun} of {line}" for noun in nouns)
    else:
        wanted = " ".join(f"({part}) the {noun} of {line}" for part, noun in zip("abc", nouns, strict=False))
    return f"{opening} {random.choice(ASKS[:4]).format(wanted.removeprefix('(a) ' * (len(nouns) == 1)))}"
