"""The shapes that a tree adds together or takes from one another."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from geotutor.figures.sketch import Sizes
from geotutor.figures.subjects import Subject
from kg.formulas import FORMULAS
from kg.tables import Words
from solver.trees.execution import Execution
from solver.trees.nodes import Number, Path, Tree, is_call, node_at, walk
from solver.trees.queries import formula_of

MOST_COPIES = 12
NOUNS = {
    "square": Words("square", "正方形"),
    "rectangle": Words("rectangle", "长方形"),
    "rhombus": Words("square", "正方形"),  # it is joined only where its diagonals are equal
    "triangle": Words("triangle", "三角形"),
    "circle": Words("circle", "圆"),
    "semicircle": Words("semicircle", "半圆"),
    "quadrant": Words("quarter circle", "四分之一圆"),
    "ring": Words("ring", "圆环"),
    "cube": Words("cube", "正方体"),
    "cuboid": Words("cuboid", "长方体"),
    "cylinder": Words("cylinder", "圆柱"),
    "prism": Words("pipe", "空心圆柱"),  # it is joined only where its base is a ring
    "cone": Words("cone", "圆锥"),
    "sphere": Words("sphere", "球"),
    "hemisphere": Words("hemisphere", "半球"),
}
# By a formula's shape and variety, and what the tree divides it by.
PARTS = {
    ("circle", "half", 1): "semicircle",
    ("circle", "", 2): "semicircle",
    ("circle", "", 4): "quadrant",
    ("circle", "ring", 1): "ring",
    ("sphere", "half", 1): "hemisphere",
    ("sphere", "", 2): "hemisphere",
    ("cylinder", "open", 1): "cylinder",
}


@dataclass(frozen=True, eq=False)
class FlatPart:
    kind: str
    subject: Subject
    count: int  # negative if it is taken away
    is_share: bool = False  # the tree takes a half or a quarter of its subject

    @property
    def sizes(self) -> Sizes:
        sizes = {measure.part: measure.size for measure in self.subject.arguments}
        return sizes | {part.replace("diameter", "radius"): sizes[part] / 2 for part in sizes if "diameter" in part}

    @property
    def radius(self) -> float:
        return self.sizes["radius"]

    @property
    def is_oblong(self) -> bool:
        return self.kind in ("rectangle", "square")

    @property
    def sides(self) -> list[tuple[str, float]]:
        """An oblong's two parts with their sizes, the longer first."""
        parts = ("side", "side") if self.kind == "square" else ("length", "width")
        return sorted(((part, self.sizes[part]) for part in parts), key=lambda side: -side[1])

    def own(self, part: str) -> str:
        """The part's name in a sketch of several pieces."""
        return f"{self.subject.path}{part}"


@dataclass(frozen=True)
class Sum:
    path: Path
    pieces: list[FlatPart]
    dimension: str
    is_pipe: bool = False  # a prism and the ring that is its base


def is_same(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=1e-6)


def sums_of(execution: Execution, subjects: Sequence[Subject]) -> Iterator[Sum]:
    """Each whole run of + and - whose every term is a shape's area or volume, or so many of one."""
    tree = execution.tree
    at = {path: subject for subject in subjects for result in subject.results for path in result.stands_for}
    inside: set[Path] = set()
    for path, node in walk(tree):
        if is_call(node, "prism_volume") and is_call(node.args[0], "ring_area") and {path, (*path, 0)} <= at.keys():
            yield Sum(path, [FlatPart("prism", at[path], 1), FlatPart("ring", at[*path, 0], 1)], "volume", is_pipe=True)
        if not is_call(node, "+", "-") or path in inside:
            continue
        terms = list(_terms(tree, path, 1))
        # Some of the shapes without the others would be a picture of something else.
        if all(_has_formula(node_at(tree, term)) for term, _ in terms):
            inside |= {term[:depth] for term, _ in terms for depth in range(len(path), len(term))}
            if found := _sum(execution, at, path, terms):
                yield found


def _has_formula(tree: Tree) -> bool:
    return any(is_call(node, *FORMULAS) for _, node in walk(tree))


def _terms(tree: Tree, path: Path, count: int) -> Iterator[tuple[Path, int]]:
    node = node_at(tree, path)
    copies = [_whole_number(argument) for argument in node.args]
    if is_call(node, "+", "-"):
        yield from _terms(tree, (*path, 0), count)
        yield from _terms(tree, (*path, 1), count if is_call(node, "+") else -count)
    elif is_call(node, "*") and any(copies):
        yield from _terms(tree, (*path, 1 if copies[0] else 0), count * (copies[0] or copies[1]))
    else:
        yield path, count


def _whole_number(node: Tree) -> int:
    is_whole = isinstance(node, Number) and node.is_rational and node.value.denominator == 1 and not node.unit.powers
    return int(node.value) if isinstance(node, Number) and is_whole and node.value > 0 else 0


def _sum(execution: Execution, at: dict[Path, Subject], path: Path, terms: list[tuple[Path, int]]) -> Sum | None:
    counts: Counter[tuple[str, Path, bool, bool]] = Counter()
    dimensions = set()
    for term, count in terms:
        node, divisor = node_at(execution.tree, term), 1
        if is_call(node, "/"):
            term, node, divisor = (*term, 0), node.args[0], _whole_number(node.args[1])
        if not (formula := formula_of(node)) or term not in at:
            return None
        kind = PARTS.get((formula.shape, formula.variety, divisor))
        if formula.name == "sector_area" and divisor == 1 and is_same(execution.floats.of[*term, 1], 90):
            kind = "quadrant"
        elif not formula.variety and divisor == 1:
            kind = formula.shape
        if kind is None or kind not in NOUNS:
            return None
        counts[kind, at[term].path, divisor > 1, count > 0] += count
        dimensions.add(formula.result)
    if dimensions not in ({"area"}, {"volume"}) or max(map(abs, counts.values())) > MOST_COPIES:
        return None
    pieces = [FlatPart(kind, at[first], count, is_share) for (kind, first, is_share, _), count in counts.items()]
    return Sum(path, pieces, dimensions.pop())
