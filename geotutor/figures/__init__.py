"""A labelled drawing of each shape in a tree."""

from geotutor.figures.figure import Figure, figures_of

__all__ = ["Figure", "figures_of"]
