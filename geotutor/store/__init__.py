"""Everything that is kept: accounts, classes, students' work, teachers' problems and the annotators' queue."""

from importlib import import_module
from typing import TYPE_CHECKING

from geotutor.store.core.actor import Actor, Role
from geotutor.store.core.errors import Forbidden, SignInError, StoreError

if TYPE_CHECKING:
    from geotutor.store.store import Store, open_store

__all__ = ["Actor", "Forbidden", "Role", "SignInError", "Store", "StoreError", "open_store"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that catching the store's errors costs no import of SQLAlchemy or SymPy.
    if name in ("Store", "open_store"):
        return getattr(import_module("geotutor.store.store"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
