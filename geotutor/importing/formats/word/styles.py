"""How a run of Word text looks, whether by its own settings or by its styles."""

import re
from dataclasses import dataclass
from typing import Literal

from geotutor.importing.formats.word.package import Element, attribute, child, name_of, setting

MAX_DEPTH = 10
OFF = ("0", "false", "off", "none")


@dataclass(frozen=True)
class Look:
    is_seen: bool = True  # neither hidden, white on white, nor struck out
    position: Literal["level", "raised", "lowered"] = "level"
    font: str = ""
    is_underlined: bool = False
    is_dotted: bool = False  # has a dot over each character


class Styles:
    def __init__(self, definitions: Element | None) -> None:
        found = () if definitions is None else definitions.iterfind("{*}style")
        self._defaults = child(definitions, "docDefaults")
        self._by_id = {attribute(style, "styleId"): style for style in found}

    def lineage(self, style_id: str | None) -> list[Element]:
        """The style, and those that it is based on."""
        chain: list[Element] = []
        while style_id and style_id in self._by_id and len(chain) < MAX_DEPTH:
            chain.append(self._by_id[style_id])
            style_id = setting(chain[-1], "basedOn")
        return chain

    def of_paragraph(self, paragraph: Element) -> list[Element]:
        return self.lineage(setting(paragraph, "pPr", "pStyle"))

    def is_heading(self, paragraph: Element) -> bool:
        names = (setting(style, "name") or "" for style in self.of_paragraph(paragraph))
        return any(re.match("heading|title|subtitle", name, re.I) for name in names)

    def height(self, paragraph: Element, text: str) -> float:
        """Roughly, in points, with the space after it."""
        styles = self.of_paragraph(paragraph) or self.lineage("Normal")
        layers = [paragraph, *styles, child(self._defaults, "pPrDefault")]
        after, line = (
            next(filter(None, (setting(layer, "pPr", "spacing", name=name) for layer in layers)), None)
            for name in ("after", "line")
        )
        fonts = [child(paragraph, "pPr"), *styles, child(self._defaults, "rPrDefault")]
        size = _half_points(next(filter(None, (setting(font, "rPr", "sz") for font in fonts)), "20")) / 2
        rows = 1 + int(len(text) * size / 2 / 450) + text.count("\n")
        return rows * 1.2 * size * (_half_points(line) or 240) / 240 + _half_points(after) / 20

    def look(self, run: Element, paragraph: Element) -> Look:
        own = run.findall("{*}rPr")  # a run in an equation has two
        styles = [style for each in own for style in self.lineage(setting(each, "rStyle"))]
        inherited = (child(style, "rPr") for style in (*styles, *self.of_paragraph(paragraph)))
        layers = [*own, *(layer for layer in inherited if layer is not None)]
        found = {name_of(each): each for layer in reversed(layers) for each in layer}

        def is_on(name: str) -> bool:
            return name in found and attribute(found[name]) not in OFF

        is_white = (attribute(found.get("color")) or "").upper() == "FFFFFF" and self._is_on_paper(paragraph, found)
        return Look(
            not (is_white or any(map(is_on, ("vanish", "strike", "dstrike", "del", "moveFrom")))),
            _position(found),
            attribute(found.get("rFonts"), "ascii") or "",
            is_on("u"),
            is_on("em") and attribute(found["em"]) != "underDot",
        )

    def _is_on_paper(self, paragraph: Element, settings: dict[str, Element]) -> bool:
        shades = [
            settings.get("shd"),
            *(child(each, "pPr", "shd") for each in (paragraph, *self.of_paragraph(paragraph))),
        ]
        is_shaded = any((attribute(shade, "fill") or "auto").upper() not in ("AUTO", "FFFFFF") for shade in shades)
        is_boxed = next(paragraph.iterancestors("{*}tc", "{*}txbxContent"), None) is not None
        return not (is_shaded or is_boxed or "highlight" in settings)


def _position(settings: dict[str, Element]) -> Literal["level", "raised", "lowered"]:
    alignment = attribute(settings.get("vertAlign"))
    shift, size = (_half_points(attribute(settings.get(name))) for name in ("position", "sz"))
    if alignment == "superscript" or shift >= 6 or (shift >= 3 and 0 < size <= 16):
        return "raised"
    return "lowered" if alignment == "subscript" or (shift < 0 and 0 < size <= 16) else "level"


def _half_points(measure: str | None) -> float:
    found = re.fullmatch(r"(-?\d+(?:\.\d+)?)(pt)?", measure or "")
    return float(found[1]) * (2 if found[2] else 1) if found else 0
