"""What `--data` names, as examples."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from data.rows import DataError, Row
from data.sets import fold_of, training_rows, wording
from solver.deciding.candidates import try_tree
from solver.evaluation import with_answers
from solver.training.tutor.examples import Example, example_from
from solver.training.tutor.generated.geometry import geometry_rows
from solver.training.tutor.generated.stories import story_rows
from solver.training.tutor.generated.triangles_and_points import lettered_rows
from solver.training.tutor.trainer import WeightedExamples
from solver.trees.queries import formulas_in

GENERATED = {"compositions": (geometry_rows, story_rows), "lettered": (lettered_rows,)}
GENERATED_ROWS = 8000  # a pass


def load_source(
    spec: str, epochs: int, seed: int, fold: int | None = None, held_out: Sequence[Row] = ()
) -> tuple[WeightedExamples, int]:
    """`spec` is a set or a file, perhaps with its passes an epoch: `math23k@0.25`. Also gives the rows left out."""
    weighted = re.fullmatch(r"(.+)@(\d*\.?\d+)", spec)
    name, passes = (weighted[1], float(weighted[2])) if weighted else (spec, 1.0)
    if name in GENERATED:
        return WeightedExamples(generated(name, seed, round(GENERATED_ROWS * passes * epochs)), 1 / epochs), 0
    rows = training_rows(name) if fold is None else fold_of(name, fold)[0]
    wordings = {wording(row.text) for row in held_out}
    rows = [row for row in rows if wording(row.text) not in wordings]
    if passes * epochs < 1:  # reading rows that will never be drawn would take minutes
        rows, passes = Random(seed).sample(rows, round(passes * epochs * len(rows))), 1 / epochs
    examples = [example for row in rows if (example := example_from(with_answers(row)))]
    if not examples:
        raise DataError(f"no row of {name} has a tree that fits its text")
    return WeightedExamples(examples, passes), len(rows) - len(examples)


def generated(name: str, seed: int, count: int) -> list[Example]:
    random, writers = Random(seed), GENERATED[name]
    return [example for writer in writers for example in islice(_sound(writer(random)), count // len(writers))]


def _sound(rows: Iterator[Row]) -> Iterator[Example]:
    for row in rows:
        if example := example_from(row):
            candidate = try_tree(example.tree, example.problem)
            if not candidate.failures and (
                not candidate.execution or min(candidate.execution.values) > 0 or _has_points(example)
            ):
                yield example


def _has_points(example: Example) -> bool:
    return any(formula.shape == "plane" for formula in formulas_in(example.tree))
