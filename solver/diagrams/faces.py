"""The faces into which a diagram's edges divide the page."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import networkx as nx
import shapely

from solver.diagrams.incidence import Edge, Incidence
from solver.diagrams.plane import bearing, signed_area


@dataclass(frozen=True)
class Face:
    edges: frozenset[Edge]  # clockwise around it, and anticlockwise around each hole
    shape: shapely.Geometry

    def holds(self, spot: tuple[float, float]) -> bool:
        return bool(self.shape.contains(shapely.Point(spot)))

    @property
    def inner_spot(self) -> tuple[float, float]:
        spot = self.shape.representative_point()
        return spot.x, spot.y


def faces_of(figure: Incidence, edges: list[Edge] | None = None) -> list[Face]:
    """Those that all of its edges make, or only these."""
    edges = figure.edges if edges is None else edges
    parts = nx.connected_components(nx.Graph((edge.start, edge.end) for edge in edges))
    part_of = {point: place for place, part in enumerate(parts) for point in part}
    inner: list[tuple[int, Face]] = []
    outer: list[tuple[int, Face]] = []
    for ring in _rings(figure, edges):
        path = [spot for edge in ring for spot in figure.path(edge)]
        if len(path) > 2 and abs(area := signed_area(path)) > figure.slack**2:
            (inner if area > 0 else outer).append((part_of[ring[0].start], Face(outline([ring]), polygon_of(path))))
    inner.sort(key=lambda item: item[1].shape.area)
    faces = [face for _, face in inner]
    for part, hole in outer:
        for place, (host_part, host) in enumerate(inner):
            if host_part != part and host.shape.area > hole.shape.area and host.holds(hole.inner_spot):
                faces[place] = Face(faces[place].edges | hole.edges, faces[place].shape.difference(hole.shape))
                break
    return [face for face in faces if not face.shape.is_empty]


def outline(parts: Iterable[Iterable[Edge]]) -> frozenset[Edge]:
    """The edge of several faces together: what two of them share is inside."""
    edges = {edge for part in parts for edge in part}
    return frozenset(edge for edge in edges if edge.reversed() not in edges)


def polygon_of(path: list[complex]) -> shapely.Geometry:
    corners = [(spot.real, spot.imag) for spot in path]
    return shapely.make_valid(shapely.Polygon(corners), method="structure", keep_collapsed=False)


def _rings(figure: Incidence, edges: list[Edge]) -> list[list[Edge]]:
    """Walks that take the sharpest right turn at every point."""

    def leaving_bearing(edge: Edge) -> float:
        if not edge.round:
            return bearing(figure.vector(edge.start, edge.end))
        # A little way along, which tells a curve from the line or the larger circle that it touches.
        bend = min(3 * figure.size / edge.round.radius, figure.sweep(edge) / 2)
        return (
            bearing(figure.vector(edge.round.centre, edge.start)) + (90 + bend) * (1 if edge.clockwise else -1)
        ) % 360

    leaving = defaultdict(list)
    for edge in sorted([*edges, *(edge.reversed() for edge in edges)], key=leaving_bearing):
        leaving[edge.start].append(edge)
    rings, walked = [], set()
    for edge in [edge for group in leaving.values() for edge in group]:
        ring = []
        while edge not in walked:
            walked.add(edge)
            ring.append(edge)
            edge = leaving[edge.end][leaving[edge.end].index(edge.reversed()) - 1]
        if ring:
            rings.append(ring)
    return rings
