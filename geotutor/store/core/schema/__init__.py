"""The tables as they are now. Every change here needs a migration, and a test holds the two together."""

from geotutor.store.core.schema import consulting, coursework, people, review
from geotutor.store.core.schema.columns import metadata

__all__ = ["consulting", "coursework", "metadata", "people", "review"]
