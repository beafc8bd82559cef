"""A photo of a page, made level, upright and evenly lit."""

import cv2
import numpy as np
from PIL import Image

from solver.pictures.ocr import Corners, find_lines, read_line
from solver.pictures.opening import Pixels

GLANCE = 800  # pixels: enough to see which way the lines run
LEVEL = 0.25  # a line that rises by less than this share of its height may only seem to, by its tall letters
LINE_SHAPE = 3  # a box this many times as long as it is high holds words, whose direction counts


def evenly_lit(pixels: Pixels) -> Pixels:
    """Dark on white. The paper's shade is taken over so wide a window that a figure's shading stays."""
    small = cv2.resize(pixels, (64, 64), interpolation=cv2.INTER_AREA)
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    darkest, usual, lightest = np.percentile(grey[::3, ::3], (0.5, 50, 99.5))
    if usual < 80 and lightest - usual > 3 * (usual - darkest) + 60:  # a screen in its dark theme
        pixels, small = 255 - pixels, 255 - small
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((41, 41), np.uint8)), (9, 9))
    return np.asarray(cv2.divide(pixels, cv2.resize(paper, pixels.shape[1::-1]), scale=255), np.uint8)


def tilt_of(pixels: Pixels) -> float:
    """How many degrees to turn it anticlockwise, so that its lines of print are level and the right way up."""
    scale = min(GLANCE / max(pixels.shape), 1)
    glance = np.asarray(cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
    boxes = [_lengthways(corners / np.float32(scale)) for corners in find_lines(glance)]
    lines = [box for box in boxes if abs(_side(box, 0)) > LINE_SHAPE * abs(_side(box, 1))]
    if not lines:
        return 0
    # Doubling the angles makes a line and its reverse agree. The square lets long lines count for most.
    mean = np.sqrt(sum(_side(box, 0) ** 2 for box in lines))
    longest = max(lines, key=lambda box: abs((_side(box, 0) / mean).real))
    longest = longest if (_side(longest, 0) / mean).real > 0 else np.roll(longest, 2, axis=0)
    sample = cut_out(pixels, longest)
    sample = sample[:, : 8 * len(sample)]
    upright = _legibility(sample)
    is_upside_down = upright < 0.95 and _legibility(sample[::-1, ::-1]) > upright
    degrees = float(np.angle(-mean if is_upside_down else mean, deg=True))
    rise = abs(np.radians(degrees) * _side(longest, 0) / _side(longest, 1))
    return degrees if rise > LEVEL else 0


def turned(pixels: Pixels, degrees: float, fill: str = "white") -> Pixels:
    picture = Image.fromarray(pixels).rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=fill)
    return np.array(picture)


def cut_out(pixels: Pixels, corners: Corners) -> Pixels:
    """The box, stood upright."""
    width, height = (max(round(abs(_side(corners, side))), 2) for side in (0, 1))
    upright = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    move = cv2.getPerspectiveTransform(np.ascontiguousarray(corners), upright)
    box = cv2.warpPerspective(pixels, move, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(box, np.uint8)


def _side(corners: Corners, number: int) -> complex:
    return complex(*(corners[number + 1] - corners[number]))


def _lengthways(corners: Corners) -> Corners:
    return corners if abs(_side(corners, 0)) >= abs(_side(corners, 1)) else np.roll(corners, -1, axis=0)


def _legibility(line: Pixels) -> float:
    confidences = read_line(np.ascontiguousarray(line)).confidences
    return sum(confidences) / max(len(confidences), 5)
