"""Taking the shadows out of a photo of a figure, while its shading stays."""

import cv2
import numpy as np
from numpy.typing import NDArray

from solver.pictures.opening import Pixels

GRID = 256
SHARP = 0.045  # a step in the logarithm of brightness, from one cell to the next, that no shadow makes
EVEN, BLACK = 12, 35  # of 255: paper that varies less needs nothing done, and what is darker is no paper


def without_shadows(pixels: Pixels) -> Pixels:
    """Light changes slowly and print at once, so the light is the sum of the gentle slopes alone (Horn's retinex)."""
    small = cv2.resize(pixels, (GRID, GRID), interpolation=cv2.INTER_AREA).astype(np.float32)
    level = np.log(small.mean(axis=2) + 8)
    steps = [np.diff(level, axis=axis, append=level.take([-1], axis)) for axis in (0, 1)]
    is_gentle = 1 - cv2.dilate((np.hypot(*steps) > SHARP).astype(np.float32), np.ones((3, 3), np.uint8))
    rim = np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]]).mean(axis=1)
    drifts, (dimmest, brightest) = abs(rim[8:] - rim[:-8]), np.percentile(rim, (5, 95))
    if ((drifts > 0.3) & (drifts < 25)).mean() < 0.3 or brightest - dimmest < EVEN or dimmest < BLACK:
        return pixels  # its edges are not those of unevenly lit paper
    nearby = [cv2.blur(step * is_gentle, (13, 13)) / (cv2.blur(is_gentle, (13, 13)) + 1e-3) for step in steps]
    light = np.exp(_summed([np.where(is_gentle, *pair) for pair in zip(steps, nearby, strict=True)]))[..., None]
    paper = light * np.median(small / light, axis=(0, 1))
    return np.asarray(cv2.divide(pixels, cv2.resize(paper, pixels.shape[1::-1]), scale=250, dtype=cv2.CV_8U), np.uint8)


def _summed(steps: list[NDArray[np.float32]]) -> NDArray[np.float32]:
    """The surface whose slopes are nearest to these: Poisson's equation, solved by the cosine transform."""
    bends = np.diff(steps[0], axis=0, prepend=0) + np.diff(steps[1], axis=1, prepend=0)
    waves = 2 * np.cos(np.pi * np.arange(GRID) / GRID) - 2
    weights = waves[:, None] + waves[None, :]
    weights[0, 0] = np.inf
    return np.asarray(cv2.idct(cv2.dct(bends) / weights), np.float32)
