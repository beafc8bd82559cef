"""What must stay true of a problem's numbers and its working when the numbers change.

A story seldom says which relations matter, so any that the old numbers had is taken to be meant.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from geotutor.practice.reuse import comparison
from kg.units import DIMENSIONS, Dimension
from solver.problem import Problem, unit_name
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Number, Path, Tree, is_call, node_at, walk
from solver.trees.queries import size_of, used_givens

TURNS = (90, 180, 360)
CEILINGS = {None: (100,), "min": (60,), "s": (60,), "h": (12, 24), "cent": (100,)}  # a mark out of 100, hours in a day
TIDY_PLACES = 4
MAX_GROWTH = 3  # of an answer, up or down; its square for an area
NEARLY = 0.01  # a stated value may be a rounded one


def keeps_relations(old: Execution, new: Problem, are_free: bool = False) -> bool:
    """Sums, products, right triangles and parts of wholes among the givens, unless they `are_free` of each other."""
    # The "one" of "one side" is no amount, but would make any two neighbouring numbers look like a sum.
    amounts = [place for place, given in enumerate(new.givens) if not (given.in_words and given.leaf.value == 1)]
    before, after = ([problem.givens[place].leaf for place in amounts] for problem in (old.problem, new))
    divides = any(is_call(node, "/") and not _is_typed(node.args[1]) for _, node in walk(old.tree))
    return all(map(_stays_under_ceilings, before, after)) and (
        are_free or (list(_wholes(before)) == list(_wholes(after)) and _keeps_coincidences(before, after, divides))
    )


def keeps_working(old: Execution, new: Execution, growth: float = MAX_GROWTH, slack: int = 0) -> bool:
    """Every step is as tidy as it was, or has `slack` more decimals, and is more or less than the same things."""
    steps = [(path, node) for path, node in walk(old.tree) if path in old.floats.of and isinstance(node, Call)]
    values = [(old.floats.of[path], new.floats.of[path], old.dimensions.of[path]) for path, _ in steps]
    answers = list(zip(old.values, new.values, (old.dimensions.of[t.path] for t in old.targets), strict=True))
    remainders = [(*path, 0) for path, node in steps if is_call(node, "ceil", "floor")]
    return (
        all(_stays_tidy(before, after, dimension, old.problem, slack) for before, after, dimension in values + answers)
        and all(_keeps_rough_size(*answer, growth) for answer in answers)
        and all(_is_whole(old.floats.of[path]) == _is_whole(new.floats.of[path]) for path in remainders)
        and all(
            comparison(*before) == comparison(*after) and (_are_near(*after) or not _are_near(*before))
            for before, after in zip(_compared(old, old), _compared(new, old), strict=True)
        )
    )


def keeps_signs_and_tidiness(old: Execution, new: Execution) -> bool:
    """For coordinates, where no step need stay more or less than a given."""
    steps = [path for path, node in walk(old.tree) if path in old.floats.of and isinstance(node, Call)]
    pairs = [(old.floats.of[path], new.floats.of[path]) for path in steps]
    is_comparison = is_call(old.tree, "compare")
    return all(
        comparison(before, 0) == comparison(after, 0) and _places(after) <= _places(before) for before, after in pairs
    ) and not (is_comparison and comparison(*old.values) != comparison(*new.values))


def _is_typed(node: Tree) -> bool:
    return isinstance(node, Number) and not node.given


def _stays_under_ceilings(old: Number, new: Number) -> bool:
    return all(new.value <= ceiling for ceiling in CEILINGS.get(unit_name(old.unit), ()) if old.value <= ceiling)


def _wholes(leaves: Sequence[Number]) -> Iterator[int]:
    """How sums of like givens compare with each larger whole: another given, 100%, or a turn."""
    kinds: dict[tuple[Dimension, bool], list[float]] = defaultdict(list)
    for leaf in leaves:
        kinds[leaf.unit.dimension, leaf.is_percent or "/" in leaf.literal].append(size_of(leaf))
    for (dimension, is_share), sizes in kinds.items():
        fixed = TURNS if dimension.angle else (1,) if is_share else ()
        for parts in _selections(len(sizes), doubles=dimension == DIMENSIONS["length"]):
            total = sum(sizes[place] for place in parts)
            others = [size for place, size in enumerate(sizes) if place not in parts]
            yield from (comparison(total, whole) for whole in (*fixed, *others))


def _selections(count: int, doubles: bool) -> Iterator[tuple[int, ...]]:
    """Up to three givens, all but one, or all. A radius counts twice, as its circle must still fit."""
    for size in sorted({1, 2, 3, max(count - 1, 1), count}):
        yield from combinations(range(count), size)
    if doubles:
        yield from ((place, place) for place in range(count))


def _keeps_coincidences(before: Sequence[Number], after: Sequence[Number], divides: bool) -> bool:
    # Both as written and in one unit, since a unit may have gone unread.
    for measure in (size_of, lambda leaf: float(leaf.value)):
        old, new = [measure(leaf) for leaf in before], [measure(leaf) for leaf in after]
        places = defaultdict(list)
        for place, value in enumerate(old):
            places[f"{value:.9g}"].append(place)
        for (parts, was), (_, now) in zip(_combined(old), _combined(new), strict=True):
            if any(comparison(now, new[place]) for place in places.get(f"{was:.9g}", ()) if place not in parts):
                return False
    pairs = combinations(zip(before, after, strict=True), 2) if divides else ()
    return all(_fits_exactly(c, d) for (a, c), (b, d) in pairs if a.unit.dimension.is_spatial and _fits_exactly(a, b))


def _combined(values: Sequence[float]) -> Iterator[tuple[tuple[int, ...], float]]:
    for pair in combinations(range(len(values)), 2):
        a, b = (values[place] for place in pair)
        yield from ((pair, value) for value in (a + b, a * b, math.hypot(a, b), 2 * (a + b)))
    for triple in combinations(range(len(values)), 3):
        yield triple, math.prod(values[place] for place in triple)


def _fits_exactly(first: Number, second: Number) -> bool:
    """Whether tiles of one length fill the other with none cut."""
    smaller, larger = sorted((size_of(first), size_of(second)))
    return first.unit.dimension == second.unit.dimension and smaller > 0 and _is_whole(larger / smaller)


def _compared(execution: Execution, layout: Execution) -> Iterator[tuple[float, float]]:
    """Each step beside zero, the other steps and the givens of its kind. `layout` says which are of a kind."""
    values, dimensions = execution.floats.of, layout.dimensions.of
    paths = [path for path in sorted(layout.floats.of) if not _is_typed(node_at(layout.tree, path))]
    used = used_givens(layout.tree, layout.problem)
    unused = [given.leaf for place, given in enumerate(execution.problem.givens) if place not in used]
    for path in paths:
        marks = TURNS if dimensions[path].angle else ()
        yield from ((values[path], mark) for mark in (0, *marks))
        size = values[path] * float(execution.units.unit_of(dimensions[path]).size)
        yield from ((size, size_of(leaf)) for leaf in unused if leaf.unit.dimension == dimensions[path])
    for first, second in combinations(paths, 2):
        if dimensions[first] == dimensions[second] or _are_compared(first, second, layout):
            yield values[first], values[second]


def _are_compared(first: Path, second: Path, layout: Execution) -> bool:
    return first[:-1] == second[:-1] and is_call(node_at(layout.tree, first[:-1]), "compare")


def _stays_tidy(old: float, new: float, dimension: Dimension, problem: Problem, slack: int) -> bool:
    pi = float(problem.pi_value or math.pi)
    # 78.5 cm² is as tidy as the 25 behind it. With 22/7, and for a count, the value itself is what was made tidy.
    if (
        problem.pi not in ("22/7", "3")
        and not dimension.is_plain
        and _places(old / pi) <= min(_places(old), TIDY_PLACES)
    ):
        old, new = old / pi, new / pi
    may_grow = dimension.is_spatial and 0 < _places(old) < TIDY_PLACES  # a whole number stays whole
    return _places(new) <= _places(old) + slack * may_grow


def _keeps_rough_size(old: float, new: float, dimension: Dimension, growth: float) -> bool:
    limit = math.pow(growth, max(dimension.length, 1))
    return abs(old) / limit <= abs(new) + 1e-9 and abs(new) <= abs(old) * limit + 1e-9


def _places(value: float) -> int:
    """How many decimals it has, up to one more than is tidy."""
    return next((places for places in range(TIDY_PLACES + 1) if _is_whole(value * 10**places)), TIDY_PLACES + 1)


def _is_whole(value: float) -> bool:
    return math.isclose(value, round(value), rel_tol=1e-11, abs_tol=1e-7)


def _are_near(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=NEARLY)
