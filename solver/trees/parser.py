"""Text to a tree, by recursive descent. Nothing that a person types is ever evaluated as code."""

import re
from collections.abc import Collection

from kg.formulas import TABLE_OPERATORS, arity
from kg.tables import Words
from kg.units import NO_UNIT, Unit, UnitError
from solver.errors import MAX_DEPTH, MAX_DIGITS, MAX_EXPONENT, MAX_NODES, TreeSyntaxError
from solver.trees.nodes import NO_ANSWERS, Call, Name, Number, Tree, has_unknown, is_call, walk

DECIMAL = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
SURD = rf"{DECIMAL}?sqrt[1-9][0-9]{{0,5}}(?![0-9.])"
GIVEN = re.compile(
    rf"\{{\s*(?P<literal>-?(?:{SURD}(?:/{DECIMAL})?|{DECIMAL}(?:pi)?(?:/{DECIMAL})?(?:%|pi)?))"
    r"(?:@(?P<nth>[1-9][0-9]?))?\s*\}"
)
TYPED = re.compile(rf"(?P<literal>-?(?:{SURD}(?:/{DECIMAL}(?=\[))?|{DECIMAL}(?:(?:pi)?/{DECIMAL}(?:pi)?(?=\[)|%|pi)?))")
UNIT = re.compile(r"\[([^\]]{0,30})\]")
WORD = re.compile(r"[A-Za-z_][A-Za-z_.]{0,40}")
SPACE = re.compile(r"\s*")

NO_OPERATOR = Words("expected an operator or the end of the tree", "这里应该是运算符，或者到此结束")
NO_OPERAND = Words("expected a number, a formula or a bracket", "这里应该是数、公式或括号")
NO_SYMBOL = Words("expected {symbol!r}", "这里应该是“{symbol}”")
TOO_DEEP = Words(f"the tree is deeper than the limit of {MAX_DEPTH}", f"运算树不能超过{MAX_DEPTH}层")
TOO_BIG = Words(f"the tree has more than the limit of {MAX_NODES} nodes", f"运算树不能超过{MAX_NODES}个节点")
BIG_EXPONENT = Words(f"the exponent is over the limit of {MAX_EXPONENT}", f"指数不能超过{MAX_EXPONENT}")
LONG_NUMBER = Words(f"a number has more than the limit of {MAX_DIGITS} digits", f"一个数不能超过{MAX_DIGITS}位")
NO_FORMULA = Words("{name!r} is not a formula that I know", "“{name}”不是我认识的公式")
NO_UNIT_NAMED = Words("{name!r} is not a unit that I know", "“{name}”不是我认识的单位")
NO_NUMBER = Words("{literal} is not a number", "{literal} 不是一个数")
ARGUMENTS = Words("{name} takes {wanted} argument(s), not {found}", "{name} 需要{wanted}个参数，这里有{found}个")
ONLY_ROOT = Words("{name} can only be the root of a tree", "{name} 只能放在运算树的最外层")
STRAY_X = Words("x can only stand inside solve(…)", "x 只能写在 solve(…) 里面")
NO_X = Words("solve(…) needs an x inside it", "solve(…) 里面要有 x")
NO_EQUATION = Words("other_root(…) needs a solve(…) directly inside it", "other_root(…) 里面要直接写 solve(…)")


def parse_tree(text: str, variables: Collection[str] = ()) -> Tree:
    """The tree that `text` spells. `variables` are the extra names allowed in a formula's expression.

    >>> print(parse_tree("circle_area(circle_radius({10}[cm]))/2"))
    circle_area(circle_radius({10}[cm])) / 2
    """
    parser = _Parser(text, variables)
    tree = parser.sum(0)
    if text[parser.position :].strip():
        raise parser.error(NO_OPERATOR)
    if max(len(path) for path, _ in walk(tree)) >= MAX_DEPTH:
        raise TreeSyntaxError(TOO_DEEP, 0)
    _check_placement(tree, parser.starts)
    return tree


