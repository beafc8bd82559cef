"""A text that is only a sum, such as "25 x 4" or "What is 5 minus 8?"."""

import re

from solver.errors import TreeSyntaxError
from solver.problem import Problem
from solver.reading.reader import MASK
from solver.trees.nodes import Tree
from solver.trees.parser import parse_tree

FRAME = re.compile(
    r"(?:(?:what(?:'?s| is)|calculate|work out|evaluate|compute|find|how much is|计算|求):? ?)?(?P<sum>.*?)"
    r" ?(?:=|等于|是)? ?(?:多少|几|\( *\)|_+)? ?[?.。]?",
    re.I,
)
SIGNS = {
    "+": "plus|加上?",
    "-": "minus|take away|减去?",
    "*": "times|multiplied by|[x×·]|乘以?",
    "/": "divided by|÷|除以",
}
PLAIN = re.compile(rf"(?:{MASK}|[-+*/() ])+")


def bare_sum(problem: Problem) -> Tree | None:
    framed = FRAME.fullmatch(problem.masked)
    text = framed["sum"] if framed else ""
    for sign, words in SIGNS.items():
        text = re.sub(words, sign, text, flags=re.I)
    # "80 + 10%" may mean 88, and "6 ÷ 2(1 + 2)" is read both ways.
    if not PLAIN.fullmatch(text) or len(problem.givens) < 2 or any(given.leaf.is_percent for given in problem.givens):
        return None
    leaves = iter(problem.givens)
    try:
        return parse_tree(re.sub(MASK, lambda _: str(next(leaves).leaf), text))
    except TreeSyntaxError:
        return None
