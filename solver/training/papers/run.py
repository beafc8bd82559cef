"""How the papers train: Adam on shuffled batches with teacher forcing, no clipping, and the last weights kept."""

import json
import math
import zlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from random import Random

import torch

from data import public
from data.rows import DataError, Row
from solver.models.devices import has_bfloat16
from solver.models.papers.categories import Categories, by_word, own_categories
from solver.models.papers.checkpoint import new_network, save_network
from solver.models.papers.decoding import TreeNetwork
from solver.models.papers.design import Design
from solver.models.papers.layers import gathered_gradients
from solver.training.loop import Progress, Run, fit
from solver.training.papers.examples import paper_example, vocabulary_of

TRAINED = "trained.json"  # beside a finished run's weights: its design, settings and data
WEIGHT_DECAY = 1e-5
STAGES = 4  # the rate halves after each: every 20 epochs of the papers' 80


@dataclass(frozen=True)
class PaperSettings:
    epochs: int = 80
    batch: int = 64
    rate: float = 1e-3
    seed: int = 0


class PaperRun(Run):
    network: TreeNetwork

    def __init__(self, design: Design, rows: Sequence[Row], settings: PaperSettings, device: torch.device) -> None:
        torch.manual_seed(settings.seed)
        self.settings, self.device, self.seed = settings, device, settings.seed
        examples = [example for row in rows if (example := paper_example(row, design))]
        vocabulary = vocabulary_of(examples, design, _categories(design, rows))
        self.examples = [
            (vocabulary.input(example.text, design), target)
            for example in examples
            if (target := vocabulary.target(example.tree, example.text, example.any_copy))
        ]
        if not self.examples:
            raise DataError(f"no row has a tree that fits its text, and that {design.model} could write")
        self.network = new_network(design, vocabulary).to(device).train()
        self.learning, self.average = dict(self.network.named_parameters()), {}
        self.optimiser = torch.optim.Adam(self.network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
        self.steps_an_epoch = math.ceil(len(self.examples) / settings.batch)
        self.steps = settings.epochs * self.steps_an_epoch
        self.identity = identity_of(design, rows, settings)

    def train(self, out: Path, report: Callable[[Progress], None] = lambda progress: None) -> None:
        # Weight decay shrinks unused weights to denormal numbers, on which a CPU is many times slower.
        torch.set_flush_denormal(True)
        try:
            fit(self, out, report)
        finally:
            torch.set_flush_denormal(False)

    def step(self, step: int, random: Random) -> float:
        epoch, place = divmod(step, self.steps_an_epoch)
        rows = _order(self.seed, epoch, len(self.examples))[place * self.settings.batch :][: self.settings.batch]
        inputs, targets = zip(*(self.examples[row] for row in rows), strict=True)
        self.optimiser.param_groups[0]["lr"] = self.settings.rate / 2 ** (STAGES * step // self.steps)
        dtype = torch.bfloat16 if has_bfloat16(self.device) else torch.float32
        with self.autocast(), gathered_gradients(self.network, dtype):
            followed = self.network.follow(inputs, targets)
        # S2G's eq. 12 and KA-S2T's eq. 9, with the child terms of its eq. 10.
        loss = -(followed.log_probability + followed.child_log_probability).sum() / sum(map(len, targets))
        torch.autograd.backward(loss)
        self.optimiser.step()
        self.optimiser.zero_grad()
        return loss.item()

    def finish(self, out: Path) -> None:
        save_network(self.network, out)
        (out / TRAINED).write_text(self.identity, encoding="utf-8")


@lru_cache(maxsize=1)
def _order(seed: int, epoch: int, count: int) -> list[int]:
    return Random(f"{seed} epoch {epoch}").sample(range(count), count)


def identity_of(design: Design, rows: Sequence[Row], settings: PaperSettings) -> str:
    labelled = "\n".join(f"{row.text} {row.tree or row.equation}" for row in rows)
    return json.dumps([asdict(design), asdict(settings), zlib.crc32(labelled.encode())])


def _categories(design: Design, rows: Sequence[Row]) -> Categories:
    """HowNet and Cilin for the papers' sets, which are fetched with them. A file of one's own needs neither."""
    if design.model != "ka-s2t" or design.has("no-knowledge"):
        return {}
    return by_word(public.word_categories()) if any(row.segmented for row in rows) else own_categories()
