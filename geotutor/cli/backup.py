"""`geotutor backup` and `restore`"""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from geotutor.home import home


def backup(file: Annotated[Path, typer.Argument(help="A new file.")]) -> None:
    """Copy the whole store into one file. The app may go on running."""
    from geotutor.store import backups
    from geotutor.store.store import open_existing_store

    if file.exists():
        raise typer.BadParameter(f"{file} exists already; give a new name")
    if not file.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {file.parent}")
    backups.back_up(open_existing_store(), file)
    print(f"Wrote {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup.", exists=True, dir_okay=False)],
    replace: Annotated[
        bool, typer.Option("--replace", help="Even if the store has data or is damaged. It is set aside.")
    ] = False,
) -> None:
    """Fill the store from a backup. The app may go on running."""
    from geotutor.server.identity import require_sign_in
    from geotutor.store import backups, open_store
    from geotutor.store.store import store_url

    url = store_url()
    database = Path(url.database or "")
    if url.get_backend_name() == "sqlite" and database.is_file() and (fault := backups.fault_in(database)):
        if not replace:
            raise typer.BadParameter(f"the store can't be read ({fault}); add --replace to set it aside")
        backups.restore_over_damaged(database.resolve(), file, aside := _new_file("damaged"))
        print(f"The store could not be read ({fault}). It is in {aside}. If geotutor is running, restart it.")
    else:
        if backups.has_data(store := open_store()):
            if not replace:
                raise typer.BadParameter(f"{store.database.name} already has data; add --replace to set it aside")
            backups.back_up(store, aside := _new_file("before-restore"))
            print(f"What the store held is in {aside}")
        backups.restore(store, file)
    store = open_store()
    print(f"Restored {store.database.name}")
    has_accounts = not store.accounts.needs_setup()
    require_sign_in(has_accounts)
    if has_accounts:
        print("It has accounts, so everyone signs in as before, on this computer too.")


def _new_file(prefix: str) -> Path:
    home().mkdir(parents=True, exist_ok=True)
    return home() / f"{prefix}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"
