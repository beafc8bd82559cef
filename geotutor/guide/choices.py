"""What a student chooses between: formulas, the problem's numbers, and the sides of a comparison."""

import math
import zlib
from dataclasses import dataclass, replace

from geotutor.marking.goals import Sought, answer_goals, round_to
from geotutor.marking.marks import RIGHT, Verdict
from geotutor.marking.which_is_greater import greater_side
from kg.formulas import FORMULAS, QUANTITIES, SHAPES, Argument, Formula
from kg.tables import Language, Words
from solver.explaining.algebra import stated
from solver.explaining.naming import sentence_case
from solver.explaining.values import given_amount, shown_answer
from solver.explaining.working import is_percentage
from solver.reading.roles import roles_of
from solver.trees.definitions import argument_names, as_written, definition, mistaken_for
from solver.trees.exact import is_exact, rational
from solver.trees.execution import Answer, Execution
from solver.trees.floats import FloatValues
from solver.trees.nodes import Call, Number, Path, Tree, X, is_call, node_at, numbers_in, walk
from solver.trees.queries import formulas_in

MAX_OTHER_FORMULAS = 3
TRIAL_SIZES = (53.0, 47.0, 41.0, 7.0, 5.0, 2.0)  # unalike; the first three make a triangle, and the fourth fits in it
CONFUSIONS = {  # of what two formulas find, or of two quantities
    frozenset(("area", "perimeter")): "area_perimeter_swap",
    frozenset(("volume", "surface")): "volume_surface_swap",
    frozenset(("volume", "lateral")): "volume_surface_swap",
    frozenset(("radius", "diameter")): "radius_diameter_swap",
    frozenset(("adjacent", "hypotenuse")): "wrong_side",
    frozenset(("slant", "height")): "slant_height_swap",
}
NAMED = Words("{name}: {formula}", "{name}：{formula}")
OTHER_FORMULA = Words(
    "That formula is for the {name}. Read the problem again: what do we need here?",
    "这个公式求的是{name}。再读一读题：这里需要什么？",
)
NOT_GIVEN = Words("We don't know it yet", "还不知道")
OTHER_NUMBER = Words("Not that one. Read the words around each number.", "不是这个。读一读每个数前后的文字。")
OTHER_PART = Words(
    "That belongs to another part of the problem. Choose the one for this part.",
    "它属于题目的另一部分。请选这一部分的数。",
)
EITHER_WAY = Words(
    "That works too: these can swap places. We'll write the other one here, and yours comes next.",
    "也可以：它们能交换位置。这里先写另一个数，你选的数接下来就会用到。",
)
SIDES = Words("The first: {value}", "第一个：{value}"), Words("The second: {value}", "第二个：{value}")
EQUAL = Words("They are equal", "两者相等")
COMPARE_AGAIN = Words("Not quite. Compare the two numbers again.", "还不对。再比一比这两个数。")


@dataclass(frozen=True)
class Option:
    text: str
    verdict: Verdict
    feedback: str
    mistake: str | None = None


def formula_text(formula: Formula, language: Language) -> str:
    return NAMED.say(language, name=sentence_case(formula.label.say(language)), formula=stated(formula).text)


def formula_options(execution: Execution, formula: Formula) -> list[Option]:
    language = execution.problem.language
    options = [Option(formula_text(formula, language), "right", RIGHT.say(language))]
    for other in _distractors(execution, formula):
        feedback = OTHER_FORMULA.say(language, name=other.label.say(language))
        options.append(Option(formula_text(other, language), "wrong", feedback, _mistake(formula, other)))
    # Shuffled, so that the place tells nothing, and by a checksum, so that a reload changes nothing.
    return sorted(options, key=lambda option: zlib.crc32(f"{option.text}{execution.tree}".encode()))


def _mistake(formula: Formula, other: Formula) -> str | None:
    listed = (code for code, expression in mistaken_for(formula.name) if is_call(expression, other.name))
    return next(
        listed, CONFUSIONS.get(frozenset((formula.finds, other.finds))) if other.shape == formula.shape else None
    )


def _distractors(execution: Execution, formula: Formula) -> list[Formula]:
    """Formulas that look as if they might fit, and that the student has met. None may be another right way."""
    used = formulas_in(execution.tree)
    taken = {(other.shape, other.plain) for other in [*used, *formulas_in(as_written(formula.name))]}
    met = [other for other in FORMULAS.values() if other.first_grade <= max(each.first_grade for each in used)]
    found: list[Formula] = []
    for other in sorted(
        met,
        key=lambda other: (other.shape != formula.shape, not _mistake(formula, other), not _is_alike(other, formula)),
    ):
        is_alike, is_same_kind = _is_alike(other, formula), other.result == formula.result
        if other.shape == formula.shape:
            # It is never wrong to find the radius first, or a whole circle on the way to a sector.
            is_route = other.restates or (is_same_kind and (not is_alike or other.variety != formula.variety))
            fits = other.variety in ("", formula.variety) and bool(formula.restates or not is_route)
        else:
            is_mentioned = SHAPES[other.shape].cues.search(execution.problem.text)
            is_rival = is_alike and is_same_kind and not (other.restates or other.variety)
            fits = is_rival and len(found) < 2 and not is_mentioned and not math.isclose(_trial(other), _trial(formula))
        if fits and (other.shape, other.plain) not in taken:
            taken.add((other.shape, other.plain))
            found.append(other)
    others = (other for other in sorted(met, key=used.__contains__) if other.result != formula.result)
    return found[:MAX_OTHER_FORMULAS] or [next(others)]


