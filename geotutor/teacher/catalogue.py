"""Searching problems. A listing is made from the printed tree, so nothing is read or run until one is opened."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from data.rows import Row, bank
from geotutor.practice.demands import SYMBOL
from geotutor.practice.shelf import CARELESS_SOURCES, CHATTY, WELL_FORMED
from geotutor.practice.topics import TOPICS, Topic, topic_of, topic_of_row
from geotutor.question import Question
from geotutor.store.coursework.problems import TeacherProblem, identity
from kg.formulas import FORMULAS
from kg.tables import Language
from solver.reading.reader import read_problem
from solver.trees.execution import Execution
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

MANY_STEPS = 4  # the filter's last choice, which takes in all above it


@dataclass(frozen=True)
class Listing:
    source: Row | Question
    text: str
    language: Language
    formulas: tuple[str, ...]
    shapes: frozenset[str]
    steps: int | None  # formulas and operations; None without a tree
    folded: str
    own_id: int | None = None

    @property
    def topic(self) -> Topic | None:
        if isinstance(self.source, Row):
            return topic_of_row(self.source)
        return topic_of(Execution(self.source.tree, self.source.problem)) if self.source.tree else None

    def is_in(self, topic: Topic) -> bool:
        return any(name in topic.formulas for name in self.formulas) and self.topic is topic

    @property
    def is_own(self) -> bool:
        return isinstance(self.source, Question)

    @property
    def address(self) -> str:
        """What names it in a link."""
        return f"own-{self.own_id}" if self.is_own else identity(self.text)[:12]

    def opened(self) -> Question:
        if isinstance(self.source, Question):
            return self.source
        problem = read_problem(self.text)
        return Question(problem, bind(parse_tree(self.source.tree or ""), problem))


@dataclass(frozen=True)
class Search:
    words: str = ""
    shape: str | None = None
    formula: str | None = None
    steps: int | None = None
    language: Language | None = None
    topic: str | None = None

    def among(self, listings: Iterable[Listing]) -> list[Listing]:
        """Those that have every word, in any order and case, and pass every filter that is set."""
        words = _folded(self.words).split()
        return [
            each
            for each in listings
            if self.language in (None, each.language)
            and (not self.shape or self.shape in each.shapes)
            and (not self.formula or self.formula in each.formulas)
            and (not self.steps or self.steps == min(each.steps or 0, MANY_STEPS))
            and (not words or all(map(each.folded.__contains__, words)))
            and (not self.topic or each.is_in(TOPICS[self.topic]))
        ]

    def formula_counts(self, listings: Iterable[Listing]) -> Counter[str]:
        """How many problems choosing each formula would find."""
        return Counter(name for each in replace(self, formula=None).among(listings) for name in each.formulas)

    def after_click(self, node: str) -> "Search":
        """A node of the graph chooses its shape or formula; a second click lets it go."""
        if node in FORMULAS:
            return replace(self, shape=FORMULAS[node].shape, formula=None if node == self.formula else node)
        shape = node.removeprefix("shape-")
        return replace(self, shape=None if shape == self.shape and not self.formula else shape, formula=None)


@cache
def bank_listings() -> tuple[Listing, ...]:
    """The answerable rows. Geometry in textbook wording comes first, and there the shortest working."""

    def turn(pair: tuple[Row, Listing]) -> tuple[bool, bool, int, int]:
        row, listing = pair
        is_tidy = row.source not in CARELESS_SOURCES and WELL_FORMED[listing.language].fullmatch(row.text)
        return not is_tidy or bool(CHATTY.search(row.text)), not listing.formulas, listing.steps or 0, row.bucket

    rows = (row for row in bank() if row.answers)
    pairs = ((row, _listing(row, row.text, "zh" if row.lang == "zh" else "en", row.tree)) for row in rows)
    return tuple(listing for _, listing in sorted(pairs, key=turn))


def own_listings(problems: Sequence[TeacherProblem]) -> list[Listing]:
    """The newest first."""

    def listed(own: TeacherProblem) -> Listing:
        tree = None if own.tree is None else str(own.tree)
        return replace(_listing(own.question, own.problem.text, own.problem.language, tree), own_id=own.id)

    return [listed(own) for own in reversed(problems)]


def listing_at(address: str, problems: Sequence[TeacherProblem]) -> Listing | None:
    if address.startswith("own-"):
        return next((listing for listing in own_listings(problems) if listing.address == address), None)
    return _bank_addresses().get(address)


@cache
def _bank_addresses() -> dict[str, Listing]:
    return {listing.address: listing for listing in bank_listings()}


def _listing(source: Row | Question, text: str, language: Language, tree: str | None) -> Listing:
    symbols = [symbol for symbol in SYMBOL.findall(tree or "") if symbol not in ("both", "solve")]
    formulas = tuple(dict.fromkeys(symbol for symbol in symbols if symbol in FORMULAS))
    shapes = frozenset(FORMULAS[name].shape for name in formulas)
    return Listing(source, text, language, formulas, shapes, max(len(symbols), 1) if tree else None, _folded(text))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
