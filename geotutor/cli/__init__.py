"""The command line. A refused problem is a result (exit 0); a bad call or file exits 2 with one line that says why."""

import io
import sys

import typer

from data.rows import DataError
from geotutor.cli import (
    annotating,
    backups,
    benchmarking,
    marking,
    models,
    papers,
    retraining,
    serving,
    solving,
    teaching,
)
from geotutor.store import StoreError
from solver.errors import ModelError

app = typer.Typer(
    help="A tutor for maths word problems, geometry first.", add_completion=False, pretty_exceptions_enable=False
)
app.command()(serving.serve)
app.command()(solving.solve)
app.command(context_settings=marking.SETTINGS)(marking.mark)
app.add_typer(teaching.app)
app.add_typer(annotating.app)
app.command()(models.train)
app.command()(models.calibrate)
app.command()(models.evaluate)
app.add_typer(papers.app)
app.command()(retraining.retrain)
app.command()(backups.backup)
app.command()(backups.restore)
app.command()(benchmarking.benchmark)

data_app = typer.Typer(help="The public data sets.")
data_app.command()(models.fetch)
data_app.command()(models.lift)
app.add_typer(data_app, name="data")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # whatever the locale says
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], prog_name="geotutor", standalone_mode=False))
    except typer.TyperException as error:
        cause = error.format_message()
    except (DataError, ModelError, StoreError, OSError) as error:
        cause = str(error)
    print("geotutor:", *cause.split(), file=sys.stderr)
    sys.exit(2)
