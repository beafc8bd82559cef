"""How many actions the editor needs to put the model's wrong trees right: `python -m geotutor.benchmarks.editing`.

It plays an annotator who knows the right tree and takes the shortest way without typing it. A box, a button or a pill
is one action, a searchable list is two, and so is typing the right answer and taking a suggestion. Saving is one.
"""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from tempfile import TemporaryDirectory

from data.sets import is_geometry, testing_rows
from geotutor.annotator.editor import Editor
from geotutor.corrections.annotation import Annotation, annotation_from
from geotutor.corrections.descriptions import value_of
from geotutor.corrections.edits import Edits
from geotutor.service import predict, service
from geotutor.store import Store
from geotutor.store.review.ordering import Filter
from solver.errors import InputError
from solver.reading.reader import read_problem
from solver.trees.nodes import Path, is_no_answer, walk

MOST = 3  # longer ways are not searched for


def is_equivalent(annotation: Annotation, gold: Annotation) -> bool:
    """The same value on other numbers too, so that a lucky tree does not count."""
    if not annotation.has_value_of(gold):
        return False
    givens = [
        replace(given, leaf=replace(given.leaf, literal=f"{given.leaf.value * (1.001 + place / 10_000):.9f}"))
        if given.leaf.unit.powers and not given.leaf.has_pi
        else given
        for place, given in enumerate(gold.problem.givens)
    ]
    other = replace(gold.problem, givens=tuple(givens))
    return annotation.with_problem(other).has_value_of(gold.with_problem(other))


def clicks(annotation: Annotation, selected: Path, budget: int) -> Iterator[tuple[int, Annotation, Path]]:
    for path, _ in walk(annotation.tree):
        if (reach := int(path != selected)) < budget:
            edits = Edits(annotation, path)
            for edit in (*edits.replacements(), *edits.wraps(), *edits.rearrangements()):
                if (cost := reach + 2 - edit.is_likely) <= budget:
                    yield cost, Annotation(annotation.problem, edit.tree), path


def is_within(annotation: Annotation, selected: Path, budget: int, gold: Annotation) -> bool:
    if is_equivalent(annotation, gold):
        return True
    return any(
        is_within(edited, path, budget - cost, gold) for cost, edited, path in clicks(annotation, selected, budget)
    )


def actions(editor: Editor, gold: Annotation) -> int | None:
    if is_no_answer(gold.tree):
        return 2
    for before_saving in range(1, MOST):
        starts = [(0, editor.annotation()), *((1, annotation) for annotation in editor.readings())]
        if before_saving > 1:
            answer = " and ".join(value.rpartition("≈ ")[2] for value in value_of(gold, "en").split("; "))
            starts += [(2, annotation) for annotation in editor.suggestions(answer)]
        if any(is_within(annotation, (), before_saving - cost, gold) for cost, annotation in starts):
            return before_saving + 1
    return None


def main() -> None:
    counts: dict[str, Counter[str]] = {"geometry": Counter(), "other": Counter()}
    rows = testing_rows("bank-report")
    with TemporaryDirectory() as folder, closing(Store(f"sqlite:///{folder}/queue.db")) as store:
        you = store.accounts.local_actor()
        for row, solution in zip(rows, service().solve_all(row.text for row in rows), strict=True):
            try:
                gold = annotation_from(read_problem(row.text), row.tree or "")
            except InputError:
                continue
            is_usable = gold.execution or is_no_answer(gold.tree)
            if is_usable and solution.tree and not Annotation(solution.problem, solution.tree).has_value_of(gold):
                store.queue.flag(you, solution.problem, solution.tree, "flagged")
                item_id = store.queue.progress(you, Filter()).total()  # the newest
                found = actions(Editor(store, you, item_id, *predict(service(), solution.problem)), gold)
                counts["geometry" if is_geometry(row) else "other"][str(found or "more")] += 1
    print(json.dumps({"model": service().model_version, "problems": len(rows), **counts}, sort_keys=True))


if __name__ == "__main__":
    main()
