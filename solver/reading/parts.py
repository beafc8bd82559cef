"""A problem with several questions, as one problem for each."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from kg.tables import Language
from solver.problem import Problem, Span
from solver.reading.asking.ask import Ask, Passage
from solver.reading.asking.english_asks import TRIGGER
from solver.reading.asking.nouns import head_of
from solver.reading.cues import sentence_spans
from solver.reading.reader import Analysis, analyse, masked_text

Piece: TypeAlias = Span | str  # words of the text, or words put in to join them
LEADS_TO_FACTS = re.compile(r"\b(?:(?:of|if|when|given(?: that)?|for) |(?=(?:with|at|whose|in) ))", re.I)
POINTS_BACK = re.compile(
    r"\b(?:the|this|that|it|its|same|as|than|times|\w+ed|cut|made|put)\b|[这该它同等原此其比倍去入成]", re.I
)
JOINTS = re.compile(r"(?:[ ,;]|\b(?:and|then|hence|also|first|now|next|finally)\b)*", re.I)


def single_questions(problem: Problem) -> list[Problem]:
    """One problem for each question, in order, whose `asked` together are the whole's. A point stays in one.

    Each keeps the text, the leaves and the facts so far, and loses the other questions and the later parts' facts.

    >>> from solver.reading.reader import read_problem
    >>> whole = read_problem("A lawn is 8 m by 5 m. a) Find its area. b) Turf costs $3 per m². Find the cost.")
    >>> for part in single_questions(whole):
    ...     print(part.masked)
    A lawn is <n> m by <n> m. Find its area.
    A lawn is <n> m by <n> m. Turf costs $<n> per m^2. Find the cost.
    """
    if len(problem.asked) < 2:
        return [problem]
    analysis = analyse(problem.text)
    fresh = analysis.problem
    is_as_read = (fresh.masked, len(fresh.asked), len(fresh.givens)) == (
        problem.masked,
        len(problem.asked),
        len(problem.givens),
    )
    if len(analysis.asks) < 2 or not is_as_read:
        return [problem]
    parts, done = [], 0
    for place, ask in enumerate(analysis.asks):
        part = replace(problem, asked=problem.asked[done : done + len(ask.values)], choices=())
        parts.append(_from_pieces(part, analysis, _pieces(analysis, place)))
        done += len(ask.values)
    return parts


def _pieces(analysis: Analysis, place: int) -> list[Piece]:
    passage, asks = analysis.passage, analysis.asks
    ask = asks[place]
    clauses = list(dict.fromkeys(other.clause for other in asks))
    repeated = (
        next((other for other in reversed(asks[:place]) if other.role != "again"), None)
        if ask.role == "again"
        else None
    )
    pieces: list[Piece] = []
    done = 0
    for clause, following in pairwise(clauses[: clauses.index(ask.clause) + 1]):
        is_other_case = any(other.role == "again" for other in asks if other.clause == clause)
        pieces += [_before(passage, done, clause), *([] if is_other_case else _facts(passage, clause))]
        done = _after(passage, clause)
        if _is_new_problem(passage, done, following):
            pieces = []
    if repeated:
        pieces += [
            (done, ask.clause[0]),
            *_supposed(passage, ask),
            *_wording(passage, repeated, asks, with_facts=False),
        ]
    else:
        pieces += [(done, ask.clause[0]), *_wording(passage, ask, asks, with_facts=True)]
    return pieces + _rest(analysis, ask, clauses)


def _is_new_problem(passage: Passage, start: int, clause: Span) -> bool:
    """Whether a thing is brought in with its own numbers, and no word points back."""
    story = passage.text[start : clause[0]]
    is_introduced = re.match(r"(?:\W*\w\W+)?(?:An? |Another |一[个块])", story) and passage.givens_in(start, clause[0])
    is_about_it = re.fullmatch(r"(?:\w+ ){1,2}its(?: \w+){1,3}[.?]|求(?:它的)?\w{2,3}", passage.at(clause))
    return bool(is_introduced and is_about_it and not POINTS_BACK.search(story))


def _before(passage: Passage, start: int, clause: Span) -> Span:
    """The words before a clause that is dropped, without an opening such as "Then" or "In square feet,"."""
    opening = max((first for first, _ in sentence_spans(passage.text) if first <= clause[0]), default=0)
    return start, clause[0] if passage.language == "zh" or passage.givens_in(opening, clause[0]) else max(
        start, opening
    )


def _after(passage: Passage, clause: Span) -> int:
    rest = re.match(rf"[?。.]*{JOINTS.pattern}", passage.text[clause[1] :], re.I)
    return clause[1] + (rest.end() if rest else 0)


def _facts(passage: Passage, span: Span) -> list[Piece]:
    """What a question states while it asks: "a circle of radius 5 cm", from "Find the area of a circle of…"."""
    text, givens = passage.text, passage.givens_in(*span)
    start, end = span[0], span[0] + len(passage.at(span).rstrip("?。. "))
    is_first = not re.search(r"[A-Za-z\u4e00-\u9fff]{3}", text[:start])
    if passage.language == "zh":
        blank = re.search(r"(?:的[^的\d]*)?[是为]?(?:多少|几|\( *\)|__).*$|的[^的\d]*$", text[start:end])
        return [(start + text.startswith("求", start), start + blank.start() if blank else end), "。"] if givens else []
    lead = LEADS_TO_FACTS.search(text, start, givens[0].start if givens else end)
    if not givens and not (is_first and lead):
        return []
    trigger = TRIGGER.match(text, start)
    return [" ", (lead.end() if lead else trigger.end() if trigger else start, end), ". "]


def _supposed(passage: Passage, ask: Ask) -> list[Piece]:
    words = passage.at(ask.own).rstrip("?呢")
    own = ask.own[0], ask.own[0] + len(words)
    return [own, ","] if passage.language == "zh" else ["Now suppose ", own, ". "]


def _wording(passage: Passage, ask: Ask, asks: tuple[Ask, ...], with_facts: bool) -> list[Piece]:
    """The ask's clause without the other items of its list."""
    text, (start, end) = passage.text, ask.clause
    owns = list(dict.fromkeys(other.own for other in asks if other.clause == ask.clause))
    if not with_facts and passage.givens_in(start, end) and passage.language == "en":
        trigger = TRIGGER.match(text, start)
        return [(start, head_of(text, trigger.end() + 1)[1]), "."] if trigger else [ask.clause]
    earlier = owns[: owns.index(ask.own)] if ask.role != "case" else []
    facts = [piece for own in earlier if passage.givens_in(*own) for piece in _facts(passage, own)]
    article = re.match(r"(?:the|its|their) ", passage.at(owns[0]), re.I)
    lacks_article = article and re.match(r"(?!(?:the|its|their|his|her|an?|of|that) )[a-z]{3}", passage.at(ask.own))
    lead_end = owns[0][0] + (article.end() if article and lacks_article else 0)
    if passage.language == "en" and re.match(r"of ", passage.at(ask.own)):
        lead_end = head_of(text, owns[0][0])[1] + 1
    is_bare = (
        passage.language == "en" and start == owns[0][0] and head_of(text, start)[0] and "_" not in text[start:end]
    )
    lead = [] if not is_bare else ["Find " if article else "Find the "]  # "Also surface area"
    return [*facts, *lead, (start, lead_end), ask.own, (owns[-1][1], end)]


