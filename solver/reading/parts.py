"""A problem with several questions, as one problem for each."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from kg.tables import Language
from solver.problem import Problem, Span
from solver.reading.asking.ask import Ask, Passage
from solver.reading.asking.english_asks import TRIGGER
from solver.reading.asking.noun_phrases import borrows_head
from solver.reading.asking.nouns import head_of
from solver.reading.cues import sentence_spans
from solver.reading.reader import Analysis, analyse, masked_text
from solver.reading.roles import CUE, roles_of

Piece: TypeAlias = Span | str  # words of the text, or words put in to join them
LEADS_TO_FACTS = re.compile(r"\b(?:(?:of|if|when|given(?: that)?|for) |(?=(?:with|at|whose|in) ))", re.I)
POINTS_BACK = re.compile(
    r"\b(?:the|this|that|it|its|same|as|than|times|\w+ed|cut|made|put)\b|[这该它同等原此其比倍去入成]", re.I
)
JOINTS = re.compile(r"[?。.]*(?:[ ,;]|\b(?:and|then|hence|also|first|now|next|finally)\b)*", re.I)
REMARK = re.compile(r"(?:give|round|leave|write|express|show|explain|justify)\b|[(\[][^()]{1,30}[)\]]\.?(?: |$)", re.I)
IN_OTHER_UNIT = re.compile(
    r"\W*(?:\w\W+)?(?:(?:how many [^.?\d]{1,20}[23]? is|what is) (?:that|this)(?: in [^.?]{1,20})?\?"
    r"|[折约]?合(?:多少|\( *\)|_+)\D{1,4})",
    re.I,
)
ONLY_A_NAME = re.compile(
    rf"(?:\b(?:an?|the|its|it|with|if|for|of|is|was|were|instead)\b|[ ?是为呢]|如果|{CUE.pattern})*", re.I
)
CHINESE_ASKING = re.compile(r"(?:的[^的\d]*)?[是为]?(?:多少|几|\( *\)|__).*$|的[^的\d]*$")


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
    parts: list[Problem] = []
    done = 0
    for place, ask in enumerate(analysis.asks):
        part = replace(problem, asked=problem.asked[done : done + len(ask.values)], choices=())
        swapped = _with_new_number(part, parts[-1], analysis, ask) if ask.role == "again" and parts else None
        parts.append(swapped or _from_pieces(part, analysis, _pieces(analysis, place)))
        done += len(ask.values)
    return parts


def _with_new_number(whole: Problem, last: Problem, analysis: Analysis, ask: Ask) -> Problem | None:
    """The last question again, where "What about a radius of 10 cm?" only replaces one of its numbers."""
    passage = analysis.passage
    places = [i for i, quantity in enumerate(passage.quantities) if ask.own[0] <= quantity.start < ask.own[1]]
    if len(places) != 1:
        return None
    quantity, new = passage.quantities[places[0]], whole.givens[places[0]]
    before, after = passage.text[ask.own[0] : quantity.start], passage.text[quantity.end : ask.own[1]]
    if not ONLY_A_NAME.fullmatch(before + after):
        return None
    role = roles_of(whole)[places[0]]
    olds = [
        place
        for place, (old, its_role) in enumerate(zip(last.givens, roles_of(last), strict=True))
        if old.leaf.unit.dimension == new.leaf.unit.dimension and (its_role == role or not CUE.search(before + after))
    ]
    if len(olds) != 1:
        return None
    givens = tuple(new if place == olds[0] else old for place, old in enumerate(last.givens))
    return replace(whole, masked=last.masked, givens=givens)


def _pieces(analysis: Analysis, place: int) -> list[Piece]:
    passage, asks = analysis.passage, analysis.asks
    ask = asks[place]
    clauses = list(dict.fromkeys(other.clause for other in asks))
    position = clauses.index(ask.clause)
    pieces: list[Piece] = []
    done = 0
    for clause, following in pairwise(clauses[: position + 1]):
        is_other_case = any(other.role == "again" for other in asks if other.clause == clause)
        pieces += [_before(passage, done, clause), *([] if is_other_case else _facts(passage, clause))]
        done = _after_remarks(analysis, clause, following[0])
        if _is_new_problem(passage, done, following):
            pieces = []
    opening = re.search(r"\b(?:Also|Then|Now|And|Hence|Next|Finally),? $", passage.text[done : ask.clause[0]])
    pieces.append((done, done + opening.start() if opening else ask.clause[0]))
    if ask.role == "again":
        pieces += _asked_again(analysis, ask, next(other for other in asks[place::-1] if other.role != "again"))
    elif place and ask.values[0].unit.powers and IN_OTHER_UNIT.fullmatch(passage.text, done, ask.clause[1]):
        return _pieces(analysis, place - 1)  # the same working: its own `Asked` makes the executor convert
    else:
        pieces += _wording(passage, ask, asks)
    return pieces + _rest(analysis, ask, clauses[position + 1 :])


def _is_new_problem(passage: Passage, start: int, clause: Span) -> bool:
    """Whether a thing is brought in with its own numbers, and no word points back."""
    story = passage.text[start : clause[0]]
    is_introduced = re.match(r"(?:\W*\w\W+)?(?:An? |Another |一[个块])", story) and passage.givens_in(start, clause[0])
    is_about_it = re.fullmatch(r"(?:\w+ ){1,2}its(?: \w+){1,3}[.?]|求(?:它的)?\w{2,3}", passage.at(clause))
    return bool(is_introduced and is_about_it and not POINTS_BACK.search(story))


def _before(passage: Passage, start: int, clause: Span) -> Span:
    """The words before a clause that is dropped, without an opening such as "Then" or "In square feet,"."""
    opening = max((first for first, _ in sentence_spans(passage.text) if first <= clause[0]), default=0)
    has_facts = passage.language == "zh" or passage.givens_in(opening, clause[0])
    return start, (clause[0] if has_facts else max(start, opening))


def _after(passage: Passage, clause: Span) -> int:
    rest = JOINTS.match(passage.text, clause[1])
    return rest.end() if rest else clause[1]


def _after_remarks(analysis: Analysis, clause: Span, limit: int) -> int:
    """Where the story goes on, past a question's own "Give your answer to 1 d.p." and its marks."""
    passage = analysis.passage
    done = min(_after(passage, clause), limit)
    for start, end in sentence_spans(passage.text, done, limit):
        if not REMARK.match(passage.text, start) or passage.givens_in(start, end):
            break
        done = end
    return done


