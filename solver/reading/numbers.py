"""Finding the numbers in tidied text: digits, English words and Chinese numerals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction

from kg.tables import Words
from solver.errors import MAX_DIGITS, InputError
from solver.reading.units import CHINESE_UNIT, currency_before

TOO_MANY_DIGITS = Words("A number can have at most {limit} digits.", "一个数最多只能有{limit}位。")
OVER_ZERO = Words("A fraction can't have 0 on the bottom.", "分数的分母不能是0。")

SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
WORDS = {word: value for value, word in enumerate(SMALL)} | {word: 20 + 10 * n for n, word in enumerate(TENS)}
WORDS["fourty"] = 40
SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "lakh": 10**5, "million": 10**6, "crore": 10**7}
SCALES |= {"billion": 10**9, "万": 10**4, "亿": 10**8}
PARTS = {"half": 2, "halve": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7}
PARTS |= {"eighth": 8, "ninth": 9, "tenth": 10, "twelfth": 12}
CHINESE_DIGITS = dict(zip("零一二三四五六七八九", range(10), strict=True)) | {"两": 2}
CHINESE_SCALES = {"十": 10, "百": 100, "千": 1000}

_ONES, _PART = "|".join(SMALL[1:10]), "|".join(PARTS)
_UNDER_100 = rf"(?:(?:{'|'.join(TENS)}|fourty)(?:[- ](?:{_ONES})\b)?|{'|'.join(reversed(SMALL))})\b"
_SCALE = r"(?:dozen|hundred|thousand|lakh|million|crore|billion)\b"
_CHINESE = r"[一二两三四五六七八九十][零一二两三四五六七八九十百千万]{0,12}?"
# Spaces group "12 000" and "1 250 m", but not the list "angles 85 95 110 and x".
_METRIC = r" ?(?:[ck]?m|mm|k?g|m?l|litres?|square|cubic)(?![a-z])"
_SPACED = rf"(?<!\d )[1-9]\d{{0,2}}(?: \d{{3}}){{0,2}}(?: \d00(?! \d)| \d{{3}}(?={_METRIC}))"
_INTEGER = rf"(?:[1-9]\d{{0,2}}(?:,\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}|{_SPACED}|\d+)(?!\d)"
_DECIMAL = rf"(?:{_INTEGER}(?:\.\d+)?|(?<![\w.)?])\.\d+)"
_HALVED = r"(?:inch|foot|yard|mile|(?:centi|kilo)?met[er]{2}|lit[er]{2}|gallon|kilo|pound|hour|acre)\b"

# Tried in order at each place; the first to match wins.
FORMS = {
    # 5√2, 3√3/2, 10/√3, 4 root 3
    "surd": r"(?:(?P<digits>\d+(?:\.\d+)?) ?(?P<under>/ ?)?)?(?:√|(?<![a-z])sqrt|根号|(?<=\d )root|(?<=\d)root) ?"
    r"(?P<open>\()?(?P<root>[1-9]\d{0,5})(?(open)\))(?!\.?\d)(?: ?/ ?(?P<bottom>\d+)(?!\.?\d))?",
    # 1.2e3, 6.4 × 10^6
    "scientific": r"(?P<digits>\d+(?:\.\d+)?)(?:e| ?[x×*] ?10 ?\^ ?)(?P<open>\()?(?P<power>[-+]?[01]?\d)(?(open)\))"
    r"(?![\d^]|\.\d)",
    # 1(1/2), as the Chinese sets write it
    "bracketed": r"(?P<whole>\d+)?\(\(?(?P<top>\d+)\)?/\(?(?P<bottom>\d+)\)?\)",
    # 2 1/4
    "mixed": r"(?P<whole>\d+)(?: |-| and |又)(?P<top>\d{1,2})/(?P<bottom>\d{1,2})(?!\.?\d)",
    # 32π/3
    "pi_fraction": r"(?P<top>\d+) ?(?:π|pi) ?/ ?(?P<bottom>\d+)",
    "fraction": r"(?P<top>\d+)/(?P<bottom>\d+)(?![./]?\d)",
    # 三分之一
    "chinese_fraction": rf"(?:(?P<whole>{_CHINESE}|\d+)又)?(?P<bottom>{_CHINESE}|\d+"
    rf"|百)分之(?P<top>[零一二两三四五六七八九十百]{{1,8}}|\d+)",
    # 七五折 and 二成五, but not the folding of 折一折
    "discount": r"(?<![折对])(?P<digits>[一二三四五六七八九]{1,2})(?=折(?![叠痕扇成]))"
    r"|(?P<tenths>[一二两三四五六七八九]成[一二三四五六七八九]?)(?=[,。;的]|$)",
    # 2,5, but not the list 3,4,5
    "decimal_comma": r"(?<![\d,])(?P<digits>\d{1,3},\d{1,2}|0,\d+)(?!\d|,\d| ?(?:and|or|&) ?\d|\))",
    # 1,200.5, 1.5万, 3 and a half
    "digits": rf"(?P<digits>{_DECIMAL})(?: ?(?P<scale>万|亿|(?!dozen){_SCALE}))?"
    rf"(?: and (?:a|one)[- ](?P<part>{_PART})\b|(?P<half>个半(?=小时)))?",
    # a quarter inch, half a mile
    "half_unit": rf"\b(?:(?<=a )(?P<part>half|quarter|third(?= of))(?: of an? |[- ])|(?P<other>half)"
    rf"(?:-|(?: of)? an? ))(?={_HALVED})",
    # a metre long, 半米
    "one_unit": rf"\b(?<!\d )an?(?= {_HALVED} (?:long|wide|deep|high|tall|thick|across)\b)",
    "chinese_half": r"(?<![一个米])半(?=米|[厘分千]米|公里|升|吨|公顷|个?小时|分钟)",
    "half_dozen": r"\bhalf[- ](?:a[- ])?dozen\b",
    "three_quarters": r"\bthree-quarter(?=[- ](?:circle|turn|full|sphere)\b)",
    # two-thirds, one and a half
    "word_fraction": rf"\b(?!two halves|three thirds|four quarters)"
    rf"(?:(?P<whole>{_UNDER_100}) and (?=a |{_UNDER_100})|(?!a ))"
    rf"(?P<top>a|{_ONES})[- ](?P<part>{_PART})s?\b(?![- ](?:circle|grade|size))",
    # $8 per hundred, for every thousand bricks
    "bare_scale": r"(?:(?<=per )|(?<=every )|(?<=each ))(?P<scale>hundred|thousand)\b",
    # a hundred and five, two point five
    "words": rf"\b(?P<words>(?:{_UNDER_100}|(?<!\d )a(?= {_SCALE}))(?:[- ]{_SCALE}(?:(?: and)? {_UNDER_100})?){{0,4}})"
    rf"(?P<point> point(?: (?:zero|{_ONES})\b)+)?",
    "chinese_and_half": r"(?P<whole>[一两三四五六七八九])个半(?=小时)",
    # 五百米, 三点五米
    "chinese": rf"(?<![第周期年每这那同另统])(?P<numeral>{_CHINESE})"
    rf"(?:点(?P<point>[零一二三四五六七八九]+))?(?={CHINESE_UNIT})",
    # 十五边形; polygons of fewer sides, and 十二边形, are known by name
    "chinese_polygon": r"(?P<numeral>[二三四五六七八九]十[一二三四五六七八九]?|十[一三四五六七八九])(?P<point>)"
    r"(?=边形)",
}
PATTERNS = {name: re.compile(pattern, re.I | re.A) for name, pattern in FORMS.items()}
START = re.compile(r"[\d(.√根一二两三四五六七八九十百半]|\b[A-Za-z]", re.A)
SUFFIX = re.compile(r"(?P<percent> ?%)|(?P<spelt>(?= ?per ?cent\b))|(?P<pi> ?(?:π|pi\b))", re.I | re.A)
LABEL = re.compile(r"(?:[∠#^]|(?<![A-Za-z])(?:MP|[A-WYZ]))$")  # ∠1, A4, and the 2 of x^2
MINUS = re.compile(
    r"(?:^|[是为长宽高径示数点和与到至于在温、]|[=:(\[,;] ?|[a-z]{2} )(-|negative |minus )$|(零下|(?<![胜正])负)$"
)


@dataclass(frozen=True)
class Numeral:
    literal: str
    start: int
    end: int
    in_words: bool
    is_scientific: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether its literal is a decimal or a fraction, with no percent, pi or root."""
        return not re.search("%|pi|sqrt", self.literal)


