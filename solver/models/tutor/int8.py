"""The network on a CPU, in int8 under ONNX Runtime, which has far less to do for each operator than torch.

Shapes: B problems, L tokens, N numbers, K drafts for each problem, P past steps, W the width.
"""

from dataclasses import dataclass, replace

import numpy as np

from solver.models.onnx_graph import Array
from solver.models.tutor.decoding import Decoding
from solver.models.tutor.inputs import PADDING, Inputs
from solver.models.tutor.int8_graphs import Int8Graph, array, decoder_session, encoder_session
from solver.models.tutor.layers import DECODER_HEADS, WIDTH
from solver.models.tutor.network import Network

HEAD_WIDTH = WIDTH // DECODER_HEADS
SEEN, HIDDEN = np.float32(0), np.float32(-1e4)  # added to scores


class Int8Engine:
    """It keeps nothing of the torch network but copies of its tables."""

    def __init__(self, network: Network, has_signed_weights: bool) -> None:
        self.encoder = encoder_session(Int8Graph(has_signed_weights), network)
        self.decoder = decoder_session(Int8Graph(has_signed_weights), network)
        self.word, self.word_position = array(network.encoder.word.weight), array(network.encoder.position.weight)
        self.features = [array(table.weight) for table in (network.form, network.rank, network.kind)]
        self.graph, self.position = array(network.graph()), array(network.position.weight)
        self.symbol, self.style = array(network.symbol.weight), array(network.style.weight[0])
        self.copied, self.pointer = (
            (array(own.weight.T), array(own.bias)) for own in (network.copied, network.pointer)
        )
        self.halves = 2 * len(network.decoder_layers)  # keys and values

    def read(self, ids: Array, features: Array) -> list[Array]:
        """One text's states (1, L, W), and the decoder's keys and values of it."""
        words = self.word[ids] + self.word_position[: len(ids)]
        for table, rows in zip(self.features, features.T, strict=True):
            words += table[rows]
        outputs: list[Array] = self.encoder.run(None, {"words": words[None]})
        return outputs

    def encode(self, inputs: Inputs) -> Decoding:
        """Text by text: a batch is no faster, and would spend work on padding."""
        ids, features, places = inputs.ids.numpy(), inputs.features.numpy(), inputs.places.numpy()
        is_real, (count, longest), symbols = ids != PADDING, ids.shape, len(self.symbol)
        text = np.zeros((self.halves, count, DECODER_HEADS, longest, HEAD_WIDTH), np.float32)
        outputs = np.zeros((count, symbols + places.shape[1] + 1, WIDTH), np.float32)
        outputs[:, :symbols], outputs[:, -1] = self.symbol, self.style
        pointers = np.zeros((count, WIDTH, places.shape[1]), np.float32)
        for row, length in enumerate(is_real.sum(1)):
            states, seen = self.read(ids[row, :length], features[row, :length])
            text[:, row, :, :length] = seen.reshape(length, self.halves, DECODER_HEADS, -1).transpose(1, 2, 0, 3)
            numbers = states[0, [place for place in places[row] if place]]
            outputs[row, symbols : symbols + len(numbers)] = numbers @ self.copied[0] + self.copied[1]
            pointers[row, :, : len(numbers)] = (numbers @ self.pointer[0] + self.pointer[1]).T / WIDTH**0.5
        feed: dict[str, Array] = {"pointers": pointers, "absent": np.where(places, SEEN, HIDDEN)[:, None]}
        for half in range(self.halves):
            feed[f"text{half}"], feed[f"past{half}"] = text[half], text[half, :, :, :0]
        visible = np.where(is_real, SEEN, HIDDEN)[:, None, None]
        return Int8Decoding(self, feed, outputs, visible, np.zeros((count, 1, 0), bool))


@dataclass
class Int8Decoding:
    """All of a problem's steps stay where they were put, and a mask shows each draft its own, so none is moved."""

    engine: Int8Engine
    feed: dict[str, Array]  # the decoder's inputs that last from step to step
    outputs: Array  # (B, symbols + N + 1, W): how each output is fed back in, and last the start
    visible: Array  # (B, 1, 1, L)
    earlier: Array  # (B, K, P): the steps that made each draft

    def step(self, previous: Array, slots: Array, parents: Array) -> Array:
        (count, drafts), past = previous.shape, self.earlier.shape[2]
        earlier = np.empty((count, drafts, past + drafts), bool)
        earlier[..., :past] = self.earlier[np.arange(count)[:, None], parents]
        earlier[..., past:] = np.eye(drafts, dtype=bool)
        return self.whole(previous, slots, earlier)

    def whole(self, previous: Array, slots: Array, earlier: Array) -> Array:
        engine, self.earlier = self.engine, earlier
        steps = self.outputs[np.arange(len(previous))[:, None], previous] + engine.graph[slots]
        steps += engine.position[earlier.sum(-1) - 1]
        masks = {"earlier": np.where(earlier, SEEN, HIDDEN)[:, None], "visible": self.visible.repeat(slots.shape[1], 2)}
        results: list[Array] = engine.decoder.run(None, {"steps": steps, **masks, **self.feed})
        self.feed |= {f"past{half}": kept for half, kept in enumerate(results[1:])}
        return results[0]

    def select(self, rows: list[int]) -> Decoding:
        feed = {name: kept[rows] for name, kept in self.feed.items()}
        return replace(
            self, feed=feed, outputs=self.outputs[rows], visible=self.visible[rows], earlier=self.earlier[rows]
        )
