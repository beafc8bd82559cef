"""A question as a row and its pictures, in a teacher's own problems or in an assignment."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, Row, Select, Table, insert, select

from geotutor.question import Question
from geotutor.store.core.limits import KEY
from geotutor.store.core.packing import packed
from solver.problem import Problem
from solver.trees.parser import parse_tree


def question_columns(question: Question) -> dict[str, Any]:
    return packed(question.problem, question.tree) | {"answer": question.answer and KEY.check(question.answer)}


def add_rows(connection: Connection, table: Table, rows: Sequence[dict[str, Any]]) -> list[int]:
    """The new ids, which rise in the order of the rows."""
    added = insert(table).returning(table.c.id)
    return [connection.execute(added, row).scalar_one() for row in rows]


def add_pictures(connection: Connection, pictures: Table, questions: Iterable[tuple[int, Question]]) -> None:
    rows = [{"problem_id": row_id, "data": data} for row_id, question in questions for data in question.pictures]
    if rows:
        connection.execute(insert(pictures), rows)


def questions_in(connection: Connection, query: Select[Any], pictures: Table) -> list[tuple[Row[Any], Question]]:
    """Each row that the query finds, with its question."""
    ids = query.with_only_columns(query.selected_columns.id, maintain_column_froms=True).order_by(None)
    found = defaultdict(list)
    for picture in connection.execute(select(pictures).where(pictures.c.problem_id.in_(ids)).order_by(pictures.c.id)):
        found[picture.problem_id].append(picture.data)
    return [(row, _question(row, found[row.id])) for row in connection.execute(query)]


def _question(row: Row[Any], pictures: list[bytes]) -> Question:
    tree = parse_tree(row.tree) if row.tree else None
    return Question(Problem.from_json(row.problem), tree, row.answer, tuple(pictures))
