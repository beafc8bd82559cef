"""Which pixels of a picture are drawn, and which are only filled. All later sizes are in pixels of this sheet."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from solver.diagrams.seeing.hatching import without_hatching
from solver.pictures.lighting import without_shadows
from solver.pictures.opening import Pixels

Mask: TypeAlias = NDArray[np.bool_]
Grid: TypeAlias = NDArray[Any]

SIZE, MARGIN = 640, 32  # every figure is cut out and scaled to one size
THIN, THICK = 9, 35  # the widest line, and the widest dot or arrowhead
LETTER = 110  # the tallest
FAINTEST = 26  # of 255: a weaker line is noise
FILL_CONTRAST, CREASE = 14, 9  # between a fill and the paper, and between two fills
HATCHED = 120  # the tint that hatching counts as
GREY, COLOURED = 38, 58  # the difference between a pen's strongest and weakest channel


@dataclass(frozen=True)
class FigureInk:
    layers: tuple[Mask, ...]  # black ink and coloured ink, where they can be told apart
    mask: Mask  # all of it
    strength: Grid  # how much darker each pixel is than its surroundings
    tint: Grid  # how much darker its surroundings are than the paper
    origin: complex  # of the sheet, in the picture
    scale: float
    size: tuple[float, float]  # of the picture

    def in_picture(self, spot: complex) -> tuple[float, float]:
        spot = self.origin + spot / self.scale
        return round(spot.real, 1), round(spot.imag, 1)


def find_ink(pixels: Pixels) -> FigureInk:
    paper, grey = np.median(_border(pixels).max(axis=1)), _strongest(pixels[::2, ::2])
    if paper < 100 and int(grey.max()) - paper > 1.5 * (paper - int(grey.min())):  # a blackboard, and no dim photo
        pixels = 255 - pixels
    sheet, origin, scale = _cut_out(without_shadows(pixels))
    fine, broad = _darkness(sheet, THIN), _darkness(sheet, THICK)
    # A narrow strip of fill is darker than its surroundings too, but much less so than its outline.
    mask = (fine > np.maximum(FAINTEST, 0.5 * grown(fine, 7))) & (broad > 0.5 * grown(broad, 7))
    mask |= broad > np.maximum(2 * FAINTEST, 0.62 * grown(broad, THICK))
    black = blots(cv2.morphologyEx((_strongest(sheet) < 70).view(np.uint8), cv2.MORPH_OPEN, square(15)).view(bool))
    mask |= painted([dot for dot in black if len(dot) < 60**2], mask.shape)  # a dot too large to be found so
    fill = cv2.morphologyEx(sheet, cv2.MORPH_CLOSE, square(THIN + 4))
    tint = _strongest(_paper(fill) - fill)
    mask, hatched = without_hatching(_without_specks(mask))
    mask |= _bare_edges(np.where(hatched, 0, tint) if hatched.any() else tint, mask)
    tint[hatched] = HATCHED
    return FigureInk(_layers(sheet, mask, broad), mask, broad, tint, origin, scale, (pixels.shape[1], pixels.shape[0]))


def square(side: int) -> Grid:
    return np.ones((side, side), np.uint8)


def grown(image: Grid, side: int) -> Grid:
    """Each pixel takes the greatest value in the square around it."""
    if image.dtype == bool:
        return cv2.dilate(image.view(np.uint8), square(side)).view(bool)
    return cv2.dilate(image, square(side))


def sampled(image: Grid, spots: Grid) -> Grid:
    """The image at these complex positions, which are moved onto it if they lie outside."""
    rows = np.minimum(np.maximum(spots.imag + 0.5, 0), image.shape[0] - 1).astype(int)
    found: Grid = image[rows, np.minimum(np.maximum(spots.real + 0.5, 0), image.shape[1] - 1).astype(int)]
    return found


def spots_of(mask: Grid) -> Grid:
    rows, columns = np.divmod(np.flatnonzero(mask), mask.shape[1])
    spots: Grid = columns + 1j * rows
    return spots


def blots(mask: Mask) -> list[Grid]:
    """The positions in each connected piece."""
    count, owner = cv2.connectedComponents(mask.view(np.uint8))
    spots = spots_of(mask)
    owners = sampled(owner, spots)
    order = np.argsort(owners, kind="stable")
    return np.split(spots[order], np.searchsorted(owners[order], range(2, count))) if count > 1 else []


def painted(spots: list[Grid], shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape, bool)
    for piece in spots:
        mask[piece.imag.astype(int), piece.real.astype(int)] = True
    return mask


def runs(flags: Grid) -> list[tuple[int, int]]:
    """Where each run of true values starts, and where it stops."""
    padded = np.zeros(len(flags) + 2, bool)
    padded[1:-1] = flags
    edges = (padded[1:] != padded[:-1]).nonzero()[0].tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def _border(image: Grid) -> Grid:
    return np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])


def _darkness(sheet: Grid, side: int) -> Grid:
    return _strongest(cv2.morphologyEx(sheet, cv2.MORPH_BLACKHAT, square(side)))


def _strongest(image: Grid) -> Grid:
    """The greatest of the three channels, many times faster than `max` gives it."""
    strongest: Grid = np.maximum(np.maximum(image[..., 0], image[..., 1]), image[..., 2])
    return strongest


def _cut_out(pixels: Pixels) -> tuple[Grid, complex, float]:
    paper = np.median(_border(pixels), axis=0)
    shrink = min(1.0, 900 / max(pixels.shape))
    small = cv2.resize(pixels, _scaled(pixels, shrink), interpolation=cv2.INTER_AREA)
    edges = _strongest(cv2.morphologyEx(cv2.GaussianBlur(small, (3, 3), 0), cv2.MORPH_GRADIENT, square(3)))
    left, top, width, height = cv2.boundingRect((edges > min(FAINTEST, edges.max() // 2)).view(np.uint8))
    left, top = int(max(left - 2, 0) / shrink), int(max(top - 2, 0) / shrink)
    crop: Grid = pixels[top : top + int((height + 5) / shrink), left : left + int((width + 5) / shrink)]
    scale = SIZE / max(crop.shape[:2])
    crop = cv2.resize(crop, _scaled(crop, scale), interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    rim = _border(crop)
    is_bare = abs(rim - paper).max(axis=1) < 60
    paper = np.median(rim[is_bare], axis=0) if is_bare.any() else paper
    sheet = cv2.copyMakeBorder(crop, MARGIN, MARGIN, MARGIN, MARGIN, cv2.BORDER_CONSTANT, value=paper.tolist())
    return sheet, complex(left, top) - complex(MARGIN, MARGIN) / scale, scale


def _scaled(image: Grid, scale: float) -> tuple[int, int]:
    return max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))


def _paper(fill: Grid) -> Grid:
    """The paper's colour everywhere, from a plane fitted around the figure: a photo is lit unevenly."""
    rows, columns = np.indices(fill.shape[:2], np.float32)
    places = np.stack([rows, columns, np.ones_like(rows)], axis=2)
    inner = (slice(MARGIN + 1, -MARGIN - 1),) * 2 if min(fill.shape[:2]) > 2 * MARGIN + 4 else (slice(None),) * 2
    colours, where = _border(fill[inner]).astype(np.float32), _border(places[inner])
    is_bare = abs(colours - np.median(colours, axis=0)).max(axis=1) < 40
    paper: Grid = cv2.transform(places, np.linalg.lstsq(where[is_bare], colours[is_bare])[0].T)
    return paper


