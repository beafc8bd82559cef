"""The trees for a labelled solid: its labels are facts about one object, for deduction to work from."""

from dataclasses import dataclass, replace

from kg.objects import OBJECTS, kind_named
from solver.deducing.facts import Fact, Goal, Relation, expression, relations_of
from solver.deducing.one_object import IT, OneObject
from solver.deducing.phrases import unknown
from solver.deducing.scene import Unplaced
from solver.deducing.search import contradicted, deduce
from solver.deducing.tokens import Token
from solver.diagrams.label_givens import Labelled
from solver.diagrams.reasoning.brief import Brief
from solver.diagrams.reasoning.joined_solids import StackedBodies
from solver.diagrams.reasoning.prism_ends import PrismEnd, prism_end
from solver.trees.nodes import Name, Tree, rewrite

END = "end_"  # starts the name of a measure of a prism's end, such as end_base
END_KINDS = ("right_triangle", "isosceles_triangle", "triangle", "trapezoid", "regular_polygon")


@dataclass(frozen=True)
class SolidWorking:
    trees: list[Tree] | None
    is_consistent: bool = True
    unplaced: tuple[str, ...] = ()
    assumes: bool = False


def work_on_solid(brief: Brief, labelled: Labelled) -> SolidWorking:
    diagram, script = labelled.problem.diagram, brief.script
    assert diagram
    if diagram.bodies and diagram.bodies[0].kind != "prism":
        return _work_on_stack(brief, labelled, StackedBodies(diagram))
    kind = diagram.solid or "prism"
    kind = (kind_named(kind, "open") or kind) if script.has("O") else kind
    if kind not in OBJECTS:
        return SolidWorking(None)
    names = {place: name for place in labelled.said if (name := diagram.labels[place].quantity)}
    end = prism_end(labelled, script.has("g")) if diagram.bodies else PrismEnd([], [], True, set(), [])
    names |= dict.fromkeys(end.lengthways, "height")
    goals = {
        place: Goal("end", name.removeprefix(END)) if name.startswith(END) else Goal(IT, name)
        for place, name in names.items()
    }
    by_letter = _by_letter(brief, labelled)
    scene = OneObject(
        replace(script, asked=[token for token in script.asked if token not in by_letter]), brief.problem, OBJECTS[kind]
    )
    try:
        scene.read()
    except Unplaced as error:
        return SolidWorking(None, unplaced=(error.token.words,))
    relations = [*scene.relations, *_end_relations({goal.quantity for goal in goals.values() if goal.object == "end"})]
    if kind == "square_pyramid":
        edge = expression("hypotenuse(side / 2, slant)", side=Goal(IT, "side"), slant=Goal(IT, "slant"))
        relations.append(Relation(Goal(IT, "edge"), edge))
    facts = [*_facts(labelled, goals), *scene.facts]
    sought = [unknown(token.letters) for token in by_letter] or scene.goals
    sure = [*facts, *(fact for fact in end.facts if fact.quantity not in end.assumed)]
    trees = _trees(sure, relations, sought)
    assumes = not trees and bool(end.assumed)
    others = [token.words for token in script.objects if not _may_name(token.meaning, kind)]
    others += [token.words for token in script.objects if "joined" in brief.says and diagram.solid]
    return SolidWorking(
        _trees([*facts, *end.facts], relations, sought) if assumes else trees,
        end.is_consistent and not contradicted(sure, relations, labelled.problem),
        (*others, *(diagram.labels[place].text for place in end.unplaced)),
        assumes,
    )


def _work_on_stack(brief: Brief, labelled: Labelled, stack: StackedBodies) -> SolidWorking:
    """Only the whole is asked about. Words that name just some of its bodies may mean one of those."""
    diagram, script = labelled.problem.diagram, brief.script
    assert diagram
    goals = {place: goal for place in labelled.said if (goal := stack.measure(diagram.labels[place]))}
    facts, by_letter = _facts(labelled, goals), _by_letter(brief, labelled)
    sought = [unknown(token.letters) if token in by_letter else Goal(IT, token.meaning) for token in script.asked]
    is_whole = {*brief.solids} == {body.kind for body in diagram.bodies} and "joined" in brief.says
    is_whole &= _asks_of_no_body(brief)
    unplaced = [
        *script.statements,
        *script.relations,
        *script.marks,
        *script.mentioned,
        *script.objects * (not is_whole),
    ]
    unused = [label for place, label in enumerate(diagram.labels) if place in labelled.said and place not in goals]
    return SolidWorking(
        _trees(facts, stack.relations, sought),
        not contradicted(facts, stack.relations, labelled.problem),
        (*(token.words for token in unplaced), *(label.text for label in unused if label.kind != "loose")),
    )


def _asks_of_no_body(brief: Brief) -> bool:
    """Whether each body is named once, and before the question."""
    first = min((token.place for token in brief.script.asked), default=0)
    return len(brief.solids) == len({*brief.solids}) and all(token.place < first for token in brief.script.objects)


def _by_letter(brief: Brief, labelled: Labelled) -> list[Token]:
    letters = {said.letter for said in labelled.said.values()}
    return [token for token in brief.script.asked if token.meaning == "letter" and token.letters in letters]


def _facts(labelled: Labelled, goals: dict[int, Goal]) -> list[Fact]:
    said = [(labelled.said[place], goal) for place, goal in goals.items() if place in labelled.said]
    return [
        Fact(*unknown(one.letter), goal.node)
        if isinstance(one.tree, Name)
        else Fact(*goal, rewrite(one.tree, lambda node: unknown(node.name).node if isinstance(node, Name) else node))
        for one, goal in said
    ]


def _trees(facts: list[Fact], relations: list[Relation], goals: list[Goal]) -> list[Tree] | None:
    trees = deduce(facts, relations, goals)
    return [tree for tree in trees if tree] if trees and all(trees) else None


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
