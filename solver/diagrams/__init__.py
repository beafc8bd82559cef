"""Figures as data: what one shows, the tree that it gives, and reading one from a picture."""
