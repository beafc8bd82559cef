"""The tree language: parsing, printing, exact execution with units, and the checks."""
