"""From a PDF's placed characters to runs of text, with their spaces, powers and bold numbers."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile
from statistics import median_low

from geotutor.importing.formats.notation import lowered, on_one_line, raised
from geotutor.importing.formats.pdf.geometry import Block, Glyph, PdfPage, around
from geotutor.importing.worksheet.numbering import ROMANS
from geotutor.importing.worksheet.sentences import CHINESE, is_title, is_whole

# In units of the text's size.
SPACE = 0.15
WIDE_GAP = 0.85  # LaTeX leaves 1 between two columns
HANGING = 5  # the farthest that text stands from its number
BARE_LABEL = re.compile(rf"(?:(?P<number>\d{{1,3}})(?: |$))?(?:(?P<part>{'|'.join(ROMANS[1:4])}|[a-l])(?: |$))?")
IS_CHINESE = re.compile(f"[{CHINESE}]")


@dataclass
class _Run:
    glyphs: list[Glyph]
    main: Glyph  # the one that sets its baseline
    right: float


def usual_size(glyphs: list[Glyph]) -> float:
    return median_low(glyph.size for glyph in glyphs) if glyphs else 10


def blocks_of(glyphs: list[Glyph], walls: list[tuple[float, float, float]], size: float) -> list[Block]:
    """`walls` are the x, top and bottom of upright rules, which no run crosses."""
    runs: list[_Run] = []
    open_runs: list[_Run] = []
    for glyph in sorted(glyphs, key=lambda glyph: glyph.left):
        open_runs = [run for run in open_runs if glyph.left - run.right < WIDE_GAP * max(run.main.size, size)]
        level = (run for run in open_runs if _is_level(run.main, glyph))
        run = min(level, key=lambda run: abs(run.main.baseline - glyph.baseline), default=None)
        if run is None or (glyph.left - run.right > 2 and _is_walled(run.right, glyph, walls)):
            runs.append(_Run([glyph], glyph, glyph.right))
            open_runs = [each for each in open_runs if each is not run] + runs[-1:]
        elif not _is_overprint(run.glyphs[-1], glyph):
            run.glyphs.append(glyph)
            run.right = max(run.right, glyph.right)
            if not glyph.is_built and (glyph.size > 1.1 * run.main.size or run.main.is_built):
                run.main = glyph
    plain = Counter((glyph.is_bold, repr(glyph.colour)) for glyph in glyphs).most_common(1)
    return [_block(run, plain[0][0], size) for run in runs]


def _is_level(main: Glyph, glyph: Glyph) -> bool:
    return abs(main.baseline - glyph.baseline) < min(0.58 * max(main.size, glyph.size), min(main.size, glyph.size))


def _is_walled(start: float, glyph: Glyph, walls: list[tuple[float, float, float]]) -> bool:
    return any(start <= x <= glyph.left and top < glyph.baseline < bottom for x, top, bottom in walls)


def _is_overprint(last: Glyph, glyph: Glyph) -> bool:
    """Some programs make bold by printing twice."""
    is_same = last.text == glyph.text and abs(last.baseline - glyph.baseline) < 1
    return is_same and glyph.left - last.left < 0.3 * (last.right - last.left)


def _block(run: _Run, plain: tuple[bool, str], size: float) -> Block:
    lead = list(takewhile(lambda glyph: glyph.is_bold > plain[0] or repr(glyph.colour) != plain[1], run.glyphs))
    text, own_size = written(run.glyphs), usual_size(run.glyphs)
    is_bold = all(glyph.is_bold > plain[0] for glyph in run.glyphs)
    block = Block(around(glyph.bounds for glyph in run.glyphs), text, run.main.baseline, own_size)
    block.lead = written(lead) if lead else ""
    is_large = own_size > 1.15 * size and not re.search(r"[.?:,。？：，]$|\d ?[a-z]{1,2}\b", text)
    is_named = is_title(text.lstrip("0123456789. ")) and (is_bold or is_large)
    block.is_heading = block.words > 0 and (is_named or (is_large and is_bold and not is_whole(text)))
    return block


def written(glyphs: list[Glyph]) -> str:
    """`glyphs` are in order, on one line."""
    tallest = max(glyph.size for glyph in glyphs)
    main = [glyph for glyph in glyphs if glyph.size > 0.9 * tallest and not glyph.is_built] or glyphs
    baseline = median_low(glyph.baseline for glyph in main)
    gaps = [(after.left - before.right) / after.size for before, after in pairwise(glyphs)]
    tracking = max(median_low(gaps), 0) if len(gaps) > 5 and all(glyph.text.isalnum() for glyph in glyphs) else 0

    def position(pair: tuple[Glyph, float]) -> int:
        glyph = pair[0]
        rise = (baseline - glyph.baseline) / tallest
        if glyph.is_built or glyph is glyphs[0]:
            return 0
        is_small = glyph.size < 0.9 * tallest
        return 1 if rise > (0.18 if is_small else 0.28) else -1 if is_small and rise < -0.08 else 0

    pieces: list[str] = []
    for height, members in groupby(zip(glyphs, [0, *gaps], strict=True), key=position):
        texts: list[str] = []
        for glyph, gap in members:
            last = "".join(texts[-1:] or pieces[-1:])[-1:]
            is_tight = IS_CHINESE.search(last + glyph.text) or glyph.text in ".,?)" or last == "("
            is_apart = gap - tracking > (0.6 if is_tight else SPACE) or (glyph.follows_space and gap > 0.08)
            texts += [" "] * (is_apart and bool(texts or not height)) + [glyph.text]
        pieces += [(raised if height > 0 else lowered)("".join(texts))] if height else texts
    return on_one_line(_words_together(pieces))


def _words_together(pieces: list[str]) -> list[str]:
    """What follows a fraction decides whether it needs brackets, and one letter is too little to tell."""
    groups = groupby(pieces, key=lambda piece: type(piece) is str)
    return [piece for is_plain, members in groups for piece in (["".join(members)] if is_plain else members)]


def next_to(block: Block, blocks: list[Block]) -> Block | None:
    """The text that follows it on its line, if that is near enough to hang from it."""
    level = (each for each in blocks if each.text and abs(each.baseline - block.baseline) < 0.5 * block.size)
    following = (each for each in level if 0 <= each.bounds.left - block.bounds.right < HANGING * block.size)
    return min(following, key=lambda each: each.bounds.left, default=None)


def punctuate_labels(pages: list[PdfPage]) -> None:
    """Books and exam papers print a bare 7 or b, in bold or in the margin. Here they become "7." and "(b)"."""
    found = [(block, *bare) for page in pages for block in page.blocks if (bare := _bare_label(block, page.blocks))]
    numbers = {int(label["number"]) for _, label, _ in found if label["number"]}
    letters = {label["part"] for _, label, _ in found}
    margins = {round(block.bounds.left) for block, label, rest in found if label["number"] and _starts_sentence(rest)}
    for block, label, rest in found:
        if number := label["number"]:
            is_counted = bool(numbers & {int(number) - 1, int(number) + 1})
            is_aligned = any(abs(block.bounds.left - margin) < block.size for margin in margins)
            is_label = (is_counted or bool(block.lead)) if _starts_sentence(rest) else is_counted and is_aligned
        else:
            is_label = {"a", "b"} <= letters
        if is_label and not (block.is_heading and rest):
            marks = f"{number}. " * bool(number) + f"({label['part']}) " * bool(label["part"])
            block.text = (marks + block.text[label.end() :]).strip()


def _bare_label(block: Block, blocks: list[Block]) -> tuple[re.Match[str], str] | None:
    """What may be one, and the text after it."""
    label = BARE_LABEL.match(block.lead or block.text)
    if not (label and label[0]):
        return None
    rest = block.text[label.end() :]
    if rest:
        is_bare = block.lead.strip() == label[0].strip() and rest.startswith(" ")
        return (label, rest.strip()) if is_bare and not re.match(r" ?[=+−×÷]", rest) else None
    following = next_to(block, blocks)
    if block.lead or (following and following.words > 1):
        return label, following.text if following else ""
    return None


def _starts_sentence(text: str) -> bool:
    return bool(re.match(rf"[A-Z]\w* |\([a-z]\)|[{CHINESE}]{{3}}", text))
