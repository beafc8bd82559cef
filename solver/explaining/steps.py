"""The worked steps of an executed tree: formula, substitution, result."""

from collections.abc import Iterator
from dataclasses import dataclass

import sympy

from kg.formulas import FORMULAS, SHAPES
from kg.tables import Words
from solver.explaining.algebra import in_letters, isolate, stated
from solver.explaining.naming import node_name, sentence_case, slot_of_unknown
from solver.explaining.typeset import EQUALS, ROUGHLY, Math, typeset
from solver.explaining.values import (
    amount,
    decimal,
    given_amount,
    is_shown_exactly,
    leaf_tree,
    pi_tree,
    shown_answer,
    uses_fractions,
    value_tree,
    with_unit,
)
from solver.trees.definitions import substitute
from solver.trees.exact import UNKNOWN, is_exact, is_low_degree, powers_of_unknown, rational
from solver.trees.execution import Execution
from solver.trees.nodes import PI, Call, Name, Number, Path, Tree, X, has_unknown, is_call, node_at, rewrite, walk

SAME_UNITS = Words("use the same units", "统一单位")
CONVERT = Words("change to the unit of the answer", "换算成答案的单位")
ROUND = Words("round as the question asks", "按要求取近似值")
FIND = Words("find the {name}", "求{name}")
GREATER = Words("The {which} ({value}) is greater, by {gap}.", "{which}（{value}）更大，大{gap}。")
PLACES = Words("first", "第一个"), Words("second", "第二个")
SAME = Words("They are equal.", "两者相等。")
BECOMES = Math(" → ", r" \rightarrow ")


@dataclass(frozen=True)
class Step:
    title: str
    lines: tuple[Math, ...]  # each a whole statement, or a continuation that starts with its sign
    path: Path | None = None  # the node that it works out; None if it only changes units or rounds


def worked_steps(execution: Execution) -> list[Step]:
    return list(_Writer(execution).steps())


def comparison(execution: Execution) -> str | None:
    """For `compare`, which is greater and by how much."""
    if not is_call(execution.tree, "compare"):
        return None
    first, second = (execution.exact[t.path] * rational(t.scale) for t in execution.targets)
    gap, language = first - second, execution.problem.language
    if abs(float(gap)) <= 1e-9 * abs(float(first)):
        return SAME.say(language)
    size = amount(
        abs(gap) if gap.is_Rational else sympy.Float(abs(float(gap))), execution.targets[0].unit, execution.problem
    ).text
    size = size if gap.is_Rational and is_shown_exactly(gap) else f"≈ {size}"
    place = int(float(gap) < 0)
    value = shown_answer(execution.answers[place], execution.problem).text
    shapes = [
        FORMULAS[side.name].shape for side in execution.tree.args if isinstance(side, Call) and side.name in FORMULAS
    ]
    is_named = len(set(shapes)) == 2 and all(
        SHAPES[shape].words.say(language) in execution.problem.masked for shape in shapes
    )
    which = SHAPES[shapes[place]].words if is_named else PLACES[place]
    return GREATER.say(language, which=which.say(language), value=value, gap=size)


