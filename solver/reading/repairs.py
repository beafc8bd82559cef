"""Slips of typing and of scanning that have one sensible reading. What has two is left for `doubts`."""

import re
from difflib import get_close_matches

from solver.reading.traced import Traced
from solver.reading.units import simple_unit

MEASURED = r"(?:sides?|radius|diameter|length|width|breadth|height|base|edge|depth|perimeter|circumference|area|volume)"
SPELLINGS = {"ninety": "ninty|nine?tey", "nineteen": "ninteen", "fifty": "fivety|fifthy", "fifteen": "fiveteen"}
SPELLINGS |= {"thirty": "thirthy|thrity|therty", "twenty": "twenthy|twnety", "fourteen": "forteen", "five": "fiv"}
SPELLINGS |= {"eighty": "eigthy|eightty", "eighteen": "eigth?een|eightteen", "twelve": "twelfe|tweleve|twelv"}
SPELLINGS |= {"hundred": "hunderd|hundered|hundread|hunred", "thousand": "thousend|thousnd|thosand"}
# A scanner takes m for rn.
SPELLINGS |= {"diameter": r"diarneter|diam?\.(?= ?=? ?\d)", "perimeter": "perirneter", "volume": "volurne", "cm": "crn"}
MISSPELT = re.compile(
    rf"\b(?:{'|'.join(f'(?P<{right}>{wrong})' for right, wrong in SPELLINGS.items())})(?![a-z])", re.I
)
LONG_UNITS = [
    f"{prefix}{unit}s" for prefix in ("centi", "milli", "kilo", "") for unit in ("metre", "meter", "litre", "liter")
] + ["kilograms", "hectares", "gallons", "degrees"]
LIKE_A_UNIT = re.compile(
    r"(?:(?<=\d)|(?<=\d )|(?<=\bin )|(?<=many )|(?<=square )|(?<=cubic )|\b(?=centi|milli|kilo))"
    r"(?:[cs]ent|mil|kil|met|lit|hec|gal|deg)[a-z]{3,10}\b"
)
REAL_WORDS = re.compile(r"little|litters?|meteors?|metals?|galle\w+|cent(?:re|er)s?|centuries|millions?")
LOOKS_LIKE_DIGITS = re.compile(r"(?<![A-Za-z∠△\d.])(?=[OolI.]*\d)(?=[\d.]*[OolI])[\dOolI]+(?:\.[\dOolI]+)?(?![\dOolI])")
BROKEN_POINT = re.compile(r"(?<=[^\dA-Za-z^.:/])(\d{1,4})(?: ?\. | \.|。)(\d{1,3})(?!\d|\.\d)")
SPACED_HYPHEN = re.compile(
    r"(?<=[a-z]) - (?=(?:half|halves|(?:third|quarter|(?:four|fif|six|seven|eigh|nin|ten)th)s?)\b)"
)
SPACED_STOP = re.compile(
    r"(?:(?<=\bsq)|(?<=\bcu)|(?<=\dsq)) \.(?= ?(?:[cdkm]?m|f[teo]|in|y[ad]))|(?<=\b[Rr]s) \.(?= ?\d)"
)
_ROOT_OF = r"(?:the )?(?:square root|sqrt|root)(?: of)? "
# "The square root of 49" alone is a sum to work out. With a factor or a unit, it is a number.
ROOT_IN_WORDS = re.compile(
    rf"(?<=\d) ?(?:[*x×] ?|times )?{_ROOT_OF}(?=\d)"
    rf"|\b{_ROOT_OF}(?=\d+ (?:[ck]?m|mm|ft|feet|inch|met|cent|unit|square|cubic))|(?<!square )(?<!cube )\broot (?=\d)"
)
ROUND = re.compile(r"circ|radi|diam|spher|cylind|cone|圆|球", re.I)
SIZED = re.compile(r"area|volume|surface|capacity|cover|[面体容]积", re.I)


