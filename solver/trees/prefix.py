"""Trees as the flat sequences that a model emits, in which `#2` copies the text's third number."""

from collections.abc import Iterator, Sequence

from kg.formulas import arity
from kg.tables import Words
from solver.errors import InputError
from solver.problem import Problem
from solver.trees.nodes import Call, Name, Number, Tree, rewrite, walk

NOT_IN_TEXT = Words("The number {number} is not in the problem.", "题目里没有 {number} 这个数。")


def given_index(leaf: Number, problem: Problem) -> int:
    """Which of the text's numbers a leaf in braces stands for."""
    equal = [index for index, given in enumerate(problem.givens) if given.leaf.key == leaf.key]
    if not equal:
        raise InputError("not_in_text", NOT_IN_TEXT, number=leaf.literal)
    return next((index for index in equal if problem.givens[index].leaf.occurrence == leaf.occurrence), equal[-1])


def bind(tree: Tree, problem: Problem) -> Tree:
    """The tree with the reader's own numbers and units at its leaves."""
    return rewrite(
        tree,
        lambda node: (
            problem.givens[given_index(node, problem)].leaf if isinstance(node, Number) and node.given else node
        ),
    )


def to_prefix(tree: Tree, problem: Problem) -> list[str]:
    def token(node: Tree) -> str:
        if isinstance(node, Number):
            return f"#{given_index(node, problem)}" if node.given else str(node)
        return node.name

    return [token(node) for _, node in walk(tree)]


def from_prefix(tokens: Sequence[str], problem: Problem) -> Tree:
    def build(rest: Iterator[str]) -> Tree:
        token = next(rest, "")
        if not token:
            raise ValueError(f"the sequence {' '.join(tokens)!r} ends before its tree does")
        if token.startswith("#"):
            return problem.givens[int(token[1:])].leaf
        if arity(token):
            return Call(token, tuple([build(rest) for _ in range(arity(token))]))
        return Name(token) if token[0].isalpha() else Number(token)

    rest = iter(tokens)
    tree = build(rest)
    if next(rest, ""):
        raise ValueError(f"the sequence {' '.join(tokens)!r} goes on after its tree ends")
    return tree
