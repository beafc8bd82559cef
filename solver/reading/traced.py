"""A text that can be rewritten while every character remembers where it came from."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from solver.problem import Span


@dataclass(frozen=True)
class Traced:
    """A text, and for each of its characters the span of the original that it came from."""

    text: str
    origins: tuple[Span, ...]

    @staticmethod
    def of(original: str) -> "Traced":
        return Traced(original, tuple((place, place + 1) for place in range(len(original))))

    def sub(self, pattern: str | re.Pattern[str], replacement: str | Callable[[re.Match[str]], str]) -> "Traced":
        pieces: list[str] = []
        origins: list[Span] = []
        done = 0
        for match in re.finditer(pattern, self.text):
            new = match.expand(replacement) if isinstance(replacement, str) else replacement(match)
            pieces += [self.text[done : match.start()], new]
            origins += [*self.origins[done : match.start()], *self._origins_of(new, match)]
            done = match.end()
        return Traced("".join(pieces) + self.text[done:], (*origins, *self.origins[done:])) if pieces else self

    def origin(self, start: int, end: int) -> Span:
        return self.origins[start][0], self.origins[end - 1][1]

    def _origins_of(self, new: str, match: re.Match[str]) -> tuple[Span, ...]:
        """What is kept of a match keeps its own origins, so that the 5 of `$AB = 5$` points at the 5 alone."""
        kept = match[0].find(new)
        if kept < 0:
            return (self.origin(*match.span()),) * len(new)
        return self.origins[match.start() + kept : match.start() + kept + len(new)]
