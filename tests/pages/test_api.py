import json
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest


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
