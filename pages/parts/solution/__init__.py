"""Parts that draw a solution: its answer, steps, figure, tree and graph."""