def _rest(analysis: Analysis, ask: Ask, clauses: list[Span]) -> list[Piece]:
    """What follows the question and still bears on it: instructions, and facts if it has had none yet."""
    passage = analysis.passage
    text, later = passage.text, clauses[clauses.index(ask.clause) + 1 :]
    if not later:
        return [(ask.clause[1], len(text))]
    is_order = re.match(r"(?!how|wh)[a-z求]", text[ask.clause[0] :], re.I)
    stop = "?" if not is_order else "。" if passage.language == "zh" else "."
    pieces: list[Piece] = [] if text[ask.clause[1] - 1] in ".?" else [stop]
    needs_facts = not passage.givens_in(0, ask.clause[1])
    done = _after(passage, ask.clause)
    for clause in later if needs_facts else ():
        pieces += [" ", _before(passage, done, clause), *_facts(passage, clause)]
        done = _after(passage, clause)
        if passage.givens_in(0, done):
            break
    last = _after(passage, later[-1])
    is_shared = not ask.part or not passage.givens_in(last, len(text)) or not passage.givens_in(0, last)
    return [*pieces, " ", (last, len(text))] if is_shared else pieces


def _from_pieces(problem: Problem, analysis: Analysis, pieces: list[Piece]) -> Problem:
    passage = analysis.passage
    spans = [piece for piece in pieces if isinstance(piece, tuple)]
    places = [i for start, end in spans for i, q in enumerate(passage.quantities) if start <= q.numeral.start < end]
    words = "".join(piece if isinstance(piece, str) else _unlettered(analysis, piece) for piece in pieces)
    origins = [analysis.traced.origin(start, end) for start, end in spans if start < end]
    doubts = [
        doubt
        for doubt in problem.doubts
        if doubt.code == "lost" or any(start < doubt.span[1] and doubt.span[0] < end for start, end in origins)
    ]
    givens = tuple(problem.givens[place] for place in places)
    return replace(problem, masked=_smoothed(words, passage.language), givens=givens, doubts=tuple(doubts))


def _smoothed(words: str, language: Language) -> str:
    """Without the spaces and stops that the cuts have doubled, and with a capital after each stop."""
    words = re.sub(r" +(?= |[.,?。](?!\d))|,(?= ?[.。])|:(?= its| the)", "", words)
    words = re.sub(r"(?<=[?。])[.?。,]|(?<=[^.]\.)[.,](?!\.)", "", words).lstrip(" ,.。").rstrip(" ,")
    if language == "zh":
        return re.sub(r"(?<=[。?,]) ", "", words)
    return re.sub(r"(?:^|(?<=[.?] ))(?:an? |the |find|what|how|calc|work)", lambda word: word[0].capitalize(), words)


def _unlettered(analysis: Analysis, span: Span) -> str:
    cuts = [(marker.start, marker.end) for marker in analysis.markers if span[0] <= marker.start < span[1]]
    starts, ends = [span[0], *(end for _, end in cuts)], [*(start for start, _ in cuts), span[1]]
    return "".join(masked_text(analysis.passage, start, end) for start, end in zip(starts, ends, strict=True))
