"""Worksheets and their keys, as self-contained pages to print."""

from geotutor.printing.sheets import worked_key, worksheet

__all__ = ["worked_key", "worksheet"]
