"""Beyond loopback: opening a running server to the network, and two replicas behind the manual's nginx."""

import json
import re
import shutil
import socket
import subprocess
from contextlib import closing
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest
from playwright.sync_api import expect

from geotutor.corrections.annotation import annotation_from
from geotutor.server.identity import COOKIE
from geotutor.store import Store
from solver.reading.reader import read_problem

NGINX = Path(__file__).parents[2] / "docs" / "nginx.conf"
POND = "The old pond of the usual kind is {} m across. Find its area."


def post(server, text, token=""):
    body, headers = json.dumps({"text": text}).encode(), {"Authorization": f"Bearer {token}"}
    with urlopen(Request(f"{server.url}/api/solve", body, headers)) as response:
        return json.load(response)


def listening_on(server):
    process = psutil.Process(server.process.pid)
    return [found.laddr.ip for found in process.net_connections() if found.status == "LISTEN"]


def test_start_class_opens_the_server_behind_sign_in_and_it_stays_so(start_server, visit):
    server = start_server()
    assert (listening_on(server), post(server, POND.format(4))["problem"]["language"]) == (["127.0.0.1"], "en")
    page = visit(server, "classes")
    page.get_by_label("Your name").fill("Teacher")
    for label in ("Password", "The password again"):
        page.get_by_role("textbox", name=label, exact=True).fill("a long password")
    page.get_by_label("A new class's name").fill("Oak")
    page.get_by_role("button", name="Start class").click()
    for _ in range(300):
        if "Students can now join" in server.output:
            break
        page.wait_for_timeout(200)
    addresses = re.search("Students can now join at(.*)", server.output)[1].split() or [server.url]
    for _ in ("at once", "and still signed in"):
        expect(page.locator("img.qr")).to_have_attribute("alt", re.compile(re.escape(addresses[0])))
        page.reload()
    assert listening_on(server) == ["0.0.0.0"]

    server.process.kill()
    server.process.wait()
    again = start_server()
    assert listening_on(again) == ["0.0.0.0"]
    with pytest.raises(HTTPError, match="401"):
        post(again, POND.format(4))


@pytest.fixture
def start_nginx(tmp_path):
    if not shutil.which("nginx"):
        pytest.skip("needs nginx")
    started = []

    def start(replicas):
        with socket.create_server(("127.0.0.1", 0)) as plain, socket.create_server(("127.0.0.1", 0)) as secure:
            ports = {"80": plain.getsockname()[1], "443": secure.getsockname()[1]}
        keys = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout privkey.pem -out fullchain.pem"
        subprocess.run(["openssl", *keys.split()], cwd=tmp_path, check=True, capture_output=True)
        site = NGINX.read_text(encoding="utf-8").replace("/etc/ssl/geotutor", str(tmp_path))
        site = re.sub(r"listen (\d+)", lambda found: f"listen 127.0.0.1:{ports[found[1]]}", site)
        site = re.sub(r"127.0.0.1:850(\d);", lambda found: f"{replicas[int(found[1]) - 1].url[7:]};", site)
        frame = "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; proxy_buffering off;"
        (tmp_path / "nginx.conf").write_text(f"{frame}\n{site}}}", encoding="utf-8")
        started.append(subprocess.Popen(["nginx", "-p", tmp_path, "-e", "errors.log", "-c", "nginx.conf"]))
        return type(replicas[0])(f"https://127.0.0.1:{ports['443']}", tmp_path, started[-1])

    yield start
    for process in started:
        process.terminate()
        process.wait()


def test_replicas_share_corrections_and_lose_no_answer_when_one_dies(
    postgresql, start_server, start_nginx, visit, tmp_path_factory
):
    def signed_in(server, token, path=""):
        page = visit(server, "_stcore/health", ignore_https_errors=True, viewport={"width": 1280, "height": 1500})
        page.context.add_cookies([{"name": COOKIE, "value": token, "url": server.url}])
        page.goto(f"{server.url}/{path}")
        return page

    def answer(page, number):
        page.locator('[class*="-typed"] input').fill(str(number))
        page.keyboard.press("Enter")

    with closing(Store(postgresql)) as store:
        token = store.accounts.create_first(store.accounts.setup_code(), "Teacher", "a long password")
        teacher, pond = store.accounts.actor_for(token), read_problem(POND.format(10))
        store.queue.flag(teacher, pond, annotation_from(pond, "circle_area({10})").tree, "flagged")
        replicas = [start_server("--shared", home=tmp_path_factory.mktemp("r"), database=postgresql) for _ in "ab"]
        proxy = start_nginx(replicas)

        editor = signed_in(replicas[0], token, "annotate")
        editor.locator(".st-key-edits").get_by_text("… ÷ 2", exact=True).click()
        expect(editor.locator(".st-key-outcome strong")).to_contain_text("50π m²")
        editor.get_by_role("button", name="Save Enter").click()
        expect(editor.get_by_text("The last item was approved.")).to_be_visible()
        editor.close()
        assert post(replicas[1], POND.format(4), token)["answers"][0]["exact"] == "8*pi"

        code = store.classes.create(teacher, "Oak", 6).code
        tokens = [store.accounts.join(code, name, "1234") for name in ("one", "two")]
        pages = [signed_in(proxy, own) for own in tokens]
        for page in pages:
            page.get_by_label("Type a maths problem").fill("A circle is 10 cm across. Find its area.")
            page.get_by_role("button", name="Guide me").click()
            answer(page, 901)
            expect(page.get_by_text("I read your answer as 901")).to_be_visible()

        def sessions(replica):
            return sum(
                found.status == "ESTABLISHED"
                for found in psutil.Process(replica.process.pid).net_connections()
                if replica.url.endswith(f":{found.laddr.port}")
            )

        for page in pages:
            answer(page, 902)  # these may or may not arrive
        max(replicas, key=sessions).process.kill()
        for page, own in zip(pages, tokens, strict=True):
            page.reload()
            answer(page, 903)
            expect(page.get_by_text("I read your answer as 903")).to_be_visible()
            student = store.accounts.actor_for(own)
            typed = [move.typed for move in store.work.moves(student, store.work.unfinished(student, "guide").id)]
            assert typed in (["901", "903"], ["901", "902", "903"])
