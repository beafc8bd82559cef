"""A paper's model in a folder: `config.json`, and `weights.safetensors` with its large matrices in int8."""

import json
from dataclasses import asdict
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from solver.errors import ModelError
from solver.models.papers.decoding import TreeNetwork
from solver.models.papers.design import PRINTED, Design
from solver.models.papers.gts import GTS
from solver.models.papers.ka_s2t import KAS2T
from solver.models.papers.s2g import S2G
from solver.models.papers.vocabulary import WordList
from solver.models.weights_file import packed_weights, unpacked_weights

FORMAT = 2  # in format 1, which has no number, every KA-S2T is as printed


def new_network(design: Design, vocabulary: WordList) -> TreeNetwork:
    if design.model == "ka-s2t":
        return KAS2T(design, vocabulary)
    return GTS(design, vocabulary) if design.model == "gts" else S2G(design, vocabulary)


def save_network(network: TreeNetwork, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_file(packed_weights(network.state_dict()), folder / "weights.safetensors")
    config = asdict(network.design) | {"format": FORMAT, "vocabulary": asdict(network.vocabulary)}
    (folder / "config.json").write_text(json.dumps(config, ensure_ascii=False) + "\n", encoding="utf-8")


def load_network(folder: Path) -> TreeNetwork:
    try:
        config = json.loads((folder / "config.json").read_bytes())
        implied = [PRINTED] if config["model"] == "ka-s2t" and "format" not in config else []
        design = Design(config["model"], (*config["switches"], *implied), config["width"])
        network = new_network(design, WordList(**config["vocabulary"]))
        network.load_state_dict(unpacked_weights(load_file(folder / "weights.safetensors")))
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise ModelError(f"the model in {folder} is damaged or incomplete: {str(error).splitlines()[0]}") from error
    return network
