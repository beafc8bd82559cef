"""The options of a multiple choice, which come last in a problem."""

import re
from dataclasses import dataclass

from solver.problem import Span
from solver.reading.cues import trimmed

_MARK = r"(?<![A-Za-z∠△'=])(?:\((?P<letter>{0})\)|(?P<plain>{0})(?: ?[.):、]| (?=[$£€₹√-]?\d)))"
_AFTER_NUMBER = r"|(?<=[\u4e00-\u9fff²³°\d])(?P<glued>{0})[.、]"
MARKS = [re.compile((_MARK + _AFTER_NUMBER).format(f"[{letter}{letter.lower()}]")) for letter in "ABCDE"]
NUMERIC = re.compile(r" ?(?:about |Rs\.? ?|R|[a-z] ?= ?)?[$£€₹¥(]? ?-?(?:[√π]|\.?\d)")
ASKING = re.compile(r"\b(?:find|calculate|work out|determine|what|how|convert|explain|write)\b|求|多少|\?|_", re.I)
MEASURED = re.compile(r"\b(?:find|calculate|work out|determine|convert|express|write)\b[^.?]*$|求[^。?]*$", re.I)
EACH = re.compile(r"\b(?:each|these|following)\b(?! (?:is|are|could))|下列各", re.I)
REMARK = re.compile(r"[(\[][^()\[\]]*(?:π ?[=≈取]|pi ?=|marks?)[^()\[\]]*[)\]]\.?$")
LONGEST = 48


@dataclass(frozen=True)
class Listed:
    letter: str
    start: int  # of its letter
    span: Span  # of what follows the letter


def listed_choices(text: str) -> list[Listed]:
    """Three to five short options in order, unless they are the cases of one question: "of radius (a) 2 (b) 3 (c) 5".

    >>> [option.letter for option in listed_choices("Find the area. A) 14 B) 28 C) 49")]
    ['A', 'B', 'C']
    """
    for first in reversed(list(MARKS[0].finditer(text))):
        marks = [first]
        for pattern in MARKS[1:]:
            following = (m for m in pattern.finditer(text, marks[-1].end()) if _style(m) == _style(first))
            if not (mark := next(following, None)):
                break
            marks.append(mark)
        remark = REMARK.search(text, marks[-1].end() + 1)
        ends = [*(mark.start() for mark in marks[1:]), remark.start() if remark else len(text)]
        options = [
            Listed(mark[mark.lastgroup or 0], mark.start(), trimmed(text, (mark.end(), end), " ,;.。"))
            for mark, end in zip(marks, ends, strict=True)
        ]
        if len(options) > 2 and first.start() and _are_options(text, options, _style(first)[1]):
            return options
    return []


def _style(mark: re.Match[str]) -> tuple[bool, bool]:
    """Whether its letter is a capital, and whether it has any punctuation."""
    return mark[mark.lastgroup or 0].isupper(), not mark[0].endswith(" ")


def _are_options(text: str, options: list[Listed], is_punctuated: bool) -> bool:
    words, stem = [text[start:end] for (start, end) in (option.span for option in options)], text[: options[0].start]
    if any(not option or len(option) > LONGEST or ASKING.search(option) for option in words):
        return False
    is_lettered = options[0].letter.isupper() and len(options) > 3 and is_punctuated
    numeric = sum(bool(NUMERIC.match(option)) for option in words)
    if not is_punctuated:
        return len(options) > 3 and numeric == len(options) and all(len(option.split()) < 4 for option in words)
    are_cases = MEASURED.search(stem.rstrip()) or (EACH.search(stem) and not re.search(r"\d", stem))
    is_asked = ASKING.search(stem) or re.search(r"\( *\)|\b(?:is|be|are|equals|to) ?[:=-]* ?$", stem)
    if is_lettered:
        return bool(numeric > 1 or is_asked)
    is_bare = all(len(re.findall(r"[a-z]{4,}", option)) < 3 for option in words)
    return (
        numeric >= max(2, len(options) - 1) and is_bare and not are_cases and bool(is_asked or re.search(r"\d", stem))
    )
