"""The figures of a tree's shapes."""

from base64 import b64encode
from html import escape

import streamlit as st

from geotutor.figures import Figure, figures_of, figures_to_guide
from geotutor.guide import Guide
from solver.explaining.naming import sentence_case
from solver.trees.execution import Execution


def figure_html(*figures: Figure, captions: bool = False) -> str:
    cards = []
    for figure in figures:
        source = "data:image/svg+xml;base64," + b64encode(figure.svg.encode()).decode()
        caption = f'<figcaption class="small">{escape(sentence_case(figure.caption))}</figcaption>' * captions
        kind = ' class="diagram"' * figure.is_diagram
        cards.append(f'<figure{kind}><img alt="{escape(figure.description)}" src="{source}">{caption}</figure>')
    return f'<div class="figures">{"".join(cards)}</div>'


def show_figures(execution: Execution, captions: bool = True) -> None:
    if figures := figures_of(execution):
        st.html(figure_html(*figures, captions=captions))


def show_guide_figures(guide: Guide, is_lit: bool = True) -> None:
    """They have no captions, which would name the formulas."""
    task = guide.current if is_lit else None
    path, is_choosing = (task.path, bool(task.choices)) if task else (None, False)
    if figures := figures_to_guide(guide.execution, path, guide.hidden, is_choosing):
        st.html(figure_html(*figures))
