"""Similar shapes without letters. If lengths grow by k, areas grow by k² and volumes by k³."""

import re
from fractions import Fraction
from itertools import pairwise

from solver.deducing.facts import Goal
from solver.deducing.phrases import LINES, Tokens, only
from solver.deducing.statements import POWERS
from solver.deducing.stories.story import power_of
from solver.deducing.stories.tale import FactsSoFar
from solver.deducing.tokens import Token, tokens_of
from solver.problem import Problem
from solver.trees.nodes import Call, Number, Tree

SETTING = re.compile(r"similar|scale factor|相似", re.I)
FACTOR = re.compile(r"scale factor (?:of |is |k ?= ?)*(?=<n>(?! ?(?::|to <n>)))", re.I)
COPY = re.compile(r"\b(?:image|new|copy|enlarge(?:d|ment)|dilated|scaled|resulting)\b", re.I)
KNOWN = re.compile(r"scaled?|dilat\w+|enlarg\w+|new|original|corresponding|small|large|big|similar|相似于?", re.I)
LENGTHS = {*LINES, "length", "width", "depth", "circumference"}
# Of a pair of measures, each word picks one: by size, or by order.
WHICH = re.compile(
    r"\b(?:(?P<small>smaller|small)|(?P<large>larger?|big(?:ger)?)|(?P<first>first)|(?P<second>second))\b"
    r"(?! (?:side|leg|base|diagonal|edge))",
    re.I,
)
OTHER = {"small": "large", "large": "small", "first": "second", "second": "first"}


def to_scale(problem: Problem) -> FactsSoFar | None:
    if len(problem.asked) != 1 or not SETTING.search(problem.masked):
        return None
    tokens = tokens_of(problem)
    asking = next((token.place for token in tokens if token.code == "A"), None)
    twists = only(tokens, "!N><ehtSUD")
    if asking is None or not all(KNOWN.fullmatch(token.words) for token in twists):
        return None
    numbers = [token for token in only(tokens, "n") if token.meaning != "word"]
    wanted = next((_power(token) for token in only(tokens, "qj") if token.place > asking), 0)
    if (
        not numbers
        or numbers[-1].place > asking
        or any(token.code == "P" and len(token.letters) > 1 for token in tokens)
    ):
        return None
    build = _by_factor if FACTOR.search(problem.masked) else _by_pair
    tree = build(problem.masked, tokens, numbers, asking, wanted)
    return FactsSoFar([], [Goal("scaled", "size")], tree) if tree else None


def _power(quantity: Token) -> int:
    return POWERS.get(quantity.meaning, int(quantity.meaning in LENGTHS))


def _named_by(number: Token, tokens: Tokens) -> Token | None:
    """The adjective just after a number, or else the last quantity before it in its sentence."""
    at = tokens.index(number)
    if only(tokens[at + 1 : at + 2], "j"):
        return tokens[at + 1]
    last = next((token for token in reversed(tokens[:at]) if token.code in "qE"), None)
    return last if last and last.code == "q" else None


def _is_asked_again(number: Token, tokens: Tokens, asking: int) -> bool:
    """The answer is this same measure of the other shape."""
    given, asked = (
        _named_by(number, tokens),
        [token for token in only(tokens, "qj") if token.place > asking and _power(token)],
    )
    names = {token.meaning.replace("length", given.meaning if given and _power(given) == 1 else "") for token in asked}
    return given is not None and names == {given.meaning}


def _raised(ratio: Tree, power: Fraction) -> Tree:
    if power.denominator == 2:
        return _raised(Call("sqrt", (ratio,)), power * 2)
    exponent: Tree = Number(str(power.numerator))
    exponent = Call("/", (exponent, Number("3"))) if power.denominator == 3 else exponent
    return ratio if power == 1 else Call("^", (ratio, exponent))


def _by_factor(text: str, tokens: Tokens, numbers: Tokens, asking: int, wanted: int) -> Tree | None:
    """A shape of area 12 is dilated by a scale factor of 3. What is the area of the image?"""
    places = {found.end() for found in FACTOR.finditer(text)}
    if len(numbers) != 2:
        return None
    factor, measure = sorted(numbers, key=lambda number: number.place not in places)
    sentence = text[text.rfind(".", 0, measure.place) + 1 : measure.place]
    is_forwards = COPY.search(text, asking) and not COPY.search(sentence) and "original" not in text[asking:]
    if not is_forwards or not wanted or not _is_asked_again(measure, tokens, asking):
        return None
    return Call("*", (measure.tree, _raised(factor.tree, Fraction(wanted)))) if measure.tree and factor.tree else None


def _by_pair(text: str, tokens: Tokens, numbers: Tokens, asking: int, wanted: int) -> Tree | None:
    """Two like measures give the scale. It is asked for, or carries a third measure to the other shape."""
    joints = [tokens[tokens.index(a) + 1 : tokens.index(b)] for a, b in pairwise(numbers)]
    if len(numbers) not in (2, 3) or [token.code for token in joints[0]] not in (["&"], [":"]):
        return None
    pair = [token.tree for token in numbers[:2] if isinstance(token.tree, Number)]
    name = _named_by(numbers[0], tokens)
    power = power_of(numbers[0]) or (_power(name) if name else int("scale factor" in text[: numbers[0].place]))
    if not power or pair[0].unit != pair[1].unit or (name and not name.is_plural and joints[0][0].code == "&"):
        return None
    small, large = sorted(pair, key=lambda leaf: leaf.size)
    shapes = {"first": pair[0], "second": pair[1], "small": small, "large": large}
    asked = [found.lastgroup or "" for found in WHICH.finditer(text, asking)]
    if len(numbers) == 2:
        if "scale factor from" in text[asking:] and len(asked) == 2 and OTHER[asked[0]] == asked[1]:
            return _raised(Call("/", (shapes[asked[1]], shapes[asked[0]])), Fraction(1, power))
        is_ratio = any(token.code == "r" and token.place > asking for token in tokens) and wanted and not asked
        return _raised(Call("/", tuple(pair)), Fraction(wanted, power)) if is_ratio else None
    given = [found.lastgroup or "" for found in WHICH.finditer(text, numbers[1].end, asking)]
    if len(given) != 1 or asked != [OTHER[given[0]]] or not wanted or not _is_asked_again(numbers[2], tokens, asking):
        return None
    ratio = Call("/", (shapes[asked[0]], shapes[given[0]]))
    return numbers[2].tree and Call("*", (numbers[2].tree, _raised(ratio, Fraction(wanted, power))))
