"""Moodle's GIFT format."""

import re
from collections.abc import Sequence

from geotutor.answer_key import execution_of
from geotutor.questions import Question


def to_gift(questions: Sequence[Question]) -> str:
    def answer(question: Question) -> str:
        execution = execution_of(question)
        return f"#={execution.answers[0].value}:0.005" if execution else ""

    return "\n".join(f"[plain]{_escaped(q.problem.text)}{{{answer(q)}}}\n" for q in questions)


def _escaped(text: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", text).replace("\n", r"\n")
