"""The formulas that each school grade practises, until a teacher chooses others."""

from kg.formulas import FORMULAS

GRADES = range(3, 11)

DEFAULT_GRADES: dict[int, frozenset[str]] = {
    grade: frozenset(name for name, formula in FORMULAS.items() if formula.first_grade <= grade) for grade in GRADES
}
