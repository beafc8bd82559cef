"""The course: topics in teaching order, and the one that a problem belongs to."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from data.rows import Expected, Row
from geotutor.practice.demands import Demands, demands_of
from geotutor.practice.grades import DEFAULT_GRADES
from kg.tables import Language, Words, read_table, words_in
from solver.reading.reader import read_problem
from solver.trees.execution import Execution
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

BEYOND_THE_COURSE = re.compile(
    r"vector|radian|locus|probabilit|parabola|terminal (?:arm|side)|\bprove|向量|弧度|概率|抛物线|求证|证明|动点", re.I
)


@dataclass(frozen=True, eq=False)
class Topic:
    name: str
    grade: int
    code: str  # of the Common Core standard
    formulas: tuple[str, ...]  # a problem uses at least one; the card leads with the first
    about: frozenset[str]  # a problem has at least one of these traits, if any are listed
    allows: frozenset[str]  # kinds of number and of algebra
    largest_given: int
    largest_answer: int
    steps: int
    length: int
    words: re.Pattern[str] | None  # the vocabulary that it brings in, which no earlier topic may use
    title: Words
    idea: Words
    example: Words
    example_tree: str

    def admits(self, demands: Demands, text: str) -> bool:
        traits = {*demands.kinds, *["pieces"] * demands.has_pieces, *["words"] * self.is_spoken_of(text)}
        traits |= set() if demands.is_one_distance else {"corners"}
        return (
            demands.kinds <= self.allows
            and demands.largest_given <= self.largest_given
            and demands.largest_answer <= self.largest_answer
            and demands.steps <= self.steps
            and demands.length <= self.length
            and (not self.about or bool(self.about & traits))
        )

    def is_spoken_of(self, text: str) -> bool:
        return bool(self.words and self.words.search(text))


def _topic(row: dict[str, str]) -> Topic:
    def listed(column: str) -> list[str]:
        return [] if row[column] == "-" else row[column].split()

    return Topic(
        name=row["name"],
        grade=int(row["grade"]),
        code=row["code"],
        formulas=tuple(listed("formulas")),
        about=frozenset(listed("about")),
        allows=frozenset(listed("numbers") + listed("algebra")),
        largest_given=int(row["largest_given"]),
        largest_answer=int(row["largest_answer"]),
        steps=int(row["steps"]),
        length=int(row["length"]),
        words=re.compile(row["words"], re.I) if listed("words") else None,
        title=words_in(row, "title"),
        idea=words_in(row, "idea"),
        example=words_in(row, "example"),
        example_tree=row["tree"],
    )


_CARDS = {row["topic"]: row for row in read_table("cards.tsv", Path(__file__).parent)}
TOPICS = {row["name"]: _topic(row | _CARDS[row["name"]]) for row in read_table("topics.tsv", Path(__file__).parent)}
FIRST_TAUGHT_IN = {formula: topic for topic in reversed(TOPICS.values()) for formula in topic.formulas}


@cache
def worked_example(topic: Topic, language: Language) -> Execution:
    problem = read_problem(topic.example.say(language))
    return Execution(bind(parse_tree(topic.example_tree), problem), problem)


def topic_of(execution: Execution) -> Topic | None:
    answers = tuple(Expected(answer.unrounded, str(answer.unit)) for answer in execution.answers)
    return _first_to_admit(Row(execution.problem.text, tree=str(execution.tree), answers=answers))


@cache
def topic_of_row(row: Row) -> Topic | None:
    """From its printed tree and stored answers: nothing is read or run, and a row is placed only when asked for."""
    return _first_to_admit(row)


def _first_to_admit(row: Row) -> Topic | None:
    """The first topic for its formulas by which all its formulas and words have been taught, and which admits it."""
    demands, topics = demands_of(row), list(TOPICS.values())
    if not demands.formulas or BEYOND_THE_COURSE.search(row.text):
        return None
    untaught = set(demands.formulas)
    for place, topic in enumerate(topics):
        untaught.difference_update(topic.formulas)
        is_ready = not untaught and not demands.formulas.isdisjoint(topic.formulas) and topic.admits(demands, row.text)
        if is_ready and not any(later.is_spoken_of(row.text) for later in topics[place + 1 :]):
            return topic
    return None


def path_for(grade: int, formulas: Collection[str]) -> list[Topic]:
    """The grade's topics that keep to a teacher's choice of formulas, and the topic of each that she has added.

    >>> [topic.name for topic in path_for(3, ["square_area", "circle_area"])]
    ['area', 'joined-rectangles', 'circle-area']
    """
    own = [topic for topic in TOPICS.values() if topic.grade == grade and set(topic.formulas) & set(formulas)]
    elsewhere = set(formulas).difference(*(topic.formulas for topic in own))
    # Earlier grades' formulas are only there to be used, unless they are all that she has left.
    chosen = elsewhere - DEFAULT_GRADES[grade] if own else elsewhere
    added = {FIRST_TAUGHT_IN[name] for name in chosen if name in FIRST_TAUGHT_IN}
    return [topic for topic in TOPICS.values() if topic in own or topic in added]
