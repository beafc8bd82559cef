"""Putting another text's numbers into a corrected problem of the same wording.

The correction holds the numbers as the reader of its day gave them, and as a person mended them. Today's reader reads
both texts, and says only where each number stands and what has changed between the two.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.wording import DIGITS, read_today
from solver.problem import Asked, Given, Problem, Span
from solver.reading.reader import MASK
from solver.trees.nodes import Number
from solver.trees.queries import used_givens

T = TypeVar("T")


def with_numbers_moved(read: Problem, corrected: Annotation, text: str) -> tuple[Problem, Problem] | None:
    """The corrected problem and that of `text`, with matching givens. None if a number's counterpart is not known.

    `read` is the corrected problem before anyone mended it.
    """
    stored, own, other = corrected.problem, read_today(read.text), read_today(text)
    if len(own.givens) != len(other.givens) or len(other.doubts) > len(own.doubts):
        return None
    used, unseen = used_givens(corrected.tree, stored), set(range(len(own.givens)))
    kept, moved = [], []
    for place, (as_read, mended) in enumerate(zip(read.givens, stored.givens, strict=True)):
        places = [at for at, given in enumerate(own.givens) if _overlap(given.span, as_read.span)]
        unseen -= set(places)
        if places:
            new = _moved(as_read, mended, places, own, other)
        elif place in used:  # today's reader takes it for part of an instruction or a choice
            new = replace(mended, span=(len(text), len(text))) if _extras(own) == _extras(other) else None
        else:
            continue
        if not new:
            return None
        kept.append(mended)
        moved.append(new)
    if any(own.givens[at].leaf.key != other.givens[at].leaf.key for at in unseen):
        return None  # the tree may hold the value of a number that its reader did not see
    return replace(stored, givens=tuple(kept)), replace(
        other,
        language=stored.language,
        givens=numbered(moved),
        asked=_asked(stored, own, other),
        pi=_merged(stored.pi or own.pi, own.pi, other.pi),
        rounding=_merged(stored.rounding or own.rounding, own.rounding, other.rounding),
        masked=next((one.masked for one in (other, stored) if one.masked.count(MASK) == len(moved)), ""),
    )


def numbered(givens: Iterable[Given]) -> tuple[Given, ...]:
    """With each told which of the equal numbers it is."""
    done: list[Given] = []
    for given in givens:
        earlier = sum(other.leaf.key == given.leaf.key for other in done)
        done.append(replace(given, leaf=replace(given.leaf, occurrence=earlier + 1)))
    return tuple(done)


def _moved(as_read: Given, mended: Given, places: list[int], own: Problem, other: Problem) -> Given | None:
    """None where 25 has become 25% or 25π, or it is not known what a mend means for the new number."""
    old, new = own.givens[places[0]], other.givens[places[0]]
    if len(places) == 1 and old.leaf.key == mended.leaf.key:
        is_alike = _kind(new.leaf) in (_kind(old.leaf), _kind(mended.leaf))
        return replace(new, leaf=replace(new.leaf, unit=mended.leaf.unit)) if is_alike else None
    old_span, new_span = ((one.givens[places[0]].span[0], one.givens[places[-1]].span[1]) for one in (own, other))
    before, after = own.words_at(old_span), other.words_at(new_span)
    if before == after:
        return replace(mended, span=new_span)
    if as_read.leaf.literal != mended.leaf.literal or DIGITS.split(before) != DIGITS.split(after):
        return None
    # The two readers make different numbers of the same digits, as where one of them missed a minus sign.
    runs = zip(DIGITS.finditer(own.text, *old_span), DIGITS.finditer(other.text, *new_span), strict=True)
    pairs = [(was[0], now[0]) for was, now in runs if _overlap(was.span(), as_read.span)]
    if DIGITS.findall(mended.leaf.literal) != [was for was, _ in pairs]:
        return None
    digits = (now for _, now in pairs)
    literal = DIGITS.sub(lambda _: next(digits), mended.leaf.literal)
    return Given(replace(mended.leaf, literal=literal), new_span)


def _asked(stored: Problem, own: Problem, other: Problem) -> tuple[Asked, ...]:
    """Rounding to the nearest centimetre names a unit, so even one wording may ask for different ones."""
    if not len(stored.asked) == len(own.asked) == len(other.asked):
        return tuple(replace(asked, span=None, rounding=None) for asked in stored.asked)
    return tuple(
        replace(new, kind=mended.kind, unit=_merged(mended.unit, old.unit, new.unit))
        for mended, old, new in zip(stored.asked, own.asked, other.asked, strict=True)
    )


def _merged(stored: T, own: T, other: T) -> T:
    """What the person saw stands, unless the other text says something else."""
    return stored if own == other else other


def _extras(problem: Problem) -> tuple[object, ...]:
    return problem.pi, problem.rounding, problem.roots, [problem.words_at(choice.span) for choice in problem.choices]


def _kind(leaf: Number) -> tuple[object, ...]:
    return leaf.unit, leaf.is_percent, leaf.has_pi, leaf.radicand


def _overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]
