"""Mending a diagram: giving, changing, moving and removing its labels."""

from dataclasses import replace

from kg.tables import Words
from solver.diagrams.diagram import Diagram, Label, Point
from solver.diagrams.incidence import Incidence
from solver.diagrams.label_givens import ANGLES, UNIT_NOTE
from solver.diagrams.label_text import read_label
from solver.errors import InputError

UNREADABLE = Words(
    "I can't read “{text}”. Type a number with its unit, such as 12 cm, or a letter, such as x.",
    "“{text}”我读不懂。请输入带单位的数，比如 12 cm，或者一个字母，比如 x。",
)
NO_ANGLE = Words("“{text}” is not an angle. Type its degrees, such as 40°.", "“{text}”不是角度。请输入度数，比如 40°。")
NO_LENGTH = Words("“{text}” is an angle, and this is not one.", "“{text}”是角度，而这里不是角。")


def relabelled(diagram: Diagram, site: Label, text: str) -> Diagram:
    """`site` is one of its labels, or a new one with no text. An empty `text` removes it. Raises InputError."""
    if not (text := " ".join(text.split())):
        return replace(diagram, labels=tuple(label for label in diagram.labels if label != site))
    _check(site, text)
    label = replace(site, text=text, doubtful=False)
    labels = [label if old == site else old for old in diagram.labels] + [label] * (site not in diagram.labels)
    if max(site.points, default=-1) >= len(diagram.points):  # a crossing that the diagram did not list
        crossings = Incidence(diagram).spots[len(diagram.points) :]
        diagram = replace(diagram, points=(*diagram.points, *(Point(spot.real, spot.imag) for spot in crossings)))
    return replace(diagram, labels=tuple(labels))


def moved(diagram: Diagram, label: Label, site: Label) -> Diagram:
    """If the site has a label already, the two change places. Raises InputError."""
    return diagram if label == site else relabelled(relabelled(diagram, site, label.text), label, site.text)


def _check(site: Label, text: str) -> None:
    if site.kind in ("note", "loose") and UNIT_NOTE.fullmatch(text):
        return
    if not (said := read_label(text)):
        raise InputError("label", UNREADABLE, text=text[:40])
    if site.kind in ANGLES and said.unit.powers and not said.is_angle:
        raise InputError("label", NO_ANGLE, text=text)
    if said.is_angle and site.kind not in (*ANGLES, "note", "loose"):
        raise InputError("label", NO_LENGTH, text=text)
