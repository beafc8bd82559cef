"""From a picture of a figure to the diagrams that it may show."""
