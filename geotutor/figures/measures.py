"""What a figure says about one length, angle or result, and what it keeps back."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from geotutor.figures.sketch import WHOLE
from kg.formulas import FORMULAS, Argument, Formula
from solver.explaining.naming import node_name, recipe, value_at
from solver.explaining.typeset import typeset
from solver.explaining.values import amount, is_shown_exactly
from solver.trees.definitions import expand
from solver.trees.exact import UNKNOWN as SYMBOL
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Name, Number, Path, Tree, X, has_unknown, is_call, node_at, walk
from solver.trees.queries import formula_of

UNKNOWN = "?"
MAX_EXPRESSION = 20  # characters; a longer one belongs in the steps


@dataclass(frozen=True)
class Measure:
    part: str  # where a sketch puts it: an argument's name, or "=" and the letter of a result
    letter: str
    name: str
    dimension: str
    value: str
    size: float  # in working units
    identity: Tree  # equal wherever the tree means this same amount
    holds: tuple[Path, ...] = ()  # the subtrees that give its value
    stands_for: tuple[Path, ...] = ()  # nodes with its value, whose own arguments are other measures

    def joined(self, same: "Measure") -> "Measure":
        return replace(self, holds=self.holds + same.holds, stands_for=self.stands_for + same.stands_for)

    def nearness(self, visiting: Path | None) -> int:
        """0 if the visit is elsewhere. Of two measures that contain it, the inner one scores more."""
        if visiting is None:
            return 0
        around = [path for path in self.holds if visiting[: len(path)] == path]
        return max((len(path) + 1 for path in [*around, *{visiting} & {*self.stands_for}]), default=0)


class Measurer:
    """It keeps results back, unless it `tells_results`: then only what is `hidden` is kept back."""

    def __init__(self, execution: Execution, hidden: Collection[Path], tells_results: bool = False) -> None:
        self.tells_results = tells_results
        self.execution, self.tree, self.language = execution, execution.tree, execution.problem.language
        nodes = dict(walk(self.tree))
        # Working that the tree repeats is one step, so hiding it once hides it everywhere.
        secrets = {nodes[path] for path in hidden if isinstance(nodes.get(path), Call)}
        self.hidden = {*hidden, *(path for path, node in nodes.items() if node in secrets)}
        self.answers = {nodes[target.path] for target in execution.targets}

    def argument(self, slot: Argument, path: Path) -> Measure:
        # A triangle's `a` is a side in one formula and an angle in another.
        is_bare_angle = slot.dimension == "angle" and slot.quantity != "angle"
        part, letter = f"angle_{slot.name}" if is_bare_angle else slot.name, typeset(Name(slot.letter)).text
        return self._measure(part, letter, slot.label.say(self.language), slot.dimension, path)

    def length(self, part: str, name: str, path: Path) -> Measure:
        return self._measure(part, "", name, "length", path)

    def _measure(self, part: str, letter: str, name: str, dimension: str, path: Path) -> Measure:
        return Measure(
            part,
            letter,
            name,
            dimension,
            self._value(path, dimension),
            self.execution.floats.of[path],
            self._identity(path),
            holds=(path,),
            stands_for=(self._equation_over(path),) if node_at(self.tree, path) == X else (),
        )

    def result(self, formula: Formula, path: Path) -> Measure:
        return self._result(
            f"={formula.letter}", formula.letter, formula.label.say(self.language), formula.result, path
        )

    def total(self, path: Path, name: str, dimension: str) -> Measure:
        """The area or volume of a composite."""
        return self._result(WHOLE, "", name, dimension, path)

    def _result(self, part: str, letter: str, name: str, dimension: str, path: Path) -> Measure:
        """A question mark, unless the problem gives the result and asks for an argument."""
        size, value = self.execution.floats.of[path], self._reached(path, dimension) or UNKNOWN
        sought = Measure(part, letter, name, dimension, value, size, self._identity(path), stands_for=(path,))
        if not (has_unknown(node_at(self.tree, path)) and is_call(node_at(self.tree, path[:-1]), "solve")):
            return sought
        other = (*path[:-1], 1 - path[-1])
        return replace(sought, value=self._value(other, dimension), identity=self._identity(other), holds=(other,))

    def _value(self, path: Path, dimension: str) -> str:
        node = node_at(self.tree, path)
        if not isinstance(node, Number) and (reached := self._reached(path, dimension)):
            return reached
        if any(inner in self.hidden and not isinstance(part, Number) for inner, part in walk(node, path)):
            return UNKNOWN
        if (formula := formula_of(node)) and formula.restates and isinstance(node.args[0], Number):
            return recipe(expand(node), self.language)  # "16 cm ÷ 2": known, but not worked out
        if any(is_call(part, "solve", *FORMULAS) for _, part in walk(node)):
            return UNKNOWN
        if has_unknown(node):
            expression = recipe(node, self.language)
            return expression if len(expression) <= MAX_EXPRESSION else UNKNOWN
        if isinstance(node, Number):
            text, unit = node_name(node, self.language), node.unit
        elif node in self.answers:
            return UNKNOWN
        else:
            roughly = "" if is_shown_exactly(self.execution.exact[path]) else "≈ "
            text, unit = roughly + value_at(self.execution, path), self.execution.unit_at(path)
        return f"{text}°" if dimension == "angle" and not unit.powers else text

    def _reached(self, path: Path, dimension: str) -> str | None:
        """The value of working that is done. What holds an unknown is done when its equation is."""
        execution, node = self.execution, node_at(self.tree, path)
        done = self._equation_over(path) if has_unknown(node) else path
        if not self.tells_results or done in self.hidden:
            return None
        exact, unit = execution.exact[path].subs(SYMBOL, execution.exact[done]), execution.unit_at(path)
        if not exact.is_number:
            return None
        text = ("" if is_shown_exactly(exact) else "≈ ") + amount(exact, unit, execution.problem).text
        return f"{text}°" if dimension == "angle" and not unit.powers else text

    def _equation_over(self, path: Path) -> Path:
        above = (path[:depth] for depth in reversed(range(len(path))))
        return next((outer for outer in above if is_call(node_at(self.tree, outer), "solve")), ())

    def _identity(self, path: Path) -> Tree:
        """The node with its equation in place of `x`, which is how the rest of the tree refers to that value."""
        node = node_at(self.tree, path)
        if node == X:
            return node_at(self.tree, self._equation_over(path))
        if isinstance(node, Call) and has_unknown(node):
            return Call(node.name, tuple(self._identity((*path, place)) for place in range(len(node.args))))
        return node
