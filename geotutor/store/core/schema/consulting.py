"""The tables of the school's language model. Neither holds its key, nor any problem's words."""

from sqlalchemy import JSON, Boolean, Column, Integer, Table, Text, false

from geotutor.store.core.schema.columns import Moment, metadata, required

language_model = Table(  # at most one row
    "language_model",
    metadata,
    required("url", Text, primary_key=True),
    required("model", Text),
    required("is_on", Boolean),
    required("is_for_students", Boolean),
    Column("test_score", Integer),
    required("is_for_pictures", Boolean, server_default=false()),
)
proposed_trees = Table(
    "proposed_trees",
    metadata,
    required("request_hash", Text, primary_key=True),
    required("trees", JSON),
    required("made_at", Moment, index=True),
)
