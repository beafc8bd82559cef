"""Finding the arithmetic in a typed answer, and spelling it in the tree language. What is left over is kept too."""

import re
from dataclasses import dataclass, field

from kg.formulas import FORMULAS
from kg.units import NO_UNIT, Unit
from solver.reading.givens import Quantity, attach_units
from solver.reading.numbers import find_numerals
from solver.reading.units import unit_with_rate

OPERATORS = {
    "^": r"\^|\*\*|to the power(?: of)?",
    "+": r"\+|plus|加上?",
    "-": r"-|minus|take away|减去?",
    "*": r"[*×x·⋅✕]|times|multiplied by|lots of|groups of|乘以?",
    "/": r"[/÷]|divided by|over|out of|除以",
    ":": r":(?= ?[\d(√π])",
}
ROOTS = {"sqrt": r"√|sqrt|(?:square )?root(?: of)?|根号", "cbrt": r"∛|cbrt|cube root(?: of)?"}
RATIOS = ("sin", "cos", "tan")
TRIGONOMETRY = {f"a{name}": rf"(?:a|arc){name}|{name} ?\^\(?-1\)?" for name in RATIOS} | {name: name for name in RATIOS}
FUNCTIONS = ROOTS | {name: rf"(?:{spelling})(?= ?[\d(.])" for name, spelling in TRIGONOMETRY.items()}
POWERS = {"2": r"squared|的平方(?!根)", "3": r"cubed|的立方(?!根)"}
PI = re.compile(r"π|(?<![a-wyz])pi(?![a-wyz])", re.I)
OPERAND = re.compile(rf" ?(?:[-\d(.$£€₹¥π]|pi|[a-z]+_[a-z_]+\(|{'|'.join(FUNCTIONS.values())})", re.I)
CALL = re.compile(r"[a-z_]+(?=\()")
EQUALS = re.compile(r"[=≈~]|equals|约?等于", re.I)
WORD = re.compile(r"[A-Za-z]+(?:\d(?!\.?\d))?|(?<=§)\d|.")


@dataclass
class ArithmeticRun:
    """An unbroken piece of arithmetic."""

    is_continued: bool  # an equals sign joins it to the run before
    tokens: list[str] = field(default_factory=list)
    units: dict[int, Unit] = field(default_factory=dict)  # by the place of the token that each follows
    start: int = 0  # where it stands in the text
    end: int = 0

    @property
    def ends_operand(self) -> bool:
        last = "".join(self.tokens[-1:])
        return bool(last) and last not in ("(", ",", "neg", *OPERATORS, *FUNCTIONS) and last not in FORMULAS

    @property
    def ends_in_unit(self) -> bool:
        return len(self.tokens) - 1 in self.units

    @property
    def is_in_formula(self) -> bool:
        return not FORMULAS.keys().isdisjoint(self.tokens) and self.tokens.count("(") > self.tokens.count(")")


def scan(text: str, story: str) -> tuple[list[ArithmeticRun], str]:
    """The runs in a cleaned answer, and its outline. The `story` settles what "pounds" or "in" means.

    >>> scan("area = 7 x 4 = 28 m^2, I think", "")[1]
    'area = # = #, I think'
    """
    numerals = list(find_numerals(text))
    # In "one side is 5" only the 5 is a value. The 2 of m2 is none.
    if any(not (n.in_words or re.search(r"m\^?$", text[: n.start])) for n in numerals):
        numerals = [numeral for numeral in numerals if not numeral.in_words]
    context = f"{text} | {story}"
    scanner = _Scanner(text, context, {quantity.start: quantity for quantity in attach_units(context, numerals)})
    while scanner.place < len(text):
        scanner.advance()
    runs = [run for run in scanner.runs if set(run.tokens) - {"(", ")"}]
    outline = text
    for run in reversed(runs):
        outline = outline[: run.start] + "(" * (run.tokens[0] == "(") + "\0" + outline[run.end :]
    outline = EQUALS.sub("=", re.sub(r"[\[{]", "(", re.sub(r"[\]}]", ")", outline)))
    return runs, outline.replace("#", "№").replace("\0", "#")


