"""The letters and numerals that mark the parts of a problem: (a), b), (ii), (1)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from solver.problem import Span

SERIES = (list("abcdefgh"), ["i", "ii", "iii", "iv", "v", "vi"], list("123456789"))
_NAME = r"[a-h]|i{1,3}|iv|vi?"
MARKER = re.compile(
    rf"(?<![图\d])(?<![Ff]igure )(?<![Ff]ig\. )(?<!part )(?<![A-Za-z])(?<![一二三四五六级])"
    rf"\((?P<bracketed>{_NAME}|[1-9])\)(?! ?[班=]|中|的| is\b| of\b)"
    rf"|(?:^|(?<=[ :;,.?。]))(?<![=+×*/-] )(?P<half>{_NAME}|[1-9])\.?\)(?=[ A-Za-z\u4e00-\u9fff])"
    r"|(?:^|(?<=[.?:] ))(?P<dotted>[a-d1-4])\.(?= ?[A-Za-z]{2})"
    r"|(?:^|(?<=[.?:)] ))(?:\d{1,2}\.){1,2}(?P<numbered>[1-9])(?= (?-i:[A-Z][a-z]+|A) )"  # 3.1, 3.2
    r"|(?<= )(?<![=+×*/-] )(?<!is )(?<!of )(?<!and )\d{1,2}\.(?P<listed>[1-9])"
    r"(?= (?:the |its |sin|cos|tan|∠|(?-i:[A-Z]{2}\b)))"
    r"|(?<= )(?P<bare>(?-i:[a-d]))(?= (?:the|its) )"  # printed in bold, which a copy loses
    r"|\bpart (?P<named>[a-d1-4])[:.)]",
    re.I,
)


@dataclass(frozen=True)
class Marker:
    name: str
    start: int
    end: int

    @property
    def opens_list(self) -> bool:
        return any(self.name.lower() == series[0] for series in SERIES)


def part_markers(text: str, line_numbers: Sequence[Span] = ()) -> list[Marker]:
    """Those that count up from the first of their series. One alone is more likely a name: "the height (h)".

    >>> [marker.name for marker in part_markers("The base (b) is 5. Find (i) its height (ii) its area.")]
    ['i', 'ii']
    """
    found = [m for m in MARKER.finditer(text) if not (m["half"] and _closes_bracket(text, m.start()))]
    has_numbered = any(match["numbered"] or match["listed"] for match in found)
    markers: list[Marker] = []
    for series in SERIES:
        run: list[Marker] = []
        for match in found:
            marker = Marker(match[match.lastgroup or 0], *match.span())
            if series[0] == "1" and has_numbered and not (match["numbered"] or match["listed"]):
                continue  # a (2) is then the marks for a part
            if marker.name.lower() == series[0]:
                markers += run if len(run) > 1 else []
                run = [marker]
            elif run and [marker.name.lower()] == series[len(run) : len(run) + 1]:
                run.append(marker)
        markers += run if len(run) > 1 else []
    lines = [Marker(text[start : end - 1], start, end) for start, end in line_numbers]
    if len(lines) > 1 and [line.name for line in lines] == SERIES[-1][: len(lines)]:
        markers = lines + [marker for marker in markers if not marker.name.isdigit()]
    return sorted(markers, key=lambda marker: marker.start)


def _closes_bracket(text: str, place: int) -> bool:
    return text.rfind("(", 0, place) > text.rfind(")", 0, place)
