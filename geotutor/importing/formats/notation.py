"""Raised, lowered and stacked mathematics, written on one line."""

import re

GAP = "[?]"  # stands for what could not be read
# The Symbol font keeps these where other fonts have Latin letters.
SYMBOLS = dict(zip("pqab\xb0\xb1\xb4\xb8\xbb\xd0\xd6D\xa3\xb3\xd7\xa2\xb2\xb7", "πθαβ°±×÷≈∠√△≤≥·′″•", strict=True))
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


def from_symbol_font(text: str) -> str:
    plain = (chr(ord(letter) % 256) if "\uf000" <= letter <= "\uf0ff" else letter for letter in text)
    return "".join(SYMBOLS.get(letter, letter) for letter in plain)
