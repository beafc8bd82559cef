"""Filling the templates."""

from collections.abc import Sequence
from html import escape

from geotutor.questions import Question
from kg.tables import Language


def worksheet(title: str, versions: Sequence[Sequence[Question]], language: Language) -> str:
    items = "".join(f"<li>{escape(question.problem.text)}</li>" for version in versions for question in version)
    return f'<!doctype html><html lang="{language}"><meta charset="utf-8"><h1>{escape(title)}</h1><ol>{items}</ol>'


worked_key = worksheet
