"""Beam search over a batch of problems, within the grammar of trees."""

import math
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from solver.errors import MAX_NUMBERS
from solver.models.grammar import Draft, Situation
from solver.models.onnx_graph import Array
from solver.models.tutor.decoding import START, Decoding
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


def beam_search(decoding: Decoding, vocabulary: Vocabulary, problems: int, width: int) -> list[list[Scored]]:
    beams = active = [Frontier(width) for _ in range(problems)]
    previous: Array = np.full((problems, 1), START)
    parents: Array = np.zeros((problems, 1), int)
    while True:
        # Narrower beams are padded with their first draft, at a score that can't be chosen.
        count = previous.shape[1]
        rows = [beam.live + [(-math.inf, beam.live[0][1])] * (count - len(beam.live)) for beam in active]
        slots = np.array([[vocabulary.node_rows[draft.open_slots[0].node] for _, draft in row] for row in rows])
        steps = decoding.step(previous, slots, parents)
        size = steps.shape[-1]
        bans = np.array([[_bans(vocabulary.symbols, draft.situation) for _, draft in row] for row in rows])[..., :size]
        so_far = np.array([[score for score, _ in row] for row in rows], np.float32)
        totals = (steps + bans + so_far[..., None]).reshape(len(rows), -1)
        going, chosen = [], []
        for row, (beam, picks) in enumerate(zip(active, np.argsort(-totals)[:, : 2 * width].tolist(), strict=True)):
            choices = [(pick // size, vocabulary.token(pick % size)) for pick in picks]
            if kept := beam.advance(totals[row, picks].tolist(), choices):
                going.append(row)
                chosen.append([picks[place] for place in kept])
        if not going:
            return [beam.finished for beam in beams]
        widest = max(map(len, chosen))
        parents, previous = np.divmod([row + row[:1] * (widest - len(row)) for row in chosen], size)
        if len(going) < len(active):
            decoding, active = decoding.select(going), [active[row] for row in going]


@cache
def _bans(symbols: tuple[str, ...], situation: Situation) -> Array:
    allowed = [situation.allows(symbol) for symbol in symbols] + [situation.allows("#")] * MAX_NUMBERS
    return np.where(allowed, 0, -math.inf).astype(np.float32)
