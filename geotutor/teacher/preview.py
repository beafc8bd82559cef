"""A teacher's changes to what was read from her file, before any of it is solved. Each gives the new list."""

import re
from collections.abc import Sequence
from dataclasses import replace

from geotutor.importing import Item
from kg.tables import Words
from solver.errors import InputError
from solver.reading.cues import QUESTION

SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z(\d])|(?<=[。？！])")
WHERE_TO_SPLIT = Words(
    "Start a new line where the second problem begins, then press Split.", "请在第二道题开始的地方换行，再按“拆分”。"
)


def edited(items: Sequence[Item], place: int, text: str, answer: str) -> list[Item]:
    """A file's tree was for the file's text, so it doesn't outlive a change to that."""
    item = items[place]
    new = replace(item, text=text, answer=answer.strip() or None, tree=item.tree if text == item.text else None)
    return [*items[:place], new, *items[place + 1 :]]


def split(items: Sequence[Item], place: int) -> list[Item]:
    """At empty lines, or else at line breaks, or else after the first question. Each part keeps the pictures.

    >>> [item.text for item in split([Item(1, "A cube has edge 2 m. Find its volume. What is 3 × 4?")], 0)]
    ['A cube has edge 2 m. Find its volume.', 'What is 3 × 4?']
    """
    item = items[place]
    ways = re.split(r"\n\s*\n", item.text), item.text.split("\n"), _after_first_question(item.text)
    texts = next((found for way in ways if len(found := [part.strip() for part in way if part.strip()]) > 1), None)
    if not texts:
        raise InputError("split", WHERE_TO_SPLIT)
    keys: list[str | None] = [key.strip() or None for key in re.split("[;；]", item.answer or "")]
    if len(keys) != len(texts):
        keys = [item.answer, *[None] * (len(texts) - 1)]
    parts = [Item(item.number, text, key, None, item.pictures) for text, key in zip(texts, keys, strict=True)]
    return [*items[:place], *parts, *items[place + 1 :]]


def merged(items: Sequence[Item], place: int) -> list[Item]:
    """This item and the next as one."""
    first, second = items[place : place + 2]
    answer = "; ".join(filter(None, [first.answer, second.answer])) or None
    pictures = tuple(dict.fromkeys(first.pictures + second.pictures))
    whole = Item(first.number, f"{first.text}\n{second.text}", answer, None, pictures)
    return [*items[:place], whole, *items[place + 2 :]]


def dropped(items: Sequence[Item], place: int) -> list[Item]:
    return [*items[:place], *items[place + 1 :]]


def _after_first_question(text: str) -> list[str]:
    cuts = (end.end() for end in SENTENCE_END.finditer(text))
    cut = next((cut for cut in cuts if QUESTION.search(text[:cut]) and QUESTION.search(text[cut:])), 0)
    return [text[:cut], text[cut:]]
