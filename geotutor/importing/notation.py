"""Raised, lowered and stacked mathematics, written on one line."""

import re

RAISED = str.maketrans("0123456789-−oO", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻°°")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def raised(text: str) -> str:
    """
    >>> raised("2"), raised("o"), raised("th"), raised("n+1")
    ('²', '°', 'th', '^(n+1)')
    """
    if re.fullmatch(r"[-−\d\s.,?]*|[oO]\s*", text):
        return text.translate(RAISED)
    is_plain = re.fullmatch(r"(?:st|nd|rd|th|[°′'²³])\s*", text)
    return text if is_plain else "°" if text == "∘" else f"^{bracketed(text)}"


def lowered(text: str) -> str:
    return text.translate(LOWERED)


def bracketed(text: str) -> str:
    return text if re.fullmatch(r"[\w.]+", text) else f"({text})"


def fraction(before: str, top: str, bottom: str) -> str:
    """What to write after `before`. Without its space, two and a half would be 21/2."""
    return " " * before[-1:].isdigit() + f"{bracketed(top.strip())}/{bracketed(bottom.strip())}"
