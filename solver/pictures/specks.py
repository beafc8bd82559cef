"""The separate pieces of ink in a picture: letters, dots, bars and drawings."""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from solver.pictures.opening import Pixels

FAINTEST = 40  # of 255: anything paler than the paper by less is grain, or print showing through


class Speck(NamedTuple):
    """A box in pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def of(self, pixels: Pixels, margin: int = 0) -> Pixels:
        """A view of that part of the picture."""
        return pixels[
            max(self.top - margin, 0) : self.bottom + margin, max(self.left - margin, 0) : self.right + margin
        ]


def specks_in(grey: Pixels, size: float, share: float = 0.5) -> list[Speck]:
    """`size` is about the height of a line. Ink is what has this `share` of the darkness of the darkest ink near it."""
    window = np.ones((max(round(size / 3), 2) * 2 + 1,) * 2, np.uint8)
    darkness = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, window)
    is_ink = darkness > np.maximum(share * cv2.dilate(darkness, window), FAINTEST)
    stats = cv2.connectedComponentsWithStats(is_ink.view(np.uint8))[2][1:].tolist()
    return [Speck(x, y, x + width, y + height) for x, y, width, height, area in stats if area > 2]


def box_around(specks: Iterable[Speck]) -> Speck:
    lefts, tops, rights, bottoms = zip(*specks, strict=True)
    return Speck(min(lefts), min(tops), max(rights), max(bottoms))
