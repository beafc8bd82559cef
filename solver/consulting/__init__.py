"""Asking a language model for a tree, and judging it as any other. None of its prose is kept."""
