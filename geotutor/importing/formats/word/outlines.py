"""The outlines of Word's ready-made shapes, and of freehand ones."""

import math
import operator

from geotutor.importing.formats.word.package import Element, attribute, child, name_of

Stroke = list[tuple[float, float]]


def strokes_of(settings: Element | None, width: float, height: float) -> list[Stroke] | None:
    """Within a box of this size, the one to fill first. None for a shape that is not known here."""
    if (freehand := child(settings, "custGeom", "pathLst")) is not None:
        return _freehand(freehand, width, height)
    preset = child(settings, "prstGeom")
    guides = () if preset is None else preset.iter("{*}gd")
    handles = {guide.get("name"): int(guide.get("fmla").split()[-1]) for guide in guides}
    return _preset(attribute(preset, "prst") or "rect", handles, width, height)


def _preset(name: str, handles: dict[str, int], w: float, h: float) -> list[Stroke] | None:
    def share(usual: int, of: float = min(w, h), handle: str = "adj") -> float:
        return handles.get(handle, usual) / 100_000 * of

    def between(usual_start: int, usual_end: int) -> Stroke:
        start, end = (
            handles.get("adj1", usual_start * 60_000) / 60_000,
            handles.get("adj2", usual_end * 60_000) / 60_000,
        )
        return _arc(w / 2, h / 2, w / 2, h / 2, start, start + (end - start) % 360)

    d = share(25_000)
    polygons: dict[str, Stroke] = {
        "triangle": [(0, h), (share(50_000, w), 0), (w, h)],
        "rtTriangle": [(0, 0), (0, h), (w, h)],
        "parallelogram": [(0, h), (d, 0), (w, 0), (w - d, h)],
        "trapezoid": [(0, h), (d, 0), (w - d, 0), (w, h)],
        "hexagon": [(0, h / 2), (d, 0), (w - d, 0), (w, h / 2), (w - d, h), (d, h)],
        "pentagon": [(w / 2, 0), (w, 0.382 * h), (0.809 * w, h), (0.191 * w, h), (0, 0.382 * h)],
        "pie": [(w / 2, h / 2), *between(0, 270)],
        "chord": between(45, 270),
    }
    x, y = share(50_000, handle="adj2"), h - share(50_000, handle="adj1")
    polygons["corner"] = [(0, 0), (x, 0), (x, y), (w, y), (w, h), (0, h)]
    polygons |= {kind: [(0, 0), (w, 0), (w, h), (0, h)] for kind in ("rect", "roundRect", "flowChartProcess")}
    polygons |= {kind: [(w / 2, 0), (w, h / 2), (w / 2, h), (0, h / 2)] for kind in ("diamond", "flowChartDecision")}
    polygons |= dict.fromkeys(["ellipse", "flowChartConnector"], _arc(w / 2, h / 2, w / 2, h / 2, 0, 360))
    match name:
        case "line" | "straightConnector1":
            return [[(0, 0), (w, h)]]
        case "arc":
            return [between(270, 0)]
        case "cube":
            edges: list[Stroke] = [[(0, d), (w - d, d), (w, 0)], [(w - d, d), (w - d, h)]]
            return [[(0, d), (d, 0), (w, 0), (w, h - d), (w - d, h), (0, h), (0, d)], *edges]
        case "can":
            top, bottom = _arc(w / 2, d / 2, w / 2, d / 2, 180, 360), _arc(w / 2, h - d / 2, w / 2, d / 2, 0, 180)
            return [[*top, *bottom, top[0]], _arc(w / 2, d / 2, w / 2, d / 2, 0, 180)]
    return [[*polygons[name], polygons[name][0]]] if name in polygons else None


def _arc(x: float, y: float, across: float, down: float, start: float, end: float) -> Stroke:
    angles = (math.radians(start + (end - start) * step / 60) for step in range(61))
    return [(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]


def _freehand(paths: Element, width: float, height: float) -> list[Stroke] | None:
    strokes: list[Stroke] = []
    for path in paths:
        across, down = width / (int(path.get("w", 0)) or 1), height / (int(path.get("h", 0)) or 1)
        for step in path:
            places = [(point.get("x"), point.get("y")) for point in step]
            if name_of(step) == "arcTo" or not all(mark.lstrip("-").isdecimal() for place in places for mark in place):
                return None
            points = [(int(x) * across, int(y) * down) for x, y in places]
            if name_of(step) == "moveTo":
                strokes.append(points)
            elif strokes:
                strokes[-1] += _curve([strokes[-1][-1], *points]) if len(points) > 1 else points or strokes[-1][:1]
    return [stroke for stroke in strokes if len(stroke) > 1] or None


def _curve(controls: Stroke) -> Stroke:
    """Points along a Bézier curve."""
    order = len(controls) - 1
    weights = [
        [math.comb(order, k) * (t / 12) ** k * (1 - t / 12) ** (order - k) for k in range(order + 1)]
        for t in range(1, 13)
    ]
    xs, ys = zip(*controls, strict=True)
    return [(sum(map(operator.mul, row, xs)), sum(map(operator.mul, row, ys))) for row in weights]
