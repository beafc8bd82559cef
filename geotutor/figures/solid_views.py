"""The usual drawing of each kind of solid, with a spot for each quantity that a diagram may label."""

from collections.abc import Collection
from dataclasses import replace

from geotutor.figures.flat import rectangle, square, triangle
from geotutor.figures.sketch import Polyline, Sketch, Spot, bounds
from geotutor.figures.solids import BASE, SOLIDS, prism, pyramid
from geotutor.figures.varieties import hemisphere
from kg.objects import OBJECTS

END = "end_"
# A sketch's names for the parts of a prism's end, where a diagram has others.
END_PARTS = {"=c": "hypotenuse"}


def solid_view(kind: str, labelled: Collection[str]) -> Sketch:
    """Its spots are named by quantity. A kind that has no drawing has no lines."""
    if kind == "prism":
        return _prism(labelled)
    if kind in ("square_pyramid", "rectangular_pyramid"):
        view = pyramid({"height": 1.1}, (square if kind == "square_pyramid" else rectangle)({}))
    elif draw := (SOLIDS | {"hemisphere": hemisphere}).get(kind):
        view = draw({})
    else:
        return Sketch((), [], {})
    spots = {part.removeprefix(BASE): spot for part, spot in view.spots.items()}
    if "diameter" in spots:  # on the rim, it would lie over the radius
        spots["diameter"] = _width_of(view)
    wanted = {*OBJECTS[kind].quantities} - ({"diagonal"} - {*labelled})
    return replace(view, spots={quantity: spot for quantity, spot in spots.items() if quantity in wanted})


def _prism(labelled: Collection[str]) -> Sketch:
    is_right = any(END + part in labelled for part in ("leg_a", "leg_b", "hypotenuse"))
    end = triangle({"leg_a": 1.2, "leg_b": 1} if is_right else {})
    if not is_right:
        left, right, top = end.outline
        end = replace(
            end, spots={**end.spots, "side_a": Spot(Polyline((left, top))), "side_b": Spot(Polyline((right, top)))}
        )
    view = prism({"height": 2.4}, end)
    parts = {part: part.removeprefix(BASE) for part in view.spots}
    named = {part: END + END_PARTS.get(own, own) if own != part else part for part, own in parts.items()}
    return replace(view, spots={named[part]: spot for part, spot in view.spots.items()})


def _width_of(view: Sketch) -> Spot:
    low, high = bounds(point for line in view.lines for point in line.points)
    step = (high - low).real * 0.04j
    ends = low - 2 * step, complex(high.real, low.imag) - 2 * step
    return Spot(Polyline(ends), tuple(Polyline((end - step, end + step), "thin") for end in ends))
