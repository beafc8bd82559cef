import json
import re
from base64 import b64encode
from pathlib import Path
from random import Random
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from tests.solver.diagrams.exercises import l_shape
from tests.solver.diagrams.printer import Printer


def call(server, body, **headers):
    try:
        with urlopen(Request(f"{server.url}/api/solve", body, headers)) as response:
            return response.status, json.load(response)
    except HTTPError as error:
        return error.code, json.load(error)


def test_it_gives_the_result(server):
    status, result = call(server, b'{"text": "A circle has a radius of 5 m. Find its area."}')
    assert (status, result["status"], result["tree"], result["reason"]) == (200, "solved", "circle_area({5}[m])", None)
    assert result["answers"][0].items() >= {"exact": "25*pi", "unit": "m^2"}.items()
    assert result["answers"][0]["value"] == pytest.approx(78.5398163)


def test_the_manuals_request_is_answered(server):
    manual = (Path(__file__).parents[2] / "docs/reference/interface.md").read_text(encoding="utf-8")
    status, result = call(server, re.search(r"curl -d '(.*)' \S+/api/solve\n", manual)[1].encode())
    assert (status, result["answers"][0]["text"]) == (200, "25 cm²")


@pytest.mark.parametrize("text", ["", "\ud800\0", "Who won the match in 2018?"])
def test_a_refusal_is_a_result(server, text):
    status, result = call(server, json.dumps({"text": text}).encode())
    assert (status, result["status"], result["answers"]) == (200, "refused", [])


@pytest.mark.parametrize(
    "body, status",
    [
        (None, 405),
        (b"{", 422),
        (b"\xff\xfe\xff", 422),
        (b'{"text": 5}', 422),
        (b'["text"]', 422),
        (b"[" * 50_000, 422),
        (b'{"text": "%s"}' % (b"a" * 2001), 413),
        (b" " * 100_000, 413),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_call_is_named(server, body, status):
    found, result = call(server, body)
    assert (found, list(result)) == (status, ["error"])


def test_a_request_that_came_through_a_proxy_is_not_the_local_person(server):
    assert call(server, b'{"text": "x"}', Host="school.example")[0] == 401


def test_it_solves_from_a_picture(server):
    exercise = l_shape(Random(2))
    picture = b64encode(Printer(exercise, Random(4)).picture()).decode()
    status, result = call(server, json.dumps({"text": exercise.question, "pictures": [picture]}).encode())
    assert (status, result["source"], result["answers"][0]["value"]) == (200, "deduction", exercise.answer)
    assert call(server, b'{"pictures": ["not base 64!"]}')[0] == 422
    long_but_no_picture = json.dumps({"pictures": ["AAAA" * 50_000]}).encode()
    assert call(server, long_but_no_picture)[1]["reason_code"] == "picture"
