"""The one way that pages, API and command line solve a problem."""

import os
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from solver import Solution, solve_all
from solver.models.interface import load_model


@dataclass
class Service:
    model: str = "tutor"
    device: str | None = None
    # One problem at a time: torch already uses every core, and two at once would only slow each other.
    _turn: threading.Lock = field(default_factory=threading.Lock, repr=False)

    def solve(self, text: str) -> Solution:
        with self._turn:
            return next(self.solve_all([text]))

    def solve_all(self, texts: Iterable[str]) -> Iterator[Solution]:
        return solve_all(texts, self.model, self.device)

    def warm_up(self) -> None:
        """Load the model now. Raises ModelError if it is damaged, or the device is absent."""
        load_model(self.model, self.device)


@cache
def service() -> Service:
    """The app's service, as `geotutor serve` set it up."""
    return Service(os.environ.get("GEOTUTOR_MODEL", "tutor"), os.environ.get("GEOTUTOR_DEVICE") or None)
