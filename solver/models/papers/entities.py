"""KA-S2T's entity graph (§2.3): a problem's words, and the categories and phrase categories that they share."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from solver.models.papers.categories import Categories

LONGEST_PHRASE = 3  # §3.1


@dataclass(frozen=True)
class Category:
    name: str
    members: tuple[int, ...]  # the places of the words that it is joined to
    is_phrase: bool = False

    @property
    def title(self) -> str:
        """Without Cilin's codes and HowNet's English, which stand before a bar."""
        return re.sub(r"[^ |]*\|", "", self.name)


@dataclass(frozen=True)
class EntityGraph:
    categories: tuple[Category, ...]
    repeats: tuple[tuple[int, int], ...]  # pairs of places that hold the same word


def entity_graph(words: Sequence[str], known: Categories, multiple: bool = True, phrases: bool = True) -> EntityGraph:
    """Without `multiple`, a word has only its first category.

    >>> graph = entity_graph(["green", "apples", "and", "red", "apples"], {"green": ["colour"], "red": ["colour"]})
    >>> [(category.name, category.members) for category in graph.categories[:2]]
    [('colour', (0, 3)), ('colour + apples', (0, 1, 3, 4))]
    """
    places = defaultdict(list)
    for place, word in enumerate(words):
        for name in known.get(word, ())[: None if multiple else 1]:
            places[name].append(place)
    shared = [Category(name, tuple(at)) for name, at in places.items() if len({words[place] for place in at}) > 1]
    listed = [place for place, word in enumerate(words) if word in known]
    repeats = tuple((one, other) for one, other in combinations(listed, 2) if words[one] == words[other])
    return EntityGraph((*shared, *(_phrase_categories(words, shared) if phrases else ())), repeats)


def _phrase_categories(words: Sequence[str], shared: list[Category]) -> Iterator[Category]:
    """Phrases that are the same but for words of one category. Each is joined at its first and last word."""
    readings = [
        [(word, False), *((category.name, True) for category in shared if place in category.members)]
        for place, word in enumerate(words)
    ]
    spans = defaultdict(list)
    for length in range(2, LONGEST_PHRASE + 1):
        for start in range(len(words) - length + 1):
            if all(map(str.isalpha, words[start : start + length])):  # numbers and punctuation never join
                for pattern in product(*readings[start : start + length]):
                    if len({is_category for _, is_category in pattern}) == 2:
                        spans[pattern].append((start, start + length - 1))
    seen = set()
    for pattern, found in spans.items():
        if len({tuple(words[first : last + 1]) for first, last in found}) > 1 and tuple(found) not in seen:
            seen.add(tuple(found))
            ends = sorted({place for span in found for place in span})
            yield Category(" + ".join(name for name, _ in pattern), tuple(ends), is_phrase=True)
