"""Shading that is drawn as close parallel lines. They are taken out of the ink, and leave a tint."""

from itertools import islice
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from solver.diagrams.plane import heading, slant, unit

Image: TypeAlias = NDArray[Any]  # of 0 and 1

SPECTRUM = 768  # the side of the Fourier transform, which holds the whole sheet
CLOSEST, WIDEST = 5, 52  # the distance between the lines
DENSE = 12  # lines that are closer run into each other, and no print could be read through them
SHORTEST = 65  # the stems of "mm" are evenly spaced too, but shorter
LEAST_INK = 700  # pixels that must be in step with each other


def without_hatching(mask: NDArray[np.bool_]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The ink that is left, and the area that was hatched."""
    ink: Image = mask.view(np.uint8)
    families: list[tuple[complex, Image]] = []
    for peak in _steps(ink):
        steps = (count * peak for count in (1, 2, 3) if abs(count * peak) <= WIDEST)  # the peak may be an overtone
        families += islice(((step, lines) for step in steps if (lines := _ruled(ink, step)).any()), 1)
    if not families or (len(families) == 2 and all(not 5 < slant(step, 1) < 85 for step, _ in families)):  # a grid
        return mask, np.zeros_like(mask)
    spacing = max(abs(step) for step, _ in families)
    lines = np.bitwise_or.reduce([lines for _, lines in families])
    covered: Image = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, _disc(spacing + 2))
    area: Image = cv2.dilate(lines, _disc(spacing + 4))
    is_dense = spacing < DENSE
    area = cv2.morphologyEx(area, cv2.MORPH_CLOSE, _disc(5 * spacing)) if is_dense else area
    area &= covered
    width = float(np.clip(2 * np.median(cv2.distanceTransform(ink, cv2.DIST_L2, 3)[mask]) + 2, 4, 7))
    outline = ink & ~np.asarray(cv2.erode(covered, _disc(2 * width)), np.uint8)
    # A line in another direction is kept anywhere. One that runs with the hatching is kept only at its edge.
    crossing = np.zeros_like(ink)
    for way in map(heading, range(0, 180, 5)):
        is_across = all(slant(way, 1j * step) > 13 for step, _ in families)
        crossing |= _along(ink if is_across else outline, way, 27)
    parallel = np.bitwise_or.reduce([_along(ink, 1j * step, 13) for step, _ in families])
    hatching = np.asarray(cv2.dilate(parallel, _disc(3)), np.uint8) | (ink & ~outline) * is_dense
    left = ink & ~(hatching & area & ~crossing)
    _, owner, stats, _ = cv2.connectedComponentsWithStats(left)
    is_stub = (stats[:, cv2.CC_STAT_AREA] < 8 * width) & (
        np.bincount(owner[parallel & area > 0], minlength=len(stats)) > 0
    )
    return (left > 0) & ~is_stub[owner], area > 0


def _steps(ink: Image) -> list[complex]:
    """From one line to the next, in the likeliest directions. Evenly spaced lines make a sharp peak in the spectrum."""
    padded = np.zeros((SPECTRUM, SPECTRUM), np.float32)
    padded[: ink.shape[0], : ink.shape[1]] = ink
    planes = cv2.dft(padded, flags=cv2.DFT_COMPLEX_OUTPUT)
    reach = SPECTRUM // CLOSEST
    planes = np.roll(planes, reach, axis=0)[: 2 * reach + 1, : reach + 1]
    strength = np.hypot(planes[..., 0], planes[..., 1])
    waves = np.arange(reach + 1)[None, :] + 1j * np.arange(-reach, reach + 1)[:, None]
    strength[abs(waves) < SPECTRUM / WIDEST] = 0
    steps = []
    for _ in range(4):
        wave = complex(waves.flat[strength.argmax()])
        if strength.max() < LEAST_INK:
            break
        is_in_line = abs((waves / unit(wave)).imag) < 2 + 0.1 * abs(waves)
        for harmonic in (4, 3, 2):  # thin lines have strong overtones
            if strength[abs(waves - wave / harmonic) < 1.6].max() > 0.6 * strength.max():
                wave /= harmonic
                break
        steps.append(SPECTRUM / wave.conjugate())
        strength[is_in_line] = 0
    return steps


def _ruled(ink: Image, step: complex) -> Image:
    """The ink of lines that are in a row of at least five, this far apart."""
    lines = _along(ink, 1j * step, 21)
    lines &= ~_along(lines, step, max(9, min(0.75 * abs(step), 13)))
    near: Image = cv2.dilate(lines, _disc(4))
    long: Image = cv2.dilate(_along(cv2.dilate(lines, _disc(2)), 1j * step, SHORTEST), _disc(2))
    found: Image = lines & long & _moved(long, step) & _moved(long, -step)
    between: Image = cv2.erode(lines, _disc(2)) if abs(step) > 9 else np.zeros_like(lines)
    for count in (-2, -1, 1, 2):
        found &= _moved(near, count * step) & ~_moved(between, (count - np.sign(count) / 2) * step)
    if found.sum() < 80:
        return np.zeros_like(ink)
    for _ in range(int(200 / abs(step))):  # on to the lines at the edges, and into the corners
        longer: Image = cv2.dilate(found, _bar(1j * step, 2 * abs(step)))
        beside = np.asarray(_moved(found, step) | _moved(found, -step) | longer, np.uint8)
        found = lines & np.asarray(cv2.dilate(beside, _disc(4)), np.uint8)
    # Other pieces of the shading may be too small for a row of five.
    if slant(step, 1) > 20:
        found |= lines & _moved(near, step) & _moved(near, -step)
    return found


def _moved(image: Image, step: complex) -> Image:
    return np.roll(image, (round(step.imag), round(step.real)), axis=(0, 1))


def _along(ink: Image, direction: complex, length: float) -> Image:
    return np.asarray(cv2.morphologyEx(ink, cv2.MORPH_OPEN, _bar(direction, length)), np.uint8)


def _bar(direction: complex, length: float) -> Image:
    half = int(length / 2)
    x, y = round(half * unit(direction).real), round(half * unit(direction).imag)
    bar = np.zeros((2 * half + 1,) * 2, np.uint8)
    cv2.line(bar, (half - x, half - y), (half + x, half + y), 1)
    return bar


def _disc(width: float) -> Image:
    side = 2 * int(width / 2) + 1
    return np.asarray(cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)), np.uint8)