def _without_specks(mask: Mask) -> Mask:
    _, owner, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    kept: Mask = mask & (stats[:, cv2.CC_STAT_AREA] >= 4)[owner.astype(int)]
    return kept


def _bare_edges(tint: Grid, mask: Mask) -> Mask:
    """The outline of a fill that has none drawn."""
    filled = cv2.morphologyEx(
        (tint > np.maximum(FILL_CONTRAST, grown(tint, 7) / 2)).view(np.uint8), cv2.MORPH_OPEN, square(3)
    )
    edges = np.zeros(mask.shape, np.uint8)
    near_ink = grown(mask, 11)
    for contour in cv2.findContours(filled, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        spots = contour[:, 0, 0] + 1j * contour[:, 0, 1]
        is_sharp = (
            np.median(sampled(grown(tint, 7) + grown(-tint, 7), spots)) > FILL_CONTRAST if len(spots) > 200 else False
        )
        if is_sharp and cv2.contourArea(contour) > 3000 and sampled(near_ink, spots).mean() < 0.5:
            cv2.drawContours(edges, [contour], 0, 1, 2)
    if edges.any():  # the faces of a solid may differ only in tone
        step = grown(tint, 5) + grown(-tint, 5)
        is_inside = cv2.erode(filled, square(7)).view(bool) & ~grown(mask, 7)
        creases = blots((step > np.maximum(CREASE, 0.8 * grown(step, 7))) & is_inside)
        edges[painted([crease for crease in creases if np.ptp(crease.real) + np.ptp(crease.imag) > 50], mask.shape)] = 1
    return edges.view(bool)


def _layers(sheet: Grid, mask: Mask, strength: Grid) -> tuple[Mask, ...]:
    """Black text that touches a coloured line comes apart from it."""
    core = mask & (strength >= 0.9 * grown(strength, 5))
    red, green, blue = cv2.split(sheet)
    chroma = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    for blot in blots(mask):  # text from a screen has red and blue fringes, which cancel out over a whole letter
        if np.ptp(blot.real) < 3 * LETTER and np.ptp(blot.imag) < LETTER:
            inner = blot[sampled(core, blot)]
            if not len(inner) or (
                np.ptp(np.median(sampled(sheet, inner), axis=0)) < COLOURED
                and np.ptp(sampled(sheet, inner).mean(axis=0)) < COLOURED
            ):
                chroma[blot.imag.astype(int), blot.real.astype(int)] = 0
    black, coloured = core & (chroma < GREY), core & (chroma > COLOURED)
    if black.sum() < 60 or coloured.sum() < 150 or black.sum() + coloured.sum() < 0.88 * core.sum():
        return (mask,)
    to_black, to_colour = (cv2.distanceTransform((~pen).view(np.uint8), cv2.DIST_L2, 3) for pen in (black, coloured))
    return _without_specks(mask & (to_black <= to_colour)), _without_specks(mask & (to_black > to_colour))
