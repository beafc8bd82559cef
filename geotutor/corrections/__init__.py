"""The rules of people's corrections to trees. Nothing here needs a database or a model."""
