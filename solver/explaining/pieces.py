"""A formula that is made of other formulas, opened one level: a ring shows its two circles."""

from dataclasses import dataclass

from sympy import Expr

from kg.formulas import Formula
from kg.tables import Words
from kg.units import DIMENSIONS, Unit
from solver.explaining.story import LARGER, SMALLER, definite
from solver.trees.definitions import argument_names, as_written
from solver.trees.exact import of_expression, pi_of
from solver.trees.execution import Execution
from solver.trees.nodes import Name, Path, Tree, has_unknown, node_at, walk
from solver.trees.queries import formula_of

WHOLE = Words("whole ", "整个")


@dataclass(frozen=True)
class Piece:
    """One of the formulas inside another."""

    node: Tree  # as the table writes it, on the outer formula's argument names
    formula: Formula
    places: tuple[int, ...]  # of the outer formula's arguments that it takes
    name: str
    value: Expr
    unit: Unit


def pieces_of(execution: Execution, path: Path) -> list[Piece]:
    """None for an ordinary formula, or for one that waits for an unknown."""
    node = node_at(execution.tree, path)
    if not (outer := formula_of(node)) or has_unknown(node):
        return []
    inner = {part: formula for _, part in walk(as_written(outer.name)) if (formula := formula_of(part))}
    names = {name: execution.exact[(*path, place)] for place, name in enumerate(argument_names(outer.name))}
    values = {part: of_expression(part, names, pi_of(execution.problem.pi_value)).expand() for part in inner}
    pieces = []
    for part, formula in inner.items():
        alike = [values[other] for other in inner if inner[other] == formula]
        adjective = WHOLE if outer.variety == "half" and len(inner) == 1 else None
        if len(set(alike)) == 2:
            adjective = LARGER if values[part] == max(alike) else SMALLER
        is_alike = formula.result == outer.result
        unit = execution.unit_at(path) if is_alike else execution.units.unit_of(DIMENSIONS[formula.result])
        places = tuple(place for place, name in enumerate(names) if Name(name) in dict(walk(part)).values())
        pieces.append(Piece(part, formula, places, definite(formula, execution, adjective), values[part], unit))
    return pieces