class _Parser:
    def __init__(self, text: str, variables: Collection[str]) -> None:
        self.text, self.variables = text, variables
        self.position = 0
        self.starts: dict[int, int] = {}  # by node identity, so that an error can point at its node

    def error(self, words: Words, **fields: object) -> TreeSyntaxError:
        return TreeSyntaxError(words, self.position, **fields)

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def take(self, symbols: str) -> str:
        self.match(SPACE)
        symbol = self.text[self.position : self.position + 1]
        if not symbol or symbol not in symbols:
            return ""
        self.position += 1
        return symbol

    def expect(self, symbol: str) -> None:
        if not self.take(symbol):
            raise self.error(NO_SYMBOL, symbol=symbol)

    def made(self, node: Tree, start: int) -> Tree:
        self.starts[id(node)] = start
        if len(self.starts) > MAX_NODES:
            raise self.error(TOO_BIG)
        return node

    def sum(self, depth: int) -> Tree:
        tree = self.product(depth)
        while operator := self.take("+-"):
            tree = self.made(Call(operator, (tree, self.product(depth))), self.position)
        return tree

    def product(self, depth: int) -> Tree:
        tree = self.power(depth)
        while operator := self.take("*/"):
            tree = self.made(Call(operator, (tree, self.power(depth))), self.position)
        return tree

    def power(self, depth: int) -> Tree:
        if depth >= MAX_DEPTH:
            raise self.error(TOO_DEEP)
        base = self.atom(depth)
        if not self.take("^"):
            return base
        start, exponent = self.position, self.power(depth + 1)
        if isinstance(exponent, Number) and abs(exponent.size) > MAX_EXPONENT:
            raise TreeSyntaxError(BIG_EXPONENT, start)
        return self.made(Call("^", (base, exponent)), start)

    def atom(self, depth: int) -> Tree:
        if self.take("("):
            tree = self.sum(depth + 1)
            self.expect(")")
            return tree
        start = self.position
        if found := self.match(GIVEN) or self.match(TYPED):
            return self.made(self.number(found), start)
        if not (word := self.match(WORD)):
            raise self.error(NO_OPERAND)
        name = word[0]
        if name in ("pi", "x", *NO_ANSWERS) or name in self.variables:
            return self.made(Name(name), start)
        count = TABLE_OPERATORS[name].arity if self.variables and name in TABLE_OPERATORS else arity(name)
        if not count:
            raise TreeSyntaxError(NO_FORMULA, start, name=name)
        self.expect("(")
        arguments = [self.sum(depth + 1)]
        while self.take(","):
            arguments.append(self.sum(depth + 1))
        self.expect(")")
        if len(arguments) != count:
            raise TreeSyntaxError(ARGUMENTS, start, name=name, wanted=count, found=len(arguments))
        return self.made(Call(name, tuple(arguments)), start)

    def number(self, found: re.Match[str]) -> Number:
        literal, start = found["literal"], found.start()
        if sum(map(str.isdigit, literal)) > MAX_DIGITS:
            raise TreeSyntaxError(LONG_NUMBER, start)
        if literal.count("pi") > 1 or re.search(r"/[0.]+(?![0-9.])", literal):
            raise TreeSyntaxError(NO_NUMBER, start, literal=literal)
        name = self.match(UNIT)
        try:
            unit = Unit.parse(name[1]) if name else NO_UNIT
        except UnitError as error:
            raise TreeSyntaxError(NO_UNIT_NAMED, found.end(), name=name and name[1]) from error
        return Number(literal, unit, given=found.re is GIVEN, occurrence=int(found.groupdict().get("nth") or 1))


def _check_placement(root: Tree, starts: dict[int, int]) -> None:
    def visit(node: Tree, parent: Tree | None, solving: bool) -> None:
        name = "" if isinstance(node, Number) else node.name

        def fault(words: Words) -> TreeSyntaxError:
            return TreeSyntaxError(words, starts[id(node)], name=name)

        if parent and (name in (*NO_ANSWERS, "compare") or (name == "both" and not is_call(parent, "both"))):
            raise fault(ONLY_ROOT)
        if name == "x" and not solving:
            raise fault(STRAY_X)
        if name == "solve" and not any(map(has_unknown, node.args)):
            raise fault(NO_X)
        if name == "other_root" and not is_call(node.args[0], "solve"):
            raise fault(NO_EQUATION)
        for argument in node.args:
            visit(argument, node, solving or name == "solve")

    visit(root, None, False)
