"""Rows as the papers' examples, and the vocabulary that a set of them makes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from data.notation import fraction_of, in_plain_signs
from data.rows import Row
from kg.formulas import arity
from solver.errors import InputError, TreeSyntaxError
from solver.evaluation import with_answers
from solver.models.grammar import MAX_STEPS
from solver.models.papers.categories import Categories
from solver.models.papers.design import Design
from solver.models.papers.s2g_graph import ARITHMETIC, S2G_FORMULAS
from solver.models.papers.vocabulary import UNKNOWN, WordList, symbol_of, tokens_of
from solver.models.papers.words import Worded, from_problem, from_segmented
from solver.reading.reader import read_problem
from solver.training.tutor.examples import example_from
from solver.trees.definitions import expand
from solver.trees.nodes import PI, Call, Number, Tree, is_call, rewrite, size, walk
from solver.trees.parser import parse_tree

LEAST_USES = 5  # of a word, and of an equation's constant
KA_S2T_WORDS = 4000  # §3.2
S2G_CONSTANTS = ("1", "2", "pi")  # Table 6


@dataclass(frozen=True)
class PaperExample:
    text: Worded
    tree: Tree
    language: str
    any_copy: bool  # an equation doesn't say which of two equal numbers it means


def text_of(row: Row) -> Worded | None:
    """None if the reader refuses it."""
    try:
        return from_segmented(row.segmented) if row.segmented else from_problem(read_problem(row.text))
    except InputError:
        return None


def paper_example(row: Row, design: Design) -> PaperExample | None:
    """None if the row has no tree that this kind of network could write."""
    if row.segmented and row.equation:
        text = from_segmented(row.segmented)
        try:
            tree = _equation_tree((design.is_binary and row.arithmetic) or row.equation, row.segmented, text)
        except TreeSyntaxError:
            return None
        example = PaperExample(text, tree, row.lang, any_copy=True)
    elif read := example_from(with_answers(row)):
        example = PaperExample(from_problem(read.problem), read.tree, read.problem.language, read.any_copy)
    else:
        return None
    if design.is_binary:
        example = replace(example, tree=rewrite(expand(example.tree), _root_as_power))
        if any(len(node.args) == 1 for _, node in walk(example.tree)):
            return None
    return example if size(example.tree) <= MAX_STEPS else None


def vocabulary_of(examples: Sequence[PaperExample], design: Design, categories: Categories) -> WordList:
    counts = Counter(token for example in examples for token in tokens_of(example.text, design))
    # Rare words are left out of KA-S2T's too. A small set has under 4,000, and the unknown word would never be trained.
    commonest = counts.most_common(KA_S2T_WORDS if design.model == "ka-s2t" else None)
    words = [word for word, count in commonest if count >= LEAST_USES]
    uses = Counter[str]()
    for example in examples:
        for _, node in walk(example.tree):
            if node not in example.text.numbers:
                # A stray number in an equation is mostly a misprint. One in a typed tree is meant.
                uses[symbol_of(node)] += 1 if example.any_copy and not node.args else LEAST_USES
    fixed = (*ARITHMETIC, "1") if design.is_binary else (*ARITHMETIC, *S2G_FORMULAS, *S2G_CONSTANTS)
    symbols = dict.fromkeys([*fixed, *sorted(symbol for symbol, count in uses.items() if count >= LEAST_USES)])
    return WordList(
        words=[UNKNOWN, *words],
        functions=[symbol for symbol in symbols if arity(symbol)],
        constants=[symbol for symbol in symbols if not arity(symbol)],
        languages=sorted({example.language for example in examples}),
        categories=categories,
    )


def _equation_tree(equation: str, segmented: str, text: Worded) -> Tree:
    """Its leaves are the text's numbers wherever one has the same value."""

    def fraction(found: re.Match[str]) -> str:
        return f"({{{fraction_of(found)}}})" if found[0] in segmented else found[0]  # otherwise it is a division

    def leaf(node: Tree) -> Tree:
        if not isinstance(node, Number):
            return node
        equal = (number for number in text.numbers if isinstance(number, Number) and number.value == node.value)
        return next(equal, PI if node.value == Fraction("3.14") else Number(node.literal))

    return rewrite(parse_tree(in_plain_signs(equation, fraction)), leaf)


def _root_as_power(node: Tree) -> Tree:
    return Call("^", (node.args[0], Number("0.5"))) if is_call(node, "sqrt") else node
