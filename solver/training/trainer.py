"""The training loop: seeded, resumable, on a CPU or a GPU."""

import json
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from solver.deciding import reranker
from solver.errors import MAX_NUMBERS, MAX_TOKENS, ModelError
from solver.models.devices import has_bfloat16
from solver.models.tutor.checkpoint import Checkpoint
from solver.models.tutor.inputs import NUMBER, UNKNOWN, encode_problems, encode_trees
from solver.training.examples import Example
from solver.training.variation import vary
from solver.trees.prefix import to_prefix

STATE, LOG = "training-state.safetensors", "log.jsonl"
SAVE_SECONDS = 240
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


@dataclass(frozen=True)
class Progress:
    step: int
    steps: int
    loss: float
    seconds: float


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
    run = _Run(start.grown(), settings, device)
    schedule = _schedule(sources, settings, run)
    identity = json.dumps([asdict(settings), [(len(source.examples), source.passes) for source in sources]])
    out.mkdir(parents=True, exist_ok=True)
    done = run.resume(out / STATE, identity) if (out / STATE).exists() else 0
    began = saved = time.monotonic()
    with (out / LOG).open("a" if done else "w", encoding="utf-8") as log:
        for step in range(done, len(schedule)):
            loss = run.step(schedule[step], step, len(schedule))
            progress = Progress(step + 1, len(schedule), round(loss, 4), round(time.monotonic() - began, 1))
            print(json.dumps(asdict(progress)), file=log, flush=True)
            if time.monotonic() - saved > SAVE_SECONDS:
                run.save(out / STATE, identity, step + 1)
                saved = time.monotonic()
            report(progress)
    run.checkpoint.network.load_state_dict(run.average)
    run.checkpoint.save(out)
    for stale in (STATE, reranker.FILE):  # a reranker fitted to other weights would misjudge these
        (out / stale).unlink(missing_ok=True)


def _schedule(sources: Sequence[Source], settings: Settings, run: "_Run") -> list[list[list[Example]]]:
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


class _Run:
    def __init__(self, checkpoint: Checkpoint, settings: Settings, device: torch.device) -> None:
        self.checkpoint, self.settings, self.device = checkpoint, settings, device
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

    def length(self, example: Example) -> int:
        return len(self.checkpoint.tokenizer.encode(example.problem.masked))

    def step(self, groups: list[list[Example]], step: int, steps: int) -> float:
        # Seeding each step afresh makes a resumed run the same as an unbroken one.
        random = Random(f"{self.settings.seed} {step}")
        torch.manual_seed(random.getrandbits(32))
        share = min((step + 1) / math.ceil(WARM_UP * steps), 1, (steps - step) / (DECAY * steps))
        for group in self.optimiser.param_groups:
            group["lr"] = self.settings.rate * group["speed"] * share
        total = 0.0
        for examples in groups:
            with torch.autocast(self.device.type, torch.bfloat16, enabled=has_bfloat16(self.device)):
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

    def save(self, path: Path, identity: str, step: int) -> None:
        tensors = {f"now/{name}": weight for name, weight in self.network.state_dict().items()}
        tensors |= {f"average/{name}": weight for name, weight in self.average.items()}
        for name, weight in self.learning.items():
            tensors |= {f"{key}/{name}": value for key, value in self.optimiser.state[weight].items()}
        partial = path.with_suffix(".part")
        save_file(tensors, partial, {"identity": identity, "step": str(step)})
        partial.replace(path)

    def resume(self, path: Path, identity: str) -> int:
        with safe_open(path, "pt") as file:
            notes = file.metadata()
        if notes["identity"] != identity:
            raise ModelError(f"{path.parent} holds an unfinished run with other settings or data; choose another --out")
        tensors = load_file(path, str(self.device))
        self.network.load_state_dict({name: tensors[f"now/{name}"] for name in self.average})
        self.average = {name: tensors[f"average/{name}"].clone() for name in self.average}
        for name, weight in self.learning.items():
            self.optimiser.state[weight] = {
                key: tensors[f"{key}/{name}"].clone() for key in ("step", "exp_avg", "exp_avg_sq")
            }
        return int(notes["step"])


def _classes(example: Example, symbols: int) -> list[int]:
    """A label for each output, shared by outputs that count as the same."""
    values = [given.leaf.value for given in example.problem.givens]
    copies = [values.index(values[n]) if example.any_copy and n < len(values) else n for n in range(MAX_NUMBERS)]
    return [*range(symbols), *(symbols + copy for copy in copies)]
