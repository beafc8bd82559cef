"""A figure's bare shape, to stand for it where there is no room for labels."""

from xml.etree.ElementTree import Element, fromstring

from geotutor.figures.card import as_text
from geotutor.figures.figure import Figure
from geotutor.figures.sketch import bounds

NAMESPACE = "http://www.w3.org/2000/svg"
MARGIN = 6 + 6j


def emblem_of(figure: Figure) -> str:
    """An SVG with no background and no words, cropped to the drawing."""
    drawing = fromstring(figure.svg.replace(f' xmlns="{NAMESPACE}"', "")).findall("g")
    corners = (pair.split(",") for group in drawing for line in group for pair in line.attrib["points"].split())
    low, high = bounds(complex(float(x), float(y)) for x, y in corners)
    corner, size = low - MARGIN, high - low + 2 * MARGIN
    svg = Element(
        "svg", xmlns=NAMESPACE, viewBox=f"{corner.real:.1f} {corner.imag:.1f} {size.real:.1f} {size.imag:.1f}"
    )
    for group in drawing:
        for line in group.iter("polyline"):
            line.set("vector-effect", "non-scaling-stroke")
    svg.extend(drawing)
    return as_text(svg)