class _Writer:
    def __init__(self, execution: Execution) -> None:
        self.execution, self.problem = execution, execution.problem
        self.language = execution.problem.language
        self.done: set[Tree] = set()

    def steps(self) -> Iterator[Step]:
        execution = self.execution
        answers = [target.path for target in execution.targets]  # a lone number is converted once, at the end
        leaves = {node: path for path, node in walk(execution.tree) if isinstance(node, Number) and path not in answers}
        changed = [
            given_amount(leaf, self.language) + self.result(path)
            for leaf, path in leaves.items()
            if execution.units.scale(leaf) != 1
            or (leaf.unit.powers and execution.unit_at(path).powers and leaf.unit != execution.unit_at(path))
        ]
        if changed:
            yield self.step(SAME_UNITS.say(self.language), changed)
        for target, answer in zip(execution.targets, execution.answers, strict=True):
            yield from self.work_out(node_at(execution.tree, target.path), target.path)
            value = execution.exact[target.path] * rational(target.scale)
            final = amount(value, target.unit, self.problem)
            node = node_at(execution.tree, target.path)
            if isinstance(node, Number):
                if node.unit != target.unit and node.unit.powers:
                    yield self.step(
                        CONVERT.say(self.language), [given_amount(node, self.language) + _sign(value) + final]
                    )
            elif target.scale != 1:
                working = amount(execution.exact[target.path], execution.unit_at(target.path), self.problem)
                yield self.step(CONVERT.say(self.language), [working + _sign(value) + final])
            if answer.rounding and answer.value != answer.unrounded:
                near = shown_answer(answer, self.problem)
                near = Math(near.text.rpartition("≈ ")[2], near.latex.rpartition(r"\approx ")[2])
                if not is_shown_exactly(value):  # enough figures to show which way it rounds
                    final = typeset(Number(f"{answer.unrounded:.{max(answer.rounding.digits, 0) + 2}f}"))
                yield self.step(ROUND.say(self.language), [final + ROUGHLY + near])
        if is_call(execution.tree, "compare"):
            yield self.step(node_name(execution.tree, self.language), [self.inequality()])

    def inequality(self) -> Math:
        answers = self.execution.answers
        first, second = (
            with_unit(decimal(answer.unrounded, figures=5), answer.unit, self.language) for answer in answers
        )
        sign = " = " if first == second else " < " if answers[0].unrounded < answers[1].unrounded else " > "
        return first + Math(sign, sign) + second

    def step(self, title: str, lines: list[Math], path: Path | None = None) -> Step:
        return Step(sentence_case(title), tuple(dict.fromkeys(lines)), path)

    def result(self, path: Path) -> Math:
        value, unit = self.execution.exact[path], self.execution.unit_at(path)
        result = _sign(value) + amount(value, unit, self.problem)
        if unit.dimension.money and is_shown_exactly(value) and "/" in str(value_tree(value)):
            result += ROUGHLY + with_unit(decimal(float(value)), unit, self.language)
        return result

    def work_out(self, node: Tree, path: Path, is_inline: bool = False) -> Iterator[Step]:
        if not isinstance(node, Call) or node in self.done:
            return
        for place, argument in enumerate(node.args):
            yield from self.work_out(argument, (*path, place), _runs_on(node, place))
        if is_inline or has_unknown(node):
            return
        self.done.add(node)
        if node.name == "solve":
            yield self.equation(node, path)
            return
        numbers = typeset(self.written(node, path))
        if formula := FORMULAS.get(node.name):
            lines = [stated(formula), EQUALS + numbers, self.result(path)]
        elif node.name in ("ceil", "floor"):
            before = typeset(self.operand(node, (*path, 0), X))
            lines = [before + BECOMES + amount(self.execution.exact[path], self.execution.unit_at(path), self.problem)]
        else:
            lines = [numbers + self.result(path)]
        yield self.step(node_name(node, self.language), lines, path)

    def written(self, node: Call, path: Path, unknown: Tree = X) -> Tree:
        """A node as plain arithmetic on the values that earlier steps have found."""
        parts = [self.operand(node, (*path, place), unknown) for place in range(len(node.args))]
        if node.name not in FORMULAS:
            return Call(node.name, tuple(parts))
        names = [Name(f"#{place}") for place in range(len(parts))]
        filled = dict(zip([*names, PI], [*parts, pi_tree(self.problem)], strict=True))
        return rewrite(
            substitute(node.name, names), lambda leaf: filled.get(leaf, leaf) if isinstance(leaf, Name) else leaf
        )

    def operand(self, parent: Call, path: Path, unknown: Tree) -> Tree:
        node = parent.args[path[-1]]
        if node == X:
            return unknown
        if isinstance(node, Call) and (has_unknown(node) or _runs_on(parent, path[-1])):
            return self.written(node, path, unknown)
        if isinstance(node, Number) and self.execution.units.scale(node) == 1 and not node.has_pi:
            return leaf_tree(node)
        return (
            pi_tree(self.problem)
            if node == PI
            else value_tree(self.execution.exact[path], uses_fractions(self.problem))
        )

    def equation(self, node: Call, path: Path) -> Step:
        slot = slot_of_unknown(node)
        formulas = [
            part for side in node.args for _, part in walk(side) if is_call(part, *FORMULAS) and has_unknown(part)
        ]
        only = FORMULAS[formulas[0].name] if len(formulas) == 1 and isinstance(formulas[0], Call) else None
        unknown = Name(slot.letter) if slot and only else X
        left, right = (self.operand(node, (*path, side), unknown) for side in (0, 1))
        rearranged = isolate(unknown, left, right)
        lines = [stated(only)] if only else []
        if only and rearranged and formulas[0] in node.args and X in formulas[0].args:
            general = isolate(unknown, in_letters(only), Name(only.letter)) or rearranged
            lines += [typeset(unknown) + EQUALS + typeset(general), EQUALS + typeset(rearranged), self.result(path)]
        else:
            lines.append(typeset(left) + EQUALS + typeset(right))
            if not rearranged and (sides := self.collected(node, path, unknown)):
                lines.append(typeset(sides[0]) + EQUALS + typeset(sides[1]))
                rearranged = isolate(unknown, *sides)
            if isinstance(rearranged, Call):
                lines += [typeset(unknown) + EQUALS + typeset(rearranged), self.result(path)]
            else:
                lines.append(typeset(unknown) + self.result(path))
        title = FIND.say(self.language, name=slot.label.say(self.language)) if slot else node_name(node, self.language)
        return self.step(title, lines, path)

    def collected(self, node: Call, path: Path, unknown: Tree) -> tuple[Tree, Tree] | None:
        """The equation with its unknowns gathered on the left: 6x = 90."""
        left, right = (self.execution.exact[(*path, side)] for side in (0, 1))
        if not (is_exact(self.execution.exact[path]) and is_low_degree(node)):
            return None
        gap = sympy.expand(left - right)
        terms = powers_of_unknown(left, right)
        if gap.is_polynomial(UNKNOWN) and gap.subs(UNKNOWN, 0) != 0:
            terms = {power: factor for (power,), factor in sympy.Poly(gap, UNKNOWN).terms()}
        if len(terms) < 2:
            return None
        sign = -1 if terms[max(terms)].is_negative else 1
        letter = sympy.Symbol(str(unknown))
        gathered = sum(sign * factor * letter**power for power, factor in terms.items() if power)
        return value_tree(gathered, uses_fractions(self.problem)), value_tree(
            -sign * terms[0], uses_fractions(self.problem)
        )


def _runs_on(parent: Call, place: int) -> bool:
    """Whether an argument is written in its parent's line, as the 3 + 4 of 3 + 4 + 5 is."""
    return place == 0 and parent.name in ("+", "*") and is_call(parent.args[0], parent.name) and not has_unknown(parent)


def _sign(value: sympy.Expr) -> Math:
    return EQUALS if is_shown_exactly(value) else ROUGHLY
