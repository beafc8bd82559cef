"""The order in which a PDF page is read: down its columns, or across its rows where the numbers run that way."""

from dataclasses import dataclass

from geotutor.importing.formats.pdf.geometry import Block, around
from geotutor.importing.worksheet.numbering import NESTING, ItemNumber
from geotutor.importing.worksheet.sentences import ends_sentence, is_stem

GUTTER = 0.7  # times the text's size
NARROW = 0.5  # a note in the margin, as a share of the main column's width
MAX_DEPTH = 200


@dataclass(frozen=True)
class PageRegion:
    """Blocks that are read from top to bottom."""

    blocks: list[Block]
    is_aside: bool = False


def regions_of(blocks: list[Block], size: float) -> list[PageRegion]:
    labels = {block: label for block in blocks if (label := block.label)}
    return _ColumnFinder(size, labels, {block for block in blocks if block.words > 2}).regions(blocks, 0)


@dataclass(frozen=True)
class _ColumnFinder:
    size: float
    labels: dict[Block, ItemNumber]
    wordy: set[Block]

    def regions(self, blocks: list[Block], depth: int) -> list[PageRegion]:
        blocks = sorted(blocks, key=lambda block: block.bounds.top)
        sides = max(self._splits(blocks), key=_shared_height, default=None) if depth < MAX_DEPTH else None
        if not sides:
            return [PageRegion(blocks)] * bool(blocks)
        if aside := self._aside(*sides):
            return [
                *self.regions([block for block in blocks if block not in aside], depth + 1),
                PageRegion(aside, True),
            ]
        left, right = self._trimmed(*sides)
        top = min(block.bounds.y for block in left + right)
        rest = [block for block in blocks if block not in left and block not in right]
        above, below = [b for b in rest if b.bounds.y < top], [b for b in rest if b.bounds.y >= top]
        return [region for part in (above, left, right, below) for region in self.regions(part, depth + 1)]

    def _splits(self, blocks: list[Block]) -> list[tuple[list[Block], list[Block]]]:
        """Each stretch of the page down which a gutter runs between two columns of text."""
        splits = []
        for x in {int(block.bounds.left) for block in blocks if block in self.labels or block in self.wordy}:
            crossing = [b.bounds for b in blocks if b.bounds.left < x and b.bounds.right > x - GUTTER * self.size]
            stretches: dict[int, list[Block]] = {}
            for block in blocks:
                if not any(box.top < block.bounds.y < box.bottom for box in crossing):
                    stretches.setdefault(sum(box.y < block.bounds.y for box in crossing), []).append(block)
            for stretch in stretches.values():
                left, right = [b for b in stretch if b.bounds.left < x], [b for b in stretch if b.bounds.left >= x]
                edge = [block for block in right if block.bounds.left < x + 3 * self.size]
                if self._is_column(left) and self._is_column(edge) and _shared_height((left, right)) > 0:
                    splits.append((left, right))
        return splits

    def _is_column(self, blocks: list[Block]) -> bool:
        if all(block in self.labels and block.text == self.labels[block].written for block in blocks):
            return False  # numbers in the margin
        return any(block in self.labels for block in blocks) or sum(block in self.wordy for block in blocks) > 1

    def _aside(self, left: list[Block], right: list[Block]) -> list[Block]:
        for side, main in ((left, right), (right, left)):
            notes = [block for block in side if block.text and any(b.bounds.is_level_with(block.bounds) for b in side)]
            if notes and not any(block in self.labels for block in side):
                widths = [around(block.bounds for block in part).width for part in (notes, main)]
                if widths[0] < NARROW * widths[1]:
                    return notes
        return []

    def _trimmed(self, left: list[Block], right: list[Block]) -> tuple[list[Block], list[Block]]:
        """Without what only happens to stand above or below the columns, such as a short title or instruction."""
        first = next((block for block in right if block in self.labels), None)
        if first is None:
            return left, [b for b in right if b in self.wordy or b.bounds.bottom > left[0].bounds.top] or right
        label = self.labels[first]
        kin = [block for block in left if block in self.labels and self.labels[block].kind == label.kind]
        level = [block for block in kin if abs(block.baseline - first.baseline) < self.size]
        has_text_above = any(block in self.wordy and block.bounds.bottom < first.bounds.top for block in right)
        has_outer = any(self._outranks(block, label) for block in right)
        if level and not (has_text_above or has_outer) and self.labels[level[-1]].value < label.value:
            is_across = any(self.labels[block].value == label.value - 1 for block in level)
            ends = [
                block.bounds.top
                for block in left
                if block.bounds.top > first.bounds.bottom
                and (
                    self._outranks(block, label)
                    or (block in kin and (is_across or self.labels[block].value > label.value))
                )
            ]
            top, bottom = first.bounds.top - self.size / 2, min(ends, default=float("inf"))
            left, right = ([b for b in side if top < b.bounds.y < bottom or b in level] for side in (left, right))
        return self._without_tail(left, right, label), right

    def _outranks(self, block: Block, label: ItemNumber) -> bool:
        """Whether the block starts something that holds labels of this kind, as a question holds parts."""
        own = self.labels.get(block)
        if own is None or own.kind == label.kind or label.kind not in NESTING:
            return False
        return own.kind not in NESTING or NESTING.index(own.kind) < NESTING.index(label.kind)

    def _without_tail(self, left: list[Block], right: list[Block], first: ItemNumber) -> list[Block]:
        """The left column, less a heading or instruction under both columns that is too short to cross the gutter."""
        end, margin = max(block.bounds.bottom for block in right), min(block.bounds.left for block in left)
        for place, block in enumerate(left[1:], 1):
            gap = block.bounds.top - max(each.bounds.bottom for each in left[:place])
            is_open = left[place - 1] in self.wordy and not (ends_sentence(left[place - 1].text) or is_stem(block.text))
            is_start = block.is_heading or (block in self.wordy and block.bounds.left < margin + 2 and not is_open)
            if block.bounds.top > end and gap > 0.6 * self.size and is_start and block not in self.labels:
                later = next((self.labels[each] for each in left[place:] if each in self.labels), None)
                if not (later and later.kind == first.kind and 1 < later.value < first.value):
                    return left[:place]
        return left


def _shared_height(sides: tuple[list[Block], list[Block]]) -> float:
    """Of equal ones, the leftmost gutter is taken first."""
    left, right = (around(block.bounds for block in side) for side in sides)
    return min(left.bottom, right.bottom) - max(left.top, right.top) - right.left / 10_000
