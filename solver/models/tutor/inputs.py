"""Read problems and their trees as the tensors that the network takes."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import torch
from tokenizers import Tokenizer
from torch import Tensor

from kg.tables import Words
from kg.units import DIMENSIONS, Unit
from solver.models.grammar import slots_filled
from solver.models.tutor.vocabulary import Vocabulary
from solver.problem import Given, Problem

PADDING, UNKNOWN, NUMBER = 1, 3, 4
KINDS = {"count": 1, "length": 2, "area": 3, "volume": 4, "angle": 5, "money": 6, "mass": 8, "time": 8}
KIND_OF_DIMENSION = {DIMENSIONS[name]: kind for name, kind in KINDS.items()}
RATE = 7
LETTERED = re.compile(r"(?<![A-Za-z])[A-Z]{2,6}(?![A-Za-z])")
ACCENTED = re.compile(r"[À-ÖØ-öø-ž]")
SIGNS = {  # the tokenizer has no piece for these
    "∥": Words(" is parallel to ", "平行于"),
    "⊥": Words(" is perpendicular to ", "垂直于"),
    "⊙": Words(" circle ", "圆"),
    "∽": Words(" is similar to ", "相似于"),
    "≅": Words(" is congruent to ", "全等于"),
    "▱": Words(" parallelogram ", "平行四边形"),
}


@dataclass(frozen=True)
class Inputs:
    ids: Tensor  # (B, L)
    features: Tensor  # (B, L, 3), zero except at numbers
    places: Tensor  # (B, N): where each number is, or 0


def network_text(problem: Problem) -> str:
    """The masked text in pieces that the network knows. Each letter of a figure stands alone, to be matched up.

    >>> network_text(Problem(masked="Zoë draws AB∥CD."))
    'Zoe draws A B is parallel to C D .'
    """
    text = LETTERED.sub(lambda run: f" {' '.join(run[0])} ", problem.masked)
    text = ACCENTED.sub(lambda letter: unicodedata.normalize("NFD", letter[0])[0], text)
    return " ".join("".join(SIGNS[c].say(problem.language) if c in SIGNS else c for c in text).split())


def token_ids(problem: Problem, tokenizer: Tokenizer) -> list[int]:
    ids: list[int] = tokenizer.encode(network_text(problem)).ids
    return ids


def number_features(problem: Problem) -> list[tuple[int, int, int]]:
    """All that the network learns of each number: its form, its rank by size, and its kind of unit."""
    sizes = _sizes(problem)
    ranked = sorted(set(sizes), reverse=True)
    return [
        (
            _form(given),
            ranked.index(size) + 1,
            RATE if given.leaf.unit.is_rate else KIND_OF_DIMENSION[given.leaf.unit.dimension],
        )
        for given, size in zip(problem.givens, sizes, strict=True)
    ]


def _sizes(problem: Problem) -> list[float]:
    """Lengths are put into the smallest unit among them, so that 2 m outranks 50 cm. Areas and volumes likewise."""
    leaves = [given.leaf for given in problem.givens]

    def factor(unit: Unit) -> Fraction:
        alike = (leaf.unit.size for leaf in leaves if leaf.unit.dimension == unit.dimension)
        return unit.size / min(alike) if unit.dimension.is_spatial else Fraction(1)

    return [leaf.size * float(factor(leaf.unit)) for leaf in leaves]


def _form(given: Given) -> int:
    leaf = given.leaf
    forms = {6: leaf.has_pi, 5: leaf.is_percent, 4: given.in_words, 7: leaf.value == 1}
    forms |= {3: "/" in leaf.literal, 2: "." in leaf.literal}
    return next((form for form, applies in forms.items() if applies), 1)


def encode_problems(problems: Sequence[Problem], tokenizer: Tokenizer, device: torch.device) -> Inputs:
    rows = [token_ids(problem, tokenizer) for problem in problems]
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
