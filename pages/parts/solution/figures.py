"""The figures of a tree's shapes."""

from base64 import b64encode
from collections.abc import Collection
from html import escape

import streamlit as st

from geotutor.figures import Figure, figures_of
from solver.explaining.naming import sentence_case
from solver.trees.execution import Execution
from solver.trees.nodes import Path


def figure_html(*figures: Figure, captions: bool = False) -> str:
    cards = []
    for figure in figures:
        source = "data:image/svg+xml;base64," + b64encode(figure.svg.encode()).decode()
        caption = f'<figcaption class="small">{escape(sentence_case(figure.caption))}</figcaption>' * captions
        kind = ' class="diagram"' * figure.is_diagram
        cards.append(f'<figure{kind}><img alt="{escape(figure.description)}" src="{source}">{caption}</figure>')
    return f'<div class="figures">{"".join(cards)}</div>'


def show_figures(
    execution: Execution,
    visiting: Path | None = None,
    hidden: Collection[Path] = (),
    captions: bool = True,
    is_choosing: bool = False,
) -> None:
    if figures := figures_of(execution, visiting, hidden, is_choosing):
        st.html(figure_html(*figures, captions=captions))
