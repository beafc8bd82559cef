"""Word's EQ and SYMBOL fields, which store only an instruction, and not the text that it shows."""

import re

from geotutor.importing.formats.notation import fraction, lowered, on_one_line, overlined, raised, root
from geotutor.importing.formats.symbol_fonts import in_font
from geotutor.importing.items import GAP

# A switch with its options, such as \b\lc\{( ; an escaped sign; or any other character.
TOKEN = re.compile(
    r"\\(?P<switch>[a-z])(?P<options>(?:\s*\\[lrb]c\\.|\s*\\[a-z]{2}\s*-?\d*)*)\s*\(|\\(?P<sign>\W)|.", re.I
)
SYMBOL_FIELD = re.compile(r'symbol\s+(0x[\da-f]{1,4}|\d{1,5})(?:.*\\f\s*"([^"]*)")?', re.I)
MAX_DEPTH = 20


def shown_by(instruction: str) -> str | None:
    r"""None for any other field, whose result is stored as ordinary text.

    >>> shown_by(r"EQ \f(1,2)"), shown_by(r"eq 3\r(2)"), shown_by(r'SYMBOL 112 \f "Symbol"'), shown_by("PAGE")
    ('1/2', '3√2', 'π', None)
    """
    instruction = instruction.strip()
    if found := SYMBOL_FIELD.match(instruction):
        return in_font(chr(int(found[1], 16 if "x" in found[1].lower() else 10)), found[2] or "")
    if not re.match(r"eq\b", instruction, re.I):
        return None
    tokens = list(TOKEN.finditer(re.sub(r"\\\*\s*\w+\s*$", "", instruction[2:]).strip()))[::-1]
    return _arguments(tokens, 0)[0]


def _arguments(tokens: list[re.Match[str]], depth: int) -> list[str]:
    """Takes tokens off the end of the list, up to the bracket that closes the switch."""
    arguments: list[list[str]] = [[]]
    brackets = 0
    while tokens:
        token = tokens.pop()
        if token["switch"] and depth < MAX_DEPTH:
            inner = _arguments(tokens, depth + 1)
            arguments[-1].append(_switched(token["switch"].lower(), token["options"].lower(), inner))
        elif depth and not brackets and token[0] == ")":
            break
        elif depth and not brackets and token[0] in ",;":
            arguments.append([])
        else:
            brackets += (token[0] == "(") - (token[0] == ")")
            arguments[-1].append(token["sign"] or (GAP if token[0].startswith("\\") else token[0]))
    return list(map(on_one_line, arguments))


def _switched(switch: str, options: str, arguments: list[str]) -> str:
    match switch, arguments:
        case "f", [top, bottom]:
            return fraction(top, bottom)
        case "r", [*degree, radicand] if len(degree) < 2:
            return root(radicand, *degree)
        case "s", [text]:
            return raised(text) if "up" in options else lowered(text)
        case "b", [text]:
            return f"({text})"
        case "a" | "l", _:
            return "; ".join(arguments)
        case "x", [text]:
            return overlined(text) if "to" in options else text
        case "o", ["○", count] if count.isdecimal():
            return f"({count})"
    return GAP
