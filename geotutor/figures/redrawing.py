"""A diagram drawn cleanly as an SVG card, with the parts that a step is about lit."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

from geotutor.figures import card
from geotutor.figures.card import HIGHLIGHT, HUES, INK, CardLabel, draw_label, draw_line, svg_points
from geotutor.figures.layout import Box, Layout
from geotutor.figures.site_names import site_name
from geotutor.figures.sketch import Polyline, Spot, bounds, middle, ring
from geotutor.figures.tracing import ANGLE_RADIUS, Site, Tracing, angle_arc, traced
from kg.objects import OBJECTS
from kg.tables import Language, Words
from solver.diagrams.diagram import Diagram
from solver.diagrams.figure_working import Spotlight
from solver.diagrams.plane import unit

SHADE, PIECE, DOUBT = "#b9cfec", "#fdba74", "#b91c1c"
FIGURE = Words("the figure", "图形")
DESCRIPTION = Words("A drawing of {what}. {labels}", "{what}的示意图。{labels}")
LABELLED, LIT = Words("{site}: {text}{lit}. ", "{site}：{text}{lit}。"), Words(" (highlighted)", "（已突出显示）")


@dataclass(frozen=True)
class Handle:
    """Where to tap for a site, in pixels from the card's top left corner."""

    site: Site
    name: str
    box: Box
    side: tuple[complex, complex] | None  # the ends of its line, if that is straight


@dataclass(frozen=True)
class Redrawn:
    svg: str
    description: str
    size: complex
    handles: Sequence[Handle]


def redrawn(
    diagram: Diagram,
    language: Language,
    lit: Collection[int] = (),
    spotlights: Sequence[Spotlight] = (),
    with_blanks: bool = False,
) -> Redrawn:
    """`lit` is places in `diagram.labels`. `with_blanks` leaves room and gives handles for what has no label yet."""
    tracing = traced(diagram)
    centre = middle(bounds([point for line in tracing.lines for point in line.points] or [0]))
    labelled = [site for site in tracing.sites if site.number is not None]
    lines = [*tracing.lines, *(line for site in labelled if site.spot for line in (site.spot.line, *site.spot.aids))]
    said = (
        LABELLED.say(
            language,
            site=site_name(site, centre, language),
            text=site.label.text,
            lit=LIT.say(language) * (site.number in lit),
        )
        for site in labelled
    )
    what = (OBJECTS[diagram.solid].label if diagram.solid in OBJECTS else FIGURE).say(language)
    description = DESCRIPTION.say(language, what=what, labels="".join(said)).strip()

    svg, paper, drawing = card.blank_card(description)
    _draw(drawing, tracing, spotlights, card.FACE if diagram.solid else SHADE)
    layout = Layout(lines, centre)
    for name, point in tracing.names:
        outward = unit(point - centre)  # a letter stands off its point as an angle's label does off its arc
        corner = Spot(Polyline((point - outward * 1j, point + outward * 1j)), vertex=point - outward)
        draw_label(svg, label := CardLabel("", name, "", False, False), layout.place(corner, label.width)[0], INK)
    boxes = {
        site: _label_site(svg, drawing, site, site.spot, layout, site.number in lit) for site in labelled if site.spot
    }
    blanks = {site: site.spot for site in tracing.sites if with_blanks and site.number is None and site.spot}
    boxes |= {site: Box(_middle_of(spot.line), 22, 22) for site, spot in blanks.items()}
    for spot in (spot for spot in blanks.values() if spot.vertex is None):
        for line in (spot.line, *spot.aids):
            draw_line(drawing, line if line.style == "dot" else Polyline(line.points, "dashed"), "#33415540", 1)

    extent = [point for line in lines for point in line.points] or [0]
    low, high = bounds([*extent, *(corner for box in [*layout.boxes, *boxes.values()] for corner in box.corners)])
    notes = {site: _card_label(site, site.number in lit, language) for site in labelled if not site.spot}
    for site, box in zip(notes, card.underneath([*notes.values()], complex(centre.real, high.imag)), strict=True):
        draw_label(svg, notes[site], box, _colour(site, site.number in lit))
        boxes[site] = box
    origin, size = card.fit_frame(
        svg, paper, *bounds([low, high, *(at for box in boxes.values() for at in box.corners)])
    )

    def handle(site: Site, box: Box) -> Handle:
        ends = [point - origin for point in site.spot.line.points] if site.spot else []
        moved = Box(box.centre - origin, box.width, box.height)
        return Handle(site, site_name(site, centre, language), moved, (ends[0], ends[1]) if len(ends) == 2 else None)

    return Redrawn(card.as_text(svg), description, size, [handle(*each) for each in boxes.items()])


def _draw(drawing: Element, tracing: Tracing, spotlights: Sequence[Spotlight], shade: str) -> None:
    for rings in tracing.fills:
        outline = " ".join(f"M{svg_points(points)}Z" for points in rings)
        SubElement(drawing, "path", {"d": outline, "fill": shade, "stroke": shade, "fill-rule": "evenodd"})
    lights = [(light.kind, tuple(tracing.move(complex(*at)) for at in light.positions)) for light in spotlights]
    for points in (points for kind, points in lights if kind == "piece"):
        SubElement(drawing, "polygon", {"points": svg_points(points), "fill": PIECE, "fill-opacity": "0.45"})
        draw_line(drawing, Polyline(ring(points), "dashed"), HIGHLIGHT)
    for line in tracing.lines:
        draw_line(drawing, line, INK)
    for kind, points in lights:
        if kind != "piece" and len(set(points)) == len(points):
            lit = angle_arc(points, ANGLE_RADIUS) if kind == "angle" else points
            draw_line(drawing, Polyline(lit), HIGHLIGHT, 4.5)


def _label_site(svg: Element, drawing: Element, site: Site, spot: Spot, layout: Layout, is_lit: bool) -> Box:
    label, colour = (
        CardLabel("", "", site.label.text + " ?" * site.label.doubtful, is_lit, False),
        _colour(site, is_lit),
    )
    box, pointer = layout.place(spot, label.width)
    for aid in (*spot.aids, *([pointer] if pointer else [])):
        draw_line(drawing, aid, colour)
    draw_line(drawing, spot.line, colour, 4.5 if is_lit else 2)
    draw_label(svg, label, box, colour)
    return box


def _card_label(site: Site, is_lit: bool, language: Language) -> CardLabel:
    """For one that is written underneath, where only its name can say what it measures."""
    name = f"{site_name(site, 0, language)}: " * bool(site.label.quantity)
    is_doubted = site.label.doubtful or site.label.kind == "loose"
    return CardLabel("", "", name + site.label.text + " ?" * is_doubted, is_lit, False)


def _colour(site: Site, is_lit: bool) -> str:
    """Neighbouring labels differ, so that each can be told from the line beside it."""
    is_doubted = site.label.doubtful or site.label.kind == "loose"
    return HIGHLIGHT if is_lit else DOUBT if is_doubted else HUES[(site.number or 0) % 3]  # the 4th looks lit


def _middle_of(line: Polyline) -> complex:
    return middle(line.points) if len(line.points) == 2 else line.points[len(line.points) // 2]
