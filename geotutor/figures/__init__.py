"""A labelled drawing of each shape in a tree, or of a problem's diagram."""

from geotutor.figures.figure import (
    Figure,
    drawing_of,
    figure_in_letters,
    figure_of_diagram,
    figures_of,
    figures_to_guide,
    figures_to_pose,
)

__all__ = [
    "Figure",
    "drawing_of",
    "figure_in_letters",
    "figure_of_diagram",
    "figures_of",
    "figures_to_guide",
    "figures_to_pose",
]
