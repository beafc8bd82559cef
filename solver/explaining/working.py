"""The lines of mathematics in one step: a formula, an equation or a sum, on the values that earlier steps found."""

from collections.abc import Iterator, Sequence

import sympy

from kg.formulas import FORMULAS, Formula
from solver.explaining.algebra import in_letters, stated
from solver.explaining.equations import collected, equation, isolate, rearranged, size_of_working, through_ratio
from solver.explaining.naming import slot_of_unknown
from solver.explaining.pieces import Piece
from solver.explaining.rates import AtRate, at_rate
from solver.explaining.shares import runs_on
from solver.explaining.typeset import EQUALS, NEGATIVE, ROUGHLY, Math, as_fractions, typeset
from solver.explaining.values import (
    amount,
    decimal,
    is_shown_exactly,
    leaf_tree,
    pi_tree,
    sign_for,
    uses_fractions,
    value_tree,
    with_unit,
)
from solver.trees.definitions import RATIOS, RESULT, argument_names, as_written, definition, expand, relation
from solver.trees.exact import is_exact, is_low_degree, of_expression, rational
from solver.trees.execution import Execution
from solver.trees.nodes import PI, Call, Name, Number, Path, Tree, X, has_unknown, is_call, node_at, rewrite, size, walk
from solver.trees.queries import operators_of

BECOMES = Math(" → ", r" \rightarrow ")
PERCENT, TIMES = Math("%", r"\%"), Math(" × ", r" \times ")
MAX_ON_ONE_SIDE = 7  # nodes: the long side of the cosine rule is worked out before its root is taken


def is_percentage(execution: Execution, path: Path) -> bool:
    answers = zip(execution.targets, execution.answers, strict=True)
    return any(target.path == path and answer.is_percent for target, answer in answers)


