"""A question with other numbers, for a student of their own or for another version of a printed sheet."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from geotutor.practice.variants import REASONS, NoVariant, variant_of, variants_of
from geotutor.question import Question
from kg.tables import Words
from solver.trees.execution import Execution

MAX_VERSIONS = 4
ENOUGH = 10  # different answers in a class

NO_WORKING = Words(
    "It has no working, so I can't find the answer for other numbers.", "它没有算式，换了数就算不出答案。"
)
FEW = Words(
    "Few numbers work out as neatly. Different answers that I found: {count}.",
    "合适的数很少，只找到 {count} 个不同的答案。",
)


def varied(question: Question, seed: int, taken: Sequence[Question] = ()) -> Question:
    """With an answer that the fewest of `taken` have. Where it can't vary it stays as it is: `limit_of` says why."""
    variant = _variant(question, seed, taken)
    if isinstance(variant, Words):
        return question
    return replace(question, problem=variant.problem, tree=variant.tree, answer=None)


@lru_cache(maxsize=1024)
def limit_of(question: Question, wanted: int = ENOUGH) -> Words | None:
    """Why it can't vary, or can't have this many different answers."""
    if isinstance(variant := _variant(question, 0, [question]), Words):
        return variant
    assert question.tree
    count = sum(1 for _ in islice(variants_of(Execution(question.tree, question.problem), 0), wanted))
    return FEW.filled(count=Words(str(count), str(count))) if count < wanted else None


def versions_of(questions: Sequence[Question], count: int) -> list[list[Question]]:
    """The first is her own. The rest are the same every time, so that a key printed later still fits."""
    columns = [[question] for question in questions]
    for version in range(1, count):
        for column in columns:
            column.append(varied(column[0], version, column))
    return [[column[version] for column in columns] for version in range(count)]


def _variant(question: Question, seed: int, taken: Sequence[Question]) -> Execution | Words:
    if not question.tree:
        return NO_WORKING
    if question.pictures:
        return REASONS["figure"]
    others = [Execution(other.tree, other.problem) for other in taken if other.tree]
    variant = variant_of(Execution(question.tree, question.problem), seed, others)
    return variant.reason if isinstance(variant, NoVariant) else variant
