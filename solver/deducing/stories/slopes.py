"""Ladders, ramps, shadows and lines of sight: one right triangle that stands on the ground, or two like ones.

`slopes.tsv` says what part of it a number is, by the words round it. There `#` is the number with its unit, `¤` any
other length and `@` any other angle. The first row that fits wins.
"""

import re
from pathlib import Path

from kg.tables import read_table
from solver.deducing.facts import Fact, Goal
from solver.deducing.search import deduce
from solver.deducing.stories.tale import FactsSoFar
from solver.deducing.theorems import rule
from solver.deducing.tokens import tokens_of
from solver.problem import Problem
from solver.reading.reader import MASK
from solver.reading.units import unit_with_rate
from solver.trees.nodes import Call, Number, joined

_ROWS = [
    (row["of"], row["role"], f"(?:{row['en']}|{row['zh']})") for row in read_table("slopes.tsv", Path(__file__).parent)
]
WORDS = {role: words for of, role, words in _ROWS if of == "word"}
ROLES = [
    (of, role, re.compile(re.sub(r"\{([a-z]+)\}", lambda name: WORDS[name[1]], words), re.I))
    for of, role, words in _ROWS
    if of != "word"
]
KNOWN, TWIST = re.compile(WORDS["known"], re.I), re.compile(rf"(?<![a-z]){WORDS['twist']}", re.I)
SETTING = re.compile(rf"{WORDS['sloping']}|elevation|depression|shadow|north|south|[仰俯]角|影|向正?[南北]", re.I)
COMPASS = re.compile(r"\b(?:north|south)\b|[南北]", re.I)
CLAUSE_END = re.compile(r"[.;。]|,(?! (?:whose|who|which))|\b(?:when|while|and|if|as|given)\b", re.I)
PARTS = {role: Goal("triangle", role) for role in ("rise", "run", "slope", "angle", "tilt")}
RELATIONS = [
    rule(PARTS[result], text, True, 0, **PARTS)
    for result, text in (
        ("slope", "hypotenuse(run, rise)"),
        ("rise", "sine_opposite(slope, angle)"),
        ("run", "cosine_adjacent(slope, angle)"),
        ("rise", "tangent_opposite(run, angle)"),
        ("run", "sine_opposite(slope, tilt)"),
        ("rise", "cosine_adjacent(slope, tilt)"),
        ("run", "tangent_opposite(rise, tilt)"),
    )
]


def on_a_slope(problem: Problem) -> FactsSoFar | None:
    text = problem.masked
    if len(problem.givens) not in (2, 3) or not problem.asked or not SETTING.search(text) or TWIST.search(text):
        return None
    words = [token for token in tokens_of(problem) if token.code in "!N><ehtSr~IU" or token.meaning == "each"]
    if not all(KNOWN.fullmatch(token.words) for token in words):
        return None
    marks = [_mark(given.leaf) for given in problem.givens]
    pieces = _between_numbers(problem)
    if not all(marks):
        return None
    roles = [
        _role("angle" if mark == "@" else "length", _woven(pieces, [*marks[:at], "#", *marks[at + 1 :]]))
        for at, mark in enumerate(marks)
    ]
    asked = [_role("question", _question(problem, place)) for place in range(len(problem.asked))]
    if len(roles) == 3:
        return _like_shadows(problem, roles, asked, pieces)
    if COMPASS.search(text):
        asked = ["slope" if role == "apart" and set(roles) == {"rise", "run"} else "" for role in asked]
    roles, asked = ([role.replace("shadow", "run") for role in some] for some in (roles, asked))
    if not {*roles, *asked} <= set(PARTS) or len({*roles, *asked}) < len(roles) + len(asked):
        return None
    facts = [Fact(*PARTS[role], given.leaf) for role, given in zip(roles, problem.givens, strict=True)]
    goals = [PARTS[role] for role in asked]
    trees = [tree for tree in deduce(facts, RELATIONS, goals) if tree]
    return FactsSoFar(facts, goals, joined(trees)) if len(trees) == len(goals) else None


def _mark(leaf: Number) -> str:
    dimension = leaf.unit.dimension
    return "@" if dimension.angle else "¤" if dimension.is_spatial and dimension.length == 1 else ""


def _between_numbers(problem: Problem) -> list[str]:
    """The words before, between and after the numbers, without their units."""
    text, pieces, start = problem.masked, [], 0
    for number in re.finditer(MASK, text):
        pieces.append(text[start : number.start()])
        start = unit_with_rate(text, number.end()).end
        start += bool(re.match(r"\. [a-z]", text[start:]))  # 6 ft. tall
    return [*pieces, text[start:]]


def _woven(pieces: list[str], marks: list[str]) -> str:
    return "".join(piece + mark for piece, mark in zip(pieces, [*marks, ""], strict=True))


def _role(of: str, text: str) -> str:
    return next((role for kind, role, words in ROLES if kind == of and words.search(text)), "")


def _question(problem: Problem, place: int) -> str:
    """Its words, without any condition that follows them."""
    asked = problem.asked[place]
    if not asked.span or any(other.span == asked.span for other in problem.asked if other is not asked):
        return f"the {asked.label}"
    return re.split(
        r"\b(?:if|when|whose|given|that casts|which casts)\b", problem.words_at(asked.span).lower().strip()
    )[0]


def _like_shadows(problem: Problem, roles: list[str], asked: list[str], pieces: list[str]) -> FactsSoFar | None:
    """One thing's height and shadow stand in one clause, and the other thing has the same proportion."""
    if len(asked) != 1 or sorted([*roles, *asked]) != ["rise", "rise", "shadow", "shadow"]:
        return None
    starts = [at for at in (0, 1) if roles[at] != roles[at + 1] and not CLAUSE_END.search(pieces[at + 1])]
    if len(starts) != 1:
        return None
    leaves = [given.leaf for given in problem.givens]
    pair = {roles[at]: leaves[at] for at in (starts[0], starts[0] + 1)}
    alone = 0 if starts[0] else 2
    tree = Call("similar_side", (pair[asked[0]], pair[roles[alone]], leaves[alone]))
    return FactsSoFar([], [Goal("second triangle", asked[0])], tree)
