"""The probability of given trees. A beam's trees mostly begin alike, so each shared beginning is decoded once."""

from collections.abc import Sequence

import torch
from torch import Tensor

from solver.models.grammar import slots_filled
from solver.models.tutor.inputs import Inputs
from solver.models.tutor.network import Network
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
                    self.previous.append(outputs[length - 1] if length else 0)
                    self.slots.append(vocabulary.node_rows[node])
                    self.earlier.append(path.copy())
            self.choices.append(list(zip(path, outputs, strict=True)))


def score_trees(
    network: Network, vocabulary: Vocabulary, graph: Tensor, inputs: Inputs, prefixes: Sequence[Sequence[list[str]]]
) -> list[list[float]]:
    memory, device = network.encode(inputs), inputs.ids.device
    tries = [Trie(trees, vocabulary) for trees in prefixes]
    scores: dict[int, list[float]] = {}
    for rows in _alike_in_size(tries):
        group, size = [tries[row] for row in rows], len(tries[rows[-1]].slots)
        part = memory.select(torch.tensor(rows, device=device))
        earlier = torch.eye(size, dtype=torch.bool).repeat(len(group), 1, 1, 1)
        links = [(at, 0, step, to) for at, t in enumerate(group) for step, path in enumerate(t.earlier) for to in path]
        earlier[tuple(torch.tensor(links).T)] = True
        previous = part.embed(_padded([trie.previous for trie in group], size, device))
        previous[:, :, 0] = network.style.weight[0]
        slots = graph[_padded([trie.slots for trie in group], size, device)]
        steps = network.decode(part, previous, slots, earlier=earlier.to(device))[0][:, 0].cpu().numpy()
        for row, trie, own in zip(rows, group, steps, strict=True):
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


def _padded(rows: list[list[int]], size: int, device: torch.device) -> Tensor:
    return torch.tensor([[row + [0] * (size - len(row))] for row in rows], device=device)
