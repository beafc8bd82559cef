"""Questions as text for other programs. Each format can be imported again."""

from geotutor.exporting.gift import to_gift
from geotutor.exporting.rows import csv_text, to_csv, to_jsonl

__all__ = ["csv_text", "to_csv", "to_gift", "to_jsonl"]
