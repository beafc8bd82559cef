"""What one paragraph of a Word file shows: its text with powers and equations, and its drawings."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from geotutor.importing.formats.notation import (
    SMALL_PICTURE,
    bracketed,
    fraction,
    lowered,
    on_one_line,
    overlined,
    raised,
    root,
)
from geotutor.importing.formats.symbol_fonts import in_font
from geotutor.importing.formats.word.fields import shown_by
from geotutor.importing.formats.word.package import Element, attribute, child, name_of, setting
from geotutor.importing.formats.word.shapes import EMU
from geotutor.importing.formats.word.styles import Look, Styles
from geotutor.importing.items import GAP

CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
UNSEEN = ("del", "moveFrom", "Fallback", "rt", "delText", "delInstrText")
WRAPPERS = ("ins", "moveTo", "hyperlink", "smartTag", "sdt", "sdtContent", "customXml", "dir", "bdo")
MAX_FORMULA_HEIGHT = 42 * EMU  # a fraction of fractions


def _is_small_picture(drawing: Element) -> bool:
    """In the line of text, and low enough to be a formula."""
    if child(drawing, "shape", "imagedata") is not None:
        style = setting(drawing, "shape", name="style") or ""
        height = re.search(r"height:([\d.]+)pt", style)
        return bool(height and float(height[1]) * EMU < MAX_FORMULA_HEIGHT and "absolute" not in style)
    is_picture = child(drawing, "inline", "graphic", "graphicData", "pic") is not None
    return is_picture and int(setting(drawing, "inline", "extent", name="cy") or 0) < MAX_FORMULA_HEIGHT


@dataclass
class _Field:
    instruction: str = ""
    is_past_instruction: bool = False


@dataclass
class Contents:
    paragraph: Element
    styles: Styles
    drawings: list[Element] = field(default_factory=list)
    _fields: list[_Field] = field(default_factory=list)  # those that are open, outermost first

    def text_of(self, parent: Element | None) -> str:
        """Neighbouring runs are raised or lowered together: Word cuts runs anywhere, even inside a power."""
        pieces: list[str] = []
        for position, runs in groupby(self._children(parent), key=lambda pair: pair[1].position):
            texts: list[str] = []
            for element, look in runs:
                texts.append(self._piece(element, look, "".join(texts[-1:] or pieces[-1:])))
            if position == "level":
                pieces += texts
            else:
                pieces.append((raised if position == "raised" else lowered)(on_one_line(texts)))
        return on_one_line(pieces)

    def _children(self, parent: Element | None) -> list[tuple[Element, Look]]:
        children: list[tuple[Element, Look]] = []
        for element in () if parent is None else parent:
            name = name_of(element)
            if name in WRAPPERS:
                children += self._children(element)
            elif name not in UNSEEN and not name.endswith("Pr"):
                look = self.styles.look(element, self.paragraph) if name == "r" else Look()
                children += [(element, look)] * (look.is_seen or child(element, "fldChar") is not None)
        return children

    def _piece(self, element: Element, look: Look, before: str) -> str:
        match name := name_of(element):
            case "r":
                return self._run(element, look)
            case "t":
                return self._outside_fields(in_font(element.text or "", self._font_of(element)))
            case "sym":
                sign = chr(int(attribute(element, "char") or "20", 16))
                return self._outside_fields(in_font(sign, attribute(element, "font") or ""))
            case "instrText":
                if self._fields:
                    self._fields[-1].instruction += self._in_instruction(element)
                return ""
            case "fldChar":
                return self._field_mark(attribute(element, "fldCharType"))
            case "fldSimple":
                return shown_by(attribute(element, "instr") or "") or self.text_of(element)
            case "drawing" | "pict":
                self.drawings.append(element)
                return SMALL_PICTURE * _is_small_picture(element)
            case "object" | "contentPart":  # such as an equation from the old editor, which only that editor can read
                return GAP
            case "oMath":
                text = self.text_of(element)
                return f" {text}" if before[-1:].isdigit() and type(text) is str and text[:1].isdigit() else text
        return CHARACTERS.get(name) or self._equation(element)

    def _equation(self, element: Element) -> str:
        name = name_of(element)

        def part(tag: str) -> str:
            return self.text_of(child(element, tag))

        def each(tag: str) -> list[str]:
            return list(map(self.text_of, element.findall(f"{{*}}{tag}")))

        if child(element, f"{name}Pr", "ctrlPr", "del") is not None:  # a tracked change took the structure away
            return self.text_of(element)
        match name:
            case "f":
                return GAP if setting(element, "fPr", "type") == "noBar" else fraction(part("num"), part("den"))
            case "sSup" | "sSub" | "sSubSup":
                base = part("e")
                return (base if type(base) is str else bracketed(base)) + lowered(part("sub")) + raised(part("sup"))
            case "rad":
                return root(part("e"), part("deg"))
            case "d":
                marks = ((setting(element, "dPr", side), usual) for side, usual in (("begChr", "("), ("endChr", ")")))
                opening, closing = (usual if mark is None else mark for mark, usual in marks)
                return opening + ", ".join(each("e")) + closing
            case "acc" | "bar" | "limUpp" | "groupChr":
                return overlined(part("e"))
            case "eqArr" | "oMathPara":
                return "; ".join(each("e") + each("oMath"))
            case "func":
                return f"{part('fName')} {part('e')}"
            case "phant":
                return "" if setting(element, "phantPr", "show") in ("0", "off", "false") else part("e")
            case "m" | "nary" | "sPre" | "limLow":
                return GAP
        return self.text_of(element)

    def _run(self, run: Element, look: Look) -> str:
        text = self.text_of(run)
        if not look.is_seen:
            return ""
        if text.isspace() and look.is_underlined:
            return "____"
        return overlined(text) if look.is_dotted else text

    def _font_of(self, text: Element) -> str:
        return self.styles.look(text.getparent(), self.paragraph).font

    def _in_instruction(self, element: Element) -> str:
        look, text = self.styles.look(element.getparent(), self.paragraph), element.text or ""
        text = in_font(text, look.font)
        return raised(text) if look.position == "raised" else text

    def _outside_fields(self, text: str) -> str:
        """Text within a field's instruction belongs to it, and a stale result of EQ or SYMBOL is not shown."""
        if self._fields and not self._fields[-1].is_past_instruction:
            self._fields[-1].instruction += text
            return ""
        return "" if self._fields and shown_by(self._fields[-1].instruction) is not None else text

    def _field_mark(self, kind: str | None) -> str:
        if kind == "begin":
            self._fields.append(_Field())
        elif self._fields and kind == "separate":
            self._fields[-1].is_past_instruction = True
        elif self._fields:
            return self._outside_fields(shown_by(self._fields.pop().instruction) or "")
        return ""
