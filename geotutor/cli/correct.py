"""`geotutor correct` and `geotutor corrections`. They act as the person at this computer."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from geotutor.cli.common import AsJson, tracked
from geotutor.importing.items import MAX_BYTES
from solver.errors import InputError, TreeSyntaxError

app = typer.Typer()
corrections = typer.Typer(help="Export, import and withdraw corrections, and load problems into the annotators' queue.")
app.add_typer(corrections, name="corrections")

Text = Annotated[str, typer.Argument(help="The problem.")]


@app.command()
def correct(
    text: Text,
    tree: Annotated[str, typer.Option(help="Its tree, such as 'circle_area(circle_radius({10}))', or none.missing.")],
    as_json: AsJson = False,
) -> None:
    """Store an approved correction, which answers this problem and its wording with other numbers."""
    from geotutor.corrections.annotation import annotation_from
    from geotutor.practice.reuse import has_worked_number
    from geotutor.service import predict, service
    from geotutor.store import open_store
    from solver.explaining.report import to_json
    from solver.reading.reader import read_problem

    with _blaming("TEXT"):
        problem = read_problem(text)
    with _blaming("--tree"):
        annotation = annotation_from(problem, tree).checked()
    store = open_store()
    with _blaming("TEXT"):
        store.corrections.overrule(store.accounts.local_actor(), problem, annotation, predict(service(), problem)[0])
    result = to_json(replace(annotation.solution, is_corrected=True))
    if as_json:
        print(json.dumps(result, ensure_ascii=False))
        return
    print("Stored:", annotation.tree)
    print("; ".join(answer["text"] for answer in result["answers"]) or result["reason"])
    if has_worked_number(annotation.tree):
        print("It has a number of your own, so it answers only these numbers. Write the text's numbers in {braces}.")


@corrections.command()
def withdraw(text: Text) -> None:
    """Withdraw a problem's correction, and restore the marks that it changed."""
    from geotutor.store import open_store

    store = open_store()
    actor = store.accounts.local_actor()
    found = [one for one in store.corrections.approved(actor) if one.problem.text.split() == text.split()]
    if not found:
        raise typer.BadParameter("no correction is in force for exactly this text", param_hint="TEXT")
    for correction in found:
        with _blaming("TEXT"):
            seen = store.corrections.history(actor, correction.item_id)[-1].id
            students = store.corrections.withdrawals.effect(actor, correction.item_id).students
            store.corrections.withdraw(actor, correction.item_id, seen)
        print("Withdrawn:", correction.tree)
        if students:
            print(f"Students whose work was marked again: {students}. Their teachers are told.")


@corrections.command("export")
def export_corrections() -> None:
    """Write every correction with its history to standard output, as JSON lines that `train` also reads."""
    from geotutor.annotator.exchange import exported
    from geotutor.store import open_store

    store = open_store()
    sys.stdout.buffer.write(exported(store.corrections.archive.records(store.accounts.local_actor())))


@corrections.command("import")
def import_corrections(file: Path, as_json: AsJson = False) -> None:
    """Read an export, all of it or none."""
    from geotutor.annotator.exchange import imported
    from geotutor.store import open_store

    store = open_store()
    with _blaming(str(file)):
        records = imported(_contents(file))
        added = store.corrections.archive.add(store.accounts.local_actor(), records)
    unchanged = len(records) - added
    print(json.dumps({"added": added, "unchanged": unchanged}) if as_json else f"Added {added}; {unchanged} unchanged.")


@corrections.command()
def load(
    source: Annotated[str, typer.Argument(help="A file of problems, or `geometryqa`.")], as_json: AsJson = False
) -> None:
    """Put problems in the annotators' queue, each with the model's prediction."""
    from geotutor.annotator.load_queue import GEOMETRYQA, gathered, geometryqa, items_to_load
    from geotutor.importing import read_file
    from geotutor.service import service
    from geotutor.store import open_store

    store, name = open_store(), GEOMETRYQA if source.casefold() == GEOMETRYQA.casefold() else Path(source).name
    with _blaming(source):
        parsed = geometryqa() if name == GEOMETRYQA else read_file(_contents(Path(source)), name)
        items, remarks = gathered(parsed, tracked(items_to_load(parsed.items, service()), len(parsed.items), "solving"))
        added, mended = store.queue.files.load(store.accounts.local_actor(), name, items)
    if as_json:
        skipped = [{"number": remark.number, "reason": remark.reason.en} for remark in remarks]
        print(json.dumps({"added": added, "mended": mended, "skipped": skipped}, ensure_ascii=False))
    else:
        told = f"Added {added} to the queue." + f" Mended the keys or trees of {mended}." * bool(mended)
        print(told, *(f"{remark.number}: {remark.reason.en}" for remark in remarks), sep="\n")


@corrections.command()
def unload(name: Annotated[str, typer.Argument(help="The name of a file that was loaded.")]) -> None:
    """Take a loaded file out of the queue. Its corrections, and items with a draft or a flag, stay."""
    from geotutor.store import open_store

    store = open_store()
    actor = store.accounts.local_actor()
    names = [file.name for file in store.queue.files.loaded(actor)]
    if not (found := [one for one in names if one.casefold() == Path(name).name.casefold()]):
        raise typer.BadParameter(f"the loaded files are: {', '.join(names) or 'none'}", param_hint="NAME")
    for one in [Path(name).name] if Path(name).name in found else found:
        print(f"Took out {one}, which had {store.queue.files.remove(actor, one)} problems.")


def _contents(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(MAX_BYTES + 1)


@contextmanager
def _blaming(what: str) -> Iterator[None]:
    try:
        yield
    except (InputError, TreeSyntaxError) as error:
        raise typer.BadParameter(str(error), param_hint=what) from error