def _is_alike(first: Formula, second: Formula) -> bool:
    return [slot.dimension for slot in first.arguments] == [slot.dimension for slot in second.arguments]


def _trial(formula: Formula, swap: tuple[int, int] = (0, 0)) -> float:
    sizes = [
        TRIAL_SIZES[place % len(TRIAL_SIZES)] + place // len(TRIAL_SIZES) for place in range(len(formula.arguments))
    ]
    sizes[swap[0]], sizes[swap[1]] = sizes[swap[1]], sizes[swap[0]]
    names = dict(zip(argument_names(formula.name), sizes, strict=True))
    return float(FloatValues().of_expression(definition(formula.name), names))


def argument_text(leaf: Tree, language: Language) -> str:
    return given_amount(leaf, language).text if isinstance(leaf, Number) else NOT_GIVEN.say(language)


def argument_options(execution: Execution, formula: Formula, path: Path) -> list[Option]:
    """The text's numbers. None, for a number that the text only implies, such as a hexagon's six sides."""
    problem, language = execution.problem, execution.problem.language
    leaf, siblings, place = node_at(execution.tree, path), node_at(execution.tree, path[:-1]).args, path[-1]
    if isinstance(leaf, Number) and problem.givens and not leaf.given:
        return []
    offered: dict[str, str] = {}  # each number's text, and what the words beside it call it
    for given, role in zip(problem.givens, roles_of(problem), strict=False):
        if not given.in_words or given.leaf.unit.powers or given.leaf in numbers_in(execution.tree):  # "two angles"
            offered.setdefault(argument_text(given.leaf, language), role.quantity)
    for other in [*([] if problem.givens else numbers_in(execution.tree)), leaf, X]:
        offered.setdefault(argument_text(other, language), "")
    swappable = {
        argument_text(siblings[later], language)
        for later in range(place + 1, len(siblings))
        if not siblings[later].args and math.isclose(_trial(formula), _trial(formula, (place, later)))
    }
    # With two rectangles in a problem, the student can't know which of them we take first.
    elsewhere = {
        argument_text(part, language)
        for at, node in walk(execution.tree)
        if at != path[:-1] and isinstance(node, Call) and node.name in FORMULAS
        for part, slot in zip(node.args, FORMULAS[node.name].arguments, strict=True)
        if not part.args and (node.name == formula.name or slot.quantity == formula.arguments[place].quantity)
        if part not in siblings
    }

    # Nor which of two points: it is the same slope from either end.
    elsewhere |= {
        argument_text(part, language)
        for part, slot in zip(siblings, formula.arguments, strict=True)
        if slot.dimension == "coordinate" and slot.quantity == formula.arguments[place].quantity and not part.args
    }

    def option(text: str, role: str, slot: Argument) -> Option:
        if text == argument_text(leaf, language):
            return Option(text, "right", RIGHT.say(language))
        if text in swappable:
            return Option(text, "right", EITHER_WAY.say(language))
        if text in elsewhere:
            return Option(text, "ungraded", OTHER_PART.say(language))
        return Option(text, "wrong", OTHER_NUMBER.say(language), CONFUSIONS.get(frozenset((slot.quantity, role))))

    return [option(text, role, formula.arguments[place]) for text, role in offered.items()]


def meaning_of(slot: Argument, language: Language) -> str | None:
    return QUANTITIES[slot.quantity].words.say(language) if slot.quantity in QUANTITIES else None


def comparison_options(execution: Execution) -> list[Option]:
    language = execution.problem.language
    values = [value_text(goal) for goal in answer_goals(execution)]
    texts = [side.say(language, value=value) for side, value in zip(SIDES, values, strict=True)] + [EQUAL.say(language)]
    options = [Option(text, "wrong", COMPARE_AGAIN.say(language)) for text in texts]
    greater = greater_side(execution)
    options[greater] = Option(texts[greater], "right", RIGHT.say(language))
    return options


def value_text(goal: Sought) -> str:
    """A goal's value with its unit, rounded only if the goal is: 25π cm² ≈ 78.54 cm²."""
    execution = goal.execution
    exact = execution.exact[goal.path] * rational(goal.scale)
    is_percent = is_percentage(execution, goal.path)
    shown = round_to(goal.value, goal.rounding) if goal.rounding else goal.value
    answer = Answer(shown, exact if is_exact(exact) else None, goal.unit, goal.value, is_percent)
    return shown_answer(replace(answer, rounding=goal.rounding), execution.problem).text
