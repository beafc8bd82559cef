"""Tokens joined into phrases: a quantity with its modifier and letters, an expression in x, a point.

The rules run in order. Each matches a run of token codes (see `tokens.CODES`), and gives the tokens that replace it.
Two codes are new here: `c` is a point's coordinates, and `K` is something said of lettered points.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import TypeAlias

from solver.deducing.facts import Goal
from solver.deducing.tokens import Token
from solver.trees.nodes import Call, Number, Tree

Build: TypeAlias = Callable[..., Sequence[Token] | None]  # takes each group's tokens; None leaves the run as it is
Rule: TypeAlias = tuple[str, Build]
Tokens: TypeAlias = list[Token]

PARTS = ("side", "vertex", "edge", "face", "diagonal")  # more than four of these is a fact about the shape
PLACES = ("vertex", "endpoint", "point")
LINES = (  # "the length of the diagonal" is the diagonal
    *"side edge base diagonal radius diameter hypotenuse leg arc chord slant height apothem parallel_side".split(),
    *"equal_side top_base bottom_base adjacent_side opposite adjacent semi_axis base_side perimeter rod".split(),
)
COMPOUNDS = {frozenset(("length", line)): line for line in LINES} | {
    frozenset(pair.split()[:2]): pair.split()[2]
    for pair in (
        "base area base_area, base perimeter base_perimeter, base circumference base_perimeter, base radius radius, "
        "base diameter diameter, base side base_side, base edge base_side, face area face, arc angle central_angle, "
        "point midpoint midpoint, point centre centre, point centroid centroid, point endpoint endpoint, "
        "point vertex vertex, area lateral lateral, area surface surface, "
        "diagonal base base_diagonal"
    ).split(", ")
}


def apply(rules: Sequence[Rule], tokens: Tokens) -> Tokens:
    for pattern, build in rules:
        place, compiled = 0, re.compile(pattern)
        while match := compiled.search("".join(token.code for token in tokens), place):
            groups = [tokens[slice(*match.span(group + 1))] for group in range(compiled.groups)]
            made = build(*groups)
            if made is not None:
                tokens = [*tokens[: match.start()], *made, *tokens[match.end() :]]
            place = match.start() + (made is None or len(made) >= len(match[0]))
    return tokens


def only(run: Tokens, codes: str) -> Tokens:
    return [token for token in run if token.code in codes]


def unknown(letter: str) -> Goal:
    return Goal("letter", letter)


def plain_count(token: Token) -> int:
    """The whole number that a token is, if it has no unit."""
    leaf = token.tree
    return int(leaf.value) if isinstance(leaf, Number) and not leaf.unit.powers and leaf.value.denominator == 1 else 0


def _counted(number: Tokens, between: Tokens, quantity: Tokens) -> Tokens | None:
    """ "Two sides" says how many there are, and "one leg" which. Neither is a measurement."""
    count = plain_count(number[0])
    if (
        number[0].meaning != "word"
        or not 0 < count <= (4 if quantity[0].meaning in PARTS else 11)
        or (count > 1) != quantity[0].is_plural
    ):
        return None
    modifier = between[0].meaning if between else "one" * (count == 1)
    return [replace(quantity[0], count=count, modifier=modifier or quantity[0].modifier)]


def _one_of(number: Tokens, quantity: Tokens) -> Tokens | None:
    is_one = number[0].meaning == "word" and plain_count(number[0]) == 1 and quantity[0].is_plural
    return [replace(quantity[0], words=quantity[0].words.rstrip("s"), count=1, modifier="one")] if is_one else None


def _one_is(number: Tokens) -> Tokens | None:
    """One of them is 40°."""
    return [replace(number[0], code="m", meaning="one", tree=None)] if number[0].words.lower() == "one" else None


def _the_other_two(modifier: Tokens, number: Tokens) -> Tokens | None:
    """With no noun after it, the "two" is still no measurement."""
    is_count = modifier[0].meaning == "other" and number[0].meaning == "word" and plain_count(number[0])
    return [*modifier, replace(number[0], code="!")] if is_count and number[0].place - modifier[0].end <= 1 else None


def _modified(modifier: Tokens, quantity: Tokens) -> Tokens | None:
    name, noun = modifier[0].meaning, quantity[0]
    if name.isdigit():
        return [replace(noun, count=int(name))]
    if name in ("inner", "outer"):
        return [replace(noun, meaning=f"{name}_{noun.meaning}")]
    if name == "each" and noun.modifier:
        return quantity
    if noun.modifier in ("", "one", "each"):
        return [replace(noun, modifier=name)]
    return quantity if name == "one" or name == "other" else None


def _shared_noun(first: Tokens, joint: Tokens, second: Tokens) -> Tokens | None:
    """ "The inner and outer radii" are two quantities."""
    side, _, name = second[0].meaning.partition("_")
    if {first[0].meaning, side} != {"inner", "outer"}:
        return None
    one = replace(second[0], words=name)
    return [replace(one, meaning=f"{first[0].meaning}_{name}", place=first[0].place), *joint, one]


def _compound(first: Tokens, second: Tokens) -> Tokens | None:
    a, b = first[0], second[0]
    if not (name := COMPOUNDS.get(frozenset((a.meaning, b.meaning)))):
        return None
    head = a if a.meaning == name else b
    words = head.words + "s" * (head is a and b.is_plural and not a.is_plural)  # "side lengths"
    modifier = head.modifier or a.modifier or b.modifier
    return [replace(head, words=words, meaning=name, modifier=modifier, count=max(a.count, b.count), place=a.place)]


def _expression(run: Tokens) -> Tokens | None:
    """2x + 10, with or without brackets."""
    total: Tree | None = None
    for sign, number, letter in _terms(only(run, "nvUD")):
        factors = [t for t in (number and number.tree, letter and unknown(letter.meaning).node) if t]
        term = Call("*", tuple(factors)) if len(factors) == 2 else factors[0]
        total = Call("-" if sign == "D" else "+", (total, term)) if total else term
    brackets = "".join(token.meaning for token in only(run, "B"))
    if not only(run, "v") or len(run) == 1 or brackets not in ("", "()"):
        return None
    return [Token("n", " ".join(token.words for token in run), "algebra", total, place=run[0].place)]


def _terms(run: Tokens) -> list[tuple[str, Token | None, Token | None]]:
    terms = []
    for match in re.finditer(r"([UD]?)(?=[nv])(n?)(v?)", "".join(token.code for token in run)):
        number, letter = (run[match.start(group)] if match[group] else None for group in (2, 3))
        terms.append((match[1], number, letter))
    return terms


def _as_number(letter: Token) -> Token:
    return (
        replace(letter, code="n", meaning="algebra", tree=unknown(letter.meaning).node)
        if letter.code == "v"
        else letter
    )


def _point(opening: Tokens, x: Tokens, y: Tokens, closing: Tokens) -> Tokens | None:
    if (opening[0].meaning, closing[0].meaning) != ("(", ")"):
        return None
    return [Token("c", f"({x[0].words}, {y[0].words})", parts=(_as_number(x[0]), _as_number(y[0])), place=x[0].place)]


def _named_point(name: Tokens, link: Tokens, point: Tokens) -> Tokens | None:
    """A(1, 2), or A is (1, 2); but not "line L passes through (1, 2)"."""
    is_joined = bool(link) or point[0].place - name[0].place <= len("A ( ")
    return [replace(point[0], letters=name[0].letters)] if is_joined and len(name[0].letters) == 1 else None


def _symbol(noun: Tokens, letter: Tokens) -> Tokens | None:
    """Side c is c, and "the height h" is the height."""
    if noun[0].letters or letter[0].meaning in "xy":
        return None
    return letter if noun[0].meaning in ("side", "angle") else noun


def _origin(word: Tokens) -> Tokens:
    zero = Token("n", "0", tree=Number("0"))
    return [replace(word[0], code="c", meaning="origin", parts=(zero, zero))]


def _lettered(noun: Tokens, letters: Tokens) -> Tokens | None:
    """Triangles ABC and DEF; angle B; the sides AB and AC. A plural takes every name as long as the first."""
    length, takes_all = len(letters[0].letters), noun[0].is_plural and noun[0].meaning not in PLACES
    if noun[0].letters or (noun[0].code == "s" and length < 3):
        return None
    names = list(takewhile(lambda name: len(name.letters) == length, letters[::2] if takes_all else letters[:1]))
    one = replace(noun[0], words=noun[0].words.rstrip("s"), count=0)
    return [replace(one, letters=token.letters, place=token.place) if token in names else token for token in letters]


def _distance(noun: Tokens, first: Tokens, second: Tokens) -> Tokens | None:
    """The distance from A to C; how far A is from C."""
    is_between = noun[0].meaning == "distance" and len(letters := first[0].letters + second[0].letters) == 2
    return [replace(noun[0], code="q", meaning="length", letters=letters)] if is_between else None


def _of_object(quantity: Tokens, thing: Tokens) -> Tokens | None:
    takes = quantity[0].meaning in ("area", "perimeter", "centroid") and thing[0].letters and not quantity[0].letters
    return [replace(quantity[0], letters=thing[0].letters), *thing] if takes else None


def _function(name: Tokens, angle: Tokens) -> Tokens | None:
    of = angle[0]
    if of.code == "q" and of.meaning != "angle":
        return None
    letters = of.meaning if of.code == "v" else of.letters
    return [Token("q", f"{name[0].words} {of.words}", name[0].meaning, of.tree, letters, place=name[0].place)]


def _said(meaning: str, *runs: Tokens) -> Token:
    parts = tuple(token for run in runs for token in run if token.letters)
    return Token("K", " ".join(part.letters for part in parts), meaning, parts=parts, place=parts[0].place)


def _similar(first: Tokens, word: Tokens, second: Tokens) -> Tokens | None:
    sizes = {len(run[0].letters) for run in (first, second)}
    if len(sizes) > 1 or min(sizes) < 3:
        return None
    return [_said(word[0].meaning, first, second), *only(first + second, "s")]


def _pairs(meaning: str, points: Tokens, lines: Tokens) -> Tokens | None:
    """D and E are on AB and AC. Names past those that pair up are left as they are."""
    named = list(takewhile(lambda point: len(point.letters) == 1, points[::-2]))[::-1]
    sides = list(takewhile(lambda line: len(line.letters) == 2, lines[::2]))[: len(named)]
    if not named or len(named) != len(sides) or (meaning == "midpoint" and sides[0].meaning != meaning):
        return None
    used = 2 * len(named) - 1
    said = (_said(meaning, [point], [side]) for point, side in zip(named, sides, strict=True))
    return [*points[:-used], *only(points[-used:], "c"), *said, *lines[used:]]


def _straight(names: Tokens) -> Tokens | None:
    """In the straight line BCD, C lies on BD."""
    lines = [name for name in names if name.letters]
    if any(len(line.letters) != 3 for line in lines):
        return None
    return [
        _said("on", [replace(one, letters=one.letters[1])], [replace(one, letters=one.letters[::2])]) for one in lines
    ]


def _produced(side: Tokens, thing: Tokens, end: Tokens) -> Tokens | None:
    """Side BC of the triangle is produced to D."""
    made = _straight([replace(side[0], letters=side[0].letters + end[0].letters)])
    return made and [*thing, *made]


def _splits(ray: Tokens, verb: Tokens, angle: Tokens) -> Tokens | None:
    fits = len(ray[0].letters) == 2 and len(angle[0].letters) == 3 and angle[0].letters[1] == ray[0].letters[0]
    return [_said(verb[0].meaning, ray, angle)] if fits and angle[0].meaning == "angle" else None


def _lines(meaning: str) -> Build:
    return lambda a, b: [_said(meaning, a, b)] if len(a[0].letters) == len(b[0].letters) == 2 else None


def _altitude(line: Tokens, noun: Tokens) -> Tokens | None:
    """AD is the altitude, perhaps to BC."""
    if noun[0].meaning not in ("height", "hypotenuse") or len(line[0].letters) != 2:
        return None
    return (
        [_said("perpendicular", line, noun)]
        if len(noun[0].letters) == 2
        else [replace(noun[0], letters=line[0].letters)]
    )


def _right_angle(where: Tokens) -> Tokens | None:
    return [_said("right", where)] if len(where[0].letters) in (1, 3) else None


def _sided(number: Tokens, noun: Tokens) -> Tokens | None:
    is_count = noun[0].meaning == "sides" or (noun[0].meaning == "side" and noun[0].is_plural)
    is_polygon = is_count and plain_count(number[0]) > (4 if noun[0].code == "q" else 2)
    return [Token("s", noun[0].words, "polygon", number[0].tree, place=number[0].place)] if is_polygon else None


def _bare(token: Tokens) -> Tokens:
    """AB is a length and A a point; a letter, or "the other", is a quantity that the scene must make out."""
    one = token[0]
    if one.code == "m":
        return [one if one.meaning == "each" else replace(one, code="q", meaning="", modifier=one.meaning)]
    if one.code == "v":
        return [replace(one, code="q", meaning="letter", letters=one.meaning)]
    if len(one.letters) > 2:
        return [replace(one, code="s", meaning="triangle" if len(one.letters) == 3 else "polygon")]
    return [replace(one, code="q", meaning="length" if len(one.letters) == 2 else "letter")]


def _without_commas(joints: Tokens) -> Tokens | None:
    """Those of "the length, in feet, of the diagonal"."""
    return [] if joints[0].words == joints[1].words == "," else None


def _unnamed_circle(thing: Tokens, name: Tokens) -> Tokens | None:
    """The O of "circle O" tells nothing."""
    return thing if thing[0].meaning == "circle" and len(name[0].letters) == 1 else None


TERM = "(?:nv|n|v)"
RULES: list[Rule] = [
    # Numbers.
    ("(B)([nv])&([nv])(B)", _point),
    ("(Z)", _origin),
    (f"(B{TERM}(?:[UD]{TERM})+B)", _expression),
    (f"({TERM}(?:[UD]{TERM})+|nv)", _expression),
    ("B", lambda: []),
    ("(?<![nPv]):|:(?![nPvq])|(?<=P):(?=n)|=(?==)", lambda: []),  # a colon that makes no ratio; "is equal to"
    # Quantities. A rule stands twice where what it makes may join its neighbour again.
    ("(?<=q)(&&)(?=[mqPn])", _without_commas),
    ("(m)(n)", lambda modifier, one: modifier if one[0].words == "one" else None),  # the other one
    ("(?<![=q:x>e])(n)(?==)", _one_is),
    ("(n)(s)(q)", lambda number, thing, noun: (made := _counted(number, [], noun)) and [*thing, *made]),
    ("(n)(m?)(q)", _counted),
    ("(n)(q)", _one_of),  # one of the legs
    ("(m)(n)", _the_other_two),
    ("(n)([jq])", _sided),  # 12-sided
    *[("(m)(q)", _modified)] * 2,
    ("(m)(&)(q)", _shared_noun),
    ("(q)(;)(q)", lambda line, verb, size: _compound(line, size) if verb[0].meaning else None),  # each side has length
    *[("(q)(q)", _compound)] * 2,
    # Letters.
    ("(P)(=|;q|)(c)", _named_point),
    ("(P(?:&P)*)Q", _straight),
    ("(s)(P)(?![=c])", _unnamed_circle),
    # ABC is a right-angled triangle
    ("(P)=([gyR]?)(s)", lambda name, kind, thing: [*kind, *made] if (made := _lettered(thing, name)) else None),
    ("(s)(P(?:&P)*)", _lettered),
    ("([qj])=?(P)&?(P)", _distance),
    ("(q)(P(?:&P)*)", _lettered),
    ("(q)(s)", _of_object),  # the area of triangle ABC
    ("(T)([Pvqn])", _function),  # sin A
    # What is said of lettered points.
    ("([sP])=?(~)([sP])", _similar),
    ("([sP])&([sP])=(~)", lambda first, second, word: _similar(first, word, second)),
    ("([Pc](?:&P)*)=?@([Pq](?:&[Pq])*)", partial(_pairs, "on")),
    ("([Pc](?:&P)*)=(q(?:&[Pq])*)", partial(_pairs, "midpoint")),
    ("([Pq])(s?)V(P)", _produced),
    ("(P)(b)(q)", _splits),
    ("(P)=(q)", _altitude),
    ("([Pq])=?I([Pq])", _lines("parallel")),
    ("([Pq])=?L([Pq])", _lines("perpendicular")),
    ("([Pq])=R", _right_angle),  # ∠B is a right angle
    ("R(s?)=?([Pq])", lambda thing, where: (made := _right_angle(where)) and [*thing, *made]),  # right-angled at B
    # Whatever letters are left.
    ("(q)(v)", _symbol),
    ("(q)v(?==)", lambda quantity: quantity),  # the length x = 5
    ("([Pvm])", _bare),
]


def phrases_of(tokens: Tokens) -> Tokens:
    return apply(RULES, tokens)