class _Scanner:
    def __init__(self, text: str, context: str, quantities: dict[int, Quantity]) -> None:
        self.text, self.context, self.quantities = text, context, quantities
        self.place = 0
        self.runs = [ArithmeticRun(False)]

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
        was_empty = not run.tokens
        if self.take(EQUALS):
            self.runs.append(ArithmeticRun(is_continued=bool(run.tokens) or run.is_continued))
        elif self.take(r"§\w+") or not (self.arithmetic() or self.operator() or self.suffix()):
            if self.place == start:
                self.take(WORD)
            self.runs.append(ArithmeticRun(is_continued=run.is_continued and not run.tokens))
        else:
            if was_empty or self.runs[-1] is not run:
                self.runs[-1].start = start
            self.runs[-1].end = self.place

    def arithmetic(self) -> bool:
        run, start = self.runs[-1], self.place
        if quantity := self.quantities.get(start):
            self.number(quantity)
        elif digit := self.take(r"\d"):  # the reader takes the 2 of 6^2 for a label
            self.operand(digit, multiplies=False)
        elif self.take(PI):
            self.operand("pi", multiplies=True)
        elif (call := CALL.match(self.text, start)) and call[0] in FORMULAS:
            self.operand(self.take(CALL), multiplies=True)
        elif function := self.take_one_of(FUNCTIONS):
            self.operand(function, multiplies=True)
        elif self.take(r"[(\[{]"):
            self.operand("(", multiplies=self.text[start - 1] != " ")  # 2(7+4), but not 78.5 (25π)
        elif self.take(r"[)\]}]"):
            run.tokens.append(")")
        elif run.is_in_formula and self.take(","):
            run.tokens.append(",")
        return self.place > start

    def operand(self, token: str, multiplies: bool) -> None:
        run = self.runs[-1]
        if run.ends_operand and multiplies and not run.ends_in_unit:
            run.tokens.append("*")
        elif run.ends_operand:
            self.runs.append(ArithmeticRun(False))
        self.runs[-1].tokens.append(token)

    def number(self, quantity: Quantity) -> None:
        numeral, tokens = quantity.numeral, self.runs[-1].tokens
        last, literal = "".join(tokens[-1:]), numeral.literal
        is_glued = self.text[self.place - 1] != " "
        if literal.startswith("-") and self.runs[-1].ends_operand and self.text[self.place] != "-":
            tokens.append("-")  # "9 m minus 4 m"
            literal = literal[1:]
        elif literal.startswith("-"):  # so that -3^2 is -9
            self.operand("neg", multiplies=False)
            literal = literal[1:]
        is_factor = (is_glued and last.endswith(("pi", "pi}", ")"))) or ("sqrt" in literal and not literal[0].isdigit())
        self.operand(f"{{{literal}}}", multiplies=is_factor)
        # A unit that the reader lends from a neighbour would make "28 and 22 m" two lengths.
        if quantity.unit != NO_UNIT and (quantity.start, quantity.end) != (numeral.start, numeral.end):
            self.runs[-1].units[len(self.runs[-1].tokens) - 1] = quantity.unit
        self.place = quantity.end

    def operator(self) -> bool:
        run, start = self.runs[-1], self.place
        sign = self.take_one_of(OPERATORS)
        is_symbol = not self.text[start].isalpha()
        has_right = OPERAND.match(self.text, self.place) or {self.place, self.place + 1} & self.quantities.keys()
        if sign and run.ends_operand and (has_right or (is_symbol and sign != ":" and self.place == len(self.text))):
            run.tokens.append(sign)
        elif sign == "-" and has_right and self.is_a_sign(start):
            run.tokens.append("neg")
        elif sign and has_right and is_symbol and sign not in "-:":
            run.tokens += [sign] * (sign != "+" or bool(self.text[:start].strip()))
        else:
            self.place = start
        return self.place > start

    def is_a_sign(self, start: int) -> bool:
        """Rather than the dash of "the area - 28", or the verb of "减5"."""
        spelling, before = self.text[start : self.place].casefold(), self.text[:start].rstrip()
        if spelling == "-" and self.text[self.place] == " ":
            return bool(self.runs[-1].tokens) or bool(re.search(r"(?:^|[=≈,;:]|\bis)$", before))
        return spelling in ("-", "minus")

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
