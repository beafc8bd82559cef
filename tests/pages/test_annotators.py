import json
import re
from contextlib import closing
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from geotutor.corrections.annotation import annotation_from
from geotutor.store import Store
from solver.reading.reader import read_problem

# No model can know that the pond is halved, so a right answer can only come from the correction.
POND = "The old pond of the kind that Mr Ode digs is {} m across. Find its area."
LINE = "The same tree as text"


@pytest.fixture(scope="module")
def store(server):
    with closing(Store(f"sqlite:///{server.home / 'geotutor.db'}")) as store:
        yield store


@pytest.fixture
def open_flagged(server, store, visit):
    """Flags a problem with this tree, and opens the editor on it."""

    def open_editor(text, line):
        problem, you = read_problem(text), store.accounts.local_actor()
        store.queue.flag(you, problem, annotation_from(problem, line).tree, "flagged")
        store.queue.desk.hold(you, next(item.id for item in store.queue.items(you) if item.problem == problem))
        page = visit(server, "annotate", viewport={"width": 1280, "height": 800})
        expect(page.locator(".problem")).to_have_text(text)
        return page

    return open_editor


def value(page):
    return page.locator(".st-key-outcome strong")


def click(page, name):
    page.locator(".st-key-edits").get_by_text(name, exact=True).click()


def press_key(page, key):
    """A key does nothing until its control is drawn and the script that hears it has loaded."""
    expect(page.locator('[data-test-script-state="notRunning"]')).to_be_attached()
    page.wait_for_function("() => window.workbenchKeys?.signal.aborted === false")
    page.wait_for_timeout(500)  # a decision is ignored in the moment that an item appears
    page.keyboard.press(key)


def post(server, text):
    request = Request(
        f"{server.url}/api/solve", json.dumps({"text": text}).encode(), {"Content-Type": "application/json"}
    )
    with urlopen(request) as response:
        return json.load(response)


def test_a_tree_corrected_by_clicks_answers_new_numbers_until_it_is_withdrawn(server, visit, open_flagged):
    page = open_flagged(POND.format(10), "circle_area({10})")
    expect(value(page)).to_contain_text("100π m²")
    click(page, "… ÷ 2")
    expect(value(page)).to_contain_text("50π m²")
    page.locator("g.node", has_text="10 m").click()
    click(page, "radius of a circle (…)")
    expect(value(page)).to_contain_text("12.5π m²")
    page.get_by_role("button", name="Save Enter").click()
    expect(page.get_by_text("The last item was approved.")).to_be_visible()

    page.get_by_role("link", name="Solve").click()
    page.get_by_label("Type a maths problem").fill(POND.format(16))
    page.get_by_role("button", name="Show me").click()
    expect(page.locator(".note.good")).to_contain_text("32π m²")
    expect(page.get_by_text("A person checked this problem")).to_be_visible()
    result = post(server, POND.format(4))
    assert (result["corrected"], result["answers"][0]["exact"]) == (True, "2*pi")

    page = visit(server, "corrections")
    page.get_by_role("button", name="Withdraw", exact=True).click()
    expect(page.get_by_text("No student's marks change.")).to_be_visible()
    page.get_by_role("button", name="Yes, withdraw").click()
    expect(page.get_by_text("In force (0)")).to_be_visible()
    assert post(server, POND.format(4))["corrected"] is False
    page.get_by_role("radio", name="Withdrawn (1)").click()
    page.get_by_role("button", name="Undo the withdrawal").click()
    expect(page.get_by_text("In force (1)")).to_be_visible()


def test_a_broken_draft_survives_and_keys_undo_and_send_to_review(server, visit, store, open_flagged):
    page = open_flagged("A <b>mat</b> is 4 m by 3 m. How much *tape* goes round it?", "rectangle_area({4}, {3})")
    page.get_by_label(LINE).fill("rectangle_perimeter({4}, <i>)")
    expect(page.get_by_role("alert").locator("mark")).to_have_text("<")
    page.reload()
    expect(page.get_by_label(LINE)).to_have_value("rectangle_perimeter({4}, <i>)")
    press_key(page, "z")
    expect(page.get_by_label(LINE)).to_have_value("rectangle_area({4}[m], {3}[m])")

    press_key(page, "k")
    page.keyboard.type("14 m")
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-tile-4")).to_contain_text("14 m")
    press_key(page, "4")
    expect(value(page)).to_have_text("14 m")
    expect(page.get_by_text("Found from the answer")).to_be_visible()
    for part in (".problem", ".st-key-outcome", "svg:has(g.graph)", ".st-key-actions", ".keys"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    press_key(page, "e")
    page.keyboard.press("End")
    page.keyboard.type(" * 1")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The last item was approved.")).to_be_visible()
    press_key(page, "u")
    expect(page.get_by_label(LINE)).to_have_value(re.compile(r" \* 1$"))
    you = store.accounts.local_actor()
    store.corrections.set_second_review(you, True)
    press_key(page, "a")
    expect(page.get_by_text("The last item was sent to review.")).to_be_visible()

    page = visit(server, "corrections")
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(".note.bad")).to_contain_text("Someone else must approve")
    page.get_by_role("button", name="Reject").click()
    page.get_by_role("button", name="Yes, withdraw").click()
    expect(page.get_by_text("Nothing is waiting for review")).to_be_visible()
    page.get_by_text("Second review: another").click()
    # The switch moves before the server hears of it; its key changes after.
    expect(page.locator(".st-key-second-review-False").get_by_role("switch")).not_to_be_checked()
    assert not store.corrections.has_second_review(you)
