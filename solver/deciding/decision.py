"""The decision. Saying "I'm not sure" is better than being confidently wrong."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from kg.tables import Words
from solver.deciding.audit import audit
from solver.deciding.candidates import Beam, Candidate, Pool
from solver.deciding.features import evidence
from solver.deciding.impossibility import impossibility, suspected_impossibility
from solver.deciding.reranker import UNCALIBRATED_THRESHOLD, Reranker
from solver.errors import InputError
from solver.problem import Problem
from solver.reading.cues import has_no_question
from solver.reading.roles import CUE
from solver.solution import Finding, Reading, Reason, Solution
from solver.trees.nodes import node_at

MAX_READINGS = 3
LEAST_OFFERED = 0.01  # a reading less likely than this would only distract
WORTH_A_WARNING = 0.05  # the chance that the problem has no answer at all
OTHER_WORD = re.compile(
    r" ?(?!(?:and|or|by|its?|the|with|is|so|if|what\w*|how|find|more|less|\w+er)\b)[a-zµμ]{2}|[尺寸丈里]"
)

REFUSALS = {
    "none.missing": Words(
        "Something that I need seems to be missing. "
        "Check that every measurement is there, and that the problem asks a question.",
        "题目好像缺少条件。请检查数据是否齐全，有没有写出要求什么。",
    ),
    "none.figure": Words(
        "This problem needs its figure. Add a picture of it, or describe the shape in words, with its measurements.",
        "这道题需要看图。请加上图片，或者用文字说明图形和它的尺寸。",
    ),
    "none.scope": Words(
        "This is maths that I can't do. I work out lengths, areas, volumes, angles and everyday sums; "
        "I don't draw, explain or prove.",
        "这类题我不会做。我会算长度、面积、体积、角度和日常应用题，但不会作图、说理或证明。",
    ),
    "none.not_a_problem": Words(
        "That doesn't look like a maths problem. Give me some measurements and a question.",
        "这看起来不是一道数学题。请写出已知的数据和要求的问题。",
    ),
}
NO_TREE = Words(
    "I couldn't find working that makes sense for this. Try shorter sentences, with a unit beside each number.",
    "我没有找到讲得通的解法。请试着把句子写短一些，并给每个数写上单位。",
)
DOUBT = Words("I'm not sure that I understood this problem.", "我不确定自己有没有理解这道题。")
MAY_HAVE_NO_ANSWER = Words(
    "I'm not sure about this one. A measurement may be missing, or it may be maths that I can't do.",
    "这道题我没有把握。它可能缺少条件，也可能是我不会做的题型。",
)
NO_QUESTION = Words("I can't find a question here, so I can only guess.", "我没有找到问题，只能猜你想求什么。")
UNIT_DOUBT = Words("I'm not sure that I read the units correctly.", "我不确定自己有没有读对单位。")


def decide(beam: Beam, reranker: Reranker | None, may_be_sure: bool = True) -> Solution:
    problem = beam.problem
    if impossible := impossibility(beam):
        return refusal(problem, Reason("impossible", impossible))
    suspicion = suspected_impossibility(beam)
    if not beam.pools:
        return refusal(problem, Reason("no_tree", suspicion or NO_TREE))
    ranked = _ranked(beam, reranker)
    confidence, pool = ranked[0]
    best = pool.best
    if not best.execution:
        return refusal(problem, Reason(str(best.tree).removeprefix("none."), REFUSALS[str(best.tree)]), confidence)
    try:
        first = Reading.of(best.execution, confidence, best.source)
    except InputError as error:
        return refusal(problem, Reason(error.code, error.words))
    is_vouched = beam.is_vouched(pool)
    findings = audit(best.execution, beam.account, is_vouched)
    reason = (
        Reason("no_question", NO_QUESTION)
        if has_no_question(problem.masked)
        else veto_in(findings) or doubt_about(best)
    )
    is_likely = not suspicion and confidence >= (reranker.threshold if reranker else UNCALIBRATED_THRESHOLD)
    if not reason and not (may_be_sure and (is_vouched or is_likely)):
        may_have_none = any(not other.best.execution and chance >= WORTH_A_WARNING for chance, other in ranked)
        reason = Reason("doubt", suspicion or (MAY_HAVE_NO_ANSWER if may_have_none else DOUBT))
    readings = (first, *islice(_other_readings(ranked[1:]), MAX_READINGS - 1))
    return Solution("unsure" if reason else "solved", problem, readings, confidence, reason, findings=findings)


def _ranked(beam: Beam, reranker: Reranker | None) -> list[tuple[float, Pool]]:
    """Each pool with its confidence, best first. A deduction from the literal words leads, whatever its confidence."""
    pools = beam.pools
    confidences = reranker.confidences(evidence(beam)) if reranker else [min(pool.probability, 1) for pool in pools]

    def place(item: tuple[float, Pool]) -> tuple[bool, float]:
        leads = beam.account.is_literal and not beam.account.contradiction and beam.is_deduced(item[1])
        return not (leads or beam.is_vouched(item[1])), -item[0]

    return sorted(zip(confidences, pools, strict=True), key=place)


def _other_readings(ranked: list[tuple[float, Pool]]) -> Iterator[Reading]:
    for chance, pool in ranked:
        if pool.best.execution and chance >= LEAST_OFFERED:
            with suppress(InputError):
                yield Reading.of(pool.best.execution, chance, pool.best.source)


def veto_in(findings: Sequence[Finding]) -> Reason | None:
    return next((Reason(found.code, found.words, found.spans) for found in findings if not found.passed), None)


def refusal(problem: Problem, reason: Reason, confidence: float = 1.0) -> Solution:
    return Solution("refused", problem, (), confidence, reason)


def doubt_about(candidate: Candidate) -> Reason | None:
    """A reason not to call an answer solved, however likely its tree."""
    execution = candidate.execution
    if not execution:
        return None
    problem = execution.problem
    assumed = [
        node_at(execution.tree, path) for path in execution.dimensions.assumed if "length" in execution.units.measures
    ]
    # In "3 furlongs by 200 m" the 3 must not be taken for metres.
    ends = [given.span[1] for given in problem.givens if given.leaf in assumed]
    has_strange_unit = any(
        OTHER_WORD.match(problem.text, end) and not CUE.match(problem.text[end:].lstrip()) for end in ends
    )
    if has_strange_unit or ((execution.clashes or assumed) and execution.converts):
        return Reason("units", UNIT_DOUBT)
    return None
