"""The trees for a labelled solid: its labels are facts about one object, for deduction to work from."""

from dataclasses import dataclass, replace

from kg.objects import OBJECTS, kind_named
from solver.deducing.facts import Fact, Goal, Relation, relations_of
from solver.deducing.one_object import IT, OneObject
from solver.deducing.phrases import unknown
from solver.deducing.scene import Unplaced
from solver.deducing.search import contradicted, deduce
from solver.diagrams.label_givens import Labelled
from solver.diagrams.reasoning.brief import Brief
from solver.trees.nodes import Name, Tree, rewrite

END = "end_"  # starts the name of a measure of a prism's end, such as end_base
END_KINDS = ("right_triangle", "isosceles_triangle", "triangle", "trapezoid", "regular_polygon")


@dataclass(frozen=True)
class SolidWorking:
    trees: list[Tree] | None
    is_consistent: bool = True
    unplaced: tuple[str, ...] = ()


def work_on_solid(brief: Brief, labelled: Labelled) -> SolidWorking:
    diagram, script = labelled.problem.diagram, brief.script
    assert diagram
    kind = (kind_named(diagram.solid, "open") or diagram.solid) if script.has("O") else diagram.solid
    if kind not in OBJECTS:
        return SolidWorking(None)
    facts, end = [], set()
    for place, said in labelled.said.items():
        name = diagram.labels[place].quantity
        goal = Goal("end", name.removeprefix(END)) if name.startswith(END) else Goal(IT, name)
        end |= {goal.quantity} if goal.object == "end" else set()
        if isinstance(said.tree, Name):
            facts.append(Fact(*unknown(said.letter), goal.node))
        elif name:
            facts.append(
                Fact(
                    *goal, rewrite(said.tree, lambda node: unknown(node.name).node if isinstance(node, Name) else node)
                )
            )
    letters = {said.letter for said in labelled.said.values()}
    by_letter = [token for token in script.asked if token.meaning == "letter" and token.letters in letters]
    scene = OneObject(
        replace(script, asked=[token for token in script.asked if token not in by_letter]), brief.problem, OBJECTS[kind]
    )
    try:
        scene.read()
    except Unplaced as error:
        return SolidWorking(None, unplaced=(error.token.words,))
    relations, facts = [*scene.relations, *_end_relations(end)], [*facts, *scene.facts]
    trees = deduce(facts, relations, [unknown(token.letters) for token in by_letter] or scene.goals)
    others = tuple(token.words for token in script.objects if not _may_name(token.meaning, kind))
    is_consistent = not contradicted(facts, relations, labelled.problem)
    return SolidWorking([tree for tree in trees if tree] if trees and all(trees) else None, is_consistent, others)


def _may_name(word: str, kind: str) -> bool:
    is_looser = word == "prism" and kind in ("cuboid", "cube")
    return is_looser or word == OBJECTS[kind].shape or kind_named(word, kind) == kind


def _end_relations(quantities: set[str]) -> list[Relation]:
    kind = next(
        (
            kind
            for kind in END_KINDS
            if quantities
            and quantities <= {*OBJECTS[kind].quantities}
            and (kind != "isosceles_triangle" or "leg" in quantities)
        ),
        None,
    )
    if not kind:
        return []
    ties = [Relation(Goal(IT, f"base_{name}"), Goal("end", name).node) for name in ("area", "perimeter")]
    if kind == "triangle":
        ties.append(Relation(Goal("end", "side_c"), Goal("end", "base").node))
    return [*relations_of("end", kind), *ties]
