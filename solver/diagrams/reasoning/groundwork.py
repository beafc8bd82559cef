"""The regions and polygons that a question names, and the extra lines that working on them will need."""

from solver.deducing.tokens import Token
from solver.diagrams.incidence import Edge, Incidence
from solver.diagrams.label_givens import Labelled
from solver.diagrams.reasoning.brief import Brief
from solver.diagrams.reasoning.construction import Construction
from solver.diagrams.reasoning.regions import Region, cuts, split_region
from solver.diagrams.reasoning.shape_facts import (
    CORNERS,
)
from solver.diagrams.reasoning.subjects_in_figure import ROUND, Subjects

OF_REGIONS = ("area", "perimeter", "arc")


class Groundwork:
    """What does not depend on how far the drawing is trusted."""

    def __init__(self, brief: Brief, labelled: Labelled) -> None:
        assert labelled.problem.diagram
        self.brief, self.labelled, self.diagram = brief, labelled, labelled.problem.diagram
        self.figure = Incidence(self.diagram)
        self.subjects = Subjects(Construction(self.figure), brief, labelled)
        self.unplaced: list[str] = []  # words that name nothing in the figure
        self.regions: dict[Token, Region] = {}
        for token in [*brief.script.asked, *brief.script.stated]:
            if token.meaning in OF_REGIONS and (edges := self._outline(token)):
                self.regions[token] = split_region(self.figure, edges)
        self.polygons = [
            (named, self.subjects.polygon(named)) for named in brief.shapes if named.shape in (*CORNERS, "polygon")
        ]
        self.unplaced += [named.token.words for named, ring in self.polygons if not ring]
        self.unplaced += [
            named.token.words
            for named in brief.shapes
            if named.shape not in (*CORNERS, "polygon") and not (named.shape in ROUND and self.figure.rounds)
        ]
        helpers = [
            (ring[at], ring[at + 2])
            for named, ring in self.polygons
            if ring and named.shape in ("kite", "rhombus")
            for at in (0, 1)
        ]
        for first, second in zip(helpers[::2], helpers[1::2], strict=True):
            self.figure.add_crossing(first, second)
        areas = [region for token, region in self.regions.items() if token.meaning == "area"]
        helpers += [cut for region in areas for _, ring in region.polygons for cut in cuts(self.figure, ring)]
        helpers += [
            (ends[0], ends[1])
            for token in brief.script.quantities
            if len(token.letters) == 2 and (ends := self.subjects.points(token.letters))
        ]
        self.built = Construction(self.figure, helpers)

    def _outline(self, token: Token) -> frozenset[Edge] | None:
        if token.meaning != "arc":
            return self.subjects.region(token)
        ends, round = self.subjects.points(token.letters), self.subjects.round(token.words)
        if ends and round and len(ends) == 2:
            return frozenset(
                [min((Edge(ends[0], ends[1], round), Edge(ends[1], ends[0], round)), key=self.figure.sweep)]
            )
        arcs = frozenset(edge for edge in self.subjects.whole if edge.round)
        return arcs if not token.letters and {edge.start for edge in arcs} != {edge.end for edge in arcs} else None
