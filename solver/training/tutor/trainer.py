"""How `tutor` is trained: its batches, loss and schedule. The loop that runs them is in `loop.py`."""

import json
import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from solver.errors import MAX_NUMBERS, MAX_TOKENS
from solver.models.devices import has_bfloat16
from solver.models.tutor.checkpoint import Checkpoint
from solver.models.tutor.inputs import NUMBER, UNKNOWN, encode_problems, encode_trees, token_ids
from solver.models.tutor.network import Network
from solver.training.loop import Progress as Progress
from solver.training.loop import Run, fingerprint, fit
from solver.training.tutor.examples import Example
from solver.training.tutor.variation import vary
from solver.trees.nodes import size
from solver.trees.prefix import to_prefix

WARM_UP, DECAY = 0.06, 0.7  # shares of the whole run
HIDDEN_TOKENS = 0.02
GROUPS = 3  # of like length in each step: little is padding, yet a step still mixes the sets
AVERAGE_EVERY = 8  # steps


@dataclass(frozen=True)
class Settings:
    epochs: int = 1
    batch: int = 48
    rate: float = 6e-5  # the encoder's; the rest learns three times as fast
    frozen_layers: int = 0  # the encoder's lowest layers, and with them its embeddings
    seed: int = 0


@dataclass(frozen=True)
class WeightedExamples:
    examples: list[Example]
    passes: float = 1  # how many times an epoch each is seen, on average


def train(
    start: Checkpoint,
    sources: Sequence[WeightedExamples],
    settings: Settings,
    out: Path,
    device: torch.device,
    report: Callable[[Progress], None] = lambda progress: None,
) -> None:
    """Train, and write a checkpoint to `out`. If a run with the same settings and data stopped there, it goes on."""
    torch.manual_seed(settings.seed)
    fit(_TutorRun(start.grown(), sources, settings, device), out, report)


def _schedule(sources: Sequence[WeightedExamples], settings: Settings) -> list[list[Example]]:
    """Each step's examples."""
    random, steps = Random(settings.seed), []
    for _ in range(settings.epochs):
        drawn = []
        for source in sources:
            whole, part = divmod(source.passes, 1)
            drawn += source.examples * int(whole) + random.sample(source.examples, round(part * len(source.examples)))
        random.shuffle(drawn)
        drawn.sort(key=lambda example: (_rough_length(example) // 4, size(example.tree)))
        width = math.ceil(settings.batch / GROUPS)
        groups = [drawn[at : at + width] for at in range(0, len(drawn), width)]
        random.shuffle(groups)
        steps += [[e for group in groups[at : at + GROUPS] for e in group] for at in range(0, len(groups), GROUPS)]
    return steps


def _rough_length(example: Example) -> int:
    """In tokens. Counting them exactly would be wasted, since each example is varied when it is drawn."""
    return round(len(example.problem.masked) / (1.45 if example.problem.language == "zh" else 3.4))


def _freeze(network: Network, layers: int) -> None:
    encoder = network.encoder
    embeddings = encoder.word, encoder.position, encoder.norm, encoder.dropout, network.form, network.rank, network.kind
    for module in (*embeddings, *encoder.stack.layers[:layers]):
        module.requires_grad_(False).eval()


class _TutorRun(Run):
    def __init__(
        self, checkpoint: Checkpoint, sources: Sequence[WeightedExamples], settings: Settings, device: torch.device
    ) -> None:
        self.checkpoint, self.settings, self.device, self.seed = checkpoint, settings, device, settings.seed
        self.network = network = checkpoint.network.to(device).train()
        if settings.frozen_layers:
            _freeze(network, settings.frozen_layers)
        self.learning = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
        # The passes run on a bfloat16 copy, which spares autocast's casts. The optimiser keeps float32 weights.
        self.working = deepcopy(network).to(torch.bfloat16 if has_bfloat16(device) else torch.float32)
        self.twins = [(weight, self.working.get_parameter(name)) for name, weight in self.learning.items()]
        groups = [
            {
                "params": [w for name, w in self.learning.items() if name.startswith("encoder.") == is_encoder],
                "speed": speed,
            }
            for is_encoder, speed in ((True, 1), (False, 3))
        ]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
        self.average = {name: weight.clone() for name, weight in network.state_dict().items()}
        self.schedule = _schedule(sources, settings)
        self.steps = len(self.schedule)
        data = [(fingerprint(f"{e.problem.masked} {e.tree}" for e in s.examples), s.passes) for s in sources]
        self.identity = json.dumps([asdict(settings), data])

    def step(self, step: int, random: Random) -> float:
        share = min((step + 1) / math.ceil(WARM_UP * self.steps), 1, (self.steps - step) / (DECAY * self.steps))
        for group in self.optimiser.param_groups:
            group["lr"] = self.settings.rate * group["speed"] * share
        for weight, twin in self.twins:
            twin.detach().copy_(weight.detach())
        examples, total = self.schedule[step], 0.0
        for alike in self._grouped([vary(example, random) for example in examples]):
            loss = self._loss(alike) / len(examples)
            torch.autograd.backward(loss)
            total += loss.item()
        for weight, twin in self.twins:
            weight.grad, twin.grad = None if twin.grad is None else twin.grad.float(), None
        torch.nn.utils.clip_grad_norm_(self.learning.values(), 1.0)
        self.optimiser.step()
        self.optimiser.zero_grad()
        if (self.steps - 1 - step) % AVERAGE_EVERY == 0:
            for name, weight in self.learning.items():
                self.average[name].lerp_(weight.detach(), min(1.0, 10 * AVERAGE_EVERY / (step + 1)))
        return total

    def _grouped(self, examples: list[Example]) -> list[list[Example]]:
        """Those that the network can take, split wherever padding one more to the longest would waste too much."""
        sized = [(len(token_ids(example.problem, self.checkpoint.tokenizer)), example) for example in examples]
        groups: list[list[Example]] = []
        shortest = 0
        for length, example in sorted(sized, key=lambda item: item[0]):
            if length <= MAX_TOKENS:
                if not groups or (length > 1.2 * shortest and len(groups[-1]) * length > 600):
                    groups.append([])
                    shortest = length
                groups[-1].append(example)
        return groups

    def _loss(self, examples: list[Example]) -> Tensor:
        vocabulary = self.checkpoint.vocabulary
        inputs = encode_problems([example.problem for example in examples], self.checkpoint.tokenizer, self.device)
        inputs.ids[(torch.rand_like(inputs.ids, dtype=torch.float) < HIDDEN_TOKENS) & (inputs.ids > NUMBER)] = UNKNOWN
        outputs, slots, real = encode_trees([[to_prefix(e.tree, e.problem)] for e in examples], vocabulary, self.device)
        styles = torch.tensor([example.style for example in examples], device=self.device)
        scores = self.working(inputs, styles, outputs, slots)[:, 0]  # (B, T, outputs)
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
