"""Word's automatic numbers, which are not in the text: each is counted up from its list's definition."""

import re

from geotutor.importing.formats.word.package import Element, attribute, setting
from geotutor.importing.formats.word.styles import Styles
from geotutor.importing.worksheet.numbering import CHINESE_COUNTS, ROMANS, ItemNumber, first_label, part_label


class Numbering:
    def __init__(self, definitions: Element | None, styles: Styles) -> None:
        def by(tag: str, key: str) -> dict[str | None, Element]:
            return {} if definitions is None else {attribute(e, key): e for e in definitions.iterfind(f"{{*}}{tag}")}

        self.lists, self.designs, self.styles = by("num", "numId"), by("abstractNum", "abstractNumId"), styles
        self.counts: dict[str | None, dict[int, int]] = {}  # lists of one design count on from each other
        self.restarted: set[tuple[str | None, int]] = set()

    def mark(self, paragraph: Element) -> ItemNumber | str:
        """The paragraph's label; or else what Word shows before it, such as a bullet or a choice's letter."""
        sources = [paragraph, *self.styles.of_paragraph(paragraph)]
        list_id, depth = (
            next(filter(None, (setting(source, "pPr", "numPr", name) for source in sources)), "0")
            for name in ("numId", "ilvl")
        )
        if list_id not in self.lists:
            return ""
        level, design_id = int(depth), self._design_id(list_id)
        override = _at_level(self.lists[list_id], "lvlOverride", level)
        design = _at_level(override, "lvl", level)
        design = _at_level(self.designs.get(design_id), "lvl", level) if design is None else design
        form, pattern = setting(design, "numFmt") or "decimal", setting(design, "lvlText") or ""
        if form in ("bullet", "none") or not pattern.strip():
            return "• " * (form == "bullet" and bool(pattern.strip()))
        counts = {at: count for at, count in self.counts.get(design_id, {}).items() if at <= level}
        restart = None if (list_id, level) in self.restarted else setting(override, "startOverride")
        self.restarted.add((list_id, level))
        counts[level] = int(restart or (counts[level] + 1 if level in counts else setting(design, "start") or 1))
        self.counts[design_id] = counts
        return _mark(form, pattern, level, counts[level])

    def _design_id(self, list_id: str) -> str | None:
        """A design may only name a list style, which another design defines."""
        own = setting(self.lists[list_id], "abstractNumId")
        style = setting(self.designs.get(own), "numStyleLink")
        return next(
            (key for key, design in self.designs.items() if style and setting(design, "styleLink") == style), own
        )


def _at_level(parent: Element | None, tag: str, level: int) -> Element | None:
    children = () if parent is None else parent.iterfind(f"{{*}}{tag}")
    return next((child for child in children if attribute(child, "ilvl") == str(level)), None)


def _mark(form: str, pattern: str, level: int, count: int) -> ItemNumber | str:
    place = max(count - 1, 0)
    if "Counting" in form or form.startswith("ideograph"):
        return re.sub(r"%\d", CHINESE_COUNTS[place % 10], pattern) + " "
    if form.startswith("upper"):  # a section or a choice: the text after it tells which
        letter = ROMANS[place % 10].upper() if form == "upperRoman" else chr(ord("A") + place % 26)
        return re.sub(r"%\d", letter, pattern) + " "
    if form in ("lowerLetter", "lowerRoman"):
        return part_label("letter" if form == "lowerLetter" else "roman", count)
    if re.match(r"example|step|例", pattern, re.I):
        return re.sub(r"%\d", str(count), pattern) + " "
    shown = first_label(re.sub(r"%\d", "1", pattern) + " A ")
    kind = "circled" if "Circle" in form else "bracket" if level else shown.kind if shown else "number"
    return ItemNumber(kind, count, f"({count})")