def repaired(text: Traced) -> Traced:
    """
    >>> repaired(Traced.of("ninty cm by l2 cm by 3O cm, side 2. 5 m, area 49兀 cm 2.")).text
    'ninety cm by 12 cm by 30 cm, side 2.5 m, area 49π cm^2.'
    """
    text = (
        text.sub(MISSPELT, lambda match: match.lastgroup or "")
        .sub(LIKE_A_UNIT, _spelt_unit)
        .sub(r"[Øø⌀] ?=? ?(?=\d)", "diameter ")
    )
    text = text.sub(LOOKS_LIKE_DIGITS, _digits).sub(BROKEN_POINT, _joined)
    text = text.sub(r"(?<![\d·.])(\d+)(?:·|\.\.|,\.|\.,)(\d+)(?![\d·]|\.[.\d])", r"\1.\2")
    text = text.sub(
        r"(?<=\d) point (?=\d+ (?:[ck]?m|mm|in|ft|met|cent|feet|lit))|(?<=\d)点(?=\d+(?:[厘分千]?米|平方|立方))", "."
    )
    text = text.sub(SPACED_HYPHEN, "-").sub(SPACED_STOP, ".")
    text = text.sub(ROOT_IN_WORDS, "√")
    text = _with_pi(_with_thousands(text))
    if SIZED.search(text.text):
        text = text.sub(
            r"(?<![A-Za-z])([cdkm]?m|ft|yd) ([23])(?= ?[.,?;)](?!\d)| ?$| (?:and|is|of|per|find|what)\b)", r"\1^\2"
        )
    return text.sub(r"(?:(?<=[厘分千毫]米)|(?<=/米)|(?<=多少米))([23])(?=[,。?;的)]|\.(?!\d)|$)", r"^\1").sub(
        r"(积[是为约有]*[\d.]+米)([23])(?![\d.分厘])", lambda match: f"{match[1]}^{match[2]}"
    )


def _spelt_unit(match: re.Match[str]) -> str:
    if simple_unit(match[0], 0) or REAL_WORDS.fullmatch(match[0]):
        return match[0]
    return next(iter(get_close_matches(match[0], LONG_UNITS, 1, 0.84)), match[0])


def _digits(match: re.Match[str]) -> str:
    """3O m is 30 m, but 2l is two litres, l2 may be a line, and 60o is an angle."""
    word, rest = match[0], match.string[match.end() :]
    has_unit = (simple_unit(rest, 1) and re.match(r" (?!in\b(?!\.))", rest)) or re.match(r"[ckm]?m\b", rest)
    if not has_unit and re.fullmatch(r"\d+o", word) and not rest[:1].isalpha() and re.search(r"\bangle", match.string):
        return word[:-1] + "°"
    is_plain = re.fullmatch(r"\d[\dO.]*|\d[\dOolI.]*\d", word) and not rest[:1].isalpha()
    return word.translate(str.maketrans("OolI", "0011")) if has_unit or is_plain else word


def _joined(match: re.Match[str]) -> str:
    """The halves of "side 2. 5 cm", but not of "The scale is 2. 5 cm of wire is…"."""
    text = match.string
    unit = simple_unit(text, match.end() + (text[match.end() :][:1] == " "))
    is_named = re.search(rf"(?:{MEASURED}(?: of| is| =)? |\bby |[长宽高径深][是为]?)$", text[: match.start()], re.I)
    is_closed = unit and re.match(r" ?[.,?。]| (?:and|by|long|wide|high|tall|deep)\b|$", text[unit.end :])
    return (
        f"{match[1]}.{match[2]}"
        if unit and (is_closed or (is_named and not text[unit.end :].startswith(" of")))
        else match[0]
    )


def _with_thousands(text: Traced) -> Traced:
    """Digits grouped by spaces, where no list could be meant: R12 345, 1 250,5 and "12 345 people."."""
    is_prose = text.text.endswith((".", "?")) and not re.search(r"angle", text.text.replace("rectangle", ""), re.I)

    def closed(match: re.Match[str]) -> str:
        is_number = is_prose or " 0" in match[0] or re.search(r"[$£€₹R] ?$", match.string[: match.start()])
        return match[0].replace(" ", "").replace(",", ".") if is_number else match[0]

    return text.sub(r"(?<![\d.,/^:])(?<!\d )(?<![a-z])[1-9]\d{0,2}(?: \d{3})+(?:,\d\d?)?(?![\d/]| \d)", closed)


def _with_pi(text: Traced) -> Traced:
    text = text.sub(r"兀|(?<=[\d ])[пПЛл](?![а-я])|派(?=取|[=≈])|(?<=\d)派(?=平方|立方|[厘分千毫]?米|[,。])", "π")
    if not ROUND.search(text.text):
        return text
    if len(re.findall(r"\bpies?\b|\dpie\b", text.text)) == 1:
        text = text.sub(r"(?<=\d) ?pie(?=[.,]|$| (?:[cm]?m|in|ft|square|sq|cubic|units)\b)", "π")
    if len(re.findall(r"(?<![A-Za-z])n(?![A-Za-z])", text.text)) == 1:
        text = text.sub(r"(?<=\d)(?:n|TT)(?= (?:[cm]?m|in|ft|square|cubic)\b)", "π")
    return text
