"""`geotutor mark`"""

import json
from typing import Annotated

import typer

from geotutor import marking
from geotutor.cli.common import AsJson
from solver.errors import InputError, TreeSyntaxError
from solver.pipeline import solve_with_tree
from solver.problem import Problem
from solver.reading.reader import read_problem
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

SETTINGS = {"ignore_unknown_options": True}  # so that -5 is an answer, not an option


def mark(
    answer: Annotated[str, typer.Argument(help="What the student typed.")],
    tree: Annotated[str, typer.Option(help="The solution, such as 'rectangle_area(7[m], 4[m])'.")],
    text: Annotated[str | None, typer.Option(help="The problem, for its language, units, pi and rounding.")] = None,
    as_json: AsJson = False,
) -> None:
    """Mark a student's answer, and name the mistake behind a wrong one."""
    try:
        problem = read_problem(text) if text else Problem()
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint="--text") from error
    try:
        solution = solve_with_tree(bind(parse_tree(tree), problem) if text else parse_tree(tree), problem)
    except (TreeSyntaxError, InputError) as error:
        raise typer.BadParameter(str(error), param_hint="--tree") from error
    if not solution.readings:
        raise typer.BadParameter(solution.reason.words.en if solution.reason else "no answer", param_hint="--tree")
    result = marking.mark(answer, solution.readings[0].execution)
    if as_json:
        fields = {name: getattr(result, name) for name in ("verdict", "mistake", "feedback", "read_as")}
        if result.parts:
            fields["parts"] = [{name: getattr(part, name) for name in fields} for part in result.parts]
        print(json.dumps(fields, ensure_ascii=False))
    else:
        print(result.verdict + (f" ({result.mistake})" if result.mistake else "") + f": {result.feedback}")
        if result.read_as:
            print(f"read as: {result.read_as}")
