"""A fresh `tutor` network on the pretrained encoder."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor

from solver.errors import ModelError
from solver.models.load import WEIGHTS
from solver.models.tutor.checkpoint import Checkpoint
from solver.models.tutor.network import Network
from solver.models.tutor.vocabulary import Vocabulary

LAYER_PARTS = {
    "self_attn.out_proj": "attention.output.dense",
    "norm1": "attention.output.LayerNorm",
    "linear1": "intermediate.dense",
    "linear2": "output.dense",
    "norm2": "output.LayerNorm",
}


def from_encoder(encoder: str, seed: int) -> Checkpoint:
    """`encoder` is a name on huggingface.co or, for a host with no network, a folder with a copy of its files."""
    torch.manual_seed(seed)
    tokenizer = Tokenizer.from_file(str(WEIGHTS / "tutor" / "tokenizer.json"))  # the encoder's own, cut down
    vocabulary = Vocabulary(tokenizer.get_vocab_size()).grown()
    network = Network(vocabulary)
    pieces = json.loads(_file(encoder, "tokenizer.json").read_bytes())["model"]["vocab"]
    rows = {piece: row for row, (piece, _) in enumerate(pieces)}
    kept = [
        rows.get(tokenizer.id_to_token(row), rows["5"]) for row in range(vocabulary.pieces)
    ]  # <n> starts as a digit
    network.encoder.load_state_dict(_renamed(load_file(_file(encoder, "model.safetensors")), kept))
    return Checkpoint(vocabulary, tokenizer, network)


def _file(encoder: str, name: str) -> Path:
    if Path(encoder).is_dir():
        return Path(encoder) / name
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(encoder, name))
    except Exception as error:  # the hub's client raises its HTTP library's errors as well as its own
        raise ModelError(f"can't get {name} of {encoder}: give --encoder a folder that holds it") from error


def _renamed(bert: dict[str, Tensor], kept: list[int]) -> dict[str, Tensor]:
    weights = {
        "word.weight": bert["embeddings.word_embeddings.weight"][kept],
        "position.weight": bert["embeddings.position_embeddings.weight"]
        + bert["embeddings.token_type_embeddings.weight"][0],
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = bert[f"embeddings.LayerNorm.{kind}"]
        for layer in range(12):
            ours, theirs = f"stack.layers.{layer}", f"encoder.layer.{layer}"
            projections = [bert[f"{theirs}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")]
            weights[f"{ours}.self_attn.in_proj_{kind}"] = torch.cat(projections)
            weights |= {f"{ours}.{mine}.{kind}": bert[f"{theirs}.{part}.{kind}"] for mine, part in LAYER_PARTS.items()}
    return weights
