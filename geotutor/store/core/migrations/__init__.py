"""Brings a database to the current format. Each format is a file in `versions/`, which never changes once released."""

import threading
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from geotutor.store.core.database import Database

_one_thread = threading.Lock()  # Alembic keeps the running migration in module globals


def upgrade(database: Database) -> None:
    """All or nothing. Of two processes that open at once, the second waits and finds the work done."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    with _one_thread, database.writing("migrations", foreign_keys=False) as connection:
        formats = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]  # newest first
        found = MigrationContext.configure(connection).get_current_revision()
        if found is not None and found not in formats:
            raise database.error(
                f"a newer geotutor wrote it in format {found}, and this one reads up to {formats[0]}; upgrade geotutor"
            )
        if found != formats[0]:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
