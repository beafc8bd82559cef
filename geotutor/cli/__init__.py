"""The command line. A refused problem is a result (exit 0); a bad call or file exits 2 with one line that says why."""

import io
import sys

import typer

from data.rows import DataError
from geotutor.cli import (
    account,
    backup,
    benchmark,
    correct,
    data,
    evaluate,
    mark,
    reproduce,
    retrain,
    serve,
    solve,
    teacher,
    train,
    trial,
)
from geotutor.store import StoreError
from solver.errors import ModelError

app = typer.Typer(
    help="A tutor for maths word problems, geometry first.", add_completion=False, pretty_exceptions_enable=False
)
app.command()(serve.serve)
app.command()(solve.solve)
app.command(context_settings=mark.SETTINGS)(mark.mark)
app.add_typer(teacher.app)
app.add_typer(correct.app)
app.command()(train.train)
app.command()(train.average)
app.command()(train.calibrate)
app.command()(evaluate.evaluate)
app.command()(trial.try_language_model)
app.add_typer(reproduce.app)
app.command()(retrain.retrain)
app.add_typer(account.app, name="account")
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(benchmark.benchmark)
app.add_typer(data.app, name="data")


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
