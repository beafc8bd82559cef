"""Learned choice and doubt: a softmax over a beam's pools and one more option, that none of them is right."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np

from solver.errors import ModelError

FILE = "reranker.json"
UNCALIBRATED_THRESHOLD = 0.99  # for a checkpoint with no reranker, on the model's own pooled probability
# Older rerankers also weigh a pool's probability under rewordings. They get its own, as if rewording changed nothing.
STAND_INS = {
    "log_reworded_least": "log_probability",
    "log_reworded_mean": "log_probability",
    "mean_log_reworded": "log_probability",
    "log_reworded_doubt": "log_doubt",
}


@dataclass(frozen=True)
class Reranker:
    """A linear score plus one small tanh layer, on standardised features."""

    features: list[str]
    centre: list[float]
    spread: list[float]
    linear: list[float]
    bias: float
    hidden: list[list[float]]  # (features, units)
    hidden_bias: list[float]
    output: list[float]
    threshold: float  # the confidence from which an answer is `solved`

    def confidences(self, evidence: list[dict[str, float]]) -> list[float]:
        names = [STAND_INS.get(name, name) for name in self.features]
        values = np.array([[pool.get(name, 0.0) for name in names] for pool in evidence])
        inputs = (values - self.centre) / self.spread
        scores = inputs @ self.linear + self.bias + np.tanh(inputs @ self.hidden + self.hidden_bias) @ self.output
        return [float(chance) for chance in np.exp(scores - np.logaddexp.reduce([0.0, *scores]))]

    def save(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps(asdict(self)) + "\n", encoding="utf-8")
        load_reranker.cache_clear()


@cache
def load_reranker(folder: Path) -> Reranker | None:
    if not (folder / FILE).exists():
        return None
    try:
        return Reranker(**json.loads((folder / FILE).read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(f"{folder / FILE} is damaged: {error}") from error
