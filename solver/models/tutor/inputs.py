"""Read problems and their trees as the tensors that the network takes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor

from kg.units import DIMENSIONS
from solver.models.grammar import slots_filled
from solver.models.tutor.vocabulary import Vocabulary
from solver.problem import Given, Problem

PADDING, UNKNOWN, NUMBER = 1, 3, 4
KINDS = {"count": 1, "length": 2, "area": 3, "volume": 4, "angle": 5, "money": 6, "mass": 8, "time": 8}
KIND_OF_DIMENSION = {DIMENSIONS[name]: kind for name, kind in KINDS.items()}
RATE = 7


@dataclass(frozen=True)
class Inputs:
    ids: Tensor  # (B, L)
    features: Tensor  # (B, L, 3), zero except at numbers
    places: Tensor  # (B, N): where each number is, or 0


def number_features(problem: Problem) -> list[tuple[int, int, int]]:
    """All that the network learns of each number: its form, its rank by size, and its kind of unit."""
    sizes = [float(given.leaf.value) * (math.pi if given.leaf.has_pi else 1) for given in problem.givens]
    ranked = sorted(set(sizes), reverse=True)
    return [
        (
            _form(given),
            ranked.index(size) + 1,
            RATE if given.leaf.unit.is_rate else KIND_OF_DIMENSION[given.leaf.unit.dimension],
        )
        for given, size in zip(problem.givens, sizes, strict=True)
    ]


def _form(given: Given) -> int:
    leaf = given.leaf
    forms = {6: leaf.has_pi, 5: leaf.is_percent, 4: given.in_words, 7: leaf.value == 1}
    forms |= {3: "/" in leaf.literal, 2: "." in leaf.literal}
    return next((form for form, applies in forms.items() if applies), 1)


def encode_problems(problems: Sequence[Problem], tokenizer: Tokenizer, device: torch.device) -> Inputs:
    rows = [tokenizer.encode(problem.masked).ids for problem in problems]
    ids = torch.full((len(rows), max(map(len, rows))), PADDING)
    features = torch.zeros((*ids.shape, 3), dtype=torch.long)
    places = torch.zeros((len(rows), max(1, *(len(problem.givens) for problem in problems))), dtype=torch.long)
    for row, (tokens, problem) in enumerate(zip(rows, problems, strict=True)):
        ids[row, : len(tokens)] = torch.tensor(tokens)
        if at := [place for place, token in enumerate(tokens) if token == NUMBER]:
            places[row, : len(at)] = torch.tensor(at)
            features[row, at] = torch.tensor(number_features(problem))
    return Inputs(ids.to(device), features.to(device), places.to(device))


def encode_trees(
    prefixes: Sequence[Sequence[list[str]]], vocabulary: Vocabulary, device: torch.device
) -> tuple[Tensor, Tensor, Tensor]:
    """Outputs, the graph nodes that they fill, and which steps are real: each (B, K, T)."""
    shape = len(prefixes), max(map(len, prefixes)), max(len(tokens) for trees in prefixes for tokens in trees)
    outputs, slots, real = (torch.zeros(shape, dtype=torch.long) for _ in range(3))
    for row, trees in enumerate(prefixes):
        for place, tokens in enumerate(trees):
            outputs[row, place, : len(tokens)] = torch.tensor([vocabulary.output(token) for token in tokens])
            slots[row, place, : len(tokens)] = torch.tensor(
                [vocabulary.node_rows[node] for node in slots_filled(tokens)]
            )
            real[row, place, : len(tokens)] = 1
    return outputs.to(device), slots.to(device), real.to(device)
