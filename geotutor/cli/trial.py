"""`geotutor try-language-model`"""

import json
from random import Random
from typing import Annotated

import typer

from data.sets import testing_rows
from geotutor.cli.common import AsJson, Sets, tracked
from geotutor.cli.evaluate import ERROR
from solver.consulting.endpoint import EndpointFault
from solver.evaluation import with_answers


def try_language_model(
    data: Sets,
    count: Annotated[int, typer.Option(min=1, help="How many problems, in a seeded order.")] = 150,
    as_json: AsJson = False,
) -> None:
    """Solve problems with and without the language model. Exits 1 if it adds a wrongly solved answer."""
    from geotutor.service.opinion_trial import TriedProblem, tally, trial
    from geotutor.store import open_store

    rows = [row for name in data for row in testing_rows(name) if not row.picture]
    Random(0).shuffle(rows)
    rows = list(map(with_answers, rows[:count]))
    tried: list[TriedProblem] = []
    try:
        for one in tracked(trial(open_store(), rows), len(rows), "asking"):
            if one.reply == "silent":  # a model that is never heard would pass
                reason = one.consulted.solution.reason
                said = reason.words.en if reason else ""
                raise typer.BadParameter(f"no reply after {len(tried)} problems; run it again to go on. {said}")
            tried.append(one)
            if one.is_harmed:
                error = one.consulted.to_json()
                print(json.dumps(error, ensure_ascii=False) if as_json else ERROR.format(**error), flush=True)
    except EndpointFault as fault:
        raise typer.BadParameter(str(fault)) from None
    counts = tally(tried)
    print(
        json.dumps(counts) if as_json else "\n".join(f"{n:5}  {name.replace('_', ' ')}" for name, n in counts.items())
    )
    raise typer.Exit(1 if counts["wrongly"] else 0)
