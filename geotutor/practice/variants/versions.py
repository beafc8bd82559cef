"""A question with other numbers, for a student of their own or for another version of a printed sheet."""

from collections.abc import Sequence
from dataclasses import replace

from geotutor.practice.variants import NoVariant, variant_of
from geotutor.question import Question
from solver.trees.execution import Execution

MAX_VERSIONS = 4
REDRAWS = 5  # to find an answer that no earlier version has


def varied(question: Question, seed: int) -> Question:
    """It stays as it is where a picture may show its numbers, or where no others fit."""
    if not question.tree or question.pictures:
        return question
    variant = variant_of(Execution(question.tree, question.problem), seed)
    if isinstance(variant, NoVariant):
        return question
    return replace(question, problem=variant.problem, tree=variant.tree, answer=None)


def versions_of(questions: Sequence[Question], count: int) -> list[list[Question]]:
    """The first is her own. The rest are the same every time, so that a key printed later still fits."""
    columns = [_distinct(question, count) for question in questions]
    return [[column[version] for column in columns] for version in range(count)]


def _distinct(question: Question, count: int) -> list[Question]:
    found = [question]
    for version in range(1, count):
        for seed in range(version * REDRAWS, (version + 1) * REDRAWS):
            drawn = varied(question, seed)
            if drawn is question or _answers(drawn) not in map(_answers, found):
                break
        found.append(drawn)
    return found


def _answers(question: Question) -> list[str]:
    return [f"{value:.9g}" for value in Execution(question.tree, question.problem).values] if question.tree else []
