"""HTML as a reader sees it. Moodle's questions are written in it, and Markdown is turned into it."""

import re
from base64 import b64decode
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import lxml.html

from geotutor.importing.formats.grids import Cell, grid_lines
from geotutor.importing.formats.notation import (
    Radical,
    Stacked,
    fraction,
    lowered,
    on_one_line,
    overlined,
    raised,
    root,
)
from geotutor.importing.formats.symbol_fonts import in_font
from geotutor.importing.items import GAP
from geotutor.importing.pictures import LOST_PICTURE, checked_picture
from geotutor.importing.worksheet.lines import INVISIBLE, Line, with_gaps
from geotutor.importing.worksheet.numbering import ItemNumber, part_label
from solver.errors import InputError

Tag = Any  # of lxml

BLOCKS = {"p", "div", "pre", "blockquote", "section", "center", "figure", "figcaption", "dt", "dd", "hr", "details"}
UNSEEN = {"s", "del", "strike", "script", "style", "head", "annotation", "rt", "mphantom"}
UNSEEN_STYLE = re.compile(r"display: ?none|visibility: ?hidden|line-through")
MAX_SPAN = 50


def html_lines(html: str) -> list[Line]:
    plain = INVISIBLE.sub("", html).replace("\xa0", " ")
    return with_gaps(_lines(lxml.html.fragment_fromstring(f"<div>{plain}</div>", create_parent="div"), 0))


def _lines(parent: Tag, depth: int) -> Iterator[Line]:
    """`depth` is how many numbered lists it stands in."""
    pieces: list[str] = []
    for part in (*_contents(parent, depth), Line("")):
        if isinstance(part, str):
            pieces.append(part)
            continue
        if text := on_one_line(pieces).strip():
            yield Line(text)
        pieces = []
        yield from [part] * (part != Line(""))


def _contents(parent: Tag, depth: int) -> Iterator[str | Line]:
    """Pieces of running text, and the lines that break it. An empty line is only a break."""
    yield _spaced(parent.text)
    for tag in parent:
        style = tag.get("style") or ""
        if isinstance(tag.tag, str) and not (tag.tag in UNSEEN or "hidden" in tag.attrib or UNSEEN_STYLE.search(style)):
            yield from _tag(tag, style, depth)
        yield _spaced(tag.tail)


def _tag(tag: Tag, style: str, depth: int) -> Iterator[str | Line]:
    name = tag.tag
    if name == "br":
        yield Line("")
    elif name == "img":
        is_mid_sentence = (tag.tail or "").strip() and re.search(r"[\w=(（] ?$", _text_before(tag))
        yield from [GAP] * bool(is_mid_sentence)  # a formula
        yield _picture(tag.get("src") or "")
    elif name in ("svg", "object", "embed", "iframe"):
        yield Line("", losses=(LOST_PICTURE,))
    elif name in ("ol", "ul"):
        yield from _list(tag, depth)
    elif name == "table":
        yield from (line if line != Line("") else Line(" ") for line in grid_lines(_cells(tag, depth)))
    elif re.fullmatch("h[1-6]", name):
        yield from [Line(" "), *(replace(line, is_heading=True) for line in _lines(tag, depth))]
    elif name in BLOCKS:
        yield from [Line(" "), *_lines(tag, depth)]
    elif (written := _notation(tag, style)) is not None:
        yield written
    else:
        yield from _contents(tag, depth)


def _notation(tag: Tag, style: str) -> str | None:
    if tag.tag == "sup" or re.search("vertical-align: ?super", style):
        return raised(_text(tag))
    if tag.tag == "sub" or re.search("vertical-align: ?sub", style):
        return lowered(_text(tag))
    if "overline" in style:
        return overlined(_text(tag))
    if tag.get("face") or re.search("font-family: ?['\"]?symbol", style, re.I):
        return in_font(_text(tag), tag.get("face") or "symbol")
    if tag.tag == "data":  # a formula that was put on one line already
        kinds: dict[str, type[str]] = {"Stacked": Stacked, "Radical": Radical}
        return kinds.get(tag.get("value"), str)(tag.text or "")
    if tag.tag == "msqrt":
        return root(_text(tag))
    if tag.tag not in ("mfrac", "msup", "msub", "mroot", "mover", "mtable", "msubsup", "munderover"):
        return None
    match tag.tag, list(map(_text, tag)):
        case "mfrac", [top, bottom]:
            return fraction(top, bottom)
        case "msup" | "msub", [base, script]:
            return base + (raised if tag.tag == "msup" else lowered)(script)
        case "mroot", [radicand, degree]:
            return root(radicand, degree)
        case "mover", [base, _]:
            return overlined(base)
    return GAP


def _text(tag: Tag) -> str:
    return on_one_line(part if isinstance(part, str) else f" {part.text} " for part in _contents(tag, 0))


def _text_before(tag: Tag) -> str:
    previous = tag.getprevious()
    return str((tag.getparent().text if previous is None else previous.tail) or "")


def _spaced(text: str | None) -> str:
    return re.sub(r"[\r\n\xa0]+", " ", text or "")


def _list(tag: Tag, depth: int) -> Iterator[Line]:
    count = _whole_number(tag.get("start"), 1) - 1
    for entry in tag.findall("li"):
        count = _whole_number(entry.get("value"), count + 1)
        first, *rest = with_gaps(_lines(entry, depth + (tag.tag == "ol"))) or [Line("")]
        for line in (line for line in rest if not (line.text or line.label)):  # its pictures are surely its own
            first = first.plus(line)
        rest = [line for line in rest if line.text or line.label]
        if tag.tag == "ul" or tag.get("type") == "A":
            mark = "•" if tag.tag == "ul" else f"{chr(ord('A') + (count - 1) % 26)}."
            yield replace(first, text=f"{mark} {first.text}", follows_gap=False)
        else:
            kind = {"a": "letter", "i": "roman"}.get(tag.get("type"), ("number", "bracket", "roman")[min(depth, 2)])
            label = ItemNumber(kind, count, f"{count}.") if kind == "number" else part_label(kind, count)
            yield from [Line("", label=label), first] if first.label else [replace(first, label=label)]
        yield from rest


def _cells(table: Tag, depth: int) -> list[list[Cell]]:
    places: dict[int, dict[int, Cell]] = {}
    rows = table.xpath("tr|thead/tr|tbody/tr|tfoot/tr")
    for down, row in enumerate(rows):
        for cell in row.xpath("td|th"):
            lines, taken = with_gaps(_lines(cell, depth)), places.setdefault(down, {})
            left = next(at for at in range(len(taken) + 1) if at not in taken)
            height, width = (min(_whole_number(cell.get(span), 1), MAX_SPAN) for span in ("rowspan", "colspan"))
            for below in range(down, min(down + height, len(rows))):
                places.setdefault(below, {}).update(dict.fromkeys(range(left, left + width), lines))
    return [[row[at] for at in sorted(row)] for _, row in sorted(places.items())]


def _whole_number(text: str | None, usual: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 9 else usual


def _picture(address: str) -> Line:
    """Only a picture that is inside the file can be had: nothing is ever fetched."""
    try:
        return Line("", pictures=(checked_picture(b64decode(address.partition(";base64,")[2])),))
    except (InputError, ValueError):
        return Line("", losses=(LOST_PICTURE,))
