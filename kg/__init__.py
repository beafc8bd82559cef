"""What is known: the formula table, units, and the geometry graph."""
