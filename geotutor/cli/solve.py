"""`geotutor solve`"""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from geotutor.cli.common import AsJson, Device, ModelInUse, tracked
from geotutor.importing.photos import problems_in_photo
from geotutor.importing.problem_files import PosedProblem, read_problems
from solver.errors import InputError
from solver.explaining.report import to_json
from solver.models.load import model_folder
from solver.pictures.opening import MAX_PICTURE_BYTES
from solver.solution import Solution


def solve(
    text: Annotated[str | None, typer.Argument(help="A problem, in English or Chinese.")] = None,
    file: Annotated[Path | None, typer.Option(help='A text file of problems, or JSON lines with "text".')] = None,
    picture: Annotated[
        list[Path] | None,
        typer.Option(
            exists=True,
            dir_okay=False,
            help="The problem's figure or, with no text, its photo: PNG, JPEG, WebP or HEIC.",
        ),
    ] = None,
    as_json: AsJson = False,
    model: ModelInUse = None,
    device: Device = None,
) -> None:
    """Solve a problem, or each problem in a file."""
    from geotutor.service import Service
    from geotutor.service.figure_opinion import reconsider_figure
    from geotutor.service.second_opinion import reconsider_all
    from geotutor.store import open_store

    if (text is None and not picture) == (file is None):
        raise typer.BadParameter("give either a problem or --file")
    problems = read_problems(file) if file else [PosedProblem(text or "", [_read(path) for path in picture or ()])]
    is_photo = len(picture or ()) == 1 and not text
    problems = _photographed(problems[0]) if is_photo else problems
    service = Service(model and model_folder(model), device)
    from_words = reconsider_all(service.solve_all(one.text for one in problems if not one.pictures), service)

    def with_pictures(problem: PosedProblem) -> Solution:
        offline = service.solve(*problem)
        return reconsider_figure(open_store(), None, offline, problem.pictures) if problem.text.strip() else offline

    solutions = (with_pictures(problem) if problem.pictures else next(from_words) for problem in problems)
    for solution in tracked(solutions, len(problems), "solving") if file else solutions:
        result = to_json(solution)
        if as_json:
            print(json.dumps(result, ensure_ascii=False))
        else:
            print(
                *([solution.problem.text[:200]] if file or is_photo else []),
                *_lines(result),
                sep="\n",
                end="\n\n" if file or len(problems) > 1 else "\n",
            )


def _photographed(photo: PosedProblem) -> list[PosedProblem]:
    try:
        return [PosedProblem(item.text, list(item.pictures)) for item in problems_in_photo(photo.pictures[0])]
    except InputError:
        return [photo]  # which the solver refuses, with the reason


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_PICTURE_BYTES + 1)  # enough to refuse a larger one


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
