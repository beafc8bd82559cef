"""What a paper's network reads and writes. Its outputs are numbered: functions, constants, then the text's numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

import torch
from torch import Tensor

from kg.formulas import arity
from solver.models.papers.categories import Categories
from solver.models.papers.design import Design
from solver.models.papers.entities import EntityGraph, entity_graph
from solver.models.papers.words import NUMBER, Worded
from solver.trees.nodes import Call, Name, Number, Tree, walk

UNKNOWN = "<unknown>"
Target: TypeAlias = tuple[tuple[int, ...], ...]  # for each node in prefix order, the outputs that would do


class Input(NamedTuple):
    words: Tensor
    places: list[int]  # of the numbers
    graph: EntityGraph | None


@dataclass(frozen=True)
class WordList:
    words: Sequence[str]  # UNKNOWN is first
    functions: Sequence[str]
    constants: Sequence[str]
    languages: Sequence[str]  # of the texts that it came from
    categories: Categories  # empty, unless the network has an entity graph

    @cached_property
    def symbols(self) -> list[str]:
        return [*self.functions, *self.constants]

    @cached_property
    def word_ids(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}

    def input(self, text: Worded, design: Design) -> Input:
        ids = torch.tensor([self.word_ids.get(token, 0) for token in tokens_of(text, design)])
        if design.model != "ka-s2t" or design.has("no-knowledge"):
            return Input(ids, text.places, None)
        graph = entity_graph(text.words, self.categories, not design.has("one-category"), not design.has("no-phrases"))
        return Input(ids, text.places, graph)

    def target(self, tree: Tree, text: Worded, any_copy: bool = False) -> Target | None:
        """None if the network can't write the tree. With `any_copy`, a number of equal value does as well."""

        def outputs(node: Tree) -> tuple[int, ...]:
            copies = [
                len(self.symbols) + slot
                for slot, number in enumerate(text.numbers)
                if number == node or (any_copy and _same_value(number, node))
            ]
            return tuple(copies) or ((self.symbols.index(symbol_of(node)),) if symbol_of(node) in self.symbols else ())

        target = tuple(outputs(node) for _, node in walk(tree))
        return target if all(target) else None

    def tree(self, outputs: Sequence[int], text: Worded) -> Tree:
        rest = iter(outputs)

        def build() -> Tree:
            output = next(rest)
            if output >= len(self.symbols):
                return text.numbers[output - len(self.symbols)]
            symbol = self.symbols[output]
            if arity(symbol):
                return Call(symbol, tuple([build() for _ in range(arity(symbol))]))
            return Name(symbol) if symbol[0].isalpha() else Number(symbol)

        return build()


def symbol_of(node: Tree) -> str:
    return node.name if isinstance(node, Call) else str(node)


def tokens_of(text: Worded, design: Design) -> list[str]:
    """KA-S2T reads a number as its position, N1, N2, … (§3.1). The others have one token for all."""
    if design.model != "ka-s2t":
        return list(text.words)
    positions = (f"N{slot + 1}" for slot in range(len(text.numbers)))
    return [next(positions) if word == NUMBER else word for word in text.words]


def _same_value(one: Tree, other: Tree) -> bool:
    return isinstance(one, Number) and isinstance(other, Number) and one.value == other.value
