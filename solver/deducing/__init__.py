"""Deduction: from facts and a goal to a tree, by rule and with no network."""

from solver.deducing.facts import Fact, Goal, Relation, relations_of
from solver.deducing.search import deduce, missing_fact

__all__ = ["Fact", "Goal", "Relation", "deduce", "missing_fact", "relations_of"]
