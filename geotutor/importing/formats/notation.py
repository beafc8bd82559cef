"""Raised, lowered and stacked mathematics, written on one line so that it keeps its value."""

import re
from collections.abc import Iterable

from geotutor.importing.items import GAP

RAISED = str.maketrans("0123456789-−–oO", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻°°")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
LEVEL = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2)
SMALL_PICTURE = "\ufffc"  # marks the place of one in a line of text
DOT_ABOVE = "\u0307"
FACTOR = re.compile(r"[π√∛(\d]|(?:[a-fh-kn-z]|bh|ab)(?![A-Za-z])")  # not m, g or l, which are units
SLANTED_FRACTION = re.compile(r"([⁰¹²³⁴-⁹]+)[/⁄]([₀-₉]+)")
RECURRING = re.compile(rf"\d[\u0304\u0305\u0307](?:\d[\u0304\u0305\u0307]?)*+(?!{re.escape(GAP)})")
RAISED_ZERO = re.compile(r"(?<=\d)⁰(?![⁰¹²³⁴-⁹])")
IN_DEGREES = re.compile(
    r"angle|degree|bearing|sector|temperature|elevation|\b(?:sin|cos|tan)|⁰ ?[CF]\b|[∠角°]|温", re.I
)


class Stacked(str):
    """A fraction that had a bar. On one line it may need a space or brackets, depending on its neighbours."""


class Radical(str):
    """A root whose bar showed where it ends."""


def raised(text: str) -> str:
    """
    >>> raised("2"), raised("o"), raised("th"), raised("n+1"), raised("0.5")
    ('²', '°', 'th', '^(n+1)', '^0.5')
    """
    if re.fullmatch(r"\s*(?:[-−–]?\d+|[oO])?[\s.,?)]*", text):
        return text.translate(RAISED)
    if text.strip() in ("∘", "◦", "○", "º", "˚", "。"):
        return "°"
    return text if re.fullmatch(r"(?:st|nd|rd|th|[°′″'²³*†®™]+)[\s.,]*", text) else f"^{bracketed(text)}"


def lowered(text: str) -> str:
    return text.translate(LOWERED)


def bracketed(text: str) -> str:
    """In brackets, unless it is one number, one letter or one word."""
    text = text.strip()
    is_one = re.fullmatch(r"√?\d[\d.,]*°?|[^\W\d][²³₀-₉]?|[A-Za-z]{3,}|[A-Z]{2}|[\u4e00-\u9fff]+|\([^()]*\)", text)
    return text if is_one else f"({text})"


def fraction(top: str, bottom: str) -> Stacked:
    return Stacked(f"{bracketed(top)}/{bracketed(bottom)}")


def root(radicand: str, degree: str = "") -> Radical:
    signs = {"": "√", "2": "√", "3": "∛", "4": "∜"}
    return Radical(signs.get(degree.strip(), f"{GAP}√") + bracketed(radicand))


def overlined(text: str) -> str:
    """A bar or dot over digits makes them recur. Over letters it only names a segment."""
    return re.sub(r"\d", rf"\g<0>{DOT_ABOVE}", text)


def on_one_line(pieces: Iterable[str]) -> str:
    """Joins pieces of text, fractions and roots.

    >>> on_one_line(["2", fraction("1", "2"), " m"]), on_one_line([fraction("3", "2"), "π"])
    ('2 1/2 m', '(3/2)π')
    >>> on_one_line([root("2"), "5"]), on_one_line(["6 ÷ ", fraction("1", "2")])
    ('5√2', '6 ÷ (1/2)')
    """
    kept = [piece for piece in pieces if piece]
    if len(kept) == 1:
        return kept[0]  # still a fraction or a root, for whatever it is joined to next
    text = ""
    for place, piece in enumerate(kept):
        following = kept[place + 1] if place + 1 < len(kept) else ""
        if isinstance(piece, Stacked):
            needs_brackets = FACTOR.match(following) or text.rstrip().endswith(("÷", "/", "√", "^"))
            text += " " * text[-1:].isdigit() + (f"({piece})" if needs_brackets else piece)
        elif isinstance(piece, Radical) and (factor := re.match(r"\d+(?:\.\d+)?|[xyn]\b", following)):
            is_alone = factor[0][0].isdigit() and type(following) is str and not re.search(r"[\d/÷] ?$", text)
            text += factor[0] + piece if is_alone else f"{piece}×{factor[0]}"
            kept[place + 1] = following[factor.end() :]
        else:
            text += piece
    return text


def with_pictured_formulas(text: str) -> str:
    """A small picture within a sentence is a formula that can't be read. Before or after one, it is an ornament.

    >>> with_pictured_formulas(f"{SMALL_PICTURE}A side is 2{SMALL_PICTURE} m.{SMALL_PICTURE}")
    'A side is 2[?] m.'
    """
    outside = rf"^\W*(?:\w{{1,2}}[.)）．、]\s*)?{SMALL_PICTURE}+(?=\s*(?:[A-Z(\d]|$))|[.?。？．][\s{SMALL_PICTURE}]+$"
    return re.sub(outside, lambda found: found[0].replace(SMALL_PICTURE, ""), text).replace(SMALL_PICTURE, GAP)


def as_meant(text: str, context: str) -> str:
    """Undoes typists' makeshifts: a raised 0 for degrees, and ¹/₂. A recurring decimal is marked as unread.

    >>> as_meant("50⁰ and 2¹/₂ m", "Find the angle"), as_meant("5⁰", "Evaluate 5⁰")
    ('50° and 2 1/2 m', '5⁰')
    """

    def level(found: re.Match[str]) -> str:
        return " " * text[: found.start()][-1:].isdigit() + f"{found[1]}/{found[2]}".translate(LEVEL)

    text = RECURRING.sub(rf"\g<0>{GAP}", SLANTED_FRACTION.sub(level, text))
    return RAISED_ZERO.sub("°", text) if "⁰" in text and IN_DEGREES.search(context) else text
