"""One spelling for the many ways that an answer is typed, before its arithmetic is read."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from kg.tables import Words
from solver.errors import InputError
from solver.reading.instructions import STATED_PI
from solver.reading.numbers import find_numerals
from solver.reading.tidy import tidy

PART = "§"  # stands before the letter or number of a part, however that was bracketed
_NUMERAL = r"[零一二两三四五六七八九十][零一二两三四五六七八九十百千万点]*"
_WHOLE = rf"(\d+|{_NUMERAL})"
_NAME = r"(?>length|width|breadth|base|height|side|radius|diameter|边长|半径|直径|[上下]底|[长宽高底π]|[a-wyz])"
_ALGEBRA = r"\d[xyaθ](?![a-z\d]| ?[\d(])|(?:sin|cos|tan) ?\(?[a-zθ]|(?<![a-z\d] )(?<![a-z\d])[a-z]{1,2} ?[-+/^] ?\d"

ROUNDING_REMARK = re.compile(
    r"(?<![\d.])(?:\d|one|two|three|four) ?(?:d\.? ?p|s\.? ?f|decimal(?: places?|s)?|sig\w*\.? ?fig\w*)\b\.?"
    r"|nearest (?:whole )?(?:[\d.]+ ?)?[a-z]*(?:\^[23])?|保留.位(?:小数|有效数字)|精确到(?:[\d.]+|.{1,2}位)",
    re.I,
)
TWO_MEANINGS = {
    r"(?<=^\d)!$|(?<=^\d\d)!$": Words(
        "Leave out the “{typed}”, which has a meaning in maths.", "请去掉“{typed}”，它在数学里另有含义。"
    ),
    r"(?<![\d.·⋅])\d+[·⋅]\d+(?![\d.]| ?[·⋅π^]|.*=)": Words(
        "“{typed}” could be a decimal or a product. Use a point, as in 2.5, or ×.",
        "“{typed}”可能是小数，也可能是乘法。小数请写成 2.5 这样，乘法请用 ×。",
    ),
    r"(?<![\d./])\d+[-/]([1-9]\d?)/(?!\1\b)[1-9]\d?(?![\d.^/]|.*=)": Words(
        "“{typed}” could be a mixed number or a sum. Write a mixed number with a space, as in 2 1/2.",
        "“{typed}”可能是带分数，也可能是算式。带分数请用空格隔开，如 2 1/2。",
    ),
}


def _in_digits(numeral: str) -> str:
    # In a problem a Chinese numeral counts only before a unit. An answer can be the numeral alone.
    return next((found.literal for found in find_numerals(numeral + "米")), "0" if numeral == "零" else numeral)


def _recurring(match: re.Match[str]) -> str:
    start, block = match[1], match[2]
    step = Fraction(1, 10 ** len(start.partition(".")[2]))
    value = Fraction(start + "0") + step * Fraction(int(block), 10 ** len(block) - 1)
    return f"{value.numerator}/{value.denominator}"


RESPELLINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    # Parts, points and working
    r"(?:^|(?<=[ ,;。]))\(?([a-h]|i{1,3}|iv)\)": rf" ; {PART}\1 ",
    r"(?:^|(?<=[ ,;。\u4e00-\u9fff]))\(([1-9])\)(?= ?[^-+*/×÷x=^ ]| -\d)": rf" ; {PART}\1 ",
    rf"({PART}\d .*?\d)\(([1-9])\)(?=\d)": rf"\1 ; {PART}\2 ",
    r"^1[.)] (.+?) 2[.)] ": rf"{PART}1 \1 ; {PART}2 ",
    r"^[1-9]\) (?=\S)": "",
    r"\b[A-Z]'?(?=\(-?[\d./]+, )": "",
    r"\(((?:[^\W\dπ]|[ /°]|\^[23])+)\)": r" \1",  # 28(平方米)
    # The equation in "2x = 8, so x = 4"
    rf"(?i)^(?=[^=]*(?:{_ALGEBRA}))[^=]*=.*(?:[,;]|\bso\b|=>|->|[→⇒∴]|所以) ?(?=[a-zθ∠]{{1,4}} ?[=≈])": "",
    # The formula in "A = πr² = 25π", whose π would otherwise be taken for a second answer.
    rf"(?i)(?:^|(?<=[=,;:]))(?=[^=]{{0,60}}?(?:{_NAME}\)? ?[-+*×x/÷] ?\(?{_NAME}|π ?[rd]|(?<==) ?[a-wyz] ?\^))"
    rf"(?:{_NAME}|[\d. x+*/×÷^()-])++=": "=",
    r"(?i)\bup to\b": "upto",
    r"==+|=>|->|[→⇒]": "=",
    # Numbers
    r"^\+(?=\d)": "",
    r"^\$(.+)\$$": r"\1",  # LaTeX
    r"(?<![\d.])(\d+(?:\.\d+)?)(?:[eE]| ?[x×*] ?10 ?\^ ?)([-+]?\d{1,2})(?![\d.])": (
        lambda match: format(Decimal(match[1]).scaleb(int(match[2])), "f")
    ),
    r"(?<![\d.])(\d{1,9}\.\d{0,9})\((\d{1,9})\)": _recurring,
    r"(?<![\d.])(\d{1,9}\.)(\d)\2* (?:recurring|repeating)": _recurring,
    rf"{_WHOLE}又{_WHOLE}分之{_WHOLE}": lambda m: f"{_in_digits(m[1])} {_in_digits(m[3])}/{_in_digits(m[2])}",
    r"(\d+)[元块](\d)[角毛]": r"\1.\2元",
    r"(?<=\d)-(?=\d)": " - ",
    r"((?:[\^/√]|sqrt) ?\d+)/": r"\1 / ",  # 6^2/3 holds no fraction
    r"/(?=\d+\^)": " / ",
    r"(?<=\d),(?=\d{1,2}(?!\d).*[\u4e00-\u9fff])": ", ",  # Chinese has no decimal comma
    r"(?i)(?:负|零下|\bnegative )(?=[\d.零一二两三四五六七八九十π√根])": " -",
    r"(?i)^(?:a )?half\W*$|^一半\W*$": "1/2",
    r"[兀丌]|(?<=\d) ?派": "π",
    # Words that are arithmetic
    r"(?i)^(?:a |one )?half of (?=\d)": "1/2 × ",
    r"(?i)^(?:twice|double) (?=\d)": "2 × ",
    r"(?i)(\d%|\d/\d+) of (?=[$£€]?\d)": r"\1 × ",
    r"(?<=\d)的一半": " / 2",
    r"(?<=\d)的([\d.]+)倍": r" × \1",
    r"(?<=\d)比(?=\d)": ":",
    # Units
    r"(?<=\d)\^0(?![\d.])": "°",
    r"\^\((\d)\)": r"^\1",
    r"(?<=\d) ?° ?[CF]\b": "",
    r"([$£€₹¥])(\([^()]+\)|π|√\d+)": r"\2 \1",
    r"(?<=\d)c\b": " cents",
    r"(?<=\d) of an? (?=[a-z]+\W*$)": " ",
    r"\bin (?=area|volume|size|length)": "",
    r"squared (?=units|[ck]?m\b|\w*met[er]|inch|f[eo]+t)": "square ",
    r"(?i)(?:square|sq\.?|cubic|cu\.?) ?units?\b|units?(?: ?\^[23]| squared?| cubed)|个?[平立]方单位": " units",
    r"(?<=[a-z]) square\W*$": " squared",
}
CHINESE_NUMERAL = re.compile(rf"(?<!第)(?!一[共样定下些起]|[三四五六][角边]形){_NUMERAL}")


def cleaned(typed: str, story: str = "") -> str:
    """The tidied answer, less remarks such as "to 1 d.p." and "π = 3.14", whose numbers are no part of it.

    >>> cleaned("6e4 (to 1 s.f.)").split()[0], cleaned("0.1(6)"), cleaned("25 pie")
    ('60000', '1/6', '25 π')
    """
    text = tidy(re.sub(r"(?<=\d)，(?=\d{3}(?!\d))", ",", typed)).text
    text = ROUNDING_REMARK.sub("", text)
    for pattern in STATED_PI:
        remark = pattern.search(text)
        if remark and re.search(r"(?:[a-z]{3} |[(,;取])\s?$", text[: remark.start()]):
            rest = text[: remark.start()] + text[remark.end() :]
            text = rest if re.search(r"\d", rest) else text  # a circle of radius 1 has the area π ≈ 3.14
    if not re.search(r"\bpie", story, re.I):
        text = re.sub(r"(?i)(?<![a-z])pie\b", "π", text)
    for old, new in RESPELLINGS.items():
        text = re.sub(old, new, text)
    return text if any(find_numerals(text)) else CHINESE_NUMERAL.sub(lambda match: _in_digits(match[0]), text)


def refuse_two_meanings(typed: str) -> None:
    """Raises InputError for a spelling that people mean in two ways."""
    text = tidy(typed).text
    for pattern, words in TWO_MEANINGS.items():
        if found := re.search(pattern, text):
            raise InputError("two_meanings", words, typed=found[0])
