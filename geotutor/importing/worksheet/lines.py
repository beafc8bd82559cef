"""The lines of a worksheet, from whatever kind of file, less what is only there for the paper's sake."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from unicodedata import normalize

from geotutor.importing.items import MAX_LINES, check_lines
from geotutor.importing.pictures import is_logo
from geotutor.importing.worksheet.numbering import ItemNumber, Splitter, first_label, is_wrapped_unit
from geotutor.importing.worksheet.sentences import (
    CHINESE,
    asks,
    ends_sentence,
    has_givens,
    is_whole,
    joined,
)
from kg.tables import Words
from solver.errors import MAX_CHARACTERS
from solver.reading.cues import MENTIONS_PICTURE

INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
BULLET = re.compile(r"^(?:[•●▪■◦·‣★☆◆➢]\s*|[-*–]\s+)")
RULED = re.compile(r"[_＿]{2,}|(?:\. ?){4,}\.|…{3,}\.*")
CIRCLED_LETTER = re.compile("[ⓐ-ⓩ]")
LICENCE = re.compile(r"©|copyright\b|\(c\) 20|cc[ -]by\b|all rights reserved", re.I)
FURNITURE = re.compile(
    r"(?:(?:student|pupil|your|full|first|last)(?:'s)? )?(?:name|date|class|period|score|teacher|grade|mark|total)"
    r"\s*(?:[:：]|_|$|/\s*\d).*|.{0,40}\b(?:name|date)\s*:?\s*_.*|.{0,30}(?:姓\s*名|班\s*级|学\s*号|得\s*分|日\s*期)\s*[:：_].*|"
    r"(?:班级|姓名|学号|得分|成绩|日期|\s)+|page \d+(?: (?:of|/) \d+)?|[-–—] ?\d+ ?[-–—]|第 ?\d+ ?页.{0,10}|"
    r"(?:©|copyright\b|https?://|www\.).*|[-_=*~—─·. ]+|```\w*|[(\[]?total\b.{0,30}\d+ marks?[)\]]?|"
    r"[(\[]\d+ (?:marks?|points?)[)\]]|(?:please )?turn over.{0,25}|"
    r"end of (?:the )?\w+\W*|(?:good luck|well done)\W*|"
    r"\(?(?:adapted )?from (?:unit|chapter|lesson|grade) \d[\w ,.]{0,30}\)?|"
    r"blank page|cc[ -]by\b.*|all rights reserved.*|"
    r"do not write .{0,30}|\(?total for .{0,40}\)?|\[total:? \d+\]|(?:question \d+ )?continue[sd] on .{0,20}|"
    r"(?:[£$€¥]|\w ?=)?\s*____\s*(?:\S{1,7}|[a-z]+ [a-z]{2,6})?(?:\s*[(\[]\d\d?(?: marks?)?[)\]])?|"
    r"(?:answers?|ans|working|solution|explanation|答案?|解|列式)\s*[:：]?\s*_.{0,30}|"
    r"(?:answer|ans|working|答|解|列式)\s*[:：]",
    re.I,
)
LONE_ANSWER = re.compile(r"\s*(?:answer|ans|答案?) ?[:：]\s*", re.I)
_LINKS = "a|an|the|of|and|or|is|are|was|has|have|by|to|(?<!\\d )in|with|for|from|at|its|that|whose|if|than"
LEFT_HANGING = re.compile(rf"(?:[,，、]|\b(?:{_LINKS}))$")
CARRIES_ON = re.compile(r"(?:of|and|is|are|was|has|by|with|that|whose|than)\b|[，。？）]")


@dataclass(frozen=True)
class Line:
    text: str
    follows_gap: bool = False
    is_heading: bool = False  # the file itself says so
    is_unbroken: bool = False  # it can't be the rest of the line above, as in Word
    pictures: tuple[bytes, ...] = ()
    losses: tuple[Words, ...] = ()  # what it held that could not be read
    label: ItemNumber | None = None
    page: int = 0
    box: int = 0  # the same for all the lines within one frame or shaded panel
    is_aside: bool = False  # a caption, or a note in the margin

    def plus(self, other: "Line") -> "Line":
        # One character past the limit is enough to have it refused, and keeps the joining linear.
        text = joined(self.text, other.text)[: MAX_CHARACTERS + 1] if other.text else self.text
        return replace(self, text=text, pictures=self.pictures + other.pictures, losses=self.losses + other.losses)


def lines_of(text: str) -> list[Line]:
    rows = text.splitlines()
    check_lines(sum(1 for row in rows if row.strip()))
    return [Line(row, not above.strip()) for above, row in zip(["-", *rows], rows, strict=False) if row.strip()]


def with_gaps(lines: Iterable[Line]) -> list[Line]:
    """Without the empty lines, which the next line notes as a gap."""
    kept, has_gap = [], False
    for line in lines:
        is_empty = not (line.text.strip() or line.pictures or line.losses or line.label)
        kept += [] if is_empty else [replace(line, follows_gap=has_gap or line.follows_gap)]
        has_gap = is_empty
        check_lines(len(kept))
    return kept


def tidied(lines: list[Line], left_out: list[str]) -> list[Line]:
    """Without marks of layout. Name lines, page numbers and the like go to `left_out`."""
    kept, has_gap = list[Line](), False
    for line in _with_answers_joined(lines):
        text = RULED.sub("____", INVISIBLE.sub("", line.text)).replace("\xa0", " ").strip()
        text = CIRCLED_LETTER.sub(lambda found: f"({normalize('NFKC', found[0])}) ", re.sub(r"\s{3,}", "\t", text))
        bullet = BULLET.match(text)
        text = text[bullet.end() :] if bullet else text
        if not line.label and is_furniture(text):
            if LICENCE.match(text):
                line = _without_logo(line)
                kept[-1:] = [above if above.text else _without_logo(above) for above in kept[-1:]]
            left_out += [" ".join(text.split())] * bool(re.search(r"[^\W_]", text))
            text = ""
        has_gap |= line.follows_gap
        if text or line.pictures or line.losses or line.label:
            kept.append(replace(line, text=text, follows_gap=has_gap, is_unbroken=line.is_unbroken or bool(bullet)))
            has_gap = False
    return [line for line in kept if line.text or line.pictures or line.losses or line.label]


def is_furniture(text: str) -> bool:
    """Whether it is there only for the paper's sake, like a line for a name or an answer."""
    text = RULED.sub("____", text[:1000])
    if len(text) >= 200 or not FURNITURE.fullmatch(text):
        return False
    return not ((asks(text) and has_givens(text)) or re.match(r"____\s*\S*[=×÷+]", text))


