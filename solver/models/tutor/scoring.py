"""The probability of given trees. A beam's trees mostly begin alike, so each shared beginning is decoded once."""

from collections.abc import Sequence

import numpy as np

from solver.models.grammar import slots_filled
from solver.models.onnx_graph import Array
from solver.models.tutor.decoding import START, Decoding
from solver.models.tutor.vocabulary import Vocabulary


class Trie:
    """One decoder step for each distinct beginning of a problem's trees. The first is the empty one."""

    def __init__(self, trees: Sequence[list[str]], vocabulary: Vocabulary) -> None:
        self.previous: list[int] = []  # each step's last output
        self.slots: list[int] = []
        self.earlier: list[list[int]] = []  # the steps that lead to each, itself included
        self.choices: list[list[tuple[int, int]]] = []  # for each tree, its steps and its outputs at them
        steps: dict[tuple[int, ...], int] = {}
        for tokens in trees:
            outputs, path = tuple(map(vocabulary.output, tokens)), []
            for length, node in enumerate(slots_filled(tokens)):
                path.append(steps.setdefault(outputs[:length], len(steps)))
                if path[-1] == len(self.slots):
                    self.previous.append(outputs[length - 1] if length else START)
                    self.slots.append(vocabulary.node_rows[node])
                    self.earlier.append(path.copy())
            self.choices.append(list(zip(path, outputs, strict=True)))


def score_trees(
    decoding: Decoding, vocabulary: Vocabulary, prefixes: Sequence[Sequence[list[str]]]
) -> list[list[float]]:
    tries = [Trie(trees, vocabulary) for trees in prefixes]
    scores: dict[int, list[float]] = {}
    for rows in _alike_in_size(tries):
        group, size = [tries[row] for row in rows], len(tries[rows[-1]].slots)
        earlier = np.tile(np.eye(size, dtype=bool), (len(group), 1, 1))
        links = [(at, step, to) for at, t in enumerate(group) for step, path in enumerate(t.earlier) for to in path]
        earlier[tuple(np.transpose(links))] = True
        previous, slots = _padded([t.previous for t in group], size), _padded([t.slots for t in group], size)
        for row, trie, own in zip(rows, group, decoding.select(rows).whole(previous, slots, earlier), strict=True):
            scores[row] = [float(sum(own[choice] for choice in tree)) for tree in trie.choices]
    return [scores[row] for row in range(len(tries))]


def _alike_in_size(tries: list[Trie]) -> list[list[int]]:
    """Groups of rows, smallest first in each, so that little is padding."""
    groups: list[list[int]] = []
    for row in sorted(range(len(tries)), key=lambda row: len(tries[row].slots)):
        if not groups or len(tries[row].slots) > 1.3 * len(tries[groups[-1][0]].slots) + 4:
            groups.append([])
        groups[-1].append(row)
    return groups


def _padded(rows: list[list[int]], size: int) -> Array:
    return np.array([row + [0] * (size - len(row)) for row in rows])
