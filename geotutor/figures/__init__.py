"""A labelled drawing of each shape in a tree."""

from geotutor.figures.figure import Figure, figures_of, figures_to_pose

__all__ = ["Figure", "figures_of", "figures_to_pose"]
