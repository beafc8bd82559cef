"""How likely it is that a student knows each formula, by Bayesian knowledge tracing."""

from collections.abc import Iterable

PRIOR = 0.1  # knows it before any practice
LEARN = 0.1  # learns it from one attempt
SLIP = 0.1  # knows it, but gets it wrong
GUESS = 0.1  # doesn't know it, but gets it right
MASTERED = 0.95
CEILING = 0.9999  # a long run of right answers would round to 1, which no wrong answer could ever lower


def mastery_from(evidence: Iterable[tuple[str, bool]]) -> dict[str, float]:
    """From first attempts as (formula, was right), oldest first. A formula never tried is left out: it is at PRIOR.

    >>> round(mastery_from([("circle_area", True), ("circle_area", True)])["circle_area"], 3)
    0.925
    """
    mastery: dict[str, float] = {}
    for skill, was_right in evidence:
        before = mastery.get(skill, PRIOR)
        if_known, if_not = (1 - SLIP, GUESS) if was_right else (SLIP, 1 - GUESS)
        knew = before * if_known / (before * if_known + (1 - before) * if_not)
        mastery[skill] = min(knew + (1 - knew) * LEARN, CEILING)
    return mastery
