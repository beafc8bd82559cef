from dataclasses import replace
from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest

from geotutor.figures import figures_of
from geotutor.figures.lighting import lit_by
from geotutor.figures.redrawing import redrawn
from geotutor.figures.tracing import traced
from geotutor.student.gallery import GALLERY
from geotutor.student.relabelling import relabelled
from solver.diagrams.diagram import Body, Diagram, Label, Point, Segment
from solver.diagrams.faces import polygon_of
from solver.diagrams.solving_figures import solve_diagram
from solver.trees.nodes import is_call, walk

L_SHAPE = GALLERY["l_shape"].filled(["4 cm", "", "", "3 cm", "10 cm", "8 cm"])


def written(svg):
    return ["".join(text.itertext()) for text in fromstring(svg).findall("{*}text")]


@pytest.mark.parametrize("name", GALLERY)
def test_every_label_is_drawn_on_the_card_and_clear_of_the_others(name):
    diagram = GALLERY[name].lettered
    drawn = redrawn(diagram, "en")
    boxes = [handle.box for handle in drawn.handles]
    assert sorted(written(drawn.svg)) == [label.text for label in diagram.labels]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(0 < at.real < drawn.size.real and 0 < at.imag < drawn.size.imag for box in boxes for at in box.corners)


def test_a_step_lights_its_piece_and_the_labels_that_it_uses():
    execution = solve_diagram(L_SHAPE, "Find the area.").readings[0].execution
    paths = [path for path, node in walk(execution.tree) if is_call(node, "rectangle_area")]
    assert len(paths) == 2
    for path in paths:
        labels, lights = lit_by(execution, path)
        [piece] = [light for light in lights if light.kind == "piece"]
        # The gallery draws this one to scale.
        assert polygon_of([complex(*at) for at in piece.positions]).area == pytest.approx(execution.floats.of[path])
        [figure] = figures_of(execution, path)
        assert figure.description.count("highlighted") == len(labels) >= 2
    assert "highlighted" not in figures_of(execution)[0].description


@pytest.mark.parametrize(
    "name, texts, formula, place, quantity",
    [
        ("cylinder", ["", "6 cm", "10 cm"], "cylinder_volume", 0, "radius"),
        ("cone", ["3 cm", "", "", "5 cm"], "cone_volume", 1, "height"),
        ("prism", ["6 cm", "4 cm", "10 cm"], "triangle_area", 1, "end_height"),
        ("prism", ["6 cm", "4 cm", "10 cm"], "prism_volume", 1, "height"),
    ],
)
def test_a_step_lights_its_measure_in_a_solid_even_one_with_no_label(name, texts, formula, place, quantity):
    diagram = GALLERY[name].filled(texts)
    execution = solve_diagram(diagram, "Find the volume.").readings[0].execution
    path = next(path for path, node in walk(execution.tree) if is_call(node, formula))
    *_, piece, line = lit_by(execution, (*path, place))[1]
    tracing = traced(diagram)
    [spot] = [site.spot for site in tracing.sites if site.label.quantity == quantity]
    assert [tracing.move(complex(*at)) for at in line.positions] == pytest.approx(spot.line.points)
    assert lit_by(execution, (*path, place), is_choosing=True) == (set(), [piece]) and piece.kind == "piece"


def test_what_is_in_doubt_is_shown_so_and_text_stays_text():
    labels = (replace(L_SHAPE.labels[0], doubtful=True), Label("<b>7</b>"))
    assert written(redrawn(replace(L_SHAPE, labels=labels), "zh").svg) == ["4 cm ?", "<b>7</b> ?"]


def test_an_angle_at_a_crossing_can_be_labelled():
    ends = Point(0, 0, "A"), Point(10, 6), Point(0, 6), Point(10, 0)
    cross = Diagram(ends, (Segment(0, 1), Segment(2, 3)))
    handles = redrawn(cross, "en", with_blanks=True).handles
    first, second, *_ = angles = [each.site.label for each in handles if each.site.label.kind == "angle"]
    assert len(angles) == 4
    labelled = relabelled(relabelled(cross, first, "118°"), second, "x")
    assert solve_diagram(labelled, "Find x.").answers[0].unrounded == 62


def test_joined_solids_offer_their_radii_and_heights_and_no_angles():
    corners = tuple(Point(*at) for at in ((0, 0), (3, 0), (0, 5), (3, 5), (0, 9)))
    bodies = Body("cylinder", (0, 1, 2, 3)), Body("cone", (2, 3, 4))
    tower = Diagram(corners, (Segment(1, 3), Segment(3, 4)), bodies=bodies)
    offered = {(site.label.kind, site.label.points) for site in traced(tower).sites}
    assert offered == {("length", ends) for ends in ((0, 1), (2, 3), (0, 2), (2, 4))}
