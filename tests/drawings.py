"""Reading a figure's SVG back: its labels, its lines, and whether they are clear of each other."""

from itertools import combinations, pairwise
from xml.etree.ElementTree import fromstring

from geotutor.figures.layout import label_width

SVG = "{http://www.w3.org/2000/svg}"


def elements(figure, tag):
    return list(fromstring(figure.svg).iter(SVG + tag))


def labels(figure):
    return ["".join(text.itertext()) for text in elements(figure, "text")]


def bold(figure):
    return ["".join(text.itertext()) for text in elements(figure, "text") if text.get("font-weight") == "bold"]


def points(line):
    return [complex(*map(float, pair.split(","))) for pair in line.get("points").split()]


def measured_lines(figure):
    return [points(line) for line in elements(figure, "polyline") if line.get("stroke-width") == "2.2"]


def assert_legible(figure):
    """Nothing is off the card, and no label lies on a line or on another label."""
    left, top, width, height = map(float, fromstring(figure.svg).get("viewBox").split())
    boxes = []
    for text, words in zip(elements(figure, "text"), labels(figure), strict=True):
        x, y, half = float(text.get("x")), float(text.get("y")), label_width(words) / 2
        boxes.append((x - half, y - 13, x + half, y + 4))
    ink = [
        start + (end - start) * step / 30
        for line in elements(figure, "polyline")
        for start, end in pairwise(points(line))
        for step in range(0, 31, 1 if abs(end - start) > 8 else 30)
    ]
    for point in [*ink, *(complex(*box[at : at + 2]) for box in boxes for at in (0, 2))]:
        assert left < point.real < left + width and top < point.imag < top + height, figure.description
    for x0, y0, x1, y1 in boxes:
        assert not any(x0 + 0.3 < p.real < x1 - 0.3 and y0 < p.imag < y1 for p in ink), figure.description
    for one, other in combinations(boxes, 2):
        assert one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1], figure.description
