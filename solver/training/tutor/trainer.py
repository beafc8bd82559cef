"""How `tutor` is trained: its batches, loss and schedule. The loop that runs them is in `loop.py`."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from solver.errors import MAX_NUMBERS, MAX_TOKENS
from solver.models.tutor.checkpoint import Checkpoint
from solver.models.tutor.inputs import NUMBER, UNKNOWN, encode_problems, encode_trees
from solver.training.loop import Progress as Progress
from solver.training.loop import Run, fit
from solver.training.tutor.examples import Example
from solver.training.tutor.variation import vary
from solver.trees.prefix import to_prefix

WARM_UP, DECAY = 0.06, 0.7  # shares of the whole run
HIDDEN_TOKENS = 0.02


@dataclass(frozen=True)
class Settings:
    epochs: int = 1
    batch: int = 48
    rate: float = 6e-5  # the encoder's; the rest learns three times as fast
    frozen_layers: int = 0  # the encoder's lowest layers, and with them its embeddings
    seed: int = 0


@dataclass(frozen=True)
class Source:
    examples: list[Example]
    passes: float = 1  # how many times an epoch each is seen, on average


def train(
    start: Checkpoint,
    sources: Sequence[Source],
    settings: Settings,
    out: Path,
    device: torch.device,
    report: Callable[[Progress], None] = lambda progress: None,
) -> None:
    """Train, and write a checkpoint to `out`. If a run with the same settings stopped there, it goes on."""
    torch.manual_seed(settings.seed)
    fit(_TutorRun(start.grown(), sources, settings, device), out, report)


def _schedule(sources: Sequence[Source], settings: Settings, run: "_TutorRun") -> list[list[list[Example]]]:
    """Each step's examples, in a few groups of like length: little is padding, yet a step still mixes the sets."""
    random = Random(settings.seed)
    group = math.ceil(settings.batch / 3)
    steps = []
    for _ in range(settings.epochs):
        drawn = []
        for source in sources:
            whole, part = divmod(source.passes, 1)
            drawn += source.examples * int(whole) + random.sample(source.examples, round(part * len(source.examples)))
        random.shuffle(drawn)
        sized = sorted(((run.length(example), example) for example in drawn), key=lambda item: item[0])
        fitting = [example for length, example in sized if length <= MAX_TOKENS]
        groups = [fitting[at : at + group] for at in range(0, len(fitting), group)]
        random.shuffle(groups)
        steps += [groups[at : at + 3] for at in range(0, len(groups), 3)]
    return steps


class _TutorRun(Run):
    def __init__(
        self, checkpoint: Checkpoint, sources: Sequence[Source], settings: Settings, device: torch.device
    ) -> None:
        self.checkpoint, self.settings, self.device, self.seed = checkpoint, settings, device, settings.seed
        self.network = network = checkpoint.network.to(device).train()
        if settings.frozen_layers:
            encoder = network.encoder
            for module in (
                encoder.word,
                encoder.position,
                encoder.norm,
                encoder.dropout,
                network.form,
                network.rank,
                network.kind,
                *encoder.stack.layers[: settings.frozen_layers],
            ):
                module.requires_grad_(False).eval()
        self.learning = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
        groups = [
            {
                "params": [w for name, w in self.learning.items() if name.startswith("encoder.") == is_encoder],
                "speed": speed,
            }
            for is_encoder, speed in ((True, 1), (False, 3))
        ]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
        self.average = {name: weight.clone() for name, weight in network.state_dict().items()}
        self.schedule = _schedule(sources, settings, self)
        self.steps = len(self.schedule)
        self.identity = json.dumps([asdict(settings), [(len(source.examples), source.passes) for source in sources]])

    def length(self, example: Example) -> int:
        return len(self.checkpoint.tokenizer.encode(example.problem.masked))

    def step(self, step: int, random: Random) -> float:
        groups, steps = self.schedule[step], self.steps
        share = min((step + 1) / math.ceil(WARM_UP * steps), 1, (steps - step) / (DECAY * steps))
        for group in self.optimiser.param_groups:
            group["lr"] = self.settings.rate * group["speed"] * share
        total = 0.0
        for examples in groups:
            with self.autocast():
                loss = self._loss([vary(example, random) for example in examples]) / sum(map(len, groups))
            torch.autograd.backward(loss)
            total += loss.item()
        torch.nn.utils.clip_grad_norm_(self.learning.values(), 1.0)
        self.optimiser.step()
        self.optimiser.zero_grad()
        for name, weight in self.learning.items():
            self.average[name].lerp_(weight.detach(), min(1.0, 10 / (step + 1)))
        return total

    def _loss(self, examples: list[Example]) -> Tensor:
        vocabulary = self.checkpoint.vocabulary
        inputs = encode_problems([example.problem for example in examples], self.checkpoint.tokenizer, self.device)
        inputs.ids[(torch.rand_like(inputs.ids, dtype=torch.float) < HIDDEN_TOKENS) & (inputs.ids > NUMBER)] = UNKNOWN
        outputs, slots, real = encode_trees([[to_prefix(e.tree, e.problem)] for e in examples], vocabulary, self.device)
        styles = torch.tensor([example.style for example in examples], device=self.device)
        scores = self.network(inputs, styles, outputs, slots)[:, 0]  # (B, T, outputs)
        classes = torch.tensor(
            [_classes(e, len(vocabulary.symbols))[: scores.size(-1)] for e in examples], device=self.device
        )
        is_right = classes[:, None] == classes.gather(1, outputs[:, 0])[..., None]
        loss: Tensor = -(scores.masked_fill(~is_right, -math.inf).logsumexp(-1) * real[:, 0]).sum()
        return loss

    def finish(self, out: Path) -> None:
        self.network.load_state_dict(self.average)
        self.checkpoint.save(out)


def _classes(example: Example, symbols: int) -> list[int]:
    """A label for each output, shared by outputs that count as the same."""
    values = [given.leaf.value for given in example.problem.givens]
    copies = [values.index(values[n]) if example.any_copy and n < len(values) else n for n in range(MAX_NUMBERS)]
    return [*range(symbols), *(symbols + copy for copy in copies)]
