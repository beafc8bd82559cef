"""A checkpoint folder: `config.json`, `tokenizer.json`, and `weights.safetensors` with its large matrices in int8."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer

from solver.errors import ModelError
from solver.models.tutor.network import Network
from solver.models.tutor.vocabulary import Vocabulary
from solver.models.weights_file import packed_weights, unpacked_weights


@dataclass
class Checkpoint:
    vocabulary: Vocabulary
    tokenizer: Tokenizer
    network: Network

    @staticmethod
    def load(folder: Path) -> "Checkpoint":
        try:
            config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
            vocabulary = Vocabulary(config["pieces"], tuple(config["symbols"]), tuple(config["nodes"]))
            network = Network(vocabulary)
            network.load_state_dict(unpacked_weights(load_file(folder / "weights.safetensors")))
            tokenizer = Tokenizer.from_str(json.dumps(json.loads((folder / "tokenizer.json").read_bytes())))
        except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
            raise ModelError(f"the model in {folder} is damaged or incomplete: {str(error).splitlines()[0]}") from error
        return Checkpoint(vocabulary, tokenizer, network)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        config = {"model": "tutor", **asdict(self.vocabulary)}
        save_file(packed_weights(self.network.state_dict()), folder / "weights.safetensors")
        self.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
        (folder / "config.json").write_text(json.dumps(config, indent=0) + "\n", encoding="utf-8")

    def averaged_with(self, other: "Checkpoint") -> "Checkpoint":
        """The mean of their weights, which makes sense only if one was trained from the other."""
        if (self.vocabulary, self.tokenizer.get_vocab()) != (other.vocabulary, other.tokenizer.get_vocab()):
            raise ModelError("these checkpoints have different formulas or word pieces, so they can't be averaged")
        network, others = Network(self.vocabulary), other.network.state_dict()
        network.load_state_dict({name: (own + others[name]) / 2 for name, own in self.network.state_dict().items()})
        return Checkpoint(self.vocabulary, self.tokenizer, network)

    def grown(self) -> "Checkpoint":
        """With fresh rows for the formulas that the table has gained. Old rows keep their places and values."""
        vocabulary = self.vocabulary.grown()
        network = Network(vocabulary)
        weights = network.state_dict()
        for name, old in self.network.state_dict().items():
            if len(weights[name]) > len(old):  # start at the old rows' scale, so that they aren't drowned
                weights[name].normal_().mul_(old.std(0)).add_(old.mean(0))
            weights[name][: len(old)] = old
        return Checkpoint(vocabulary, self.tokenizer, network)
