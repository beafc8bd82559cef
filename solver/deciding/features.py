"""The evidence for and against each pool of trees, as numbers for the reranker."""

import math
import re
from collections import Counter

from kg.formulas import FORMULAS, SHAPES
from kg.units import DIMENSIONS
from solver.deciding.candidates import Beam, Pool
from solver.problem import Problem
from solver.reading.cues import has_no_question, needs_picture
from solver.reading.roles import Role, roles_of
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Number, Tree, is_call, numbers_in, size, walk
from solver.trees.prefix import given_index
from solver.trees.queries import formulas_in, operators_of, uses_pi

STRAIGHT = {"side", "edge", "length", "width", "base", "leg", "height"}  # people use these words for one another
WARNINGS = {  # words that make any answer less likely to be right
    "mentions_other_maths": re.compile(r"\b(?:probability|prove|explain|draw|why)|概率|可能性|证明|画", re.I),
    "has_a_twist": re.compile(
        r"\b(?:not|except|but|only|instead|still|without|already|rest|remain\w*)\b|不|没|剩|余", re.I
    ),
}


def evidence(beam: Beam) -> list[dict[str, float]]:
    """One set of features for each of the beam's pools. A feature that is left out is zero."""
    pools, problem = beam.pools, beam.problem
    roles = roles_of(problem)
    surviving = sum(pool.probability for pool in pools)
    warnings = {name: float(bool(words.search(problem.masked))) for name, words in WARNINGS.items()}
    warnings["mentions_picture"] = float(needs_picture(problem.masked))
    warnings["no_question"] = float(has_no_question(problem.masked))
    named = {name for name, shape in SHAPES.items() if shape.cues.search(problem.masked)}
    found = []
    for pool in pools:
        features = {
            "log_probability": _log(pool.probability),
            "log_doubt": _log(1 - pool.probability),
            "log_surviving": _log(surviving),
            "is_chinese": float(problem.language == "zh"),
            "text_length": math.log(len(problem.masked) * (3 if problem.language == "zh" else 1)),
            "givens": min(len(problem.givens), 8),
        }
        if execution := pool.best.execution:
            features |= _agreement_with_deduction(beam, pool)
            features |= warnings | _shape_of_tree(execution.tree, named)
            features |= _use_of_givens(execution, roles) | _fit_of_answers(execution)
        else:
            features["is_refusal"] = 1
            features["refusal_lacks_fact"] = float(beam.account.is_complete and not beam.account.tree)
        found.append(features)
    return found


def _agreement_with_deduction(beam: Beam, pool: Pool) -> dict[str, float]:
    account, agrees = beam.account, beam.is_deduced(pool)
    if not beam.deduced or beam.deduced.failures:
        return {"deduction_lacks_fact": float(account.is_complete)}
    how = "literal" if account.is_literal else "complete" if account.is_complete else "partial"
    found = {f"{how}_deduction_{'agrees' if agrees else 'differs'}": 1.0}
    if agrees:
        found |= {"only_deduced": float(not pool.probability), "words_left_over": min(len(account.left_over), 4)}
    return found


def _log(probability: float) -> float:
    return math.log(max(probability, 0) + 1e-5)


def _shape_of_tree(tree: Tree, named: set[str]) -> dict[str, float]:
    shapes = {formula.shape for formula in formulas_in(tree)}
    return {
        "size": math.log(size(tree)),
        "has_formula": float(bool(shapes)),
        "is_one_formula": float(is_call(tree, *FORMULAS) and not any(argument.args for argument in tree.args)),
        "has_equation": float(any(is_call(node, "solve") for _, node in walk(tree))),
        "operators": min(sum(is_call(node, *"+-*/") for _, node in walk(tree)), 5),
        "constants": min(sum(not leaf.given for leaf in numbers_in(tree)), 3),
        "shapes_named": len(shapes & named),
        "shapes_not_named": len(shapes - named),
        "other_shape_named": float(bool(shapes - named and named - shapes)),
    }


def _use_of_givens(execution: Execution, roles: list[Role]) -> dict[str, float]:
    problem = execution.problem
    used = Counter(given_index(leaf, problem) for leaf in numbers_in(execution.tree) if leaf.given)
    found: Counter[str] = Counter(givens_reused=sum(count > 1 for count in used.values()))
    for index, given in enumerate(problem.givens):
        if index not in used:
            kind = "word" if given.in_words else "measure" if given.leaf.unit.powers else "count"
            found[f"unused_{kind}"] += 1
            found["unused_angle"] |= bool(given.leaf.unit.dimension.angle)
            found["unused_any"] |= not given.in_words
            found["unused_named"] += bool(roles[index].quantity)
    for _, node in walk(execution.tree):
        if isinstance(node, Call) and node.name in FORMULAS:
            leaves = [argument for argument in node.args if isinstance(argument, Number)]
            found["slot_repeats"] += len(leaves) - len(set(leaves))
            for argument, slot in zip(node.args, FORMULAS[node.name].arguments, strict=True):
                if isinstance(argument, Number):
                    found[_agreement(argument, slot.quantity, problem, roles)] += 1
    return {name: min(count, 3) for name, count in found.items()}


def _agreement(leaf: Number, quantity: str, problem: Problem, roles: list[Role]) -> str:
    if not leaf.given:
        return "slot_constant"
    called = roles[given_index(leaf, problem)].quantity
    if not called:
        return "slot_unnamed"
    if called == quantity or quantity == f"base_{called}":
        return "slot_agrees"
    return "slot_near" if {called, quantity} <= STRAIGHT else "slot_conflicts"


def _fit_of_answers(execution: Execution) -> dict[str, float]:
    problem, dimensions = execution.problem, execution.dimensions
    found: Counter[str] = Counter(clashes=len(dimensions.clashes))
    found["assumed_units"] = len(dimensions.assumed) * ("length" in execution.units.measures)
    if problem.asked and not is_call(execution.tree, "compare"):
        found["too_few_answers"] = len(execution.targets) < len(problem.asked)
        found["too_many_answers"] = len(execution.targets) > len(problem.asked)
    operators = {name for formula in formulas_in(execution.tree) for name in operators_of(formula)}
    may_be_ragged = uses_pi(execution.tree) or problem.rounding or operators & {"sin", "cos", "tan"}
    for target, value in zip(execution.targets, execution.values, strict=True):
        dimension, is_whole = dimensions.of[target.path], abs(value - round(value)) < 1e-6
        is_known = target.asked.kind in DIMENSIONS or bool(target.asked.unit.powers)
        found["asked_fits"] |= is_known and not target.clash
        found["asked_clashes_plain" if dimension.is_plain else "asked_clashes"] |= bool(target.clash)
        found["not_positive"] |= value <= 1e-9 and not any(given.leaf.value <= 0 for given in problem.givens)
        found["is_whole"] |= is_whole
        found["broken_count"] |= target.asked.kind == "count" and not is_whole
        found["is_ragged"] |= not may_be_ragged and abs(value * 1000 - round(value * 1000)) > 1e-4
        found["equals_given"] |= any(math.isclose(value, given.leaf.value) for given in problem.givens)
    return {name: min(count, 2) for name, count in found.items()}
