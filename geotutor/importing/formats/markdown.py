"""Markdown, with tables, struck-out text and formulas between dollar signs."""

import html
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from geotutor.importing.formats.hypertext import html_lines
from geotutor.importing.formats.latex import formula_text
from geotutor.importing.items import check_lines
from geotutor.importing.worksheet.lines import Line

SIGNS = re.compile(
    r"^#{1,6} +\S|!\[[^\]\n]*\]\(|^ *\|? *:?-{3,}:? *\|[-:| ]+$|(?<![\w*])\*\*\S[^*\n]{0,300}\*\*(?!\d)", re.M
)
TIMES = re.compile(r"(?<=[\dA-Za-z)π²])\*(?=[\dA-Za-z(π])|(?<=\d)\*\*(?=\d)")
PANDOC_SIZE = re.compile(r"(?<=\))\{(?:width|height)=[^{}]{0,100}\}")  # after a picture, in files converted from Word
BRACKETED_FORMULA = re.compile(r"\\\( *(.{1,500}?) *\\\)|\\\[\s*(.{1,500}?)\s*\\\]", re.S)


def is_markdown(text: str) -> bool:
    return bool(SIGNS.search(text[:20_000]))


def markdown_lines(text: str) -> list[Line]:
    check_lines(text.count("\n") // 2)
    text = TIMES.sub(lambda stars: "\\*" * len(stars[0]), text)  # or 2*3*4 would be 234, with the 3 in italics
    text = BRACKETED_FORMULA.sub(lambda found: f"${found[1] or found[2]}$", PANDOC_SIZE.sub("", text))
    parser = _parser()
    tokens = parser.parse(text)
    _keep_written_numbers(tokens)
    return html_lines(parser.renderer.render(tokens, parser.options, {}))


@cache
def _parser() -> MarkdownIt:
    # On a worksheet, an indented line is a part or an answer, and a rule under a line doesn't make it a heading.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable(["code", "lheading"])
    parser.use(front_matter_plugin).use(dollarmath_plugin, allow_space=False, double_inline=True)
    for rule in ("math_inline", "math_inline_double", "math_block", "math_block_label"):
        parser.add_render_rule(rule, _formula)
    parser.add_render_rule("fence", _fenced)
    return parser


def _formula(_: Any, tokens: Sequence[Token], place: int, *__: Any) -> str:
    source, after = tokens[place].content, "".join(token.content for token in tokens[place + 1 : place + 2])
    if tokens[place].markup == "$" and source[:1].isdigit() and after[:1].isdigit():
        return html.escape(f"${source}$")  # money: $5+$6
    text = formula_text(source)
    return f'<data value="{type(text).__name__}">{html.escape(text)}</data>' + " " * tokens[place].block


def _fenced(_: Any, tokens: Sequence[Token], place: int, *__: Any) -> str:
    return "<p>" + html.escape(tokens[place].content).replace("\n", "<br>") + "</p>"


def _keep_written_numbers(tokens: list[Token]) -> None:
    """Markdown counts on from a list's first number. A key that skips from 1 to 3 must not be renumbered."""
    previous: dict[int, str] = {}
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            if token.info != previous.get(token.level):
                token.attrSet("value", token.info)
            previous[token.level] = token.info
