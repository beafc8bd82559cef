"""Our own small table of word categories. It stands in for HowNet and Cilin where their files are not at hand."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

from kg.tables import LANGUAGES, Language, read_table

Categories: TypeAlias = Mapping[str, Sequence[str]]  # a word's categories, its main one first


def by_word(pairs: Iterable[tuple[str, str]]) -> Categories:
    """From (word, category) pairs. A category with one word could join nothing, and is left out."""
    unique, sizes, found = dict.fromkeys(pairs), defaultdict[str, int](int), defaultdict(list)
    for _, category in unique:
        sizes[category] += 1
    for word, category in unique:
        if sizes[category] > 1:
            found[word].append(category)
    return dict(found)


@cache
def own_categories(named_in: Language = "en") -> Categories:
    """The words of both languages."""
    return by_word(
        (word, row[f"name_{named_in}"])
        for row in read_table("categories.tsv", Path(__file__).parent)
        for language in LANGUAGES
        for word in row[f"words_{language}"].split()
    )
