"""A spreadsheet's number as its format shows it: rounded, and with the unit or currency that only the format holds."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

# Quoted or escaped text; a currency in brackets; padding and colours, which show nothing; the number; other signs.
PIECE = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|[_*].|\[[^\]]*\]|'
    r"(?P<number>General|@|(?:[#0]+\\? )?[#?0]+/[#?\d]+|[#0?.][#0?.,]*(?:E[+-]0+)?)|(?P<sign>.)",
    re.I,
)
SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])*')


def as_shown(value: float, style: str) -> str:
    """
    >>> as_shown(3, '0" m²"'), as_shown(24, '"$"#,##0.00'), as_shown(25, '0"%"'), as_shown(0.125, "0.0%")
    ('3 m²', '$24.00', '25%', '12.5%')
    """
    pieces = list(PIECE.finditer(SECTION.findall(style)[0]))
    numbers = [piece["number"] for piece in pieces if piece["number"]]
    if len(numbers) != 1:
        return f"{value:.15g}"
    size = abs(value) * (100 if any(piece["sign"] == "%" for piece in pieces) else 1)
    texts = (
        _digits(size, piece["number"]) if piece["number"] else piece[piece.lastgroup] if piece.lastgroup else ""
        for piece in pieces
    )
    return "-" * (value < 0) + "".join(texts).strip()


def _digits(size: float, pattern: str) -> str:
    if "/" in pattern:
        exact = Fraction(size).limit_denominator(1000)
        whole, rest = divmod(exact, 1) if " " in pattern and exact > 1 else (0, exact)
        if abs(exact - size) < 1e-9:
            return " ".join(str(part) for part in (whole, rest) if part) or "0"
    if not re.fullmatch(r"[#0?.,]+", pattern):
        return f"{size:.15g}"
    decimals = pattern.rstrip(",").partition(".")[2]
    scaled = Decimal(f"{size:.15g}") / 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    rounded = scaled.quantize(Decimal(1).scaleb(-min(len(decimals), 30)), ROUND_HALF_UP, Context(prec=400))
    whole_part, _, places = f"{rounded:f}".partition(".")
    places = places.rstrip("0").ljust(decimals.count("0"), "0")
    return whole_part + f".{places}" * bool(places)
