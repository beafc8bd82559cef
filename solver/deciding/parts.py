"""A problem with several questions: the best answer to each, from the whole's tree or from its own, with its status."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from solver.deciding.audit import UNANSWERED, quoting
from solver.deciding.candidates import try_tree
from solver.deciding.decision import DOUBT, MAX_READINGS
from solver.errors import InputError
from solver.solution import Finding, Part, Reading, Reason, Solution, Status
from solver.trees.nodes import Tree, answer_paths, is_call, joined, node_at


@dataclass(frozen=True)
class _Answered:
    """One question's values, and the solution that they are taken from."""

    solution: Solution
    places: range
    status: Status

    @property
    def trees(self) -> list[Tree]:
        tree = self.solution.readings[0].tree
        return [node_at(tree, answer_paths(tree)[place]) for place in self.places]

    @property
    def sizes(self) -> list[float]:
        """In one system of units, since a question alone may be answered in another unit than the whole."""
        answers = (self.solution.answers[place] for place in self.places)
        return [answer.unrounded * float(answer.unit.size) for answer in answers]


def with_parts(whole: Solution, singles: Sequence[Solution]) -> Solution:
    """`singles` has a solution for each question alone, or none if the questions can't be told apart."""
    count = len(whole.problem.asked)
    if count < 2 or (whole.tree and is_call(whole.tree, "compare")):
        return whole
    chosen, start = [], 0
    for single in singles:
        width = len(single.problem.asked)
        from_whole = (
            _Answered(whole, range(start, start + width), whole.status) if len(whole.answers) == count else None
        )
        alone = _Answered(single, range(width), single.status) if _answers_it(single) else None
        chosen.append(_better(from_whole, alone))
        start += width
    is_impossible = whole.reason is not None and whole.reason.code == "impossible"
    # More answers than questions means that the reader has missed one, which solving them singly would lose.
    if (
        any(chosen)
        and not is_impossible
        and len(whole.answers) <= count
        and (merged := _merged(whole, singles, chosen))
    ):
        return merged
    answered = min(len(whole.answers), count)
    parts = (Part(whole.status, place) if place < answered else Part("refused", None) for place in range(count))
    return replace(whole, parts=tuple(parts))


def _answers_it(single: Solution) -> bool:
    return (
        single.tree is not None
        and not is_call(single.tree, "compare")
        and len(single.answers) == len(single.problem.asked)
    )


def _better(from_whole: _Answered | None, alone: _Answered | None) -> _Answered | None:
    if not from_whole or not alone:
        return from_whole or alone
    best, other = sorted((from_whole, alone), key=lambda one: (one.status != "solved", -one.solution.confidence))
    if all(math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-12) for a, b in zip(best.sizes, other.sizes, strict=True)):
        return from_whole if from_whole.status == best.status else best
    is_contested = other.solution.confidence >= 0.5
    return replace(best, status="unsure") if is_contested else best


def _merged(whole: Solution, singles: Sequence[Solution], chosen: list[_Answered | None]) -> Solution | None:
    problem = whole.problem
    parts: list[Part] = []
    for single, one in zip(singles, chosen, strict=True):
        done = sum(part.answer is not None for part in parts)
        parts += [
            Part(one.status, done + at) if one else Part("refused", None) for at in range(len(single.problem.asked))
        ]
    used = [one for one in chosen if one]
    if len(used) == len(chosen) and all(one.solution is whole and one.status == whole.status for one in used):
        return replace(whole, parts=tuple(parts))
    # A reading holds only the questions that it answers, so that each answer keeps its own label and unit.
    asked = tuple(asked for asked, part in zip(problem.asked, parts, strict=True) if part.answer is not None)
    candidate = try_tree(joined([tree for one in used for tree in one.trees]), replace(problem, asked=asked))
    if not candidate.execution or candidate.failures:
        return None
    confidence = min(one.solution.confidence if one else 0 for one in chosen)
    try:
        reading = Reading.of(candidate.execution, confidence, used[0].solution.readings[0].source)
    except InputError:
        return None
    findings = _findings(whole, used, parts)
    reasons = (one.solution.reason or Reason("doubt", DOUBT) for one in used if one.status != "solved")
    reason = next((Reason(f.code, f.words, f.spans) for f in findings if not f.passed), None) or next(reasons, None)
    others = (
        other for other in whole.readings if other.answers != reading.answers and len(other.answers) >= len(asked)
    )
    readings = (reading, *others)[:MAX_READINGS]
    status: Status = "unsure" if reason else "solved"
    return Solution(status, problem, readings, confidence, reason, findings=findings, parts=tuple(parts))


def _findings(whole: Solution, used: list[_Answered], parts: list[Part]) -> tuple[Finding, ...]:
    """Every part's vetoes, and what passed for all of them. Doubts of the whole text hold for each."""
    problem = whole.problem
    lost = dict.fromkeys(a.span for a, part in zip(problem.asked, parts, strict=True) if part.answer is None and a.span)
    vetoes = [quoting("unanswered", False, UNANSWERED, problem, span) for span in lost]
    vetoes += [found for one in used for found in one.solution.findings if not found.passed]
    vetoes += [found for found in whole.findings if any(found.spans == (doubt.span,) for doubt in problem.doubts)]
    shared = [
        f for f in used[0].solution.findings if f.code != "numbers" and all(f in one.solution.findings for one in used)
    ]
    return tuple(dict.fromkeys([*vetoes, *shared]))
