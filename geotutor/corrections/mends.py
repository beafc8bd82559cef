"""Mending what the reader got wrong: a number, its unit, or what is asked for."""

from dataclasses import replace

from geotutor.corrections.moved_numbers import numbered
from kg.tables import Words
from solver.errors import InputError
from solver.problem import Asked, Problem
from solver.reading.reader import read_problem
from solver.trees.nodes import Number

KINDS = {
    "": Words("anything", "不限"),
    "length": Words("a length", "长度"),
    "area": Words("an area", "面积"),
    "volume": Words("a volume", "体积"),
    "angle": Words("an angle", "角度"),
    "count": Words("a count", "个数"),
    "percent": Words("a percentage", "百分数"),
    "money": Words("money", "钱数"),
    "mass": Words("a mass", "质量"),
    "time": Words("a time", "时间"),
}
ONE_NUMBER = Words("Type one number with its unit, such as 2.5 cm.", "请填一个数和它的单位，例如 2.5厘米。")
NOT_A_UNIT = Words("Type a unit that I know, such as m² or litres.", "请填一个我认识的单位，例如 平方米 或 升。")


def with_number(problem: Problem, place: int, typed: str) -> Problem:
    if not (leaf := _only_number(typed)):
        raise InputError("unreadable", ONE_NUMBER)
    givens = list(problem.givens)
    givens[place] = replace(givens[place], leaf=leaf)
    return replace(problem, givens=numbered(givens))


def with_asked(problem: Problem, place: int, kind: str, typed_unit: str) -> Problem:
    """An empty `kind` or unit leaves it open."""
    asked, unit = Asked(kind), typed_unit.strip()
    if unit:
        leaf = _only_number(f"{unit[0]}2{unit[1:]}" if unit[0] in "$£€₹" else f"2 {unit}")
        if not leaf or not leaf.unit.powers:
            raise InputError("unit", NOT_A_UNIT)
        asked = Asked(kind, leaf.unit)
    return replace(problem, asked=(*problem.asked[:place], asked, *problem.asked[place + 1 :]))


def _only_number(typed: str) -> Number | None:
    text = typed.strip()
    givens = read_problem(text).givens if text else ()
    return givens[0].leaf if len(givens) == 1 and givens[0].span == (0, len(text)) else None
