"""What the short rules on a PDF page mean: fraction bars, roots, recurring digits, blanks and struck-out text."""

from dataclasses import replace

from geotutor.importing.formats.notation import fraction, overlined, root
from geotutor.importing.formats.pdf.geometry import Bounds, Glyph, Ink, around
from geotutor.importing.formats.pdf.text import written
from geotutor.importing.items import GAP

MAX_BAR = 25  # times the text's size
MAX_RULES = 600  # more than this on a page are a grid or a drawing


def with_maths(glyphs: list[Glyph], inks: list[Ink], size: float) -> tuple[list[Glyph], list[Ink]]:
    """Each fraction and root as one glyph, and the strokes that are left. `size` is that of the page's text."""
    page = _Strokes(glyphs, inks, size)
    short = [ink for ink in inks if ink.bounds.width < MAX_BAR * size and ink.bounds.height < 3.5 * size]
    bars = [ink for ink in short if ink.is_horizontal]
    hooks = [ink for ink in short if ink.kind == "curve" and ink.bounds.height > size / 2 and len(ink.points) < 40]
    for ink in sorted(bars[:MAX_RULES] + hooks[:MAX_RULES], key=lambda ink: ink.bounds.width):  # inner ones first
        if ink in page.inks:
            (page.read_bar if ink.is_horizontal else page.read_hook)(ink)
    return page.glyphs, list(page.inks)


class _Strokes:
    def __init__(self, glyphs: list[Glyph], inks: list[Ink], size: float) -> None:
        self.glyphs, self.inks, self.size = glyphs, dict.fromkeys(inks), size

    def read_bar(self, ink: Ink) -> None:
        bar = ink.bounds
        near = [glyph for glyph in self.glyphs if abs(glyph.baseline - bar.y) < 2.5 * self.size]
        within = [glyph for glyph in near if bar.left - 0.5 <= glyph.x <= bar.right + 0.5]
        above = _nearest([glyph for glyph in within if -0.05 < (bar.y - glyph.baseline) / glyph.size < 1.15], bar)
        below = _nearest([glyph for glyph in within if 0.55 < (glyph.baseline - bar.y) / glyph.size < 1.7], bar)
        crossed = [glyph for glyph in within if 0.15 < (glyph.baseline - bar.y) / glyph.size < 0.45]
        sign = [glyph for glyph in near if glyph.text == "√" and abs(glyph.right - bar.left) < 0.4 * glyph.size]
        if below and (sign or self._has_drawn_hook(bar)):
            start = sign[0].left if sign else bar.left - 0.6 * self.size
            self._root(Bounds(start, bar.top, bar.right, below[0].baseline), below, sign[:1])
        elif crossed and _fills(crossed, bar, 0.7):
            self._swap(crossed, None, ink)
        elif self._is_part_of_grid(ink):
            return
        elif above and below and _is_fraction(above, below, near, bar):
            built = fraction(written(above), written(below))
            self._swap(above + below, self._on_bar(built, bar), ink)
        elif above and below and bar.width < 3 * self.size and all(glyph.text.isdigit() for glyph in above + below):
            self._swap([], self._on_bar(GAP, bar), ink)  # it may be a fraction, set in a way that is not known here
        elif below and _is_overlined(below, bar) and not (above and bar.y - above[0].baseline < 0.25 * self.size):
            self._swap(below, replace(below[0], text=overlined(written(below)), right=below[-1].right), ink)
        elif not (above or crossed) and bar.width > 1.5 * self.size and (beside := _beside(near, bar)):
            self._swap([], Glyph("____", bar.left, bar.right, beside.baseline, beside.size), ink)
        elif above and _fills(above, bar, 0.7):  # only an underline
            del self.inks[ink]

    def read_hook(self, ink: Ink) -> None:
        """A root sign that is drawn in one stroke with its bar, as equation editors do."""
        hook = ink.bounds
        inside = [glyph for glyph in self.glyphs if hook.left + 2 < glyph.left and hook.grown(1).holds(glyph.bounds)]
        radicand = [glyph for glyph in inside if glyph.size >= 0.8 * max(each.size for each in inside)]
        if not radicand:
            return
        start = min(glyph.left for glyph in radicand)
        is_bar_only = all(y < hook.top + 2 for x, y in ink.points if x > start + 1)
        is_tick = any(x < hook.left + 1 and hook.top + hook.height / 4 < y < hook.bottom - 1 for x, y in ink.points)
        if is_bar_only and is_tick and hook.right > start + 2:
            self._root(hook, sorted((each for each in inside if each.left >= start), key=lambda each: each.left), [])

    def _on_bar(self, text: str, bar: Bounds) -> Glyph:
        return Glyph(text, bar.left, bar.right, bar.y + 0.27 * self.size, self.size, is_built=True)

    def _root(self, whole: Bounds, radicand: list[Glyph], sign: list[Glyph]) -> None:
        main = max(radicand, key=lambda glyph: glyph.size)
        degree = [
            glyph
            for glyph in self.glyphs
            if glyph.size < 0.8 * main.size
            and glyph not in sign
            and whole.left < glyph.right <= radicand[0].left
            and whole.left - 0.15 * main.size < glyph.x
            and whole.top - 2 < glyph.baseline < main.baseline
        ]
        text = root(written(radicand), written(degree) if degree else "")
        self.inks = {ink: None for ink in self.inks if not _is_within(ink.bounds, whole.grown(0.35 * self.size))}
        self._swap(radicand + degree + sign, replace(main, text=text, left=whole.left, right=whole.right), None)

    def _has_drawn_hook(self, bar: Bounds) -> bool:
        """Whether a steep stroke rises to the bar's left end."""
        return any(
            abs(ink.bounds.right - bar.left) < 1.5
            and abs(ink.bounds.top - bar.y) < 1.5
            and 0.8 < ink.bounds.width < self.size
            and self.size / 2 < ink.bounds.height < 3.5 * self.size
            and ink.kind != "rect"
            for ink in self.inks
        )

    def _is_part_of_grid(self, bar: Ink) -> bool:
        return any(ink.is_vertical and ink.bounds.distance(bar.bounds) < 1 for ink in self.inks)

    def _swap(self, old: list[Glyph], new: Glyph | None, used: Ink | None) -> None:
        gone = set(old)
        self.glyphs = [glyph for glyph in self.glyphs if glyph not in gone] + ([new] if new else [])
        if used:
            del self.inks[used]


