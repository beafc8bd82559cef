"""`geotutor import`, `export` and `demo`"""

import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from geotutor.cli.common import AsJson, progress_bar
from geotutor.cli.serve import USUAL_PORT, serve
from solver.errors import InputError

if TYPE_CHECKING:
    from geotutor.store import Actor, Store
    from geotutor.teacher.intake import Imported

app = typer.Typer()
Teacher = Annotated[str | None, typer.Option(help="Whose problems, where more than one teacher has an account.")]


@app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(help="Text, CSV, TSV, xlsx, docx, PDF, Markdown, LaTeX, GIFT or JSON lines.")],
    name: Annotated[str | None, typer.Option(help="The new set's name. By default, the file's.")] = None,
    pages: Annotated[str, typer.Option(help="The pages of a PDF to read, such as 3-5,9. By default, all.")] = "",
    keep: Annotated[
        Literal["new", "old", "both"] | None,
        typer.Option(help="Where the file differs from a problem that you have. By default, the app asks you."),
    ] = None,
    teacher: Teacher = None,
    as_json: AsJson = False,
) -> None:
    """Solve a worksheet's problems, check them against its key, and keep them as a set."""
    from geotutor.importing.items import MAX_BYTES
    from geotutor.store import open_store
    from geotutor.store.core.limits import SET_NAME
    from geotutor.teacher.intake import import_items
    from geotutor.teacher.preview import questions_in

    with file.open("rb") as opened:
        data = opened.read(MAX_BYTES + 1)
    try:
        parsed, store = questions_in(data, file.name, pages), open_store()
        actor, name = _teacher(store, teacher), name or file.stem.encode(errors="replace").decode()[: SET_NAME.most]
        with progress_bar() as bar:
            task = bar.add_task("solving")
            done = import_items(store, actor, name, parsed, lambda n, total: bar.update(task, completed=n, total=total))
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint=str(file)) from error
    if parsed.set_aside:
        print(f"Passages not taken as problems: {len(parsed.set_aside)}. The import page shows them.", file=sys.stderr)
    for _, new in done.differences if keep else ():
        store.problems.settle(actor, new.id, keep or "both")
    _print_import(done, store.sets.mine(actor).get(done.set_id or 0), as_json, bool(keep))


@app.command()
def export(
    kind: Annotated[Literal["jsonl", "csv", "gift"], typer.Option("--format", help="The file's format.")] = "jsonl",
    teacher: Teacher = None,
) -> None:
    """Write your solved or approved problems to standard output. JSON lines hold all of them, with their statuses."""
    from geotutor.store import open_store
    from geotutor.teacher.export import exported

    store = open_store()
    # As bytes, or Windows would double the carriage returns that end a CSV's rows.
    sys.stdout.buffer.write(exported(store.problems.mine(_teacher(store, teacher)), kind).encode())


@app.command()
def demo(
    folder: Annotated[Path | None, typer.Argument(help="An empty folder. By default, a temporary one.")] = None,
    then_serve: Annotated[bool, typer.Option("--serve", help="Then open the app on it.")] = False,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="With --serve. By default, a free one.")] = None,
) -> None:
    """Fill a scratch home with a simulated class, to see the teachers' pages full. Your own data is not touched."""
    from geotutor.store import open_store
    from geotutor.teacher.demo import STUDENTS, fill

    home = (folder or Path(tempfile.mkdtemp(prefix="geotutor-demo-"))).absolute()
    if home.exists() and any(home.iterdir()):
        raise typer.BadParameter(f"{home} is not empty, and a simulated class must not mix with a real one")
    os.environ["GEOTUTOR_HOME"] = str(home)
    os.environ.pop("GEOTUTOR_DATABASE", None)
    fill(open_store())
    print(f"A simulated class of {STUDENTS} students is in {home}")
    if then_serve:
        serve(port=port or _free_port(), browser=True)
    else:
        print("To see it, set GEOTUTOR_HOME to that folder and run geotutor serve; or run geotutor demo --serve.")


def _free_port() -> int:
    """The usual one, unless it is taken: a newcomer often has the app itself open."""
    from geotutor.server.network import LOOPBACK, listener

    try:
        probe = listener(LOOPBACK, USUAL_PORT)
    except OSError:
        probe = listener(LOOPBACK, 0)
    with probe:
        return int(probe.getsockname()[1])


def _teacher(store: "Store", name: str | None) -> "Actor":
    """Whoever can run this can read the database, so it asks for no password."""
    from geotutor.store.core.limits import fold

    teachers = store.accounts.teachers()
    try:
        named = [one for one in teachers if name is None or fold(one.name) == fold(name)]
    except InputError:
        named = []
    if not teachers and name is None:
        return store.accounts.local_actor()
    if len(named) != 1:
        choices = ", ".join(one.name for one in teachers)
        cause = f"name one of these teachers: {choices}" if teachers else "no teacher has an account here"
        raise typer.BadParameter(cause, param_hint="--teacher")
    return named[0]


def _print_import(done: "Imported", set_name: str | None, as_json: bool, is_settled: bool) -> None:
    from geotutor.question import key_of
    from geotutor.teacher.approval import readings_of

    statuses = Counter(entry.status for _, entry in done.entries)
    skipped = [{"number": one.number, "reason": one.reason.en} for one in done.skipped]
    disputed = [
        {"number": number, "key": entry.question.answer, "solver": key_of(readings_of(entry)[0].execution)}
        for number, entry in done.entries
        if entry.status == "disputed"
    ]
    differing = [number for number, _ in done.differences]
    if as_json:
        result = {"added": done.added, "skipped": skipped, "set": set_name, "statuses": statuses, "disputed": disputed}
        print(json.dumps(result | ({"differs": differing} if differing else {}), ensure_ascii=False))
        return
    counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    print(f"Added {done.added} as the set “{set_name}”: {counts}." if done.added else "Nothing new was added.")
    for one in disputed:
        print("Number {number}: your key says {key}, and the solver {solver}.".format_map(one))
    if differing:
        advice = "" if is_settled else " Both are kept until you choose, under My problems."
        print(f"You had another version of number {', '.join(map(str, differing))}.{advice}")
    for left in done.skipped:
        print(f"Skipped number {left.number}:" if left.number else "Skipped:", left.reason.en)
    if statuses.keys() - {"solved"}:
        print("Approve or mend the others in the app, under My problems.")