def find_numerals(text: str) -> Iterator[Numeral]:
    """
    >>> [numeral.literal for numeral in find_numerals("1,200 or 2 1/4 or twenty-five or 32π/3 or 两千米")]
    ['1200', '9/4', '25', '32pi/3', '2']
    """
    place = 0
    while start := START.search(text, place):
        place = start.end()
        for form, pattern in PATTERNS.items():
            if match := pattern.match(text, start.start()):
                place = match.end()
                if not (match[0].isdigit() and len(match[0]) == 1 and _is_label(text, match.start())):
                    numeral = _numeral(form, match, text)
                    place = numeral.end
                    yield numeral
                break


def _is_label(text: str, place: int) -> bool:
    is_power = text[place] in "23" and re.search(r"(?<![A-Za-z])[cdkm]?m$", text[max(0, place - 3) : place])
    return bool(is_power or LABEL.search(text, max(0, place - 3), place)) and not currency_before(text, place)


def _numeral(form: str, match: re.Match[str], text: str) -> Numeral:
    if sum(map(str.isdigit, match[0])) > MAX_DIGITS:
        raise InputError("too_long", TOO_MANY_DIGITS, limit=MAX_DIGITS)
    start, end = match.span()
    literal = _literal(form, match.groupdict())
    if literal[-1].isdigit() and not re.search("pi|sqrt", literal) and (suffix := SUFFIX.match(text, end)):
        literal += "pi" if suffix["pi"] else "%"
        end = suffix.end()
    sign = MINUS.search(text[max(0, start - 12) : start])
    if sign and (sign[1] != "minus " or re.search(r"\b(?:of|is) minus $", text[:start])):
        literal, start = "-" + literal, start - len(sign[1] or sign[2])
    in_words = match[0][0].isascii() and match[0][0].isalpha() and form != "surd"
    return Numeral(literal, start, end - match[0].endswith((" ", "-")), in_words, form == "scientific")


