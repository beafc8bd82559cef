"""The parts of a problem whose numbers are not givens: pi, roots, rounding, numbering and marks."""

import re

from solver.problem import Rounding, Span
from solver.reading.rounding import rounding_rules
from solver.reading.traced import Traced
from solver.reading.units import simple_unit

_PI = r"(?:π|(?<![a-z])pie?(?![a-z])|圆周率(?: ?\(?π\)?)?)"
_PI_VALUE = r"(?P<value>\(?22 ?/ ?7\)?|3 1/7|3[.,]1\d{0,12}|3(?![.,/]?\d))"
STATED_PI = [
    re.compile(
        rf"{_PI}\)? ?(?:[=≈~:]|is|as|to be|of|equals?(?: to)?|的?值?(?:约?[取为是按用]|约?等于))?"
        rf" ?(?:about |approximately )?{_PI_VALUE}",
        re.I,
    ),
    re.compile(rf"{_PI_VALUE} (?:for|as|in place of)(?: (?:the|an?) (?:value|approximation) (?:of|for))? {_PI}", re.I),
    re.compile(r"\b(?:use|using|take) (?P<value>3\.14\d{0,9}|22/7)(?!\d| ?(?:[ckm]?m|met|lit|kg|ft|feet|inch))", re.I),
]
REFUSED_PI = re.compile(
    rf"(?:\bnot|n't|instead of|rather than|不[要能]?[用取])(?: us(?:e|ing)"
    rf"| take)? ?(?:{_PI} ?(?:=|as) ?)?(?P<value>3\.14\d*|22/7)",
    re.I,
)
_ROOT = r"(?:√|sqrt|根号) ?\(?(?P<root>\d{1,3})\)?"
_ROOT_VALUE = r"(?P<value>\d{1,2}\.\d{1,9})(?!\d)"
STATED_ROOT = [
    re.compile(rf"(?<![\d)]){_ROOT} ?(?:[=≈~]|is|as|to be|取|约?等于|约为) ?(?:about |approximately )?{_ROOT_VALUE}"),
    re.compile(rf"{_ROOT_VALUE} for {_ROOT}"),
]
NUMBERING = re.compile(
    r"^(?:(?:Q|Question|Problem|Exercise|Ex|No|Example|Task|#|例"
    r"|练习)\.? ?\d{1,3}[a-z]?(?:\.\d+(?:,? Q?\d{1,2}(?=\.? [A-Z]))?)?\b[.):、]?"
    r"|第\d+题"
    r"|\(\d{1,2}\)|\d{1,3}[a-z]?(?:\.(?!\d)|[)、](?!\d))"
    r"|\d{1,3}(?:\.\d{1,2}){0,2}[a-z]?(?= (?-i:An?|The|Find|Calculate|Work|Determine|What|How|In|If|Here) [a-z\d△]))"
    r"|[(\[](?:total(?: for (?:this )?question(?: \d+)?)?(?: is| ?[:=])? ?)?\d+ ?(?:marks?|points?|pts|分)[)\]]"
    r"|\b\d+ marks?\.?$|\[\d\]"
    r"|(?<=[.?!:;。 ])\([1-9]\)",
    re.I,
)
LINE_NUMBER = re.compile(r"\d{1,2}[.)](?= +[A-Za-z\u4e00-\u9fff])")


def stated_pi(text: str) -> tuple[str | None, list[Span]]:
    refused = [match.span("value") for match in REFUSED_PI.finditer(text)]
    for pattern in STATED_PI:
        for match in pattern.finditer(text):
            if match.span("value") in refused:
                continue
            rest = text[match.end("value") :].lstrip()
            is_measure = simple_unit(rest, 0) and not re.match(r"in\b", rest)
            if is_measure and "=" not in match[0]:
                continue  # "the pie is 3 cm thick"
            if "=" in match[0] or not re.search(
                r"(?<![a-z^])\d$", text[: match.start()]
            ):  # "49π is 3 times…" states nothing
                value = re.sub(r"[() ]", "", match["value"].replace("3 1/7", "22/7")).replace(",", ".")
                return value, [match.span("value"), *refused]
    return None, refused


def stated_roots(text: str) -> tuple[tuple[tuple[int, str], ...], list[Span]]:
    """
    >>> stated_roots("Take √3 = 1.73 and √2 = 1.41.")[0]
    ((2, '1.41'), (3, '1.73'))
    """
    found = [match for pattern in STATED_ROOT for match in pattern.finditer(text)]
    close = [match for match in found if abs(float(match["value"]) - int(match["root"]) ** 0.5) < 0.1]
    return tuple(sorted({int(match["root"]): match["value"] for match in close}.items())), [m.span() for m in close]


def stated_rounding(text: str) -> tuple[Rounding | None, list[Span]]:
    """The first instruction on rounding, and where its number is."""
    rule = next(iter(rounding_rules(text)), None)
    return (rule.rounding, [rule.number] if rule.number else []) if rule else (None, [])


def line_numbers(original: str, traced: Traced) -> list[Span]:
    """The 3 of "3. Volume of the cake" on a line of its own, unless the line before breaks off in mid-sentence."""
    starts, may_start = set(), True
    for line in re.finditer(r"\S.*", original):
        is_numbered = may_start and bool(LINE_NUMBER.match(line[0]))
        starts |= {line.start()} if is_numbered else set()
        may_start = is_numbered or line[0].rstrip().endswith(tuple(".?!:。？："))
    found = LINE_NUMBER.finditer(traced.text)
    return [number.span() for number in found if traced.origins[number.start()][0] in starts]


def numbering(text: str) -> list[Span]:
    return [match.span() for match in NUMBERING.finditer(text)]
