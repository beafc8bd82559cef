"""What a label says: a number with its unit, a letter, or an expression in one letter."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from kg.units import NO_UNIT, Unit
from solver.reading.tidy import tidy
from solver.reading.units import simple_unit
from solver.trees.nodes import Call, Name, Number, Tree, walk

DEGREES = Unit.parse("deg")
MAX_LABEL = 40  # characters
LETTER = r"[a-zα-ορ-ω?]"
NUMBER = (
    r"(?:(?P<whole>\d{1,6}) (?=\d+/\d))?"
    r"(?P<digits>[1-9]\d{0,2}(?:,\d{3})+(?!\d)|(?:0|[1-9]\d{0,8})(?:[.,]\d{1,6})?(?!\d))?"
    r"(?: ?(?P<pi>π)| ?√ ?(?P<root>[1-9]\d{0,5}))?(?:/(?P<bottom>[1-9]\d{0,5}))?"
)
TOKEN = re.compile(rf" ?(?:(?=[\dπ√]){NUMBER}|(?P<letter>{LETTER})(?![a-z])|(?P<sign>[-+()/]))")
NAMED = re.compile(r"(?P<name>[A-Za-zα-ω]{1,8}) ?= ?(?=.)")


@dataclass(frozen=True)
class Inscription:
    tree: Tree  # its numbers are givens, and a letter is a `Name`
    unit: Unit = NO_UNIT
    name: str = ""  # the h of "h = 4 cm"

    @property
    def letter(self) -> str:
        return next((node.name for _, node in walk(self.tree) if isinstance(node, Name)), "")

    @property
    def is_angle(self) -> bool:
        return self.unit == DEGREES

    @property
    def may_name_angle(self) -> bool:
        """Whether it could be the 2 of "angle 2"."""
        return isinstance(self.tree, Number) and self.tree.literal.isdigit() and not (self.unit.powers or self.name)


@lru_cache(maxsize=512)
def read_label(text: str) -> Inscription | None:
    """None unless all of it is understood.

    >>> [str(read_label(text).tree) for text in ("2,5 cm", "6√2 ft", "(2x − 11)°", "h = 1½ in.")]
    ['{2.5}[cm]', '{6sqrt2}[ft]', '{2} * x - {11}', '{3/2}[in]']
    """
    if not 0 < len(text) <= MAX_LABEL:
        return None
    text = tidy(text).text
    named = NAMED.match(text)
    body, unit = _split_unit(text[named.end() if named else 0 :].removesuffix("."))
    tokens, place = [], 0
    while (token := TOKEN.match(body, place)) and token.end() > place and token[0].strip():
        tokens.append(token)
        place = token.end()
    tree = _sum(tokens) if place == len(body) else None
    if tree is None or tokens:
        return None
    letters = {node.name for _, node in walk(tree) if isinstance(node, Name)}
    if len(letters) > 1 or (isinstance(tree, Call) and not letters) or (isinstance(tree, Number) and not tree.value):
        return None
    return Inscription(_with_unit(tree, unit), unit, named["name"] if named else "")


def _split_unit(text: str) -> tuple[str, Unit]:
    if text.endswith("°"):
        return text[:-1].rstrip(), DEGREES
    for place in range(1, len(text)):
        is_in_word = text[place - 1].isascii() and text[place - 1].isalpha()
        found = None if is_in_word else simple_unit("1 " + text[place:], 2)
        if found and found.end == len(text) - place + 2 and found.unit.dimension.is_spatial:
            return text[:place].rstrip(), found.unit
    return text, NO_UNIT


def _with_unit(tree: Tree, unit: Unit) -> Tree:
    """The unit goes to the numbers that are amounts, and not to those that multiply the letter."""
    if isinstance(tree, Number):
        return replace(tree, unit=unit)
    if isinstance(tree, Call) and tree.name in "+-" and unit != DEGREES:
        return Call(tree.name, tuple(_with_unit(part, unit) for part in tree.args))
    return tree


def _sum(tokens: list[re.Match[str]]) -> Tree | None:
    """Takes the tokens that it uses off the front of the list."""
    tree = _product(tokens)
    while tree and tokens and tokens[0]["sign"] in ("+", "-"):
        sign, term = tokens.pop(0)["sign"], _product(tokens)
        tree = term and Call(sign, (tree, term))
    return tree


def _product(tokens: list[re.Match[str]]) -> Tree | None:
    tree = _factor(tokens)
    if isinstance(tree, Number) and tokens and (tokens[0]["letter"] or tokens[0]["sign"] == "("):
        factor = _factor(tokens)
        tree = factor and Call("*", (tree, factor))
    if tree and tokens and tokens[0]["sign"] == "/":
        tokens.pop(0)
        divisor = _factor(tokens)
        tree = Call("/", (tree, divisor)) if isinstance(divisor, Number) and divisor.value else None
    return tree


def _factor(tokens: list[re.Match[str]]) -> Tree | None:
    if not tokens:
        return None
    token = tokens.pop(0)
    if token["sign"] == "(":
        inner = _sum(tokens)
        return inner if tokens and tokens.pop(0)["sign"] == ")" else None
    if token["sign"]:
        return None
    return Name(token["letter"]) if token["letter"] else _number(token)


def _number(token: re.Match[str]) -> Number | None:
    digits = token["digits"] or ""
    digits = digits.replace(",", "" if re.fullmatch(r"[1-9]\d{0,2}(?:,\d{3})+", digits) else ".")
    if not (digits or token["pi"] or token["root"]) or (token["bottom"] and "." in digits):
        return None
    if token["whole"]:
        return Number(str(int(token["whole"]) + Fraction(int(digits), int(token["bottom"] or 1))), given=True)
    factor = f"{digits or 1}pi" if token["pi"] else f"{digits}sqrt{token['root']}" if token["root"] else digits
    return Number(factor + (f"/{token['bottom']}" if token["bottom"] else ""), given=True)
