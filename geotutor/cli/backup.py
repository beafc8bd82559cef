"""`geotutor backup` and `restore`"""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from geotutor.home import home


def backup(file: Annotated[Path, typer.Argument(help="A new file.")]) -> None:
    """Copy the whole store into one file. The app may go on running."""
    from geotutor.store import backups, open_store

    if file.exists():
        raise typer.BadParameter(f"{file} exists already; give a new name")
    if not file.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {file.parent}")
    backups.back_up(open_store(), file)
    print(f"Wrote {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup.", exists=True, dir_okay=False)],
    replace: Annotated[bool, typer.Option("--replace", help="Even if the store has data, which is set aside.")] = False,
) -> None:
    """Fill the store from a backup. The app may go on running."""
    from geotutor.store import backups, open_store

    store = open_store()
    if backups.has_data(store):
        if not replace:
            raise typer.BadParameter(f"{store.database.name} already has data; add --replace to set it aside")
        home().mkdir(parents=True, exist_ok=True)
        aside = home() / f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"
        backups.back_up(store, aside)
        print(f"What the store held is in {aside}")
    backups.restore(store, file)
    print(f"Restored {store.database.name}")
