"""The trees for a flat figure, trusting its drawing no more than is needed."""

import operator
from collections import defaultdict
from collections.abc import Callable
from enum import IntEnum
from itertools import combinations

from solver.deducing.facts import quantity_at
from solver.deducing.phrases import only
from solver.deducing.search import value_of
from solver.deducing.statements import reference
from solver.deducing.tokens import Token
from solver.diagrams.incidence import Round
from solver.diagrams.plane import heading
from solver.diagrams.reasoning.angle_facts import Parallels, add_angle_sums, add_as_drawn, add_tangents, right_angle
from solver.diagrams.reasoning.areas import RegionMeasurer, TableShape
from solver.diagrams.reasoning.construction import length, radius
from solver.diagrams.reasoning.groundwork import OF_REGIONS, Groundwork
from solver.diagrams.reasoning.ledger import Ledger
from solver.diagrams.reasoning.length_facts import Frames, add_triangle_rules, equate_by_symmetry
from solver.diagrams.reasoning.regions import split_region
from solver.diagrams.reasoning.shape_facts import (
    add_inscribed_regulars,
    add_regular,
    add_shape,
    equate_lookalikes,
    looks_regular,
)
from solver.diagrams.reasoning.similarity import add_proportions, equate_by_look, equate_corners
from solver.diagrams.reasoning.subjects_in_figure import letter
from solver.diagrams.reasoning.ways import Extent, Total, Way, call, fixed, number
from solver.trees.nodes import Call, Name, Number, Tree, X, has_unknown, rewrite, size, walk

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
RATIOS = {"sin": "sine_opposite", "cos": "cosine_adjacent", "tan": "tangent_opposite"}


class Trust(IntEnum):
    """How much is taken from the look of the drawing."""

    MARKS = 0  # only what touches what, and what is marked or said
    DIRECTIONS = 1  # lines that look parallel or square are so
    LEVELS = 2  # points that look level are so
    SIZES = 3  # what looks equal or regular is so


