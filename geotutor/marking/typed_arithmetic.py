"""Finding the arithmetic in a typed answer, and spelling it in the tree language. The words around it are skipped."""

import re
from dataclasses import dataclass, field

from kg.units import NO_UNIT, Unit
from solver.reading.givens import Quantity, attach_units
from solver.reading.instructions import STATED_PI, stated_rounding
from solver.reading.numbers import find_numerals
from solver.reading.tidy import tidy
from solver.reading.units import unit_with_rate

# The middle of "A = πr² = 25π", whose π would otherwise be taken for a second answer.
FORMULA_IN_LETTERS = (
    r"=(?=[^=]*[+*/×x^π])(?=[^=]*[a-wyz])(?:[\d. x+*/×÷^π()-]|(?<![a-wyz])(?:lwh|[a-wyz]{1,2})(?![a-wyz]))+="
)
RESPELLINGS = {
    r"(?:^|(?<=[ ,;]))\([1-9]\) ?(?=[^-+*/×÷x=^ ])": " ; ",  # (1) 28 (2) 22
    r"\(((?:[^\W\dπ]|[ /°]|\^[23])+)\)": r" \1",  # 28(平方米)
    FORMULA_IN_LETTERS: "=",
    r"(\d+)[元块](\d)[角毛]": r"\1.\2元",
    r"(?<=\d)-(?=\d)": " - ",  # in an answer 5-1/2 is a subtraction
    r"((?:[\^/√]|sqrt) ?\d+)/": r"\1 / ",  # and 6^2/3 holds no fraction
    r"/(?=\d+\^)": " / ",
    r"^\$(.+)\$$": r"\1",  # LaTeX
    r"(?<=\d),(?=\d{1,2}(?!\d).*[\u4e00-\u9fff])": ", ",  # Chinese has no decimal comma
    r"(?<=\d)c\b": " cents",
    r"\bin (?=area|volume|size|length)": "",
    r"squared (?=units|[ck]?m\b|\w*met[er]|inch|f[eo]+t)": "square ",
    r"(?<=[a-z]) square\W*$": " squared",
    r"^负": "-",
    r"(?i)^(?:a )?half\W*$|^一半\W*$": "1/2",
}
CHINESE_NUMERAL = re.compile(
    r"(?<!第)(?!一[共样定下些起])[零一二两三四五六七八九十][零一二两三四五六七八九十百千万点]*"
)
OPERATORS = {
    "^": r"\^|\*\*",
    "+": r"\+|plus|加上?",
    "-": r"-|minus|减去?",
    "*": r"[*×x·⋅✕]|times|multiplied by|乘以?",
    "/": r"[/÷]|divided by|over|除以",
}
ROOTS = {"sqrt": r"√|sqrt|(?:square )?root(?: of)?|根号", "cbrt": r"∛|cbrt|cube root(?: of)?"}
POWERS = {"2": r"squared|的平方", "3": r"cubed|的立方"}
PI = re.compile(r"π|(?<![a-wyz])pi(?![a-wyz])", re.I)
OPERAND = re.compile(rf" ?(?:[-\d(.$£€₹¥π]|pi|{'|'.join(ROOTS.values())})", re.I)
EQUALS = re.compile(r"[=≈~]|equals|约?等于", re.I)
WORD = re.compile(r"[A-Za-z]+(?:\d(?!\.?\d))?|.")


@dataclass
class Run:
    """An unbroken piece of arithmetic."""

    is_continued: bool  # an equals sign joins it to the run before
    tokens: list[str] = field(default_factory=list)
    units: dict[int, Unit] = field(default_factory=dict)  # by the place of the token that each follows

    @property
    def ends_operand(self) -> bool:
        return bool(self.tokens) and self.tokens[-1] not in ("(", *OPERATORS, *ROOTS)

    @property
    def ends_in_unit(self) -> bool:
        return len(self.tokens) - 1 in self.units


def cleaned(typed: str) -> str:
    """The tidied answer, less remarks such as "to 1 d.p." and "π = 3.14", whose numbers are no part of it."""
    text = tidy(typed).text
    for start, end in stated_rounding(text)[1]:
        text = text[:start] + text[end:]
    for pattern in STATED_PI:
        remark = pattern.search(text)
        if remark and re.search(r"(?:[a-z]{3} |[(,;取])\s?$", text[: remark.start()]):
            rest = text[: remark.start()] + text[remark.end() :]
            text = rest if re.search(r"\d", rest) else text  # a circle of radius 1 has the area π ≈ 3.14
    for old, new in RESPELLINGS.items():
        text = re.sub(old, new, text)
    return text if any(find_numerals(text)) else CHINESE_NUMERAL.sub(_in_digits, text)


