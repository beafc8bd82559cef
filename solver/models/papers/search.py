"""Beam search over a batch of problems, by summed log-probability. Finished trees stay in the beam and compete."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from solver.models.grammar import Draft, Situation
from solver.models.papers.decoding import OpenNode, Partial, TreeNetwork, rows_of
from solver.models.papers.vocabulary import Input

COPY = "#0"  # to the grammar, one copied number is like another


class Hypothesis(NamedTuple):
    score: float
    partial: Partial
    draft: Draft


def beam_search(network: TreeNetwork, inputs: Sequence[Input], width: int) -> list[list[Hypothesis]]:
    """Each problem's finished trees, likeliest first."""
    symbols = network.vocabulary.symbols

    def symbol(output: int) -> str:
        return symbols[output] if output < len(symbols) else COPY

    @cache
    def allowed(situation: Situation, numbers: int) -> list[int]:
        return [output for output in range(len(symbols) + numbers) if situation.allows(symbol(output))]

    memory, table = network.start(inputs)
    finished: list[list[Hypothesis]] = [[] for _ in inputs]
    owners = list(range(len(inputs)))
    live = [Hypothesis(0.0, Partial((OpenNode(row),)), Draft()) for row in owners]
    while live:
        own_memory, partials = memory[owners], [hypothesis.partial for hypothesis in live]
        step = network.predict(
            own_memory, table, network.note(own_memory, table, partials) if partials[0].outputs else partials
        )
        # An option is (score, row, output). A finished tree is one too, with no row, and its place for an output.
        options = [[(tree.score, -1, place) for place, tree in enumerate(trees)] for trees in finished]
        for row, (owner, hypothesis, scores) in enumerate(zip(owners, live, step.scores.tolist(), strict=True)):
            outputs = allowed(hypothesis.draft.situation, len(inputs[owner].places))
            options[owner] += [(hypothesis.score + scores[output], row, output) for output in outputs]
        best = [sorted(own, reverse=True)[:width] for own in options]
        finished = [[trees[at] for _, row, at in own if row < 0] for trees, own in zip(finished, best, strict=True)]
        kept = [option for own in best for option in own if option[1] >= 0]
        rows, outputs = [row for _, row, _ in kept], [output for _, _, output in kept]
        grown = network.grow(table, [step.partials[row] for row in rows], rows_of(step.source, rows), outputs)
        going = []
        for (score, row, output), partial in zip(kept, grown, strict=True):
            hypothesis = Hypothesis(score, partial, live[row].draft.add(symbol(output)))
            if partial.stack:
                going.append((owners[row], hypothesis))
            else:
                finished[owners[row]].append(hypothesis)
        owners, live = [owner for owner, _ in going], [hypothesis for _, hypothesis in going]
    return [sorted(trees, key=lambda tree: -tree.score) for trees in finished]
