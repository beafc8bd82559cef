"""`geotutor benchmark`"""

import json
import os
import tempfile
from importlib.util import find_spec
from typing import Annotated, Any, Literal

import typer
from rich.console import Console
from rich.table import Table

from geotutor.cli.common import AsJson, Device, progress_bar

Part = Literal["solver", "api", "browsers", "memory", "school"]
USUAL_COUNTS = {"solver": 256, "browsers": 30, "memory": 10_000}


def benchmark(
    part: Annotated[Part, typer.Argument(help="What to measure.")] = "solver",
    count: Annotated[int | None, typer.Option(min=1, max=20_000, help="How many problems, or browsers.")] = None,
    as_json: AsJson = False,
    device: Device = None,
) -> None:
    """Measure speed and memory beside a plain baseline. It works in a scratch folder, never on your data."""
    if part == "browsers" and not find_spec("playwright"):
        raise typer.BadParameter("this needs Playwright (pip install playwright), and Chromium or Chrome")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ.update(GEOTUTOR_HOME=scratch, GEOTUTOR_DATABASE="", GEOTUTOR_SHARED="")
        columns = _measure(part, count or USUAL_COUNTS.get(part, 0), device)
    if as_json:
        print(json.dumps(columns))
        return
    table = Table("", *(name.replace("_", " ") for name in columns))
    for row in dict.fromkeys(name for column in columns.values() for name in column):
        table.add_row(row.replace("_", " "), *(str(column.get(row, "")) for column in columns.values()))
    Console(markup=False).print(table)


def _measure(part: Part, count: int, device: str | None) -> dict[str, dict[str, Any]]:
    from geotutor.benchmarks import school, serving, solving

    flags = ["--device", device] if device else []
    with progress_bar() as bar:
        task = bar.add_task("measuring", total=count or None)
        if part == "solver":
            return solving.measure(count, device, lambda done: bar.update(task, completed=done))
        if part == "api":
            return serving.measure_requests(flags)
        if part == "memory":
            return serving.measure_memory(count, flags, lambda done: bar.update(task, completed=done))
        if part == "school":
            return {"school": school.measure()}
        from geotutor.benchmarks import browsers

        return browsers.measure(count, flags)
