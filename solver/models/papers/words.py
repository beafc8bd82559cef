"""A problem as the papers read it: a list of words, in which every number is one token."""

import logging
import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from data.notation import FRACTION, fraction_of
from solver.problem import Problem
from solver.reading.reader import MASK
from solver.trees.nodes import PI, Number, Tree

NUMBER = MASK
NUMERAL = re.compile(rf"{FRACTION.pattern}|\d+(?:\.\d+)?%?", re.ASCII)


@dataclass(frozen=True)
class Worded:
    words: tuple[str, ...]
    numbers: tuple[Tree, ...]  # the leaf that copying each number gives, in reading order

    @property
    def places(self) -> list[int]:
        return [place for place, word in enumerate(self.words) if word == NUMBER]

    @property
    def shown(self) -> list[str]:
        """The words with the numbers put back."""
        numbers = (leaf.literal if isinstance(leaf, Number) else "3.14" for leaf in self.numbers)
        return [next(numbers) if word == NUMBER else word for word in self.words]


def from_segmented(text: str) -> Worded:
    """A public set's own segmentation, with its own rule for numbers.

    >>> from_segmented("宽 4dm ， 长 2(1/2) 米").shown
    ['宽', '4', 'dm', ',', '长', '5/2', '米']
    """
    return _worded(unicodedata.normalize("NFKC", text).replace("。", ".").split())


def from_problem(problem: Problem, known: Container[str] = ()) -> Worded:
    """Raw text, cut by jieba. Its numbers are the reader's, so that a predicted tree carries their units."""
    tokens: list[str | Tree] = []
    for piece, given in zip(problem.masked.replace("。", ".").split(MASK), [*problem.givens, None], strict=True):
        for word in _cut(piece):
            # The public sets write the pi of "π取3.14" as one more number to copy.
            tokens += [PI] if word == "3.14" else _parts(word, known) or [word]
        if given:
            tokens.append(given.leaf)
    return _worded(tokens, finds_numbers=False)


def _literal(numeral: re.Match[str]) -> str:
    return fraction_of(numeral) if numeral[3] else numeral[0]


def _cut(text: str) -> Iterator[str]:
    for place, part in enumerate(re.split(r"(\d+\.\d+)", text)):
        # Left to guess at new words, jieba glues 长 to 是. Without that, it cuts a decimal in three.
        yield from [part] if place % 2 else _segmenter().cut(part, HMM=False)


def _parts(word: str, known: Container[str]) -> list[str]:
    """A Chinese word as known ones, longest first. The public sets are cut finer than jieba cuts: 一 个, 分 米."""
    parts = []
    while word:
        part = next((word[:end] for end in range(len(word), 0, -1) if word[:end] in known), "")
        if part.isascii():
            return []
        parts.append(part)
        word = word.removeprefix(part)
    return parts


def _worded(tokens: Iterable[str | Tree], finds_numbers: bool = True) -> Worded:
    words, numbers = [], []
    for token in tokens:
        if not isinstance(token, str):
            words.append(NUMBER)
            numbers.append(token)
        elif finds_numbers and (numeral := NUMERAL.match(token)):
            words += [NUMBER, token[numeral.end() :]]
            numbers.append(Number(_literal(numeral), given=True))
        else:
            words.append(token.strip())
    return Worded(tuple(word if word == NUMBER else word.lower() for word in words if word), tuple(numbers))


@cache
def _segmenter() -> Any:
    import jieba

    jieba.setLogLevel(logging.WARNING)
    return jieba.Tokenizer()