class Working:
    def __init__(self, execution: Execution) -> None:
        self.execution, self.problem = execution, execution.problem
        self.fractions = uses_fractions(execution.problem)

    def result(self, path: Path) -> Math:
        value, unit = self.execution.exact[path], self.execution.unit_at(path)
        is_true = all(is_shown_exactly(self.execution.exact[at]) for at in (path, *self._operand_paths(path)))
        result = (EQUALS if is_true else ROUGHLY) + amount(value, unit, self.problem)
        if unit.dimension.money and is_shown_exactly(value) and "/" in str(value_tree(value)):
            result += ROUGHLY + with_unit(decimal(float(value)), unit, self.problem.language)
        return result

    def arithmetic(self, node: Call, path: Path) -> list[Math]:
        if node.name == "other_root":
            solve = node.args[0]
            assert isinstance(solve, Call)
            unknown = self.unknown(solve)
            sides = self._sides(solve, (*path, 0), unknown)
            found = rearranged(unknown, *sides, self.execution.floats.of[path])
            return [equation(*sides), *self._last_lines(unknown, found, path)]
        if rate := at_rate(self.execution, path):
            return self._at_rate(node, path, rate)
        written = self._written(node, path)
        if node.name in ("ceil", "floor"):
            whole = amount(self.execution.exact[path], self.execution.unit_at(path), self.problem)
            before = self.execution.exact[(*path, 0)]
            is_clear = isinstance(written.args[0], Number) and "/" not in written.args[0].literal
            return [typeset(written.args[0] if is_clear else decimal(float(before), figures=4)) + BECOMES + whole]
        if node.name == "remainder":
            lots = Number(str(int(size_of_working(Call("floor", (Call("/", written.args),))))))
            written = Call("-", (written.args[0], Call("*", (lots, written.args[1]))))
        elif node.name == "-" and node.args[0] == Number("0") and self.execution.floats.of[path] > 0:
            written = Call(NEGATIVE, written.args[1:])
        elif node.name == "*" and Number("100") in node.args and is_percentage(self.execution, path):
            value = self.execution.exact[path]
            shown = decimal(float(value))
            sign = EQUALS if value == rational(shown.value) else ROUGHLY
            return [typeset(_with(written, {Number("100"): Number("100%")})) + sign + typeset(shown) + PERCENT]
        elif node.name == "*" and typeset(written) == typeset(value_tree(self.execution.exact[path])):  # 2√5 = 2√5
            return [typeset(written.args[0]) + TIMES + typeset(written.args[1]) + self.result(path)]
        return [typeset(written) + self.result(path)]

    def _at_rate(self, node: Call, path: Path, rate: AtRate) -> list[Math]:
        """The amount changes its unit to suit the rate, as at school."""
        other, leaf = (*path, 1 - rate.place), node.args[rate.place]
        assert isinstance(leaf, Number)
        before, result = self.execution.exact[other], self.execution.exact[path] * rational(rate.scale)
        size = before * rational(rate.amount_scale)
        change = amount(before, self.execution.unit_at(other), self.problem) + sign_for(size)
        numbers = (value_tree(size, self.fractions), leaf_tree(leaf))[:: 1 if rate.place else -1]
        line = typeset(Call(node.name, numbers)) + sign_for(result) + amount(result, rate.unit, self.problem)
        if rate.scale != 1 and not rate.is_as_asked:
            line += self.result(path)
        return [*[change + amount(size, rate.amount_unit, self.problem)] * (rate.amount_scale != 1), line]

    def formula(self, node: Call, path: Path, pieces: Sequence[Piece]) -> list[Math]:
        formula, letter = FORMULAS[node.name], Name(FORMULAS[node.name].letter)
        found = {piece.node: value_tree(piece.value, self.fractions) for piece in pieces}
        numbers = self._filled(_with(as_written(node.name), found), node, path) if pieces else self._written(node, path)
        lines = [stated(formula), EQUALS + typeset(numbers)]
        if formula.relation:
            left, right = self._related(node, path, letter)
            if size(right) > MAX_ON_ONE_SIDE and (
                square := isolate(letter, left, decimal(size_of_working(right), figures=5))
            ):
                numbers = square
            lines[1:] = [_as_proportion(left, right), equation(letter, numbers)]
            if numbers == value_tree(self.execution.exact[path]):
                return [*lines[:-1], typeset(letter) + self.result(path)]
        simpler = _simplified(numbers) if _has_a_middle_line(formula) else numbers
        if simpler != numbers and simpler.args and not any(is_call(part, *RATIOS) for _, part in walk(simpler)):
            lines.append(EQUALS + typeset(simpler))
        return [*lines, self.result(path)]

    def piece(self, node: Call, path: Path, piece: Piece) -> list[Math]:
        letters = [Name(slot.letter) for slot in FORMULAS[node.name].arguments]
        general = _with(expand(piece.node), dict(zip(map(Name, argument_names(node.name)), letters, strict=True)))
        return [
            equation(Name(piece.formula.letter), general),
            EQUALS + typeset(self._filled(expand(piece.node), node, path)),
            sign_for(piece.value) + amount(piece.value, piece.unit, self.problem),
        ]

    def holders(self, node: Call) -> list[Call]:
        """The formulas in an equation that hold its unknown."""

        def below(part: Tree) -> Iterator[Call]:
            if isinstance(part, Call) and has_unknown(part):
                yield from [part] * (part.name in FORMULAS)
                yield from (inner for argument in part.args for inner in below(argument))

        return [holder for side in node.args for holder in below(side)]

    def unknown(self, node: Call) -> Tree:
        slot = slot_of_unknown(node)
        return Name(slot.letter) if slot and len(self.holders(node)) == 1 else X

    def equation(self, node: Call, path: Path) -> list[Math]:
        holders, unknown, root = self.holders(node), self.unknown(node), self.execution.floats.of[path]
        only = FORMULAS[holders[0].name] if len(holders) == 1 else None
        lines = [stated(FORMULAS[holders[0].name])] if len({holder.name for holder in holders}) == 1 else []
        left, right = self._sides(node, path, unknown)
        is_direct = only and holders[0] in node.args and X in holders[0].args
        found = rearranged(unknown, left, right, root)
        if only and is_direct and found and not _is_substituted_first(only):
            general = isolate(unknown, in_letters(only), Name(only.letter)) or found
            return [*lines, equation(unknown, general), EQUALS + typeset(found), self.result(path)]
        is_related = only and only.relation and holders[0] in node.args
        lines.append(_as_proportion(left, right) if is_related else equation(left, right))
        left, right, more = through_ratio(unknown, left, right)
        lines += more
        found = rearranged(unknown, left, right, root)
        exact = [self.execution.exact[(*path, side)] for side in (0, 1)]
        if not found and is_low_degree(node) and (sides := collected(exact[0], exact[1], unknown, self.fractions)):
            lines.append(typeset(sides[0]) + (EQUALS if sides[2] else ROUGHLY) + typeset(sides[1]))
            found = rearranged(unknown, sides[0], sides[1], root)
        return [*lines, *self._last_lines(unknown, found, path)]

    def _last_lines(self, unknown: Tree, working: Tree | None, path: Path) -> list[Math]:
        value = value_tree(self.execution.exact[path], self.fractions)
        if isinstance(working, Call) and working != value:
            return [equation(unknown, working), self.result(path)]
        return [typeset(unknown) + self.result(path)]

    def _sides(self, node: Call, path: Path, unknown: Tree) -> tuple[Tree, Tree]:
        """With numbers in it. A formula that has a relation of its own is set out as that: tan θ = 20 ÷ 30."""
        left, right = (self._operand(node, (*path, side), unknown) for side in (0, 1))
        holders = self.holders(node)
        if len(holders) == 1 and holders[0] in node.args and FORMULAS[holders[0].name].relation:
            place = node.args.index(holders[0])
            return self._related(holders[0], (*path, place), left if place else right, unknown)
        return left, right

    def _related(self, node: Call, path: Path, result: Tree, unknown: Tree = X) -> tuple[Tree, Tree]:
        left, right = (self._filled(side, node, path, unknown, result) for side in relation(node.name))
        return left, right

    def _written(self, node: Call, path: Path, unknown: Tree = X) -> Tree:
        """A node as plain arithmetic."""
        if node.name in FORMULAS:
            return self._filled(definition(node.name), node, path, unknown)
        return Call(node.name, tuple(self._operand(node, (*path, place), unknown) for place in range(len(node.args))))

    def _filled(self, expression: Tree, node: Call, path: Path, unknown: Tree = X, result: Tree = X) -> Tree:
        """One of a formula's own trees, with this use's numbers in it."""
        names = enumerate(argument_names(node.name))
        filled: dict[Tree, Tree] = {Name(name): self._operand(node, (*path, place), unknown) for place, name in names}
        return _with(expression, filled | {PI: pi_tree(self.problem), Name(RESULT): result})

    def _operand(self, parent: Call, path: Path, unknown: Tree) -> Tree:
        node = parent.args[path[-1]]
        if node == X:
            return unknown
        if isinstance(node, Call) and (has_unknown(node) or runs_on(parent, path[-1])):
            return self._written(node, path, unknown)
        if isinstance(node, Number) and self.execution.units.scale(node) == 1 and not node.has_pi:
            return leaf_tree(node)
        return pi_tree(self.problem) if node == PI else value_tree(self.execution.exact[path], self.fractions)

    def _operand_paths(self, path: Path) -> Iterator[Path]:
        """Where the values in a step's line were worked out."""
        node = node_at(self.execution.tree, path)
        for place, part in enumerate(node.args if isinstance(node, Call) else ()):
            if has_unknown(part) or (isinstance(node, Call) and runs_on(node, place)):
                yield from self._operand_paths((*path, place))
            elif part.args:
                yield (*path, place)


