"""The solved problems that are most like a new one, to show a language model as examples."""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

TERM = re.compile(r"[a-z]+|(?=([\u4e00-\u9fff]{2}))")  # English words, and every pair of Chinese characters


class SolvedText(NamedTuple):
    text: str
    tree: str


class Neighbours:
    """Texts are alike by the cosine of their terms, each weighted by its rarity."""

    def __init__(self, solved: Iterable[SolvedText]) -> None:
        self._solved = list(solved)
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, example in enumerate(self._solved):
            for term in _terms(example.text):
                self._places[term].append(place)
        self._weights = {term: math.log(1 + len(self._solved) / len(at)) ** 2 for term, at in self._places.items()}
        self._squared_lengths = self._sums(self._places)

    def nearest(self, text: str, count: int) -> list[SolvedText]:
        """Most alike first.

        >>> known = [SolvedText("Find the area of a kite.", "k"), SolvedText("Find the volume of a cone.", "c")]
        >>> [found.tree for found in Neighbours(known).nearest("What does the cone hold?", 1)]
        ['c']
        """
        shared = self._sums(term for term in _terms(text) if term in self._places)
        best = heapq.nlargest(count, shared, key=lambda place: shared[place] / math.sqrt(self._squared_lengths[place]))
        return [self._solved[place] for place in best]

    def _sums(self, terms: Iterable[str]) -> dict[int, float]:
        sums: dict[int, float] = defaultdict(float)
        for term in terms:
            weight = self._weights[term]
            for place in self._places[term]:
                sums[place] += weight
        return sums


def _terms(text: str) -> list[str]:
    """Each once, in a fixed order, so that the same problem always gets the same prompt."""
    return list(dict.fromkeys(found[1] or found[0] for found in TERM.finditer(text.lower())))
