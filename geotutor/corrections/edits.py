"""The edits that can be made at one node of a tree, each a single click."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import combinations

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.descriptions import part_name
from geotutor.corrections.filling import HALF_OR_TWICE, Filler, suits
from kg.formulas import FORMULAS, OPERATORS, SHAPES, restating
from kg.tables import Language, Words
from solver.explaining.naming import UNKNOWN, slot_at
from solver.trees.nodes import (
    CONSTANTS,
    PI,
    Call,
    Number,
    Path,
    Tree,
    X,
    answer_paths,
    has_unknown,
    is_call,
    is_no_answer,
    node_at,
    numbers_in,
    rewrite,
    walk,
)
from solver.trees.queries import formula_of

SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
MAX_LIKELY = 7
CONSTANT = Words("{number} (constant)", "{number}（常数）")
KEEP = Words("keep only {part}", "只保留 {part}")
SWAP = Words("swap {first} and {second}", "交换 {first} 和 {second}")
ORDINALS = Words("first", "第一项"), Words("second", "第二项")


@dataclass(frozen=True)
class Edit:
    name: str
    tree: Tree  # the whole tree afterwards
    is_likely: bool = True


def twins(tree: Tree, path: Path) -> set[Path]:
    """The places that are edited together: this one in each copy of a repeated subtree, and a given in a like slot."""
    nodes, node, found = list(walk(tree)), node_at(tree, path), {path}
    for depth in range(len(path) + 1):
        if (above := node_at(tree, path[:depth])).args:
            found |= {at + path[depth:] for at, other in nodes if other == above}
    if isinstance(node, Number) and node.given and (slot := slot_at(tree, path)):
        found |= {at for at, other in nodes if other == node and (own := slot_at(tree, at)) and own.name == slot.name}
    return found


class Edits:
    def __init__(self, annotation: Annotation, path: Path, language: Language = "en", together: bool = True) -> None:
        self.tree, self.path, self.language = annotation.tree, path, language
        self.node, self.filler = node_at(annotation.tree, path), Filler(annotation)
        self.places = twins(annotation.tree, path) if together else {path}
        self._given_names = {part_name(leaf, language) for leaf in self.filler.givens}
        self.asked = {asked.kind for asked in annotation.problem.asked}
        self.shapes = {name for name, shape in SHAPES.items() if shape.cues.search(annotation.problem.masked)}

    def replacements(self) -> Iterator[Edit]:
        node, is_leaf = self.node, not self.node.args and not is_no_answer(self.node)
        leaves = [(leaf, bool(self.path)) for leaf in self.filler.givens]
        leaves += [(Number(literal), is_leaf and literal in "234") for literal in CONSTANTS] + [(PI, False)]
        for leaf, is_likely in leaves:
            if leaf != node:
                yield self._edit(self._leaf_name(leaf), leaf, is_likely)
        if node != X and self.path not in answer_paths(self.tree) and not is_call(node, "both", "compare"):
            yield self._edit(UNKNOWN.say(self.language), X, is_leaf)
        own = {FORMULAS[node.name].shape} if isinstance(node, Call) and node.name in FORMULAS else set()
        likely = [] if is_leaf else self._formulas_of(own | self.shapes)[:MAX_LIKELY]
        likely = [*SIGNS] * is_call(node, *SIGNS) + likely
        for name in dict.fromkeys([*likely, *FORMULAS, *(SIGNS if node.args else ())]):
            if not is_call(node, name):
                yield self._edit(self._name(name), self.filler.instead_of(node, name), name in likely)

    def wraps(self) -> Iterator[Edit]:
        node = self.node
        if is_no_answer(node) or is_call(node, "compare"):
            return
        if not is_call(node, "both"):
            slot = slot_at(self.tree, self.path)
            restated = restating(slot.quantity) if slot else None
            fitting = [
                name
                for name in self._formulas_of(self.shapes | ({restated.shape} if restated else set()))
                if suits(node, FORMULAS[name].arguments[0]) and (slot or not self.path)
            ]
            for name in FORMULAS:
                yield self._edit(
                    f"{self._name(name)} (…)", self.filler.around(node, name), name in fitting[:MAX_LIKELY]
                )
            unused = self.filler.unused[:2]
            for other in dict.fromkeys([*unused, HALF_OR_TWICE, *self.filler.givens, Number("3"), Number("4")]):
                for name, sign in SIGNS.items():
                    is_likely = other in unused or (other == HALF_OR_TWICE and (name in "*/" or not unused))
                    yield self._edit(f"… {sign} {self._leaf_name(other)}", Call(name, (node, other)), is_likely)
            for name in ("^", "sqrt", "ceil", "floor", "remainder", *["other_root"] * is_call(node, "solve")):
                is_likely = name in ("ceil", "floor") and is_call(node, "/")
                yield self._edit(self._name(name), self.filler.around(node, name), is_likely)
        if not self.path:
            for name in ("both",) if is_call(node, "both") else ("both", "compare"):
                yield self._edit(self._name(name), self.filler.around(node, name), False)

    def rearrangements(self) -> Iterator[Edit]:
        node = self.node
        if not isinstance(node, Call):
            return
        for first, second in combinations(range(len(node.args)), 2):
            if node.args[first] != node.args[second] and node.name not in "+*^":
                args = list(node.args)
                args[first], args[second] = args[second], args[first]
                name = SWAP.say(self.language, first=self.slot_name(first), second=self.slot_name(second))
                yield self._edit(name, Call(node.name, tuple(args)))
        for place, part in enumerate(node.args):
            if not (node.name == "solve" and has_unknown(part)):
                name = f"{part_name(part, self.language)} ({self.slot_name(place)})"
                yield self._edit(KEEP.say(self.language, part=name), part)

    def slot_name(self, place: int) -> str:
        slot = slot_at(self.tree, (*self.path, place))
        return (slot.label if slot else ORDINALS[place]).say(self.language)

    def _formulas_of(self, shapes: Collection[str]) -> list[str]:
        """Those that give what the node's slot takes, with its own shape first, and then the kind asked for."""
        slot, own = slot_at(self.tree, self.path), formula_of(self.node)
        shape, variety = (own.shape, own.variety) if own else (None, "")
        found = [f for f in FORMULAS.values() if f.shape in shapes and (not slot or f.result == slot.dimension)]
        found.sort(key=lambda f: (f.shape != shape, f.variety not in ("", variety), f.result not in self.asked))
        return [formula.name for formula in found]

    def _leaf_name(self, leaf: Tree) -> str:
        """The text's 2 changes with the text, and the constant 2 does not."""
        name = part_name(leaf, self.language)
        is_like_given = leaf not in self.filler.givens and name in self._given_names
        return CONSTANT.say(self.language, number=name) if is_like_given else name

    def _name(self, name: str) -> str:
        return (FORMULAS.get(name) or OPERATORS[name]).label.say(self.language)

    def _edit(self, name: str, new: Tree, is_likely: bool = True) -> Edit:
        def put(node: Tree, at: Path) -> Tree:
            if at in self.places:
                return new
            parts = tuple(put(part, (*at, place)) for place, part in enumerate(node.args))
            return Call(node.name, parts) if isinstance(node, Call) else node

        return Edit(name, self._with_equations(put(self.tree, ())), is_likely)

    def _with_equations(self, tree: Tree) -> Tree:
        """An unknown gets an equation, with a number that is left over, and an equation that has lost its own goes."""
        if isinstance(tree, Call) and tree.name in ("both", "compare"):
            return Call(tree.name, tuple(map(self._with_equations, tree.args)))
        if has_unknown(tree):
            spare = (leaf for leaf in [*self.filler.unused, *self.filler.givens] if leaf not in numbers_in(tree))
            known = HALF_OR_TWICE if is_call(self.node, "both", "compare") else self.node
            return Call("solve", (tree, next(spare, known)))
        return rewrite(
            tree, lambda node: node.args[0] if is_call(node, "solve") and not any(map(has_unknown, node.args)) else node
        )
