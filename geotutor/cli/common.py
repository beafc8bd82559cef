"""Options and progress bars that several commands share."""

from collections.abc import Iterable, Iterator
from typing import Annotated, TypeVar

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from data.sets import FOLDS

T = TypeVar("T")
Device = Annotated[str | None, typer.Option(help="cpu, cuda or mps. By default a GPU, where there is one.")]
ModelName = Annotated[str, typer.Option("--model", help="A model's name, or a checkpoint folder.")]
ModelInUse = Annotated[
    str | None, typer.Option("--model", help="A model's name, or a checkpoint folder. By default, the one in use.")
]

AsJson = Annotated[bool, typer.Option("--json", help="Write only JSON lines to standard output.")]
Sets = Annotated[list[str], typer.Option("--data", help="A set's name, or a file of bank rows. Repeat it for more.")]
Fold = Annotated[
    int | None, typer.Option(min=0, max=FOLDS - 1, help="Split the data as the papers do; this fifth is for testing.")
]


def progress_bar() -> Progress:
    """It draws on standard error, and only on a terminal."""
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    return Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal)


def tracked(items: Iterable[T], total: int, description: str) -> Iterator[T]:
    with progress_bar() as bar:
        yield from bar.track(items, total, description=description)