def _literal(form: str, parts: dict[str, str]) -> str:
    part = PARTS.get((parts.get("part") or parts.get("other") or "").lower())
    match form:
        case "bracketed" | "mixed" | "fraction":
            return _fraction(int(parts.get("whole") or 0), int(parts["top"]), int(parts["bottom"]))
        case "surd":
            return _surd(parts)
        case "scientific":
            return decimal_literal(Fraction(parts["digits"]) * Fraction(10) ** int(parts["power"]))
        case "pi_fraction":
            return _fraction(0, int(parts["top"]), int(parts["bottom"])).replace("/", "pi/")
        case "chinese_fraction":
            whole, top = _chinese(parts["whole"] or "0"), _chinese(parts["top"])
            return f"{top}%" if parts["bottom"] == "百" else _fraction(whole, top, _chinese(parts["bottom"]))
        case "chinese_and_half":
            return _fraction(_chinese(parts["whole"]), 1, 2)
        case "discount":  # 七五折 is 75% of the price, and 二成五 is 25%
            digits = "".join(str(CHINESE_DIGITS[c]) for c in (parts["digits"] or parts["tenths"]) if c != "成")
            return digits.ljust(2, "0") + "%"
        case "decimal_comma":
            return decimal_literal(Fraction(parts["digits"].replace(",", ".")))
        case "digits":
            value = Fraction(re.sub("[, ]", "", parts["digits"])) * SCALES.get((parts["scale"] or "").lower(), 1)
            part = 2 if parts["half"] else part
            return str(value + Fraction(1, part)) if part else decimal_literal(value)
        case "bare_scale":
            return str(SCALES[parts["scale"].lower()])
        case "half_unit":
            return f"1/{part}"
        case "one_unit" | "chinese_half" | "half_dozen" | "three_quarters":
            return {"one_unit": "1", "chinese_half": "1/2", "half_dozen": "6", "three_quarters": "3/4"}[form]
        case "word_fraction":
            return _fraction(_english(parts["whole"] or "zero"), _english(parts["top"]), part or 1)
        case "words":
            decimals = "".join(str(WORDS[word]) for word in (parts["point"] or "").lower().split()[1:])
            return decimal_literal(Fraction(f"{_english(parts['words'])}.{decimals or 0}"))
    decimals = "".join(str(CHINESE_DIGITS[digit]) for digit in parts["point"] or "零")
    return decimal_literal(Fraction(f"{_chinese(parts['numeral'])}.{decimals}"))


def _surd(parts: dict[str, str]) -> str:
    """With a whole number below the line: 10/√3 is 10sqrt3/3."""
    root = int(parts["root"])
    times = Fraction(_fraction(0, 1, int(parts["bottom"] or 1))) * Fraction(parts["digits"] or 1)
    times /= root if parts["under"] else 1
    top, bottom = times.as_integer_ratio() if parts["bottom"] or parts["under"] else (decimal_literal(times), 1)
    return f"{'' if str(top) == '1' else top}sqrt{root}" + f"/{bottom}" * (bottom > 1)


def _fraction(whole: int, top: int, bottom: int) -> str:
    if not bottom:
        raise InputError("undefined", OVER_ZERO)
    return f"{whole * bottom + top}/{bottom}"


def decimal_literal(value: Fraction) -> str:
    """A decimal where one is exact, else a fraction."""
    if 10**MAX_DIGITS % value.denominator:
        return str(value)
    with localcontext(prec=3 * MAX_DIGITS):
        return format(Decimal(value.numerator) / value.denominator, "f")


def _english(words: str) -> int:
    total = group = 0
    for word in re.split("[- ]", words.lower()):
        if word not in SCALES:
            group += WORDS.get(word, word == "a")
        elif SCALES[word] <= 100:
            group *= SCALES[word]
        else:
            total, group = total + group * SCALES[word], 0
    return total + group


def _chinese(numeral: str) -> int:
    if numeral.isascii():
        return int(numeral)
    total = group = digit = 0
    last_scale = 10
    for character in numeral:
        if character == "万":
            total, group, digit, last_scale = (total + group + digit) * 10**4, 0, 0, 10**4
        elif character in CHINESE_SCALES:
            last_scale = CHINESE_SCALES[character]
            group, digit = group + (digit or 1) * last_scale, 0
        else:
            digit = CHINESE_DIGITS[character]
            last_scale = last_scale if digit else 10
    return total + group + digit * last_scale // 10  # 两百五 is 250, but 两百零五 is 205
