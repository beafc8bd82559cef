"""A teacher's question: its pictures, and its answer with the working."""

from collections.abc import Sequence

import streamlit as st

from geotutor.figures import drawing_of
from geotutor.question import Question, data_address, execution_of, key_lines
from pages.parts.common.text import page_language, problem_text, say
from solver.explaining.naming import recipe, sentence_case


def pictures_html(pictures: Sequence[bytes]) -> str:
    """Inside the page, where Streamlit's own images would have addresses that need no sign-in."""
    alt = say("The picture for this problem", "这道题的图")
    images = "".join(f'<img alt="{alt}" src="{data_address(picture)}">' for picture in pictures)
    return images and f'<div class="pictures">{images}</div>'


def show_pictures(pictures: Sequence[bytes]) -> None:
    if pictures:
        st.html(pictures_html(pictures))


def pictures_of(question: Question) -> tuple[bytes, ...]:
    """Her own, or else its diagram."""
    return question.pictures or drawing_of(question.problem)


def show_question(question: Question) -> None:
    problem_text(question.problem)
    show_pictures(pictures_of(question))


def answer_and_working(question: Question) -> tuple[str, str]:
    """The answer has a line for each part."""
    answer = "\n".join(key_lines(question))
    if execution := execution_of(question):
        return answer, sentence_case(recipe(execution.tree, page_language()))
    if answer:
        return answer, say("Your own answer, with no working", "你给的答案，没有解题过程")
    return "—", say("Done on paper, and not marked here", "在纸上完成，这里不批改")
