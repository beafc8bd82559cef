"""Finding the rows that a network has yet to learn, so that training can spend its time on those."""

import math
from collections.abc import Iterator, Sequence

from data.rows import Row
from solver.errors import InputError
from solver.models.interface import Model
from solver.pipeline import BATCH
from solver.training.tutor.examples import example_from


def chances(model: Model, rows: Sequence[Row]) -> Iterator[tuple[Row, float]]:
    """Each row that the network could learn from, with the probability that it gives the row's tree."""
    ordered = sorted((row for row in rows if row.tree), key=lambda row: (row.lang, len(row.text)))
    for start in range(0, len(ordered), BATCH):
        batch = []
        for row in ordered[start : start + BATCH]:
            if example := example_from(row):
                try:
                    model.check(example.problem)
                except InputError:
                    continue
                batch.append((row, example))
        if batch:
            scores = model.score([example.problem for _, example in batch], [[example.tree] for _, example in batch])
            yield from ((row, math.exp(score)) for (row, _), (score,) in zip(batch, scores, strict=True))
