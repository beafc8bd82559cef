"""Other sites' pages. Each is only a header on a request to our own server: nothing is sent anywhere else."""

import json
import runpy
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
import requests
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

ROOT = Path(__file__).parents[2]
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}
FOREIGN = ["http://other.invalid", "http://127.0.0.1:1", "http://localhost:1", "null", "", "http://[", "http://a:b"]


def ask(server, path, body=None, **headers):
    with closing(HTTPConnection(server.url.removeprefix("http://"))) as connection:
        connection.request("POST" if body else "GET", path, body, headers)
        return connection.getresponse()


@pytest.mark.parametrize("origin", [*FOREIGN, "own"])
def test_only_its_own_pages_may_call_it_or_open_a_session(server, origin):
    origin, expected = (server.url, (200, 101)) if origin == "own" else (origin, (403, 403))
    solved = ask(server, "/api/solve", json.dumps({"text": "Hello"}), Origin=origin)
    assert (solved.status, ask(server, "/_stcore/stream", Origin=origin, **UPGRADE).status) == expected


def test_no_other_site_may_frame_a_page(server):
    headers = ask(server, "/classes", Accept="text/html").headers
    assert (headers["X-Frame-Options"], headers["Content-Security-Policy"]) == ("SAMEORIGIN", "frame-ancestors 'self'")


def test_a_stray_config_file_cannot_turn_the_protections_off(tmp_path):
    (tmp_path / ".streamlit").mkdir()
    stray = "enableCORS = false\nenableXsrfProtection = false\nenableAgentApi = true\ncorsAllowedOrigins = ['x']"
    (tmp_path / ".streamlit" / "config.toml").write_text(f"[server]\n{stray}", encoding="utf-8")
    script = f"""
import runpy, streamlit
def show():
    names = "enableCORS enableXsrfProtection enableAgentApi corsAllowedOrigins".split()
    print(*(streamlit.get_option("server." + name) for name in names))
show()
runpy.run_path({str(ROOT / "pages/parts/common/settings.py")!r})["configure"]("127.0.0.1", 8501, 20)
show()
"""
    shown = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert shown.splitlines()[-2:] == ["False False True ['x']", "True True False []"]


def test_streamlit_never_looks_up_this_machines_addresses(monkeypatch):
    attempts = []

    def stub(*arguments, **options):
        attempts.append(arguments)
        raise OSError("stubbed")

    monkeypatch.setattr(requests, "get", stub)
    for owner, name in ((socket.socket, "connect"), (socket, "getaddrinfo")):
        monkeypatch.setattr(owner, name, stub)

    def lookups(after_starting):
        as_shipped = runpy.run_path(net_util.__file__)
        for name in ("get_external_ip", "get_internal_ip"):
            monkeypatch.setattr(net_util, name, as_shipped[name])
        if after_starting:
            runpy.run_path(str(ROOT / "app.py"))
        attempts.clear()
        assert not is_url_from_allowed_origins("http://other.invalid")
        return len(attempts)

    assert lookups(after_starting=False) > 0  # so the stubs do see them
    assert lookups(after_starting=True) == 0
