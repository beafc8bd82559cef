"""A problem with a tree for it: what the editor shows, and what an annotator saves."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from geotutor.practice.reuse import with_numbers_of
from kg.tables import Words
from solver.deciding.candidates import try_tree
from solver.errors import InputError
from solver.pipeline import solve_with_tree
from solver.problem import Problem
from solver.solution import Solution
from solver.trees.execution import Execution
from solver.trees.nodes import Number, Tree, is_no_answer, numbers_in, rewrite
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind, given_index

UNSOUND = Words("This tree can't be saved. {reason}", "这棵运算树不能保存。{reason}")


@dataclass(frozen=True)
class Annotation:
    problem: Problem
    tree: Tree

    @property
    def execution(self) -> Execution | None:
        """None where there is no answer to teach: the annotation says so, or a check fails."""
        candidate = try_tree(self.tree, self.problem)
        return None if candidate.failures else candidate.execution

    @property
    def solution(self) -> Solution:
        """A person has seen this tree's value, so no doubt about its units is left."""
        solution = solve_with_tree(self.tree, self.problem)
        return replace(solution, status="solved", reason=None) if solution.readings else solution

    @property
    def fault(self) -> Words | None:
        """Why it can't be approved. Impossible givens are no fault: they keep their ordinary tree."""
        candidate = try_tree(self.tree, self.problem)
        if candidate.failures:
            return next((check.words for check in candidate.failures if not check.blames_givens), None)
        reason = self.solution.reason
        return reason.words if reason and candidate.execution else None

    @property
    def is_impossible(self) -> bool:
        return not (self.execution or is_no_answer(self.tree) or self.fault)

    def checked(self) -> "Annotation":
        bind(self.tree, self.problem)
        if fault := self.fault:
            raise InputError("unsound", UNSOUND.filled(reason=fault))
        return self

    def has_value_of(self, other: "Annotation") -> bool:
        return _values(self) == _values(other)

    def with_problem(self, problem: Problem) -> "Annotation":
        """The same tree on the numbers and units that stand in the same places in `problem`."""
        return Annotation(problem, bind(with_numbers_of(self.tree, self.problem, problem), problem))

    def to_json(self) -> dict[str, Any]:
        return {"problem": self.problem.to_json(), "tree": str(self.tree)}

    @staticmethod
    def from_columns(problem: dict[str, Any], tree: str) -> "Annotation":
        return Annotation(Problem.from_json(problem), parse_tree(tree))


def annotation_from(problem: Problem, line: str) -> Annotation:
    """A typed tree. A number in braces takes the unit that was read, and another unit beside it mends that reading.

    Raises TreeSyntaxError, or InputError for a number in braces that the text lacks.
    """
    tree, givens = _with_braces(parse_tree(line), problem), list(problem.givens)
    for leaf in numbers_in(tree):
        if leaf.given and leaf.unit.powers:
            place = given_index(leaf, problem)
            if leaf.unit != problem.givens[place].leaf.unit:
                givens[place] = replace(givens[place], leaf=replace(givens[place].leaf, unit=leaf.unit))
    mended = replace(problem, givens=tuple(givens))
    return Annotation(mended, bind(tree, mended))


def _with_braces(tree: Tree, problem: Problem) -> Tree:
    """`rectangle_area(7, 4)` means the text's 7 and 4, if it has each of the text's numbers exactly once.

    With any left over, a typed number that equals one of them may have been worked out from another.
    """
    typed, leaves = numbers_in(tree), [given.leaf for given in problem.givens]

    def size(leaf: Number) -> tuple[object, ...]:
        return leaf.key

    echoes = [size(leaf) for leaf in typed if size(leaf) in map(size, leaves)]
    if any(leaf.given for leaf in typed) or sorted(echoes) != sorted(map(size, leaves)):
        return tree

    def braced(node: Tree) -> Tree:
        if not isinstance(node, Number) or size(node) not in echoes:
            return node
        leaf = leaves.pop([size(other) for other in leaves].index(size(node)))
        return replace(leaf, unit=node.unit) if node.unit.powers else leaf

    return rewrite(tree, braced)


@lru_cache(maxsize=64)  # one annotation is usually compared with many
def _values(annotation: Annotation) -> list[str]:
    if not (execution := annotation.execution):
        return []
    pairs = zip(execution.values, execution.targets, strict=True)
    return [f"{value * target.unit.size:.9g} {target.unit.dimension.physical}" for value, target in pairs]
