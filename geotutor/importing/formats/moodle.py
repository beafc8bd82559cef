"""Moodle's GIFT format, as this program writes it and as Moodle and teachers do."""

import re
from dataclasses import replace
from decimal import Decimal
from string import ascii_uppercase

from geotutor.exporting.gift import HOW_TO_TYPE, KEY_COMMENT, TREE_COMMENT
from geotutor.importing.formats.hypertext import html_lines
from geotutor.importing.formats.markdown import markdown_lines
from geotutor.importing.formats.records import NO_TEXT, read_each
from geotutor.importing.items import GAP, Item, Parsed, Skipped
from geotutor.importing.worksheet.lines import Line
from geotutor.importing.worksheet.sentences import has_givens
from kg.tables import Words
from solver.errors import InputError

NO_BRACES = Words(
    "It has no answer in braces, so it is not a GIFT question.", "没有写在花括号里的答案，不是 GIFT 题目。"
)
TRUTH = {"T": Words("true", "对"), "F": Words("false", "错")}

_PLAIN = r"(?:\\.|[^\\{}])*+"
QUESTION = re.compile(
    rf"(?:::(?:\\.|[^\\])*?::)?\s*(?P<text>{_PLAIN})\{{(?P<answers>{_PLAIN})\}}(?P<after>{_PLAIN})", re.S
)
OPTION = re.compile(r"([=~])\s*(?:%(-?[\d.]+)%)?((?:\\.|[^\\=~#])*)(?:#(?:\\.|[^\\=~])*)?", re.S)
FORMAT = re.compile(r"\s*(?:\[(plain|html|moodle|markdown)\])?")
HAS_HTML = re.compile(
    r"</(?:p|div|span|sup|sub|b|i|em|strong|li|td|s|del)>|<(?:br|img|p)\b[^<>]*>|&(?:\w+|#\d+);", re.I
)
_NUMBER = r"-?\d{1,15}(?:\.\d{1,15})?"


def is_gift(text: str) -> bool:
    return bool(re.search(r"^(?:::.{1,200}::|\$CATEGORY:)", text[:5000], re.M))


def read_gift(text: str) -> Parsed:
    blocks = (block.strip() for block in re.split(r"\n[ \t]*\n", text))
    losses: list[Skipped] = []
    numbered = enumerate((block for block in blocks if _without_comments(block)), 1)
    parsed = read_each(numbered, lambda number, block: _question(number, block, losses))
    # A problem with several answers was written as one question for each.
    firsts: dict[Item, Item] = {}
    for item in parsed.items:
        firsts.setdefault(replace(item, number=0), item)
    return Parsed(tuple(firsts.values()), tuple(sorted((*parsed.skipped, *losses), key=lambda one: one.number)))


def _without_comments(block: str) -> str:
    return re.sub(r"(?m)^[ \t]*(?://|\$CATEGORY:).*", "", block).strip()


def _question(number: int, block: str, losses: list[Skipped]) -> Item:
    if not (found := QUESTION.fullmatch(_without_comments(block))):
        raise InputError("row", NO_BRACES)
    shown = _shown(found["text"] + (f"____{found['after']}" if found["after"] else ""))
    if not (text := HOW_TO_TYPE.sub("", shown.text).strip()):
        raise InputError("row", NO_TEXT)
    tree, key = (_comment(block, name) for name in (TREE_COMMENT, KEY_COMMENT))
    if not (tree or key):
        key, choices = _key_and_choices(re.split(r"(?<!\\)####", found["answers"])[0].strip(), text)
        text += choices
    losses += [Skipped(number, loss) for loss in set(shown.losses)]
    return Item(number, text, key, tree, shown.pictures)


def _shown(source: str) -> Line:
    """Text as Moodle shows it, which takes HTML unless it is told that the text is plain."""
    marker = FORMAT.match(source)
    assert marker
    text = _unescaped(source[marker.end() :])
    if marker[1] == "markdown":
        lines = markdown_lines(text)
    elif marker[1] == "html" or (marker[1] != "plain" and HAS_HTML.search(text)):
        lines = html_lines(text)
    else:
        return Line(text.strip())
    whole = Line("")
    for line in lines:
        whole = whole.plus(replace(line, text=""))
    texts = (f"{line.label.written} {line.text}" if line.label else line.text for line in lines if line.text)
    return replace(whole, text="\n".join(texts))


def _key_and_choices(answers: str, question: str) -> tuple[str | None, str]:
    """The answer that earns full credit, and the choices to show, if the question makes no sense without them."""
    if truth := re.match(r"(T|F)(?:RUE|ALSE)?\s*(?:#|$)", answers):
        return TRUTH[truth[1]].say("zh" if re.search("[\u4e00-\u9fff]", question) else "en"), ""
    is_numerical = answers.startswith("#")
    body = answers.removeprefix("#").strip()
    options = OPTION.findall(body if body.startswith(("=", "~")) else f"={body}")
    credits = [float(weight or 100 * (sign == "=")) for sign, weight, _ in options]
    texts = [_amount(text) if is_numerical else _shown(text).text for _, _, text in options]
    if not options or max(credits) <= 0:
        return None, ""
    if len(texts) > 1 and all("->" in text for text in texts):
        return "; ".join(texts), ""
    is_choice = not is_numerical and any(sign == "~" for sign, _, _ in options)
    if is_choice and max(credits) < 100:  # all of the right ones are to be ticked
        right = [letter for letter, credit in zip(ascii_uppercase, credits, strict=False) if credit > 0]
        return ", ".join(right), _listed(texts)
    key = texts[credits.index(max(credits))]
    needs_choices = is_choice and not (has_givens(question) and has_givens(key))
    return key or None, _listed(texts) * needs_choices


def _listed(choices: list[str]) -> str:
    return "".join(f"\n{letter}. {text or GAP}" for letter, text in zip(ascii_uppercase, choices, strict=False))


def _amount(text: str) -> str:
    """A number without its tolerance. For a range, the number in its middle.

    >>> _amount("78.5:0.1"), _amount("78..79")
    ('78.5', '78.5')
    """
    if ends := re.fullmatch(rf"\s*({_NUMBER})\s*\.\.\s*({_NUMBER})\s*", text):
        return f"{(Decimal(ends[1]) + Decimal(ends[2])) / 2:f}"
    return _unescaped(re.sub(r"(?<!\\):[\d.eE-]+\s*$", "", text)).strip()


def _comment(block: str, name: str) -> str | None:
    found = re.search(f"(?m)^{name}(.+)", block)
    return _unescaped(found[1]) if found else None


def _unescaped(text: str) -> str:
    return re.sub(r"\\([\\~=#{}:n])", lambda found: "\n" if found[1] == "n" else found[1], text)
