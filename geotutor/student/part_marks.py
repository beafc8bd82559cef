"""How each part of a problem fared in the student's last answer to the whole of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from geotutor.guide.moves import WHOLE, Move
from geotutor.marking import mark
from geotutor.marking.marks import Verdict
from geotutor.question import KeyPart, Question, execution_of, key_parts


@dataclass(frozen=True)
class PartMark:
    key: KeyPart
    verdict: Verdict | None = None  # None if it has not been answered
    read_as: str = ""


def whole_answer(parts: Sequence[PartMark], typed: Sequence[str]) -> str:
    """What was typed for each part, as one answer. Each is lettered, so that a blank can't shift the others."""
    if any(len(part.key.places) > 1 for part in parts) and all(text.strip() for text in typed):
        return "; ".join(typed)  # a point is two values under one letter
    printed = [found[0] for part in parts if (found := re.match(r"\(\w+\)", part.key.heading))]
    letters = printed if len(set(printed)) == len(parts) else [f"({part.key.places[0] + 1})" for part in parts]
    return "; ".join(f"{letter} {text.strip()}" for letter, text in zip(letters, typed, strict=True) if text.strip())


def part_marks(question: Question, moves: Sequence[Move]) -> list[PartMark]:
    """None for a problem with one answer, or with no working."""
    execution, parts = execution_of(question), key_parts(question)
    if not execution or len(parts) < 2:
        return []
    if any(move.ending == "right" for move in moves):
        return [PartMark(part, "right", part.answer) for part in parts]
    answers = (mark(move.typed, execution).parts for move in reversed(moves) if move.stage == WHOLE)
    if not (marks := next(filter(None, answers), None)):
        return list(map(PartMark, parts))
    found = []
    for part in parts:
        own = [marks[place] for place in part.places]  # two, for a point
        worst = min((one.verdict for one in own), key=("wrong", "ungraded", "right").index)
        read_as = ", ".join(one.read_as for one in own if one.read_as)
        found.append(PartMark(part, worst if read_as else None, read_as))
    return found
