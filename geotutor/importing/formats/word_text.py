"""What one paragraph of a Word file holds: its text with powers and equations, its pictures and its text boxes."""

from dataclasses import dataclass, field
from typing import Any

from geotutor.importing.formats.notation import GAP, bracketed, fraction, from_symbol_font, lowered, raised

Element = Any  # of lxml

CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
UNSEEN = ("del", "moveFrom", "Fallback", "instrText", "rt")


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str = "val") -> str | None:
    attributes = {} if element is None else element.attrib
    return next((str(value) for key, value in attributes.items() if key.rpartition("}")[2] == name), None)


def setting(element: Element, *path: str, name: str = "val") -> str | None:
    return attribute(element.find("/".join(f"{{*}}{step}" for step in path)), name)


@dataclass
class Contents:
    pictures: list[str] = field(default_factory=list)  # the ids of their parts
    boxes: list[Element] = field(default_factory=list)
    has_drawing: bool = False  # made of Word's own shapes
    has_object: bool = False  # such as an equation from the old editor, which only that editor can read

    def text_of(self, parent: Element | None) -> str:
        text = ""
        for element in () if parent is None else parent:
            text += self._piece(element, text)
        return text

    def _piece(self, element: Element, before: str) -> str:
        name = name_of(element)

        def part(child: str) -> str:
            return self.text_of(element.find(f"{{*}}{child}"))

        if name in UNSEEN or name.endswith("Pr"):
            return ""
        match name:
            case "t":
                return str(element.text or "")
            case "r":
                return self._run(element)
            case "sym":
                return from_symbol_font(chr(int(attribute(element, "char") or "20", 16) % 256))
            case "drawing" | "pict":
                self._drawing(element)
                return ""
            case "object":
                self.has_object = True
                return GAP
            case "oMath":
                text = self.text_of(element)
                return " " * (before[-1:].isdigit() and text[:1].isdigit()) + text
            case "f":
                return fraction(before, part("num"), part("den"))
            case "sSup" | "sSub" | "sSubSup":
                return part("e") + lowered(part("sub")) + raised(part("sup"))
            case "rad":
                return {"3": "∛"}.get(part("deg"), raised(part("deg")) + "√") + bracketed(part("e"))
            case "d":
                marks = ((setting(element, "dPr", side), usual) for side, usual in (("begChr", "("), ("endChr", ")")))
                opening, closing = (usual if mark is None else mark for mark, usual in marks)
                return opening + ", ".join(map(self.text_of, element.findall("{*}e"))) + closing
        return CHARACTERS.get(name) or self.text_of(element)

    def _run(self, run: Element) -> str:
        text, position = self.text_of(run), setting(run, "rPr", "vertAlign")
        if setting(run, "rPr", "rFonts", name="ascii") == "Symbol":
            text = from_symbol_font(text)
        if text and text.isspace() and setting(run, "rPr", "u") not in (None, "none"):
            return "____"
        return raised(text) if position == "superscript" else lowered(text) if position == "subscript" else text

    def _drawing(self, drawing: Element) -> None:
        ids = [
            attribute(each, "embed") or attribute(each, "id") or "" for each in drawing.iter("{*}blip", "{*}imagedata")
        ]
        boxes = list(drawing.iter("{*}txbxContent"))
        self.pictures += ids
        self.boxes += [box for box in boxes if not any(outer in boxes for outer in box.iterancestors("{*}txbxContent"))]
        self.has_drawing |= not (ids or boxes)
