"""How far a student is with each topic: rounds, stars, and when to review."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from geotutor.practice.mastery import MASTERED, PRIOR, mastery_from
from geotutor.practice.topics import FIRST_TAUGHT_IN, Topic

ROUND = 5  # problems
ALL_STARS = 3
GOOD_ENOUGH = 2  # stars, to go on to the next topic
REVIEW_AFTER_DAYS = (3, 10, 30, 90)  # by the number of three-star rounds in a row


@dataclass(frozen=True)
class Turn:
    """One finished problem."""

    topic: str
    is_clean: bool  # no wrong try and no hint
    ended_at: datetime


def stars_for(round_: Sequence[Turn]) -> int:
    """Three for four clean problems or more, two for three, and one for finishing."""
    return min(max(sum(turn.is_clean for turn in round_) - 1, 1), ALL_STARS)


@dataclass(frozen=True)
class TopicProgress:
    topic: Topic
    turns: tuple[Turn, ...]
    is_known: bool  # whether the formula that it brings in is mastered, by work of any kind

    @property
    def rounds(self) -> list[tuple[Turn, ...]]:
        """The finished ones."""
        return [self.turns[end - ROUND : end] for end in range(ROUND, len(self.turns) + 1, ROUND)]

    @property
    def under_way(self) -> tuple[Turn, ...]:
        """The finished problems of a round that has not ended."""
        return self.turns[len(self.rounds) * ROUND :]

    @property
    def stars(self) -> int:
        """Those of the last round. Before any, mastery that was earned elsewhere counts."""
        return stars_for(self.rounds[-1]) if self.rounds else ALL_STARS * self.is_known

    @property
    def level(self) -> float:
        """As a formula's mastery, but from this topic's problems alone, so that each topic starts gently."""
        return mastery_from((turn.topic, turn.is_clean) for turn in self.turns).get(self.topic.name, PRIOR)

    def is_due(self, now: datetime) -> bool:
        """For review. A topic that was mastered elsewhere has never had a round, so it is."""
        if self.stars < ALL_STARS:
            return False
        if not self.rounds:
            return not self.turns
        streak = 0
        for round_ in self.rounds:
            streak = streak + 1 if stars_for(round_) == ALL_STARS else 0
        days = REVIEW_AFTER_DAYS[min(streak, len(REVIEW_AFTER_DAYS)) - 1]
        return now - self.rounds[-1][-1].ended_at >= timedelta(days)


def progress_in(topics: Iterable[Topic], turns: Sequence[Turn], mastery: Mapping[str, float]) -> list[TopicProgress]:
    return [
        TopicProgress(
            topic,
            tuple(turn for turn in turns if turn.topic == topic.name),
            FIRST_TAUGHT_IN[topic.formulas[0]] is topic and mastery.get(topic.formulas[0], PRIOR) >= MASTERED,
        )
        for topic in topics
    ]


def up_next(path: Sequence[TopicProgress]) -> TopicProgress | None:
    """The round that was left last, or else the first topic that needs more stars. None when all have three."""
    if begun := [each for each in path if each.under_way]:
        return max(begun, key=lambda each: each.turns[-1].ended_at)
    return next((each for least in (GOOD_ENOUGH, ALL_STARS) for each in path if each.stars < least), None)