def _nearest(glyphs: list[Glyph], bar: Bounds) -> list[Glyph]:
    """Those on the line nearest to the bar, with their powers, from left to right."""
    first = min(glyphs, key=lambda glyph: abs(glyph.baseline - bar.y), default=None)
    level = [glyph for glyph in glyphs if first and abs(glyph.baseline - first.baseline) < 0.6 * glyph.size]
    return sorted(level, key=lambda glyph: glyph.left)


def _extent(glyphs: list[Glyph]) -> Bounds:
    return around(glyph.bounds for glyph in glyphs)


def _fills(glyphs: list[Glyph], bar: Bounds, slack: float) -> bool:
    return abs(bar.width - _extent(glyphs).width) < slack * glyphs[0].size


def _is_fraction(above: list[Glyph], below: list[Glyph], near: list[Glyph], bar: Bounds) -> bool:
    """Both are centred on the bar and stand alone, unlike an underlined word and the line under it."""
    for side in (above, below):
        extent, size = _extent(side), side[0].size
        level = (glyph for glyph in near if abs(glyph.baseline - side[0].baseline) < 0.1 * size and glyph not in side)
        runs_on = any(glyph.bounds.distance(extent) < 0.4 * size and glyph.size == size for glyph in level)
        if runs_on or abs(extent.x - bar.x) > 0.35 * size:
            return False
    return _fills(above, bar, 1.3) or _fills(below, bar, 1.3)


def _is_overlined(glyphs: list[Glyph], bar: Bounds) -> bool:
    is_close = glyphs[0].baseline - bar.y < 0.95 * glyphs[0].size
    return is_close and len(glyphs) < 7 and _fills(glyphs, bar, 0.6)


def _beside(near: list[Glyph], bar: Bounds) -> Glyph | None:
    """The text on whose baseline the bar lies, if it has some next to it."""
    level = (glyph for glyph in near if -0.1 < (bar.y - glyph.baseline) / glyph.size < 0.4)
    return next((glyph for glyph in level if glyph.bounds.distance(bar) < glyph.size), None)


def _is_within(inner: Bounds, outer: Bounds) -> bool:
    return outer.holds(inner) and outer.top <= inner.top and inner.bottom <= outer.bottom