def _with(tree: Tree, changes: dict[Tree, Tree]) -> Tree:
    """The tree with these subtrees replaced, and nothing replaced inside the replacements."""
    if tree in changes:
        return changes[tree]
    return Call(tree.name, tuple(_with(part, changes) for part in tree.args)) if isinstance(tree, Call) else tree


def _as_proportion(left: Tree, right: Tree) -> Math:
    return equation(as_fractions(left), as_fractions(right))


def _is_substituted_first(formula: Formula) -> bool:
    """Whether a textbook puts the numbers in before it rearranges."""
    return bool(formula.relation or formula.shape == "plane" or operators_of(formula) & {*RATIOS})


def _has_a_middle_line(formula: Formula) -> bool:
    return formula.shape == "plane" or bool(operators_of(formula) & {"floor", *RATIOS})


def _simplified(numbers: Tree) -> Tree:
    """With each sum of two numbers, each count of whole pieces and each exact sine, cosine and tangent worked out."""

    def work(node: Tree) -> Tree:
        inner = node.args[0] if is_call(node, "floor", *RATIOS) else node
        is_ready = all(isinstance(part, Number) for part in inner.args or [inner])
        if is_call(node, "+", "-", "floor", *RATIOS) and is_ready:
            value = of_expression(node, {}, sympy.pi)
            return value_tree(value, fractions=is_call(node, *RATIOS)) if is_exact(value) and value.is_finite else node
        return node

    return rewrite(numbers, work)
