"""Arithmetic as plain text and as LaTeX. Both are built from trees, so a person's text never reaches either."""

import re
from dataclasses import dataclass

from solver.trees.definitions import RATIOS
from solver.trees.nodes import PRECEDENCE, Call, Name, Number, Tree, is_call

ATOM, FRACTION = 4, 1.9
# Nodes that are only ever written: a fraction with a stroke, a minus sign, and the start of sin⁻¹'s name.
OVER, NEGATIVE, INVERSE = "over", "negative", "inverse "
SIGNS = {"+": ("+", "+"), "-": ("−", "-"), "*": ("×", r"\times"), "/": ("÷", r"\div")}
GREEK = {"pi": ("π", r"\pi "), "θ": ("θ", r"\theta "), "α": ("α", r"\alpha "), "β": ("β", r"\beta ")}
ENCLOSED = {
    "ceil": ("⌈⌉", r"\left\lceil {} \right\rceil"),
    "floor": ("⌊⌋", r"\left\lfloor {} \right\rfloor"),
    "abs": ("||", r"\left| {} \right|"),
}


@dataclass(frozen=True)
class Math:
    text: str
    latex: str
    precedence: float = ATOM

    def __add__(self, other: "Math") -> "Math":
        return Math(self.text + other.text, self.latex + other.latex)

    def bracketed(self, needed: bool) -> "Math":
        return Math(f"({self.text})", rf"\left({self.latex}\right)") if needed else self


EQUALS, ROUGHLY = Math(" = ", " = "), Math(" ≈ ", r" \approx ")


def typeset(tree: Tree) -> Math:
    """
    >>> from solver.trees.parser import parse_tree
    >>> typeset(parse_tree("pi * r ^ 2 * (a + 1) / 3", ["r", "a"])).text
    'πr² × (a + 1) ÷ 3'
    """
    if isinstance(tree, Number):
        return _number(tree.literal)
    if isinstance(tree, Name):
        letter, _, index = tree.name.partition("_")
        text, latex = GREEK.get(letter, (letter, letter))
        return Math(
            text + index.translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")),
            latex + (f"_{{{index}}}" if index else ""),
        )
    parts = [typeset(argument) for argument in tree.args]
    if tree.name == OVER:
        top, bottom = parts[0].bracketed(parts[0].precedence < 2), parts[1].bracketed(parts[1].precedence < 3)
        return Math(f"{top.text}/{bottom.text}", rf"\frac{{{parts[0].latex}}}{{{parts[1].latex}}}", FRACTION)
    if tree.name == NEGATIVE:
        inside = parts[0].bracketed(parts[0].precedence < FRACTION)
        return Math(f"−{inside.text}", f"-{inside.latex}", 0)
    if tree.name in RATIOS:
        angle = _in_degrees(tree.args[0])
        angle = Math(" ", " ") + angle if angle.precedence == ATOM else angle.bracketed(True)
        return Math(tree.name + angle.text, f"\\{tree.name}{angle.latex}", 3)
    if tree.name.startswith(INVERSE):
        name = tree.name.removeprefix(INVERSE)
        return Math(f"{name}⁻¹", f"\\{name}^{{-1}}") + parts[0].bracketed(True)
    if tree.name == "sqrt":
        return Math("√" + parts[0].bracketed(parts[0].precedence < ATOM).text, rf"\sqrt{{{parts[0].latex}}}", 3)
    if tree.name in ENCLOSED:
        marks, latex = ENCLOSED[tree.name]
        return Math(marks[0] + parts[0].text + marks[1], latex.format(parts[0].latex))
    if tree.name not in PRECEDENCE:
        inside = Math(", ".join(part.text for part in parts), ", ".join(part.latex for part in parts))
        return Math(tree.name, rf"\operatorname{{{tree.name}}}") + inside.bracketed(True)
    return _power(*parts) if tree.name == "^" else _binary(tree, *parts)


def as_fractions(tree: Tree) -> Tree:
    """A division at the root, written with a stroke: 20/30."""
    return Call(OVER, tree.args) if is_call(tree, "/") else tree


def _in_degrees(angle: Tree) -> Math:
    """35°, or 35° ÷ 2."""
    if isinstance(angle, Number):
        number = typeset(angle)
        return Math(number.text + "°", number.latex + r"^{\circ}", number.precedence)
    if isinstance(angle, Call) and angle.name == "/":
        return _binary(angle, _in_degrees(angle.args[0]), typeset(angle.args[1]))
    return typeset(angle)


def _number(literal: str) -> Math:
    if "/" in literal:
        top, bottom = literal.split("/")
        return Math(literal.replace("-", "−"), rf"\tfrac{{{top}}}{{{bottom}}}", FRACTION)
    whole, point, rest = literal.partition(".")
    if len(whole.lstrip("-").rstrip("%")) > 4:
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+(?!\d))", ",", whole)
    text = whole + point + rest
    return Math(text.replace("-", "−"), text.replace(",", "{,}").replace("%", r"\%"), 0 if text[0] == "-" else ATOM)


def _power(base: Math, exponent: Math) -> Math:
    if exponent.text == "1/3":
        return Math("∛" + base.bracketed(base.precedence < ATOM).text, rf"\sqrt[3]{{{base.latex}}}", 3)
    base = base.bracketed(base.precedence < ATOM)
    raised = {"2": "²", "3": "³"}.get(exponent.text) or "^" + exponent.bracketed(exponent.precedence < ATOM).text
    return Math(base.text + raised, f"{base.latex}^{{{exponent.latex}}}", 3)


def _binary(tree: Call, left: Math, right: Math) -> Math:
    level = PRECEDENCE[tree.name]
    if tree.name == "*" and _is_coefficient(tree.args[0]) and _is_symbol(tree.args[1]) and left.precedence:
        return Math(left.bracketed(left.precedence < 2).text + right.text, left.latex + right.latex, 2.5)
    # 100 ÷ 25π would be ambiguous, and so would 3 ÷ 1/2.
    is_leading_sign = level == 1 and not left.precedence  # −8 − 20
    needs = (
        left.precedence < level and not is_leading_sign,
        right.precedence < level + {"+": 0, "-": 0.5, "*": 0, "/": 1}[tree.name],
    )
    first, second = left.bracketed(needs[0]), right.bracketed(needs[1])
    sign, command = SIGNS[tree.name]
    latex = [
        part.latex if part.precedence == FRACTION else shown.latex for part, shown in ((left, first), (right, second))
    ]
    if tree.name == "/" and "frac" not in left.latex + right.latex:
        return Math(f"{first.text} ÷ {second.text}", rf"\frac{{{left.latex}}}{{{right.latex}}}", level)
    return Math(f"{first.text} {sign} {second.text}", f"{latex[0]} {command} {latex[1]}", level)


def _is_coefficient(tree: Tree) -> bool:
    if is_call(tree, "*"):
        return _is_coefficient(tree.args[0]) and tree.args[1] == Name("pi")
    return tree == Name("pi") or (isinstance(tree, Number) and not tree.is_percent)


def _is_symbol(tree: Tree) -> bool:
    return isinstance(tree, Name) or is_call(tree, "sqrt") or (is_call(tree, "^") and isinstance(tree.args[0], Name))
