"""One short script for each page. What they draw is in `parts`."""
