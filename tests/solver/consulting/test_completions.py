import logging
import socket
import time
import traceback

import pytest

from solver.consulting.completions import complete
from solver.consulting.endpoint import Endpoint, EndpointFault
from tests.stand_in import StandIn, completion, serving

KEY = "sk-not-for-any-log"
HELLO = [{"role": "user", "content": "Hello"}]


@pytest.fixture
def server():
    with serving() as server:
        yield server


def ask(url, key=KEY, seconds=120, model="m"):
    return complete(Endpoint(url, model, key), time.monotonic() + seconds, HELLO, 0)


def fault_of(url, **options):
    with pytest.raises(EndpointFault) as raised:
        ask(url, **options)
    assert KEY not in "".join(traceback.format_exception(raised.value))
    return raised.value.code


def test_it_asks_for_structured_output_with_the_key(server):
    server.replies = ["Hi"]
    assert ask(server.url) == "Hi"
    assert server.requests[0]["response_format"]["type"] == "json_schema"
    assert server.headers[0]["authorization"] == f"Bearer {KEY}"


def test_a_server_without_structured_output_is_asked_plainly_from_then_on(server):
    server.replies = [lambda body: 400 if "response_format" in body else "Hi"]
    assert [ask(server.url, model="plain"), ask(server.url, model="plain")] == ["Hi", "Hi"]
    assert ["response_format" in body for body in server.requests] == [True, False, False]


@pytest.mark.parametrize(
    "reply, code, calls",
    [
        (429, "limited", 1),
        (401, "denied", 1),
        (404, "rejected", 1),
        (307, "rejected", 1),
        (400, "rejected", 2),
        (503, "down", 1),
        (b"<html>", "nonsense", 1),
        (b"[]", "nonsense", 1),
        (b'{"choices": []}', "nonsense", 1),
        (b'{"choices": [7]}', "nonsense", 1),
        (completion(None), "nonsense", 1),
    ],
)
def test_each_failure_has_its_code_and_shows_no_key(server, caplog, reply, code, calls):
    caplog.set_level(logging.DEBUG)
    server.replies = [reply]
    assert (fault_of(server.url), len(server.requests)) == (code, calls)
    assert KEY not in caplog.text


def test_a_server_that_is_down():
    with socket.socket() as held:  # ours, and not listening
        held.bind(("127.0.0.1", 0))
        assert fault_of(f"http://127.0.0.1:{held.getsockname()[1]}/v1") in ("down", "slow")


def test_a_server_that_never_stops_sending_meets_the_deadline(server):
    server.replies = [StandIn.TRICKLE]
    assert fault_of(server.url, seconds=0.5) == "slow"


def test_no_setting_of_the_librarys_own_is_used(server, monkeypatch):
    server.replies = ["Hi"]
    with serving() as other:
        monkeypatch.setenv("OPENAI_BASE_URL", other.url)
        monkeypatch.setenv("HTTP_PROXY", other.url.removesuffix("/v1"))
        for name in ("API_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", "someone-elses")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: someone-elses\nAuthorization: someone-elses")
        assert (fault_of(""), ask(server.url, key="")) == ("settings", "Hi")
    assert not other.requests and "someone-elses" not in str(server.headers)


def test_bad_settings_send_nothing(server):
    with_password = server.url.replace("//", "//me:secret@")
    urls = [with_password, f"{server.url}?key=secret", server.url.removeprefix("http://")]
    assert {*map(fault_of, urls), fault_of(server.url, model=""), fault_of(server.url, key="a\nb")} == {"settings"}
    assert not server.requests and not Endpoint(with_password, "m").shown_url
