"""`geotutor solve`"""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from geotutor.cli.common import AsJson, Device, ModelInUse, tracked
from geotutor.importing.problem_files import read_problems
from solver.explaining.report import to_json
from solver.models.load import model_folder


def solve(
    text: Annotated[str | None, typer.Argument(help="A problem, in English or Chinese.")] = None,
    file: Annotated[Path | None, typer.Option(help='A text file of problems, or JSON lines with "text".')] = None,
    as_json: AsJson = False,
    model: ModelInUse = None,
    device: Device = None,
) -> None:
    """Solve a problem, or each problem in a file."""
    from geotutor.service import Service

    if (text is None) == (file is None):
        raise typer.BadParameter("give either a problem or --file")
    texts = read_problems(file) if file else [text or ""]
    solutions = Service(model and model_folder(model), device).solve_all(texts)
    for solution in tracked(solutions, len(texts), "solving") if file else solutions:
        result = to_json(solution)
        if as_json:
            print(json.dumps(result, ensure_ascii=False))
        else:
            print(
                *([solution.problem.text[:200]] if file else []),
                *_lines(result),
                sep="\n",
                end="\n\n" if file else "\n",
            )


def _lines(result: dict[str, Any]) -> list[str]:
    def answers(reading: dict[str, Any]) -> str:
        return "; ".join(answer["text"] for answer in reading["answers"])

    mark = ["(a person's correction)"] * result["corrected"]
    if result["status"] == "solved":
        steps = [f"  {step['title']}: {_joined(step['lines'])}" for step in result["steps"]]
        return [answers(result), *filter(None, [result["comparison"]]), *mark, *steps]
    readings = [result, *result["alternatives"]] if result["status"] == "unsure" else []
    return [result["reason"], *mark, *(f"  ? {answers(reading)}  ←  {reading['tree']}" for reading in readings)]


def _joined(lines: list[str]) -> str:
    return "".join(f" {line}" if line[0] in "=≈" else f"; {line}" for line in lines).removeprefix("; ")
