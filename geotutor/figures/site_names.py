"""What to call a site of a diagram, for someone who can't see it or is about to label it."""

from geotutor.figures.sketch import middle
from geotutor.figures.tracing import Site
from kg.tables import Language, Words
from solver.diagrams.plane import bearing

KINDS = {
    "length": Words("Side", "边"),
    "span": Words("Distance", "距离"),
    "radius": Words("Radius", "半径"),
    "diameter": Words("Diameter", "直径"),
    "angle": Words("Angle", "角"),
    "reflex": Words("Reflex angle", "优角"),
    "measure": Words("Measure", "量"),
    "note": Words("Note", "说明"),
    "loose": Words("Label with no place", "没有位置的标注"),
}
MEASURES = {
    "length": Words("Length", "长"),
    "width": Words("Width", "宽"),
    "height": Words("Height", "高"),
    "edge": Words("Edge", "棱长"),
    "side": Words("Side of the base", "底面边长"),
    "radius": KINDS["radius"],
    "diameter": KINDS["diameter"],
    "slant": Words("Slant height", "斜高"),
    "diagonal": Words("Diagonal", "对角线"),
    "area": Words("Area", "面积"),
    "perimeter": Words("Perimeter", "周长"),
    "volume": Words("Volume", "体积"),
    "base_area": Words("Area of the base", "底面积"),
    "base_perimeter": Words("Perimeter of the base", "底面周长"),
    "end_base": Words("Base of the triangle", "三角形的底"),
    "end_height": Words("Height of the triangle", "三角形的高"),
    "end_side_a": Words("Left side of the triangle", "三角形左边的边"),
    "end_side_b": Words("Right side of the triangle", "三角形右边的边"),
    "end_leg_a": Words("Base of the triangle", "三角形的底"),
    "end_leg_b": Words("Height of the triangle", "三角形的高"),
    "end_hypotenuse": Words("Hypotenuse", "斜边"),
}
# Clockwise from the right, since y grows downwards.
QUARTERS = [
    Words(*names)
    for names in zip(
        ["right", "bottom right", "bottom", "bottom left", "left", "top left", "top", "top right"],
        ["右边", "右下", "下面", "左下", "左边", "左上", "上面", "右上"],
        strict=True,
    )
]
LEANINGS = {0: Words("Horizontal side", "横边"), 9: Words("Vertical side", "竖边")}  # in tens of degrees
MIDDLE, NEAR_MIDDLE = Words("middle", "中间"), 20  # pixels
PLACED = Words("{kind} at the {where}", "{where}的{kind}")


def site_name(site: Site, centre: complex, language: Language) -> str:
    kind = MEASURES.get(site.label.quantity, KINDS[site.label.kind]).say(language)
    if not site.spot or site.label.kind in ("measure", "radius", "diameter"):
        return kind
    if site.label.kind == "length":  # the two sides of a step can be in the same quarter
        start, end = site.spot.line.points
        kind = LEANINGS.get(round(bearing(end - start) / 10) % 18, KINDS["length"]).say(language)
    offset = middle(site.spot.line.points) - centre
    where = MIDDLE if abs(offset) < NEAR_MIDDLE else QUARTERS[round(bearing(offset) / 45) % 8]
    return PLACED.say(language, kind=kind, where=where.say(language))
