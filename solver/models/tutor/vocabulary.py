"""The rows of the network's tables, by name, so that old weights still load when the formula table grows."""

from dataclasses import dataclass
from functools import cached_property

from kg.formulas import FORMULAS, OPERATORS
from kg.graph import decoder_graph
from solver.trees.nodes import CONSTANTS, NO_ANSWERS


@dataclass(frozen=True)
class Vocabulary:
    pieces: int
    symbols: tuple[str, ...] = ()
    nodes: tuple[str, ...] = ()

    def grown(self) -> "Vocabulary":
        """With rows added at the end for whatever the formula table has gained."""
        symbols = (*self.symbols, *OPERATORS, *FORMULAS, *CONSTANTS, "pi", "x", *NO_ANSWERS)
        nodes = (*self.nodes, *decoder_graph(FORMULAS))
        return Vocabulary(self.pieces, tuple(dict.fromkeys(symbols)), tuple(dict.fromkeys(nodes)))

    @cached_property
    def edges(self) -> list[tuple[int, int]]:
        """The graph of the formulas that this network knows, each edge both ways."""
        graph = decoder_graph(
            *([symbol for symbol in self.symbols if symbol in table] for table in (FORMULAS, OPERATORS))
        )
        return [(self.node_rows[a], self.node_rows[b]) for a, b in graph.to_directed().edges]

    @cached_property
    def node_rows(self) -> dict[str, int]:
        return {node: row for row, node in enumerate(self.nodes)}

    @cached_property
    def _symbol_rows(self) -> dict[str, int]:
        return {symbol: row for row, symbol in enumerate(self.symbols)}

    def output(self, token: str) -> int:
        """Outputs past the symbols copy the text's numbers."""
        return len(self.symbols) + int(token[1:]) if token.startswith("#") else self._symbol_rows[token]

    def token(self, output: int) -> str:
        return self.symbols[output] if output < len(self.symbols) else f"#{output - len(self.symbols)}"
