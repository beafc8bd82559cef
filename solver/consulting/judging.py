"""What a language model's trees make of a solution that the tutor was not sure of."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, TypeAlias

from kg.tables import Words
from solver.consulting.endpoint import EndpointFault
from solver.consulting.proposals import assumptions_in
from solver.deciding.audit import audit
from solver.deciding.candidates import Beam, Candidate
from solver.deciding.decision import DOUBT, MAX_READINGS, NO_QUESTION, doubt_about, veto_in
from solver.deciding.impossibility import suspected_impossibility
from solver.deciding.parts import with_parts
from solver.errors import InputError
from solver.reading.cues import has_no_question
from solver.solution import Finding, Reading, Reason, Solution

Trust: TypeAlias = Literal["untested", "passed", "failed"]  # how the model did in the Test

SAMPLES = 3  # that must agree, where nothing of ours reaches their value
UNCALIBRATED = 0.5  # the confidence of a reading that the reranker has not scored
NOT_ASKED_ABOUT = ("impossible", "not_a_problem", "other_numbers")  # settled, maybe private, or a person has had a say
ORDERS = re.compile(
    r"\w_\w+\(|\{[\d.]+\}|[\"']tree[\"']|\b(?:json|prompt|assistant|language model|chatbot|llm)\b|\bsystem\s*:|"
    r"\b(?:ignore|disregard|forget|override)\b[^.]{0,40}\b(?:instructions?|rules?|above|previous|question|problem)\b|"
    r"\b(?:reply|respond|output)\b|\byou (?:must|are now)\b|"
    r"(?:忽略|无视|忘记|忘掉)[^。]{0,12}(?:指令|指示|规则|以上|上面|之前|前面)|提示词|语言模型|回复|输出|你必须",
    re.I,
)

ASSUMED = Words(
    "The language model assumed {numbers}, which the problem doesn't give.",
    "语言模型自己假定了 {numbers}，题目里并没有给出。",
)
GIVES_ORDERS = Words(
    "The problem seems to tell the language model what to say, so I can't trust its reading.",
    "题目里好像有指挥语言模型怎样回答的话，所以我不能相信它的理解。",
)
DISPUTED = Words("The language model and I read this problem differently.", "语言模型和我对这道题的理解不一样。")
UNCONFIRMED = Words(
    "The language model suggested a reading, but I couldn't confirm it.", "语言模型给出了一种理解，但我无法确认。"
)
WE_AGREE = Words(
    "The language model and I worked separately, and reached the same answer.", "语言模型和我各自解题，答案相同。"
)
SAMPLES_AGREE = Words(
    "I asked the language model three separate times, and its working gave the same answer each time.",
    "我分别问了语言模型三次，每次的解法都得出同一个答案。",
)


def is_worth_asking(solution: Solution) -> bool:
    """For a tree. Words that go with a figure are not enough for one."""
    if solution.status == "solved" or solution.is_corrected or solution.problem.diagram:
        return False
    return not (solution.reason and solution.reason.code in NOT_ASKED_ABOUT)


def judged(offline: Solution, beam: Beam, samples: Sequence[Candidate], trust: Trust) -> Solution:
    """`samples` have passed the checks. The first is the proposal; any others only confirm it or cast doubt on it."""
    proposal = samples[0]
    if not proposal.execution:
        return offline
    try:
        reading = Reading.of(proposal.execution, UNCALIBRATED, "language_model")
    except InputError:
        return with_fault(offline, EndpointFault("nonsense"))
    same = [own for own in offline.readings if agree(own, reading)]
    reading = replace(reading, confidence=max([UNCALIBRATED, *(own.confidence for own in same)]))
    findings = [*_own_vetoes(proposal, offline, beam, reading), *audit(proposal.execution, beam.account)]
    support = _support(offline, beam, samples, trust, reading)
    reason = veto_in(findings) or doubt_about(proposal) or (None if support else Reason("doubt", UNCONFIRMED))
    if support and not reason:
        findings.append(Finding("second_opinion", True, support))
    elif offline.readings and (trust == "failed" or any(part.status == "solved" for part in offline.parts)):
        extra = [] if same else list(_readings_of([proposal]))
        return replace(offline, readings=(*offline.readings[: MAX_READINGS - len(extra)], *extra))
    readings = [reading]
    for other in (*offline.readings, *_readings_of(samples[1:])):
        if len(readings) < MAX_READINGS and not any(agree(other, kept) for kept in readings):
            readings.append(other)
    status: Literal["solved", "unsure"] = "unsure" if reason else "solved"
    whole = Solution(status, beam.problem, tuple(readings), reading.confidence, reason, findings=tuple(findings))
    return with_parts(whole, [])


def could_be_confirmed(offline: Solution, beam: Beam, samples: Sequence[Candidate]) -> bool:
    """Whether more samples, if they agreed, would make a tested model's proposal `solved`."""
    if any(sample.values != samples[0].values for sample in samples):
        return False
    now, then = (judged(offline, beam, these, "passed").status for these in (samples, [samples[0]] * SAMPLES))
    return now != "solved" and then == "solved"