def _facts(passage: Passage, span: Span) -> list[Piece]:
    """What a question states while it asks: "a circle of radius 5 cm", from "Find the area of a circle of…"."""
    text, givens = passage.text, passage.givens_in(*span)
    start, end = span[0], span[0] + len(passage.at(span).rstrip("?。. "))
    if passage.language == "zh":
        blank = CHINESE_ASKING.search(text, start, end)
        facts = start + text.startswith("求", start), blank.start() if blank else end
        return [facts, "。"] if givens and not passage.at(facts).endswith("=") else []
    trigger = TRIGGER.match(text, start)
    leads = list(LEADS_TO_FACTS.finditer(text, start, givens[0].start if givens else end))
    if trigger and trigger["many"]:  # not the "of" of "how many yards of carpet"
        leads = [lead for lead in leads if lead[0] != "of "]
    is_first = not re.search(r"[A-Za-z]{3}", text[:start])
    if not givens and not (is_first and leads):
        return []
    return [" ", (leads[0].end() if leads else trigger.end() if trigger else start, end), ". "]


def _asked_again(analysis: Analysis, ask: Ask, first: Ask) -> list[Piece]:
    """The new facts of "What if it is 4 cm long?", and then the earlier question's words."""
    passage = analysis.passage
    facts = ask.own[0], ask.own[0] + len(passage.at(ask.own).rstrip("?呢"))
    if passage.language == "zh":
        return [facts, ",", *_wording(passage, first, analysis.asks)]
    trigger = TRIGGER.match(passage.text, first.clause[0])
    if trigger and passage.givens_in(*first.clause):
        return ["Now suppose ", facts, ". ", (trigger.start(), head_of(passage.text, trigger.end() + 1)[1]), "."]
    return ["Now suppose ", facts, ". ", *_wording(passage, first, analysis.asks)]


