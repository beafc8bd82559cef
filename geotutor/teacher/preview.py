"""What was read from a teacher's file, and her changes to it, before any of it is solved or stored."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import count
from weakref import WeakKeyDictionary

from geotutor.importing import Item, Parsed, read_file, read_pasted, with_parts_together
from geotutor.importing.files import pages_in
from geotutor.importing.page_ranges import pages_named
from geotutor.store import Actor, Store
from kg.tables import Words
from solver.errors import InputError
from solver.reading.cues import QUESTION, sentence_spans

WHERE_TO_SPLIT = Words(
    "Start a new line where the second problem begins, then press Split.", "请在第二道题开始的地方换行，再按“拆分”。"
)
HAS_NO_PAGES = Words("Pages can be chosen only in a PDF.", "只有 PDF 可以选择页码。")
MANY_PAGES = 40  # with more than this she chooses first, rather than wait for a whole book
KEPT_FOR = timedelta(hours=12)

_editions = count(1)


@dataclass
class ImportDraft:
    name: str  # of the set that it will make
    parsed: Parsed
    pdf: bytes = b""  # to show its pages, and to read others
    pages: Sequence[int] = ()  # those that were read
    page: int = 1  # the one on show
    edition: int = field(default_factory=lambda: next(_editions))  # changes whenever the items change places

    @staticmethod
    def of_text(text: str, name: str) -> "ImportDraft":
        return ImportDraft(name, _as_questions(read_pasted(text)))

    @staticmethod
    def of_file(data: bytes, file_name: str, name: str) -> "ImportDraft":
        if not (page_count := pages_in(data)):
            return ImportDraft(name, questions_in(data, file_name))
        draft = ImportDraft(name, Parsed((), (), page_count=page_count), data)
        if page_count <= MANY_PAGES:
            draft.read_pages("")
        return draft

    def read_pages(self, wanted: str) -> None:
        """Starts again from these pages of the PDF, such as "3-5, 9"; or from all."""
        pages = pages_named(wanted, self.parsed.page_count)
        self._change(questions_in(self.pdf, "", wanted))
        self.pages, self.page = pages, next((item.page for item in self.parsed.items), pages[0])

    def edit(self, place: int, text: str, answer: str) -> None:
        self.parsed = replace(self.parsed, items=tuple(edited(self.parsed.items, place, text, answer)))

    def split(self, place: int) -> None:
        self._change(replace(self.parsed, items=tuple(split(self.parsed.items, place))))

    def merge(self, place: int) -> None:
        self._change(replace(self.parsed, items=tuple(merged(self.parsed.items, place))))

    def leave_out(self, place: int) -> None:
        items = list(self.parsed.items)
        set_aside = (items.pop(place), *self.parsed.set_aside)
        self._change(replace(self.parsed, items=tuple(items), set_aside=set_aside))

    def take_back(self, place: int) -> None:
        """A passage that had no number gets the next free one, at the end of its page."""
        items, set_aside = list(self.parsed.items), list(self.parsed.set_aside)
        item = set_aside.pop(place)
        item = replace(item, number=item.number or max((each.number for each in items), default=0) + 1)
        later = (at for at, each in enumerate(items) if _order(each) > _order(item))
        items.insert(next(later, len(items)), item)
        self._change(replace(self.parsed, items=tuple(items), set_aside=tuple(set_aside)))

    def _change(self, parsed: Parsed) -> None:
        self.parsed, self.edition = parsed, next(_editions)


# In memory only: it outlives a reload, and nothing that she has not imported is written to the school's database.
_drafts: WeakKeyDictionary[Store, dict[int, tuple[ImportDraft, datetime]]] = WeakKeyDictionary()


def draft_of(store: Store, actor: Actor) -> ImportDraft | None:
    drafts, now = _drafts.setdefault(store, {}), store.database.now()
    for teacher, (_, last_seen) in list(drafts.items()):
        if now - last_seen > KEPT_FOR:
            drafts.pop(teacher, None)
    draft, _ = drafts.get(actor.id, (None, now))
    keep_draft(store, actor, draft)
    return draft


def keep_draft(store: Store, actor: Actor, draft: ImportDraft | None) -> None:
    """In place of her last one. None discards it."""
    drafts = _drafts.setdefault(store, {})
    if draft:
        drafts[actor.id] = draft, store.database.now()
    else:
        drafts.pop(actor.id, None)


def questions_in(data: bytes, file_name: str, pages: str = "") -> Parsed:
    """A file's problems as a teacher sets them. `pages` chooses among a PDF's."""
    page_count = pages_in(data)
    if pages and not page_count:
        raise InputError("pages", HAS_NO_PAGES)
    return _as_questions(read_file(data, file_name, pages_named(pages, page_count) if page_count else None))


def _as_questions(parsed: Parsed) -> Parsed:
    return replace(parsed, items=tuple(with_parts_together(parsed.items)))


def _order(item: Item) -> tuple[int, int, str]:
    return item.page, item.number, item.label


def edited(items: Sequence[Item], place: int, text: str, answer: str) -> list[Item]:
    """A file's tree was for the file's text, so it doesn't outlive a change to that."""
    item = items[place]
    new = replace(item, text=text, answer=answer.strip() or None, tree=item.tree if text == item.text else None)
    new = new if new == item else replace(new, parts=())
    return [*items[:place], new, *items[place + 1 :]]


def split(items: Sequence[Item], place: int) -> list[Item]:
    """Into the parts that it was made of; else at empty lines, at line breaks, or after the first question.

    >>> [item.text for item in split([Item(1, "A cube has edge 2 m. Find its volume. What is 3 × 4?")], 0)]
    ['A cube has edge 2 m. Find its volume.', 'What is 3 × 4?']
    """
    item = items[place]
    if item.parts:
        return [*items[:place], *item.parts, *items[place + 1 :]]
    ways = re.split(r"\n\s*\n", item.text), item.text.split("\n"), _after_first_question(item.text)
    texts = next((found for way in ways if len(found := [part.strip() for part in way if part.strip()]) > 1), None)
    if not texts:
        raise InputError("split", WHERE_TO_SPLIT)
    keys: list[str | None] = [key.strip() or None for key in re.split("[;；]", item.answer or "")]
    if len(keys) != len(texts):
        keys = [item.answer, *[None] * (len(texts) - 1)]
    parts = [replace(item, text=text, answer=key, tree=None) for text, key in zip(texts, keys, strict=True)]
    return [*items[:place], *parts, *items[place + 1 :]]


def merged(items: Sequence[Item], place: int) -> list[Item]:
    """This item and the next as one."""
    first, second = items[place : place + 2]
    answer = "; ".join(filter(None, [first.answer, second.answer])) or None
    pictures = tuple(dict.fromkeys(first.pictures + second.pictures))
    whole = Item(first.number, f"{first.text}\n{second.text}", answer, None, pictures, first.page)
    return [*items[:place], whole, *items[place + 2 :]]


def _after_first_question(text: str) -> list[str]:
    cuts = (end for _, end in sentence_spans(text))
    cut = next((cut for cut in cuts if QUESTION.search(text[:cut]) and QUESTION.search(text[cut:])), 0)
    return [text[:cut], text[cut:]]
