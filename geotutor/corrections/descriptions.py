"""An annotation in words: its parts, its value, and how it differs from another."""

from geotutor.corrections.annotation import Annotation
from kg.tables import Language, Words
from solver.deciding.candidates import try_tree
from solver.errors import InputError
from solver.explaining.naming import node_name, recipe, sentence_case, value_at
from solver.explaining.values import shown_answer
from solver.trees.nodes import Call, Name, Number, Path, Tree, is_no_answer, size, walk

NO_ANSWER_NAMES = {
    "none.missing": Words("Something is missing", "缺少条件"),
    "none.figure": Words("It needs a picture", "需要看图"),
    "none.scope": Words("It is other maths", "不是这类数学题"),
    "none.not_a_problem": Words("It is not a problem", "不是数学题"),
}
SPELT_OUT = 4  # nodes; a larger part is only named
NTH = Words("{number} (no. {nth})", "{number}（第{nth}个）")
NO_ANSWER = Words("No answer", "没有答案")
NO_READING = Words("The model has no reading of it.", "模型没有给出理解。")
SAME_TREE = Words("The model reads it this way.", "模型也是这样理解的。")
SAME_VALUE = Words("The model reaches the same value another way.", "模型用另一种方法得到相同的值。")
REFUSED = Words("The model gives no answer: “{why}”.", "模型没有给出答案：“{why}”。")
DIFFERS = Words("The model has {value}.", "模型的结果是 {value}。")
IN_PLACE_OF = Words("uses {new} in place of {old}", "用 {new} 代替 {old}")


def part_name(node: Tree, language: Language) -> str:
    if isinstance(node, Name) and node.name in NO_ANSWER_NAMES:
        return NO_ANSWER_NAMES[node.name].say(language)
    if isinstance(node, Number) and node.occurrence > 1:
        return NTH.say(language, number=node_name(node, language), nth=node.occurrence)
    return node_name(node, language)


def working_of(tree: Tree, language: Language) -> str:
    return part_name(tree, language) if is_no_answer(tree) else sentence_case(recipe(tree, language))


def value_of(annotation: Annotation, language: Language) -> str:
    """Also where a check fails, so long as the tree runs."""
    execution = try_tree(annotation.tree, annotation.problem).execution
    try:
        answers = execution.answers if execution else ()
    except InputError:
        answers = ()
    return "; ".join(shown_answer(answer, annotation.problem).text for answer in answers) or NO_ANSWER.say(language)


def short_value_of(annotation: Annotation, language: Language) -> str:
    return "; ".join(value.rpartition(" ≈ ")[2] for value in value_of(annotation, language).split("; "))


def how_it_differs(tree: Tree, other: Tree, language: Language) -> str:
    """The smallest part of `tree` that is not as in `other`, or its whole working if they differ from the top.

    >>> from solver.trees.parser import parse_tree
    >>> how_it_differs(parse_tree("(3 + 4) * 5 - 1"), parse_tree("(3 + 4) * 6 - 1"), "en")
    'Uses 5 in place of 6'
    """
    new, old = tree, other
    while isinstance(new, Call) and isinstance(old, Call):
        changed = [pair for pair in zip(new.args, old.args, strict=False) if pair[0] != pair[1]]
        if new.name != old.name and new.args == old.args:
            names = part_name(new, language), part_name(old, language)
            return sentence_case(IN_PLACE_OF.say(language, new=names[0], old=names[1]))
        if new.name != old.name or len(changed) != 1:
            break
        [(new, old)] = changed
    if new is tree:
        return working_of(tree, language)
    return sentence_case(IN_PLACE_OF.say(language, new=_briefly(new, language), old=_briefly(old, language)))


def _briefly(node: Tree, language: Language) -> str:
    return recipe(node, language) if size(node) <= SPELT_OUT else f"{part_name(node, language)} (…)"


def node_values(annotation: Annotation) -> dict[Path, str]:
    if not (execution := try_tree(annotation.tree, annotation.problem).execution):
        return {}
    try:
        return {path: value_at(execution, path) for path, node in walk(annotation.tree) if node.args}
    except InputError:
        return {}


def difference(annotation: Annotation, predicted: Annotation | None, language: Language) -> str:
    if not predicted:
        return NO_READING.say(language)
    if annotation == predicted:
        return SAME_TREE.say(language)
    if is_no_answer(predicted.tree):
        return REFUSED.say(language, why=working_of(predicted.tree, language))
    frame = SAME_VALUE if annotation.execution and annotation.has_value_of(predicted) else DIFFERS
    return frame.say(language, value=short_value_of(predicted, language))