class Attempt:
    """One go at the figure, with one level of trust."""

    def __init__(self, ground: Groundwork, trust: Trust) -> None:
        self.ground, self.built, self.subjects, self.trust = ground, ground.built, ground.subjects, trust
        self.ledger, self.parallels = Ledger(), Parallels(ground.built)
        self.unplaced = list(ground.unplaced)
        self.wholes: list[tuple[Token, Tree]] = []  # areas and perimeters that are given
        self.is_backwards = False
        self.is_similar = "similar" in ground.brief.says  # the words say that two triangles are
        self._enter_marks()
        spans = self._enter_labels()
        self._enter_words()
        add_angle_sums(self.built, self.ledger)
        add_tangents(self.built, self.ledger)
        add_inscribed_regulars(self.built, self.ledger)
        if trust >= Trust.DIRECTIONS:
            add_as_drawn(self.built, self.ledger, self.parallels)
        self._settle()
        self.frames = Frames(self.built, self.ledger, self.parallels, trust >= Trust.LEVELS)
        for place in spans:
            label = ground.diagram.labels[place]
            self._give(
                self.frames.span(label.points[0], label.points[1], heading(label.direction)),
                ground.labelled.said[place].tree,
            )
        add_triangle_rules(self.built, self.ledger)
        self._settle()
        if trust >= Trust.SIZES:
            equate_lookalikes(self.built, self.ledger)
            self._settle()
        self.pieces: dict[int, tuple[Tree, TableShape]] = {}

    def trees(self) -> list[Tree] | None:
        """One for each thing asked, if they can all be found."""
        asked = self.ground.brief.script.asked
        trees = [self._tree(token) for token in asked]
        if (not all(trees) or self.is_similar) and add_proportions(self.built, self.ledger):
            self.ledger.settle()
            trees = [self._tree(token) for token in asked]
        if not all(trees):
            for token in asked:
                if token.meaning == "perimeter" and token in self.ground.regions:
                    RegionMeasurer(self.built, self.ledger, self.frames).add_outline(self.ground.regions[token])
            self.ledger.settle(thoroughly=True)
            trees = [self._tree(token) for token in asked]
        if not all(trees) and self._work_backwards():
            trees = [self._tree(token) for token in asked]
        return [tree for tree in trees if tree] if trees and all(trees) else None

    def distortion(self) -> float:
        angles = [(a, at, b) for at, ends in self.built.rays.items() for a, b in combinations(ends, 2)]
        values = {angle: self.ledger.value(self.built.angle(*angle)) for angle in angles}
        return max((abs(value - self.built.drawn_angle(*angle)) for angle, value in values.items() if value), default=0)

    def kind_of(self, token: Token) -> str:
        """What kind of quantity is asked for. A letter inside an expression, or a sine, is a plain number."""
        if token.meaning in OF_REGIONS:
            return "area" if token.meaning == "area" else "length"
        measure = None if token.meaning in RATIOS else self.subjects.measure(self.built, token)
        kind = self.ledger.placed(measure).kind if measure else "letter"
        return "" if kind == "letter" else "angle" if kind in ("angle", "reflex") else "length"

    def _settle(self) -> None:
        equate_by_symmetry(self.built, self.ledger, self.parallels)
        for _ in range(3):
            self.parallels.equate_angles(self.ledger)
            self.ledger.settle()
            if not equate_by_symmetry(self.built, self.ledger, self.parallels):
                return
        self.ledger.settle()

    def _tree(self, token: Token) -> Tree | None:
        if token.meaning in OF_REGIONS:
            region, measurer = self.ground.regions.get(token), RegionMeasurer(self.built, self.ledger, self.frames)
            work = measurer.area if token.meaning == "area" else measurer.perimeter
            tree = work(region) if region else None
            self.pieces |= measurer.pieces
            return tree
        measure = self.subjects.measure(self.built, token)
        if measure and token.meaning in RATIOS and (ratio := self._ratio(token.meaning, measure)):
            return ratio
        if not measure or self.ledger.value(measure) is None:
            return None
        tree = self.ledger.tree(measure)
        return call(RATIOS[token.meaning], number(1), tree) if token.meaning in RATIOS else tree

    def _ratio(self, name: str, angle: Extent) -> Tree | None:
        """A sine, say, as one side of a right triangle over another."""
        options = [
            way.inputs
            for way in self.ledger.ways
            if way.ratio == RATIOS[name] and self.ledger.root(way.result) == self.ledger.root(angle)
        ]
        known = [sides for sides in options if all(map(self.ledger.value, sides))]
        best = min(known, key=lambda sides: sum(map(self.ledger.cost, sides)), default=None)
        return call("/", *map(self.ledger.tree, best)) if best else None

    def _work_backwards(self) -> bool:
        """With an area or a perimeter given, call a letter x, and solve the tree that the figure then gives."""
        unknown = [letter(one.letter) for one in self.ground.labelled.said.values() if one.letter]
        unknown += [
            found for token in self.ground.brief.script.asked if (found := self.subjects.measure(self.built, token))
        ]
        sought = next((measure for measure in unknown if self.ledger.value(measure) is None), None)
        if not sought or len(self.wholes) != 1:
            return False
        token, given = self.wholes[0]
        lengths = [
            known.value.real for known in self.ledger.known.values() if known.way.result.kind in ("length", "gap")
        ]
        for guess in (
            share * max(lengths, default=50.0) for share in (0.55, 1.7, 0.13)
        ):  # any value that makes a figure
            self.ledger.ways.append(fixed(sought, guess, X))
            self.ledger.settle()
            tree = self._tree(token)
            self.ledger.ways.pop()
            is_plain = tree and not any(isinstance(node, Call) and node.name == "solve" for _, node in walk(tree))
            if tree and is_plain and has_unknown(tree) and (value := value_of(equation := call("solve", tree, given))):
                scale = float(self.ground.labelled.unit.size)
                self.ledger.ways.append(fixed(sought, value / scale, equation, size(equation)))
                self.ledger.settle()
                self.wholes.clear()
                self.is_backwards = True
                return True
        return False

    def _give(self, measure: Extent, tree: Tree) -> None:
        """A number, a letter or an expression in one is the value of this measure."""
        names = [node.name for _, node in walk(tree) if isinstance(node, Name)]
        value = self._evaluator(tree)
        if isinstance(tree, Name):
            self.ledger.equate(measure, letter(tree.name))
        elif names:
            written = Way(
                measure,
                (letter(names[0]),),
                value,
                lambda x: rewrite(tree, lambda node: x if isinstance(node, Name) else node),
                size(tree) - 1,
                True,
            )
            self.ledger.ways.append(written)
        else:
            self.ledger.ways.append(fixed(measure, value(0), tree))

    def _evaluator(self, tree: Tree) -> Callable[[complex], complex]:
        if isinstance(tree, Call):
            left, right = map(self._evaluator, tree.args)
            return lambda x: complex(ARITHMETIC[tree.name](left(x), right(x)))
        if isinstance(tree, Number):
            scale = tree.unit.size / self.ground.labelled.unit.size if tree.unit.dimension.length else 1
            return lambda _: tree.size * float(scale)
        return lambda x: x

    def _enter_marks(self) -> None:
        built, groups = self.built, defaultdict(list)
        for mark in self.ground.diagram.marks:
            groups[mark.kind, mark.count].append(mark.points)
        for (kind, _), group in groups.items():
            if kind == "equal":
                self.ledger.equate(*(length(*ends) for ends in group))
            elif kind == "parallel":
                self.parallels.add(built.line_through[a, b] for a, b in group if (a, b) in built.line_through)
            elif kind == "equal_angle":
                self.ledger.equate(*(built.angle(a, at, b) for a, at, b in group))
            else:
                for a, at, b in group:
                    right_angle(self.ledger, built.angle(a, at, b))
        for round, point in built.spokes:
            self.ledger.equate(radius(round), length(round.centre, point))
        for round in built.figure.rounds:
            diameter = Extent("diameter", (round.centre,), round)
            self.ledger.totals.append(Total((radius(round), radius(round)), diameter))

    def _enter_labels(self) -> list[int]:
        """Gives the spans, which have to wait until the figure's axes are known."""
        spans = []
        for place, said in self.ground.labelled.said.items():
            label, measure = self.ground.diagram.labels[place], None
            if label.kind == "span":
                spans.append(place)
            elif label.kind == "length":
                measure = length(*label.points)
            elif label.kind in ("angle", "reflex"):
                measure = self.subjects.of_label(self.built, place)
            elif label.kind in ("radius", "diameter") and (round := self._round_of(label.points)):
                measure = Extent(label.kind, (round.centre,), round)
            elif label.kind == "measure" and label.quantity in OF_REGIONS and self.subjects.whole:
                token = Token("q", label.text, label.quantity)
                self.ground.regions[token] = split_region(self.built.figure, self.subjects.whole)
                self.wholes.append((token, said.tree))
            elif label.kind == "note" and said.name:
                token = Token("q", said.name, "length" if len(said.name) == 2 else "letter", letters=said.name)
                measure = self.subjects.measure(self.built, token)
                self.unplaced += [] if measure else [label.text]
            elif label.kind != "loose":
                self.unplaced.append(label.text)
            if measure:
                self._give(measure, said.tree)
                if said.name.islower():
                    self.ledger.equate(measure, letter(said.name))
        return spans

    def _round_of(self, points: tuple[int, ...]) -> Round | None:
        figure = self.built.figure
        rounds = [round for round in figure.rounds if round.centre == points[0]]
        reach = abs(figure.vector(points[0], points[-1]))
        return min(rounds, key=lambda round: abs(round.radius - reach), default=None)

    def _enter_words(self) -> None:
        built, script = self.built, self.ground.brief.script
        for named, ring in self.ground.polygons:
            if ring and ring in built.polygons:
                add_shape(built, self.ledger, self.parallels, ring, named.shape, named.traits)
        for ring in built.polygons if "regular" in self.ground.brief.says else ():
            if built.is_drawn(ring) and looks_regular(built, ring, 0.06):
                add_regular(built, self.ledger, ring)
        if self.is_similar and not equate_by_look(built, self.ledger):
            self.unplaced.append("相似" if self.ground.brief.problem.language == "zh" else "similar")
        for statement in script.statements:
            if not self._state(statement):
                self.unplaced.append(statement.words)
        for said in script.relations:
            if not self._relate(said):
                self.unplaced.append(said.words)

    def _state(self, statement: Token) -> bool:
        parts = list(statement.parts)
        subjects, values = only(parts, "q"), [token.tree for token in only(parts, "n") if token.tree]
        values = values * len(subjects) if statement.meaning == "each" else values
        if statement.meaning not in ("list", "each") or len(subjects) != len(values):
            return False
        for other in only(parts, "f"):  # the CD of "AB is twice CD" works as a letter does
            if not (measure := self.subjects.measure(self.built, other)):
                return False
            self.ledger.equate(measure, letter(reference(other).quantity))
        for subject, value in zip(subjects, values, strict=True):
            tree = rewrite(value, lambda node: Name(goal.quantity) if (goal := quantity_at(node)) else node)
            if subject in self.ground.regions and isinstance(tree, Number):
                self.wholes.append((subject, tree))
            elif (measure := self.subjects.measure(self.built, subject)) and subject.meaning not in RATIOS:
                self._give(measure, tree)
            else:
                return False
        return True

    def _relate(self, said: Token) -> bool:
        built, parts = self.built, [self.subjects.points(part.letters) or [] for part in said.parts]
        lines = [built.line_through.get((part[0], part[-1])) if len(part) == 2 else None for part in parts]
        if said.meaning == "right" and (
            angle := self.subjects.measure(built, Token("q", said.words, "angle", letters=said.parts[0].letters))
        ):
            right_angle(self.ledger, angle)
        elif said.meaning == "similar" and [*map(len, parts)] == [3, 3]:
            equate_corners(built, self.ledger, *parts)
            self.is_similar = True
        elif said.meaning == "parallel" and None not in lines:
            self.parallels.add(line or 0 for line in lines)
        elif said.meaning == "perpendicular" and None not in lines:
            for vertex in {*built.lines[lines[0] or 0]} & {*built.lines[lines[1] or 0]}:
                first, second = (next(end for end in part if end != vertex) for part in parts)
                right_angle(self.ledger, built.angle(first, vertex, second))
        elif (
            said.meaning in ("on", "midpoint")
            and parts[0]
            and lines[1] is not None
            and parts[0][0] in built.lines[lines[1]]
        ):
            if said.meaning == "midpoint":
                self.ledger.equate(*(length(parts[0][0], end) for end in parts[1]))
        else:
            return False
        return True
