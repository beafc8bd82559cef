"""Mistakes that can be made only on a figure. Each gives what a student might work out in place of a node."""

from collections.abc import Iterator
from functools import reduce

from geotutor.figures.inner_edges import inner_lengths
from geotutor.marking.goals import Sought
from geotutor.marking.mutations import Mutation
from solver.diagrams.reasoning.brief import brief_of
from solver.trees.nodes import Call, Tree, is_call
from solver.trees.queries import formula_of


def forgot_a_piece(*shapes: str) -> Mutation:
    def mutate(node: Tree, goal: Sought) -> Iterator[Tree]:
        if goal.execution.problem.diagram and is_call(node, "+"):
            pairs = node.args, node.args[::-1]
            yield from (rest for piece, rest in pairs if _shape_of(piece) in shapes)

    return mutate


def forgot_the_hole(node: Tree, goal: Sought) -> Iterator[Tree]:
    if goal.execution.problem.diagram and is_call(node, "-") and _shape_of(node.args[1]):
        yield node.args[0]


def counted_an_inner_edge(node: Tree, goal: Sought) -> Iterator[Tree]:
    """Once, or twice by adding up the pieces' own perimeters."""
    diagram = goal.execution.problem.diagram
    if node is not goal.node or not diagram or diagram.solid or not _is_perimeter(goal):
        return
    drawn, cuts = inner_lengths(diagram)
    together = [reduce(_plus, lengths) for lengths in (drawn, cuts) if lengths]
    for extra in dict.fromkeys([*drawn, *cuts, *together]):
        yield from (_plus(node, extra), _plus(_plus(node, extra), extra))


def _plus(first: Tree, second: Tree) -> Tree:
    return Call("+", (first, second))


def _shape_of(node: Tree) -> str | None:
    return formula.shape if (formula := formula_of(node)) and formula.result == "area" else None


def _is_perimeter(goal: Sought) -> bool:
    asked = zip(brief_of(goal.execution.problem.text).script.asked, goal.execution.targets, strict=False)
    return any(token.meaning == "perimeter" and target.path == goal.path for token, target in asked)
