"""The formulas that each school grade practises, until a teacher chooses others."""

import csv
from pathlib import Path

from kg.formulas import FORMULAS

GRADES = range(3, 11)

_ROWS = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
FIRST_GRADES = {row["formula"]: int(row["first_grade"]) for row in csv.DictReader(_ROWS, delimiter="\t")}

DEFAULT_GRADES: dict[int, frozenset[str]] = {
    grade: frozenset(name for name in FORMULAS if FIRST_GRADES.get(name, GRADES[-1]) <= grade) for grade in GRADES
}