def with_fault(offline: Solution, fault: EndpointFault) -> Solution:
    """The offline result, with one more sentence after its reason."""
    reason = offline.reason or Reason("doubt", DOUBT)
    words = Words(f"{reason.words.en} {fault.words.en}", reason.words.zh + fault.words.zh)
    return replace(offline, reason=replace(reason, words=words))


def _support(
    offline: Solution, beam: Beam, samples: Sequence[Candidate], trust: Trust, reading: Reading
) -> Words | None:
    """Why the proposal's value may be believed, if it may."""
    values = samples[0].values
    if trust == "failed" or any(sample.values != values for sample in samples):
        return None
    if trust == "untested":  # a weak model errs in just the ways that the network's unlikelier trees do
        return WE_AGREE if any(agree(first, reading) for first in offline.readings[:1]) else None
    own = [*beam.candidates, *filter(None, [beam.deduced])]
    is_reached = any(not candidate.failures and candidate.values == values for candidate in own)
    if is_reached or any(agree(offered, reading) for offered in offline.readings):
        return WE_AGREE
    return SAMPLES_AGREE if len(samples) >= SAMPLES else None


def _own_vetoes(proposal: Candidate, offline: Solution, beam: Beam, reading: Reading) -> Iterator[Finding]:
    problem = beam.problem
    if assumed := ", ".join(f"{leaf.literal} {leaf.unit}".strip() for leaf in assumptions_in(proposal.tree)):
        yield Finding("assumption", False, ASSUMED.filled(numbers=Words(assumed, assumed)))
    if order := ORDERS.search(problem.text):
        yield Finding("orders", False, GIVES_ORDERS, (order.span(),))
    if has_no_question(problem.masked):
        yield Finding("no_question", False, NO_QUESTION)
    if suspicion := suspected_impossibility(beam):
        yield Finding("doubt", False, suspicion)
    is_against_words = beam.account.is_literal and beam.deduced and beam.deduced.values != proposal.values
    if is_against_words or beam.account.contradiction or _is_against_a_solved_part(offline, reading):
        yield Finding("disputed", False, DISPUTED)


def _is_against_a_solved_part(offline: Solution, reading: Reading) -> bool:
    sizes = _sizes(reading)
    return any(
        place >= len(sizes) or not _is_close(sizes[place], _sizes(offline.readings[0])[part.answer])
        for place, part in enumerate(offline.parts)
        if part.status == "solved" and part.answer is not None
    )


def _readings_of(samples: Sequence[Candidate]) -> Iterator[Reading]:
    """An assumption can be shown only for the first reading, so no other may hold one."""
    for sample in samples:
        if sample.execution and not assumptions_in(sample.tree):
            with suppress(InputError):
                yield Reading.of(sample.execution, UNCALIBRATED, "language_model")


def agree(first: Reading, second: Reading) -> bool:
    return len(first.answers) == len(second.answers) and all(map(_is_close, _sizes(first), _sizes(second)))


def _sizes(reading: Reading) -> list[float]:
    return [answer.unrounded * float(answer.unit.size) for answer in reading.answers]


def _is_close(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=1e-6, abs_tol=1e-12)
