"""How the Chinese public sets write numbers and equations: `1(1/2)` is a mixed number, and `[…]` are brackets."""

import re
from collections.abc import Callable

FRACTION = re.compile(r"(\d*)\((\d+)/(0*[1-9]\d*)\)")


def fraction_of(found: re.Match[str]) -> str:
    """A match of `FRACTION` as top/bottom."""
    whole, top, bottom = found.groups()
    return f"{int(whole or 0) * int(bottom) + int(top)}/{bottom}"


def in_plain_signs(text: str, fraction: Callable[[re.Match[str]], str]) -> str:
    """An equation or an answer in ordinary arithmetic. `fraction` writes each fraction as the caller needs it.

    >>> in_plain_signs("x=[1(1/2)+((3)/(4))]**2", lambda found: f"<{fraction_of(found)}>")
    '(<3/2>+<3/4>)^2'
    """
    text = re.sub(r"^[xX] ?=", "", text.strip()).translate(str.maketrans("[]:", "()/")).replace("**", "^")
    return FRACTION.sub(fraction, re.sub(r"\((\d+)\)/\((\d+)\)", r"\1/\2", text))
