"""A drawn solid is found by fitting its edges to the ink. Its labels then go to the measures of that fit."""
