"""The topic of a tree: the shape of its last formula, or else the kind of working."""

from kg.formulas import SHAPES
from kg.tables import Language, Words
from solver.trees.nodes import Tree, is_call, is_no_answer, walk
from solver.trees.queries import formulas_in

OTHER_TOPICS = {
    "equation": Words("equations", "方程"),
    "arithmetic": Words("arithmetic", "算术"),
    "none": Words("no answer", "无法解答"),
}


def topic_of(tree: Tree | None) -> str:
    if tree is None or is_no_answer(tree):
        return "none"
    if formulas := formulas_in(tree):
        return formulas[0].shape
    return "equation" if any(is_call(node, "solve") for _, node in walk(tree)) else "arithmetic"


def topic_name(topic: str, language: Language) -> str:
    return (OTHER_TOPICS.get(topic) or SHAPES[topic].words).say(language)
