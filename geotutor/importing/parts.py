"""The parts of a question, as a teacher sets them.

Parts that share their givens become one problem, so that a student's own numbers are the same in all of them.
Other parts stay apart, each with its letter.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from geotutor.importing.items import GAP, Item
from geotutor.importing.worksheet.sentences import NUMBER, asks, has_givens, joined
from solver.errors import MAX_CHARACTERS, MAX_NUMBERS

MAX_PARTS = 4
# One part that is answered on paper would keep the others from being marked.
ON_PAPER = re.compile(
    r"\b(?:explain|why|draw|sketch|construct|prove|show that|describe|complete|create|compare|who|which|is|are|does)\b"
    r"(?<! is)(?<! are)(?<! does)|说明|为什么|[画证]|理由|是否|吗",
    re.I,
)


def with_parts_together(items: Sequence[Item]) -> list[Item]:
    questions: list[Item] = []
    for _, members in groupby(items, key=lambda item: (item.number, item.part.passages[0]) if item.part else id(item)):
        parts = [_lettered(item) for item in members]
        whole = _whole(parts)
        questions += [whole] if _belong_together(parts, whole) else parts
    return questions


def _lettered(item: Item) -> Item:
    return replace(item, text=joined(*item.part.passages, *item.part.riders)) if item.part else item


def _whole(parts: list[Item]) -> Item:
    shapes = [item.part for item in parts if item.part]
    passages = [passage for part in shapes for passage in part.passages]
    text = joined(*dict.fromkeys(passages + [rider for part in shapes for rider in part.riders]))
    key = "; ".join(item.answer for item in parts if item.answer) or None
    pictures = tuple(dict.fromkeys(picture for item in parts for picture in item.pictures))
    return Item(parts[0].number, text, key, None, pictures, parts[0].page, parts=tuple(parts))


def _belong_together(parts: list[Item], whole: Item) -> bool:
    shapes = [item.part for item in parts if item.part]
    if not 1 < len(shapes) <= MAX_PARTS or len(shapes[0].passages) < 2:
        return False
    shared, own = shapes[0].passages[0], [part.passages[-1].partition(")")[2].strip() for part in shapes]
    is_drill = all(has_givens(text) and not asks(text) for text in own)
    is_markable = all(asks(f"{shared} {text}") and not ON_PAPER.search(text) for text in own) and GAP not in whole.text
    has_own_pictures = len({item.pictures for item in parts}) > 1
    is_partly_keyed = len({bool(item.answer) for item in parts}) > 1
    fits = (
        len(whole.text) <= MAX_CHARACTERS and len(NUMBER.findall(re.sub(r"[\d.,]*\d", "0", whole.text))) <= MAX_NUMBERS
    )
    is_shared = has_givens(shared) and not (is_drill or has_own_pictures or is_partly_keyed)
    return is_shared and is_markable and fits