def _in_digits(match: re.Match[str]) -> str:
    # In a problem a Chinese numeral counts only before a unit. An answer can be the numeral alone.
    return next((numeral.literal for numeral in find_numerals(match[0] + "米")), "0" if match[0] == "零" else match[0])


def scan(text: str, story: str) -> list[Run]:
    """The runs in a cleaned answer. The `story` settles what "pounds" or "in" means."""
    numerals = list(find_numerals(text))
    if any(not numeral.in_words for numeral in numerals):  # "one side is 5"
        numerals = [numeral for numeral in numerals if not numeral.in_words]
    context = f"{text} | {story}"
    scanner = _Scanner(text, context, {quantity.start: quantity for quantity in attach_units(context, numerals)})
    while scanner.place < len(text):
        scanner.advance()
    return [run for run in scanner.runs if set(run.tokens) - {"(", ")"}]


class _Scanner:
    def __init__(self, text: str, context: str, quantities: dict[int, Quantity]) -> None:
        self.text, self.context, self.quantities = text, context, quantities
        self.place = 0
        self.runs = [Run(False)]

    def take(self, pattern: str | re.Pattern[str]) -> str:
        found = (re.compile(pattern, re.I) if isinstance(pattern, str) else pattern).match(self.text, self.place)
        self.place = found.end() if found else self.place
        return found[0] if found else ""

    def take_one_of(self, spellings: dict[str, str]) -> str:
        return next((token for token, pattern in spellings.items() if self.take(pattern)), "")

    def advance(self) -> None:
        run, start = self.runs[-1], self.place
        if self.take(" "):
            return
        if quantity := self.quantities.get(start):
            self.number(quantity)
        elif digit := self.take(r"\d"):  # the reader takes the 2 of 6^2 for a label
            self.operand(digit, multiplies=False)
        elif self.take(PI):
            self.operand("pi", multiplies=True)
        elif root := self.take_one_of(ROOTS):
            self.operand(root, multiplies=True)
        elif self.take(r"[(\[{]"):
            self.operand("(", multiplies=self.text[start - 1] != " ")  # 2(7+4), but not 78.5 (25π)
        elif self.take(r"[)\]}]"):
            run.tokens.append(")")
        elif self.take(EQUALS):
            self.runs.append(Run(is_continued=bool(run.tokens)))
        elif not (self.operator() or self.suffix()):
            self.take(WORD)
            self.runs.append(Run(is_continued=run.is_continued and not run.tokens))

    def operand(self, token: str, multiplies: bool) -> None:
        run = self.runs[-1]
        if run.ends_operand and multiplies and not run.ends_in_unit:
            run.tokens.append("*")
        elif run.ends_operand:
            self.runs.append(Run(False))
        self.runs[-1].tokens.append(token)

    def number(self, quantity: Quantity) -> None:
        numeral, last = quantity.numeral, "".join(self.runs[-1].tokens[-1:])
        is_glued = self.text[self.place - 1] != " "
        sign = "-" * (self.runs[-1].tokens == ["0", "-"])  # the reader sees a minus sign only after certain words
        if sign:
            self.runs[-1].tokens.clear()
        self.operand(f"{{{sign}{numeral.literal}}}", multiplies=is_glued and last.endswith(("pi", "pi}", ")")))
        # A unit that the reader lends from a neighbour would make "28 and 22 m" two lengths.
        if quantity.unit != NO_UNIT and (quantity.start, quantity.end) != (numeral.start, numeral.end):
            self.runs[-1].units[len(self.runs[-1].tokens) - 1] = quantity.unit
        self.place = quantity.end

    def operator(self) -> bool:
        run, start = self.runs[-1], self.place
        sign = self.take_one_of(OPERATORS)
        is_symbol = not self.text[start].isalpha()
        has_right = OPERAND.match(self.text, self.place) or {self.place, self.place + 1} & self.quantities.keys()
        if sign == "-" and has_right and self.text[self.place] != " " and run.tokens[-1:] in ([], ["("]):
            run.tokens += ["0", "-"]
        elif sign and (has_right or (is_symbol and self.place == len(self.text))):
            if not run.ends_operand and (not is_symbol or (sign == "-" and not run.tokens)):
                return True  # "the area - 28"
            run.tokens.append(sign)
        else:
            self.place = start
        return self.place > start

    def suffix(self) -> bool:
        run, start = self.runs[-1], self.place
        if not run.ends_operand or run.ends_in_unit:
            return False
        if power := self.take_one_of(POWERS):
            run.tokens += ["^", power]
        elif self.take("%"):
            run.tokens.append("%")
        elif (found := unit_with_rate(self.context, start)).unit != NO_UNIT:
            run.units[len(run.tokens) - 1], self.place = found.unit, found.end
        return self.place > start
