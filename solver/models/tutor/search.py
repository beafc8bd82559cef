"""Beam search over a batch of problems, within the grammar of trees."""

import math
from dataclasses import dataclass, field
from functools import cache

import torch
from torch import Tensor

from solver.errors import MAX_NUMBERS
from solver.models.grammar import Draft, Situation
from solver.models.tutor.inputs import Inputs
from solver.models.tutor.layers import KeysValues
from solver.models.tutor.network import Network
from solver.models.tutor.vocabulary import Vocabulary

Scored = tuple[float, Draft]


@dataclass
class Frontier:
    width: int
    live: list[Scored] = field(default_factory=lambda: [(0.0, Draft())])
    finished: list[Scored] = field(default_factory=list)

    def advance(self, scores: list[float], choices: list[tuple[int, str]]) -> list[int]:
        """Take the best of these (draft, token) choices. Gives the places of the choices that stay live."""
        live: list[Scored] = []
        kept = []
        for place, (score, (parent, token)) in enumerate(zip(scores, choices, strict=True)):
            if score <= self._floor() or len(live) == self.width:
                break
            draft = self.live[parent][1].add(token)
            if draft.open_slots:
                live.append((score, draft))
                kept.append(place)
            else:
                self.finished = sorted([*self.finished, (score, draft)], key=lambda item: -item[0])[: self.width]
        self.live = live
        return kept

    def _floor(self) -> float:
        """Scores only fall, so a draft under this can't finish among the best, or is too unlikely to matter."""
        if len(self.finished) == self.width:
            return self.finished[-1][0]
        return self.finished[0][0] - 8 - math.log2(self.width) if self.finished else -5e3


def beam_search(
    network: Network, vocabulary: Vocabulary, graph: Tensor, inputs: Inputs, width: int
) -> list[list[Scored]]:
    memory, device = network.encode(inputs), inputs.ids.device
    beams = active = [Frontier(width) for _ in inputs.ids]
    previous = network.style.weight[0].expand(len(beams), 1, 1, -1)
    past: list[KeysValues] | None = None
    while active:
        # Narrower beams are padded with their first draft, at a score that can't be chosen.
        count = previous.size(1)
        rows = [beam.live + [(-math.inf, beam.live[0][1])] * (count - len(beam.live)) for beam in active]
        slots = torch.tensor(
            [[vocabulary.node_rows[d.open_slots[0].node] for _, d in row] for row in rows], device=device
        )
        steps, past = network.decode(memory, previous, graph[slots][:, :, None], past)
        size = steps.size(-1)
        bans = torch.stack([_bans(vocabulary.symbols, draft.situation) for row in rows for _, draft in row])
        bans = bans[:, :size].view(len(rows), count, size)
        totals = steps[:, :, 0].cpu() + bans + torch.tensor([[score for score, _ in row] for row in rows])[..., None]
        scores, picks = totals.flatten(1).topk(min(2 * width, count * size))
        going, chosen = [], []
        for row, (beam, best, picked) in enumerate(zip(active, scores.tolist(), picks.tolist(), strict=True)):
            if kept := beam.advance(best, [(pick // size, vocabulary.token(pick % size)) for pick in picked]):
                going.append(row)
                chosen.append([picked[place] for place in kept])
        if not going:
            break
        widest = max(map(len, chosen))
        picks = torch.tensor([row + row[:1] * (widest - len(row)) for row in chosen], device=device)
        remaining = torch.tensor(going, device=device)
        parents = (remaining[:, None] * count + picks // size).flatten()
        past = [(keys[parents], values[parents]) for keys, values in past]
        if len(going) < len(active):
            memory, active = memory.select(remaining), [active[row] for row in going]
        previous = memory.embed((picks % size)[..., None])
    return [beam.finished for beam in beams]


@cache
def _bans(symbols: tuple[str, ...], situation: Situation) -> Tensor:
    allowed = [situation.allows(symbol) for symbol in symbols] + [situation.allows("#")] * MAX_NUMBERS
    return torch.tensor([0.0 if is_allowed else -math.inf for is_allowed in allowed])
