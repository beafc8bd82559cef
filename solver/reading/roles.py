"""What the words beside each number call it: a radius, a height, the inner one."""

import re
from dataclasses import dataclass
from itertools import pairwise

from kg.formulas import NO_CUES, QUANTITIES
from solver.problem import Problem
from solver.reading.reader import MASK

CUES = {name: term.cues.pattern for name, term in QUANTITIES.items() if term.cues.pattern != NO_CUES}
CUE = re.compile("|".join(f"(?<![a-z])(?P<{name}>{cues})(?![a-z])" for name, cues in CUES.items()), re.I)
ADJECTIVE = re.compile(r"-? ?(?:[a-z]+\.?(?: \(\w+\))?[ -])?(?:in )?", re.I)  # the " cm " of "5 cm long"
LINK = re.compile(
    r"(?: of (?:the |an? |its |each )?[\w -]{1,24}?)?(?: (?:is|of|are|was|measures|equals))?:? ?=? ?|[是为约都]*", re.I
)
INNER, OUTER = (
    re.compile(r"\b(?:inner|inside|internal) $|内圆?的?$", re.I),
    re.compile(r"\b(?:outer|outside|external) $|外圆?的?$", re.I),
)


@dataclass(frozen=True)
class Role:
    quantity: str = ""
    side: str = ""  # "inner" or "outer"


def roles_of(problem: Problem) -> list[Role]:
    pieces = problem.masked.split(MASK)
    return [_role(before, after, problem.language == "en") for before, after in pairwise(pieces)]


def _role(before: str, after: str, has_adjectives: bool) -> Role:
    cues = list(CUE.finditer(before))
    if (
        cues
        and LINK.fullmatch(before, cues[-1].end())
        and not re.fullmatch("long|wide|high|tall|deep|across|broad|thick", cues[-1][0])
    ):
        lead = before[: cues[-1].start()]
        is_pair = re.search(r"\band \w+ $|[和与、].{1,2}$", lead) and re.search(
            r"radii|\bare\b|分别", before[cues[-1].start() :]
        )
        side = "" if is_pair else "inner" if INNER.search(lead) else "outer" if OUTER.search(lead) else ""
        return Role(cues[-1].lastgroup or "", side)
    cue = CUE.search(after) if has_adjectives else None
    return Role(cue.lastgroup or "") if cue and ADJECTIVE.fullmatch(after, 0, cue.start()) else Role()
