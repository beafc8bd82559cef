"""The training loop of every model: seeded, resumable, on a CPU or a GPU."""

import hashlib
import json
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from solver.deciding import reranker
from solver.errors import ModelError
from solver.models.devices import has_bfloat16

STATE, LOG = "training-state.safetensors", "log.jsonl"
SAVE_SECONDS = 240


@dataclass(frozen=True)
class Progress:
    step: int
    steps: int
    loss: float
    seconds: float


class Run(ABC):
    """One model's training: what a step does, and all that must be kept to go on after a stop."""

    network: nn.Module
    learning: dict[str, nn.Parameter]
    average: dict[str, Tensor]  # of the weights over the run; empty if the last ones are wanted
    optimiser: torch.optim.Optimizer
    device: torch.device
    seed: int
    steps: int
    identity: str  # its settings and data. Only the same run may be resumed.

    @abstractmethod
    def step(self, step: int, random: Random) -> float:
        """Update the weights once, and give the loss."""

    @abstractmethod
    def finish(self, out: Path) -> None:
        """Write the checkpoint."""

    def autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=has_bfloat16(self.device))

    def save(self, path: Path, step: int) -> None:
        tensors = {f"now/{name}": weight for name, weight in self.network.state_dict().items()}
        tensors |= {f"average/{name}": weight for name, weight in self.average.items()}
        for name, weight in self.learning.items():
            tensors |= {f"{key}/{name}": value for key, value in self.optimiser.state[weight].items()}
        partial = path.with_suffix(".part")
        save_file(tensors, partial, {"identity": self.identity, "step": str(step)})
        partial.replace(path)

    def resume(self, path: Path) -> int:
        with safe_open(path, "pt") as file:
            notes = file.metadata()
        if notes["identity"] != self.identity:
            raise ModelError(f"{path.parent} holds an unfinished run with other settings or data; choose another --out")
        tensors = load_file(path, str(self.device))
        self.network.load_state_dict({name: tensors[f"now/{name}"] for name in self.network.state_dict()})
        self.average = {name: tensors[f"average/{name}"].clone() for name in self.average}
        for name, weight in self.learning.items():
            if f"step/{name}" in tensors:  # a weight that no batch has reached yet has no moments
                self.optimiser.state[weight] = {
                    key: tensors[f"{key}/{name}"].clone() for key in ("step", "exp_avg", "exp_avg_sq")
                }
        return int(notes["step"])


def fingerprint(lines: Iterable[str]) -> str:
    """Tells one set of examples from another of the same size."""
    return hashlib.sha256("\n".join(lines).encode(errors="surrogatepass")).hexdigest()


def fit(run: Run, out: Path, report: Callable[[Progress], None]) -> None:
    """Train, and write a checkpoint to `out`. If the same run stopped there, it goes on."""
    out.mkdir(parents=True, exist_ok=True)
    done = run.resume(out / STATE) if (out / STATE).exists() else 0
    began = saved = time.monotonic()
    with (out / LOG).open("a" if done else "w", encoding="utf-8") as log:
        for step in range(done, run.steps):
            # Seeding each step afresh makes a resumed run the same as an unbroken one.
            random = Random(f"{run.seed} {step}")
            torch.manual_seed(random.getrandbits(32))
            loss = run.step(step, random)
            progress = Progress(step + 1, run.steps, round(loss, 4), round(time.monotonic() - began, 1))
            print(json.dumps(asdict(progress)), file=log, flush=True)
            if time.monotonic() - saved > SAVE_SECONDS:
                run.save(out / STATE, step + 1)
                saved = time.monotonic()
            report(progress)
    run.finish(out)
    for stale in (STATE, reranker.FILE):  # a reranker fitted to other weights would misjudge these
        (out / stale).unlink(missing_ok=True)
