"""Showing words. Anything that may hold a person's text goes through here, never through Markdown."""

import re
from collections.abc import Collection, Iterable
from html import escape
from itertools import zip_longest
from typing import Literal

import streamlit as st

from kg.tables import Language, Words
from solver.problem import Problem, Span

Tone = Literal["info", "good", "doubt", "bad"]
AMOUNT = re.compile(  # a fraction, or a number with a short unit
    r"\b(?:\d{1,6}[ -])?\d{1,6} ?/ ?\d{1,6}|\b\d{1,6} [¼-¾⅐-⅞]|[\dπ] (?:[cdkm]?m|in|ft|yd|m?L|k?g)(?![a-z])"
)


def page_language() -> Language:
    """The language of menus and buttons. Steps, hints and feedback follow the problem's."""
    return "zh" if st.session_state.get("language") == "zh" else "en"


def say(en: str, zh: str, language: Language | None = None) -> str:
    return Words(en, zh).say(language or page_language())


def grade_name(grade: int) -> str:
    return say(f"Grade {grade} (age {grade + 5}–{grade + 6})", f"{grade} 年级")


def note(tone: Tone, heading: str, *lines: str, big: Collection[str] = (), captions: Collection[str] = ()) -> None:
    """Each of `captions` stands over the `big` line in its place."""
    pairs = zip_longest(captions, big, fillvalue="")
    body = [f'<div>{escape(caption)}</div><div class="big">{escape(line)}</div>' for caption, line in pairs]
    body += [f"<div>{_unbroken(line)}</div>" for line in lines if line]
    st.html(f'<div class="note {tone}" role="status"><strong>{escape(heading)}</strong>{"".join(body)}</div>')


def small(*lines: str) -> None:
    if lines:
        st.html("".join(f'<p class="small">{escape(line)}</p>' for line in lines))


def problem_text(problem: Problem, used: Collection[int] | None = None, visited: Collection[int] = ()) -> None:
    """The text as typed. With `used`, its numbers are marked: the others greyed, and those being visited boxed."""
    marks = (
        (given.span, "visited" if index in visited else "used" if used and index in used else "unused")
        for index, given in enumerate(problem.givens if used is not None else ())
    )
    _marked(problem, marks)


def doubted_text(problem: Problem, spans: Collection[Span]) -> None:
    """The text as typed, with the words in doubt marked."""
    _marked(problem, ((span, "doubted") for span in sorted(spans)))


def _marked(problem: Problem, marks: Iterable[tuple[Span, str]]) -> None:
    parts, done = [], 0
    for span, kind in marks:
        start, end = max(span[0], done), max(span[1], done)
        if words := problem.text[start:end]:
            parts += [_unbroken(problem.text[done:start]), f'<mark class="{kind}">{_unbroken(words)}</mark>']
            done = end
    st.html(f'<p class="problem" lang="{problem.language}">{"".join(parts)}{_unbroken(problem.text[done:])}</p>')


def _unbroken(words: str) -> str:
    """Escaped, with each amount kept on one line: a 2 at the end of one and 1/2 on the next read as two numbers."""
    return AMOUNT.sub(r'<span class="amount">\g<0></span>', escape(words))
