"""Word's automatic numbers, which are not in the text: each is counted up from its list's definition."""

import re

from geotutor.importing.formats.word_text import Element, attribute, setting
from geotutor.importing.worksheet.numbering import CHINESE_COUNTS, ROMANS, Label, first_label

MAX_STYLE_DEPTH = 10
KINDS = {"lowerLetter": "letter", "lowerRoman": "roman"}


class Numbering:
    def __init__(self, definitions: Element | None, styles: Element) -> None:
        def by(tag: str, key: str) -> dict[str | None, Element]:
            return {} if definitions is None else {attribute(e, key): e for e in definitions.iterfind(f"{{*}}{tag}")}

        self.lists, self.designs = by("num", "numId"), by("abstractNum", "abstractNumId")
        self.styles = {attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}
        self.counts: dict[str | None, dict[int, int]] = {}  # lists of one design count on from each other
        self.restarted: set[tuple[str | None, int]] = set()

    def is_heading(self, paragraph: Element) -> bool:
        names = (setting(style, "name") or "" for style in self._with_styles(paragraph)[1:])
        return any(re.match("heading|title|subtitle", name, re.I) for name in names)

    def mark(self, paragraph: Element) -> Label | str:
        """The paragraph's label; or else what Word shows before it, such as a bullet or a choice's letter."""
        sources = self._with_styles(paragraph)
        list_id, depth = (
            next(filter(None, (setting(source, "pPr", "numPr", name) for source in sources)), "0")
            for name in ("numId", "ilvl")
        )
        if list_id not in self.lists:
            return ""
        level, design_id = int(depth), setting(self.lists[list_id], "abstractNumId")
        override = _at_level(self.lists[list_id], "lvlOverride", level)
        design = _at_level(override, "lvl", level)
        design = _at_level(self.designs.get(design_id), "lvl", level) if design is None else design
        form = "none" if design is None else setting(design, "numFmt") or "decimal"
        if form in ("bullet", "none"):
            return "• " * (form == "bullet")
        counts = {at: count for at, count in self.counts.get(design_id, {}).items() if at <= level}
        restart = None if override is None or (list_id, level) in self.restarted else setting(override, "startOverride")
        self.restarted.add((list_id, level))
        counts[level] = int(restart or (counts[level] + 1 if level in counts else setting(design, "start") or 1))
        self.counts[design_id] = counts
        return _mark(form, setting(design, "lvlText") or "", level, counts[level])

    def _with_styles(self, paragraph: Element) -> list[Element]:
        chain, name = [paragraph], setting(paragraph, "pPr", "pStyle")
        while name and name in self.styles and len(chain) < MAX_STYLE_DEPTH:
            chain.append(self.styles[name])
            name = setting(chain[-1], "basedOn")
        return chain


def _at_level(parent: Element | None, tag: str, level: int) -> Element | None:
    children = () if parent is None else parent.iterfind(f"{{*}}{tag}")
    return next((child for child in children if attribute(child, "ilvl") == str(level)), None)


def _mark(form: str, pattern: str, level: int, count: int) -> Label | str:
    place = max(count - 1, 0)
    if "Counting" in form or form.startswith("ideograph"):
        return re.sub(r"%\d", CHINESE_COUNTS[place % 10], pattern) + " "
    if form.startswith("upper"):  # a section or a choice: the text after it tells which
        letter = ROMANS[place % 10].upper() if form == "upperRoman" else chr(ord("A") + place % 26)
        return re.sub(r"%\d", letter, pattern) + " "
    if form in KINDS:
        return Label(
            KINDS[form], count, f"{chr(ord('a') + place % 26) if form == 'lowerLetter' else ROMANS[place % 10]})"
        )
    shown = first_label(re.sub(r"%\d", "1", pattern) + " A ")
    kind = "circled" if "Circle" in form else "bracket" if level else shown.kind if shown else "number"
    return Label(kind, count, f"({count})")
