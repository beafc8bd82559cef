"""`geotutor account list` and `account reset`. Whoever runs them can read the database, so they ask no password."""

from typing import Annotated

import typer

from solver.errors import InputError

app = typer.Typer(help="Teachers' and annotators' accounts.")


@app.command("list")
def list_accounts() -> None:
    """Print each account's name and roles, with a tab between them."""
    from geotutor.store.store import open_existing_store

    members = open_existing_store().staff.everyone()
    for member in members:
        print(member.name, ", ".join(sorted(member.roles, reverse=True)), sep="\t")
    if not members:
        typer.echo("Nobody has an account here yet.", err=True)


@app.command()
def reset(name: Annotated[str, typer.Argument(help="The name that they sign in with.")]) -> None:
    """Print a new password for an account, and end its sessions. The app may go on running."""
    from geotutor.store.core.limits import fold
    from geotutor.store.store import open_existing_store

    staff = open_existing_store().staff
    members = {fold(member.name): member for member in staff.everyone()}
    try:
        member = members[fold(name)]
    except (KeyError, InputError):
        raise typer.BadParameter("no account has that name; `geotutor account list` shows them all") from None
    password = staff.reset_from_terminal(member.id)
    typer.echo(f"The new password for {member.name}, which can be changed on the Account page:", err=True)
    print(password)