def _wording(passage: Passage, ask: Ask, asks: tuple[Ask, ...]) -> list[Piece]:
    """The ask's clause without the other items of its list."""
    text, (start, end) = passage.text, ask.clause
    owns = list(dict.fromkeys(other.own for other in asks if other.clause == ask.clause))
    first, tail = owns[0][0], owns[-1][1]
    earlier = owns[: owns.index(ask.own)] if ask.role != "case" else []
    pieces = [piece for own in earlier if passage.givens_in(*own) for piece in _facts(passage, own)]
    if passage.language == "zh":
        each = re.match("各|分别", text[tail:end]) if len(ask.values) == 1 else None
        return [*pieces, (start, first), ask.own, (tail + (each.end() if each else 0), end)]
    article = re.match(r"(?:the|its|their) ", passage.at(owns[0]), re.I)
    if start == first and head_of(text, start)[0] and "_" not in passage.at(ask.clause):
        pieces.append("Find " if article else "Find the ")  # "Also surface area"
    if earlier and borrows_head(passage, owns[0], ask.own):
        first = head_of(text, first)[1] + len(" " if passage.at(ask.own).startswith("of ") else " of ")
    elif article and re.match(r"(?!(?:the|its|their|his|her|an?) )[a-z]{3}", passage.at(ask.own)):
        first += article.end()
    return [*pieces, (start, first), ask.own, (tail, end)]


def _rest(analysis: Analysis, ask: Ask, later: list[Span]) -> list[Piece]:
    """What follows the question and still bears on it: instructions, and facts if it has had none yet."""
    passage, text = analysis.passage, analysis.passage.text
    last = _after(passage, later[-1]) if later else ask.clause[1]
    closing = last, min((marker.start for marker in analysis.markers if marker.start >= last), default=len(text))
    if not later:
        return [closing]
    is_order = re.match(r"(?!how|wh)[a-z求]", text[ask.clause[0] :], re.I) or "_" in passage.at(ask.clause)
    stop = "?" if not is_order else "。" if passage.language == "zh" else "."
    done = _after_remarks(analysis, ask.clause, later[0][0])
    pieces: list[Piece] = ["" if text[ask.clause[1] - 1] in ".?" else stop, " ", (_after(passage, ask.clause), done)]
    for clause in later if not passage.givens_in(0, ask.clause[1]) else ():
        pieces += [" ", _before(passage, done, clause), *_facts(passage, clause)]
        done = _after(passage, clause)
        if passage.givens_in(0, done):
            break
    is_shared = not ask.part or not passage.givens_in(*closing) or not passage.givens_in(0, last)
    return [*pieces, " ", closing] if is_shared else pieces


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
    return re.sub(
        r"(?:^|(?<=[a-z]{3}[.?] )|(?<=m\. ))[a-z](?=[a-z]| [a-z]{2})", lambda word: word[0].capitalize(), words
    )


def _unlettered(analysis: Analysis, span: Span) -> str:
    cuts = [(marker.start, marker.end) for marker in analysis.markers if span[0] <= marker.start < span[1]]
    starts, ends = [span[0], *(end for _, end in cuts)], [*(start for start, _ in cuts), span[1]]
    return "".join(masked_text(analysis.passage, start, end) for start, end in zip(starts, ends, strict=True))