def _without_logo(line: Line) -> Line:
    return replace(line, pictures=tuple(picture for picture in line.pictures if not is_logo(picture)))


def _with_answers_joined(lines: list[Line]) -> Iterator[Line]:
    """ "Answer:" may have its value on the next line."""

    def is_value(place: int) -> bool:
        line = lines[place] if place < len(lines) else Line("")
        text = line.text.strip()
        return (
            len(text) < 40
            and bool(re.match(r"\W?\d", text))
            and not (line.label or first_label(text + " ") or asks(text))
        )

    place = 0
    while place < len(lines):
        is_split = LONE_ANSWER.fullmatch(lines[place].text) and is_value(place + 1) and not is_value(place + 2)
        yield lines[place].plus(lines[place + 1]) if is_split else lines[place]
        place += 2 if is_split else 1


def labelled(lines: list[Line], is_key: bool = False) -> list[Line]:
    """Cut at labels, with wrapped lines joined again and each lone picture given to its text."""
    pieces: list[Line] = []
    for piece in _pieces(_with_pictures_placed(lines), is_key):
        if pieces and not piece.label and (not piece.text or _is_wrapped(pieces[-1], piece)):
            pieces[-1] = pieces[-1].plus(piece)
        else:
            pieces.append(piece)
        check_lines(len(pieces))
    return pieces


def _with_pictures_placed(lines: list[Line]) -> list[Line]:
    """A picture belongs to the text above it, unless only the text below speaks of one."""
    placed = list(lines)
    for place, line in enumerate(lines[:-1]):
        above, below = lines[place - 1].text if place else "", lines[place + 1].text
        is_awaited = MENTIONS_PICTURE.search(above) or (first_label(above + " ") and not has_givens(above[4:]))
        if not (line.text or line.label or is_awaited or lines[place + 1].pictures) and MENTIONS_PICTURE.search(below):
            placed[place], placed[place + 1] = Line(""), placed[place + 1].plus(line)
    return [line for line in placed if line.text or line.pictures or line.losses or line.label]


def _pieces(lines: list[Line], is_key: bool) -> Iterator[Line]:
    splitter = Splitter(is_key, has_several=sum(is_whole(line.text[:MAX_CHARACTERS]) for line in lines[:20]) > 1)
    for place, line in enumerate(lines):
        before = "" if line.follows_gap or not place else lines[place - 1].text
        after = lines[place + 1].text if place + 1 < len(lines) else ""
        if line.label:
            yield line
            continue
        before += "." * (line.is_unbroken and bool(before))
        cut = list(islice(splitter.split(line.text, before, after), MAX_LINES + 1))
        for index, (label, text) in enumerate(cut):
            text = " ".join(text.split())[: MAX_CHARACTERS + 1]
            if index + 1 < len(cut):
                text = re.sub(r"(?:[,;，；]? (?:and|or)|[,;，；])$", "", text)
            text = re.sub(r"(?<=[.?。？]) ?____(?: ?\S{1,5})?$", "", text)
            yield replace(line, text=text, label=label) if index == 0 else Line(text, label=label, page=line.page)


def _is_wrapped(above: Line, line: Line) -> bool:
    if above.label and not above.text:
        return not (line.is_heading or (above.pictures and not has_givens(line.text)))
    if line.follows_gap or line.is_unbroken or line.is_heading or above.is_heading or ends_sentence(above.text):
        return False
    if is_wrapped_unit(above.text, line.text):
        return True
    if LEFT_HANGING.search(above.text[-12:]) or CARRIES_ON.match(line.text):
        return True
    if is_whole(line.text) and (is_whole(above.text) or (line.text[0].isupper() and ". " in line.text)):
        return False
    if re.search(f"[{CHINESE}]", line.text):
        return len(above.text) > 20 and ("，" in above.text or bool(above.label))
    is_prose = bool(re.search(r"[.?,](?: |$)", line.text)) or (above.text[:1].isupper() and len(above.text) > 55)
    return is_prose and (line.text[0].islower() or (len(above.text) > 30 and not line.text[0].isupper()))
