"""Formulas in letters: as a textbook states them, and a whole solution as one."""

from collections import Counter
from dataclasses import dataclass

import sympy
from sympy import Expr

from kg.formulas import FORMULAS, Formula
from solver.explaining.naming import slot_at
from solver.explaining.typeset import EQUALS, Math, as_fractions, typeset
from solver.explaining.values import given_amount, value_tree
from solver.trees.definitions import filled_in, relation, substitute
from solver.trees.exact import UNKNOWN, apply, exact_value, is_exact, is_low_degree, root_near
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Name, Number, Path, Tree, X, is_call, node_at, walk

MAX_OPERATIONS = 60  # a longer formula would teach nothing, and be slow to simplify


def in_letters(formula: Formula) -> Tree:
    return substitute(formula.name, [Name(argument.letter) for argument in formula.arguments])


def stated(formula: Formula) -> Math:
    """
    >>> stated(FORMULAS["circle_area"]).text
    'A = πr²'
    >>> stated(FORMULAS["tangent_opposite"]).text
    'tan θ = a/b'
    """
    letters = [Name(argument.letter) for argument in formula.arguments]
    sides = (filled_in(side, formula.name, letters, Name(formula.letter)) for side in relation(formula.name))
    left, right = (typeset(as_fractions(side) if formula.relation else side) for side in sides)
    return left + EQUALS + right


@dataclass(frozen=True)
class WholeFormula:
    formulas: list[Math]  # one for each answer
    letters: list[Math]  # what each letter stands for


def whole_formula(execution: Execution) -> WholeFormula | None:
    """The solution with a letter for each given, simplified. None if an unknown could only be found numerically."""
    if not all(map(is_exact, execution.exact.values())):
        return None
    letters = _letters(execution.tree)
    leaves = {node: path for path, node in walk(execution.tree) if node in letters}
    values = {letters[node]: execution.floats.of[path] for node, path in leaves.items()}
    pi = sympy.pi

    def build(node: Tree, path: Path) -> Expr | None:
        if not isinstance(node, Call):
            if node in letters:
                return letters[node]
            return exact_value(node) if isinstance(node, Number) else UNKNOWN if node == X else pi
        parts = [build(argument, (*path, place)) for place, argument in enumerate(node.args)]
        known = [part for part in parts if part is not None]
        if len(known) < len(parts) or sum(map(sympy.count_ops, known)) > MAX_OPERATIONS:
            return None
        if node.name == "other_root":
            return None
        if node.name == "solve":
            numbers = values | {pi: execution.floats.pi}
            return root_near(known[0], known[1], execution.floats.of[path], numbers) if is_low_degree(node) else None
        return apply(node.name, known, pi)

    formulas = []
    for target in execution.targets:
        if (formula := build(node_at(execution.tree, target.path), target.path)) is None:
            return None
        formulas.append(typeset(_under_one_root(formula) or value_tree(_simplest(formula), fractions=True)))
    language = execution.problem.language
    return WholeFormula(
        formulas,
        [
            typeset(Name(str(letter))) + EQUALS + given_amount(leaf, language)
            for leaf, letter in letters.items()
            if isinstance(leaf, Number)
        ],
    )


def _under_one_root(formula: Expr) -> Tree | None:
    """∛(3V ÷ 4π), which SymPy would split into a root of each factor."""
    factors = sympy.factor_terms(formula).as_ordered_factors()
    degrees = {
        factor.exp.q for factor in factors if factor.is_Pow and factor.exp.is_Rational and not factor.base.is_Rational
    }
    if (
        len(factors) < 2
        or degrees - {1} not in ({2}, {3})
        or (1 in degrees or any(f.is_Symbol or f.is_Add for f in factors))
    ):
        return None
    inside = value_tree(_simplest(formula ** max(degrees)), fractions=True)
    return Call("sqrt", (inside,)) if max(degrees) == 2 else Call("^", (inside, Number("1/3")))


def _simplest(formula: Expr) -> Expr:
    if any(not power.exp.is_Rational or abs(power.exp) > 3 for power in formula.atoms(sympy.Pow)):
        return formula
    forms = [
        sympy.factor_terms(formula),
        sympy.factor_terms(sympy.expand(formula)),
        sympy.factor_terms(sympy.together(formula)),
    ]
    return min(forms, key=sympy.count_ops)


def _letters(tree: Tree) -> dict[Tree, Expr]:
    """A letter for each given: its slot's where it fills one, numbered where several share it."""
    chosen: dict[Tree, str] = {}
    for path, node in walk(tree):
        if isinstance(node, Number) and (node.given or node.unit.powers):
            slot, parent = slot_at(tree, path), node_at(tree, path[:-1])
            other = parent.args[1 - path[-1]] if path and is_call(parent, "solve") else node
            result = FORMULAS[other.name].letter if isinstance(other, Call) and other.name in FORMULAS else ""
            chosen[node] = chosen.get(node) or (slot.letter.partition("_")[0] if slot else result)
    spare = (letter for letter in "abckmnpqstuvyz" * 15 if letter not in chosen.values())
    chosen = {node: letter or next(spare) for node, letter in chosen.items()}
    shared, seen = Counter(chosen.values()), Counter[str]()
    letters = {}
    for node, letter in chosen.items():
        seen[letter] += 1
        name = f"{letter}_{seen[letter]}" if shared[letter] > 1 or letter == str(UNKNOWN) else letter
        is_size = isinstance(node, Number) and node.size > 0 and letter not in "xy"
        letters[node] = sympy.Symbol(name, positive=True) if is_size else sympy.Symbol(name, real=True)
    return letters
