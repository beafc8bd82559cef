"""A problem's wording: the words that are left without its numbers, its stated pi and its rounding.

It always comes from today's reader, whichever reader a stored problem came from, so two texts are compared alike.
"""

import hashlib
import json
import re
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import kg
import solver.reading
from solver.errors import InputError
from solver.problem import Given, Problem, Span
from solver.reading.cues import sentence_spans
from solver.reading.instructions import NUMBERING, stated_pi, stated_roots
from solver.reading.reader import MASK, read_problem
from solver.reading.rounding import rounding_rules
from solver.trees.nodes import Number

DIGITS = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,15})?")
NEEDLESS = re.compile(r"\s|(?<!\d)[.,;!?。、]|[.,;!?。、](?!\d)")
EMPTY_BRACKETS = re.compile(r"[(\[][\s.,;。、()]*[)\]]")
# The reader finds an instruction's value. These are the words around it that say nothing else.
_PI = r"(?:π|\bpie?\b|圆周率(?: ?\(?π\)?)?)"
BEFORE = re.compile(
    r"(?:\b(?:and|where|with|(?:if|where|when) (?:necessary|needed),?|please|you may) )*"
    r"(?:(?:\b(?:use|using|take|taking|let|assum(?:e|ing)|given)(?: that)? |其中|[取用] ?)?"
    rf"(?:(?:the (?:value|approximation) (?:of )?)?{_PI}"
    r"(?:[ =≈~:的值约取为是按用等于]|is|as|to be|equals?(?: to)?|about|approximately)*)?"
    r"|(?:\b(?:giv(?:e|ing)|round(?:ing)?|write|leav(?:e|ing)|express|state) (?:off )?"
    r"(?:(?:your|the|all|each) )?(?:final )?(?:(?:answers?|results?|it) )?(?:off )?)?"
    r"(?:\b(?:correct|accurate|rounded(?: off)?) )?(?:\b(?:up ?)?to (?:the )?)?"
    r"|(?:(?:计算|最后)?(?:得数|结果|答案))?(?:保留|精确到|四舍五入到?)?)$",
    re.I,
)
AFTER = re.compile(
    rf"(?: (?:for|as|in place of)(?: (?:the|an?) (?:value|approximation) (?:of|for))? {_PI}|来?计算|小数"
    r"| (?:place|figures?|digits?|number|(?:of a )?(?:square |cubic )?unit)\b"
    r"|,? (?:if|where|when) (?:necessary|needed))*",
    re.I,
)
EXACT_PI = re.compile(rf"\bin terms of {_PI}|保留 ?π", re.I)


def identity_of(problem: Problem) -> str:
    """What makes two problems the same one: the text, and the diagram if there is one."""
    if not problem.diagram:
        return problem.text
    drawn = replace(problem.diagram, size=None)  # it is dropped once a reading is trusted
    return problem.text + "\0" + json.dumps(drawn.to_json(), sort_keys=True)


def wording_of(problem: Problem) -> str:
    """Case, spacing, stops and a question's number don't count. A problem with a diagram has a wording to itself.

    >>> wording_of(Problem("3. An 8 cm disc.  Find its area? (Take π = 3.14, and give your answer to 1 d.p.)"))
    'a<n>cmdiscfinditsarea'
    """
    return identity_of(problem) if problem.diagram else _wording(problem.text)


@lru_cache(maxsize=1024)
def read_today(text: str) -> Problem:
    """An earlier reader may have taken a text that this one refuses. Its numbers are then its runs of digits."""
    try:
        return read_problem(text)
    except InputError:
        givens = (Given(Number(run[0], given=True), run.span()) for run in DIGITS.finditer(text))
        return Problem(text, givens=tuple(givens), masked=DIGITS.sub(MASK, text))


@cache
def reader_version() -> str:
    """Changes with any file that a wording depends on, so nobody has to remember to change it."""
    folders = Path(solver.reading.__file__).parent, Path(kg.__file__).parent
    files = sorted(file for folder in folders for file in folder.rglob("*") if file.suffix in (".py", ".tsv"))
    contents = (file.read_bytes().replace(b"\r\n", b"\n") for file in [Path(__file__), *files])
    return hashlib.sha256(b"".join(contents)).hexdigest()[:8]


@lru_cache(maxsize=8192)
def _wording(text: str) -> str:
    masked = NUMBERING.sub("", read_today(text).masked)
    dropped: set[int] = set()
    for start, end in _instructions(masked):
        before, after = BEFORE.search(masked, max(start - 100, 0), start), AFTER.match(masked, end)
        dropped.update(range(before.start() if before else start, after.end() if after else end))
    kept = (letter for at, letter in enumerate(masked) if at not in dropped or letter in "()")
    words = EMPTY_BRACKETS.sub("", "".join(kept))
    return NEEDLESS.sub("", re.sub(r"\ban\b", "a", words.casefold()))


def _instructions(masked: str) -> list[Span]:
    """Rounding that describes a given stays: "It is 12 cm, to the nearest cm. What is the least that it can be?"."""
    sentences = list(sentence_spans(masked))
    statements = [(start, end) for start, end in sentences[:-1] if MASK in masked[start:end]]
    rounding = [
        rule.span
        for rule in rounding_rules(masked)
        if not any(start <= rule.span[0] < end and _says_more(masked[end:]) for start, end in statements)
    ]
    return [*stated_pi(masked)[1], *stated_roots(masked)[1], *rounding, *(m.span() for m in EXACT_PI.finditer(masked))]


def _says_more(rest: str) -> bool:
    """Whether there is more in it than the value of pi."""
    return len(list(sentence_spans(rest))) > bool(stated_pi(rest)[0])
