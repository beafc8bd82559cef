"""A class that shares computers and one address, and teachers who look after each other's accounts."""

from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from geotutor.store import Store
from geotutor.store.people.throttle import FREE_GUESSES
from geotutor.teacher.start_class import make_first_teacher

PASSWORD = "a long password"


def press(page, name):
    page.get_by_role("button", name=name).locator("visible=true").first.click()


def fill(page, boxes):
    for label, value in boxes.items():
        page.get_by_role("textbox", name=label, exact=label in ("Name", "Password", "New password")).fill(value)


def sign_in(page, name, password):
    page.get_by_role("tab", name="I'm a teacher").click()
    fill(page, {"Name": name, "Password": password})
    with page.expect_response("**/api/session"):
        page.keyboard.press("Enter")
    return page


@pytest.fixture
def school(tmp_path, start_server):
    with closing(Store(f"sqlite:///{tmp_path}/geotutor.db")) as store:
        ada = store.accounts.actor_for(make_first_teacher(store, "Ada", PASSWORD, ("Oak", 5)))
        store.accounts.add(ada, "Bo", PASSWORD, ["teacher"])
        yield SimpleNamespace(store=store, ada=ada, oak=store.classes.mine(ada)[0], server=start_server("--shared"))


def test_a_class_shares_computers(school, visit):
    server, link = school.server, f"?code={school.oak.code}"
    computer = visit(server, link, viewport={"width": 375, "height": 800})
    fill(computer, {"Nickname": "Mei", "PIN": "1234"})
    with computer.expect_response("**/api/session"):
        computer.keyboard.press("Enter")  # joins
    expect(computer.get_by_text("Signed in as Mei")).to_be_visible()

    computer.goto(f"{server.url}/{link}")
    press(computer, "Yes, that's me")
    expect(computer.get_by_role("heading", name="Solve a problem")).to_be_visible()
    computer.goto(f"{server.url}/{link}")
    expect(computer.get_by_text("Is this you?")).to_be_visible()
    expect(computer.get_by_role("heading")).to_have_count(1)
    press(computer, "someone else")
    fill(computer, {"Nickname": "Sam", "PIN": "5678"})
    with computer.expect_response("**/api/session"):
        press(computer, "join the class")
    computer.goto(f"{server.url}/practice")
    expect(computer.get_by_text("Signed in as Sam")).to_be_visible()
    press(computer, "Not you?")
    expect(computer.get_by_label("Class code")).to_be_visible()
    expect(computer).to_have_url(f"{server.url}/")

    guesser = visit(server, link)
    fill(guesser, {"Nickname": "Mei", "PIN": "0000"})
    for _ in range(20 * FREE_GUESSES):  # Streamlit merges quick clicks
        if not school.store.classes.locked_out(school.ada, school.oak.id):
            press(guesser, "joined before")
    press(guesser, "joined before")
    expect(guesser.locator(".note.bad")).to_contain_text("Too many wrong tries")
    fill(computer, {"Class code": school.oak.code, "Nickname": "Mei", "PIN": "1234"})
    press(computer, "joined before")
    expect(computer.get_by_text("Signed in as Mei")).to_be_visible()

    teacher = sign_in(visit(server, "classes"), "Ada", PASSWORD)  # and she is back at the page that she asked for
    older = teacher.context.new_page()
    older.goto(teacher.url)
    expect(older.get_by_text("2 of 50 places")).to_be_visible()
    press(teacher, "unlock")
    expect(teacher.get_by_role("button", name="unlock")).to_have_count(0)
    teacher.get_by_text("New students can join").click()
    school.store.classes.set_grade(school.ada, school.oak.id, 8)
    school.store.classes.set_places(school.ada, school.oak.id, 30)
    press(older, "See who has joined")
    expect(older.get_by_text("2 of 30 places")).to_be_visible()
    assert school.store.classes.mine(school.ada)[0].grade == 8
    fill(guesser, {"Nickname": "Kim"})
    press(guesser, "join the class")
    expect(guesser.locator(".note.bad")).to_contain_text("closed")


def test_teachers_look_after_their_accounts(school, visit):
    bo = sign_in(visit(school.server, "account"), "Bo", PASSWORD)
    press(bo, "Reset password")
    fill(bo, {"Your own password": PASSWORD})
    press(bo, "Yes, make a new password")
    given = bo.locator(".note.good .big").inner_text()

    ada = sign_in(visit(school.server, "account"), "Ada", given)
    ada.get_by_text("Change your password").click()
    fill(ada, {"Old password": given, "New password": "her own again", "The new password again": "her own again"})
    with ada.expect_response("**/api/session"):
        press(ada, "Change it")
    expect(ada.get_by_text("Your password has been changed")).to_be_visible()
    ada.reload()
    press(ada, "Remove")
    fill(ada, {"Your own password": "her own again"})
    press(ada, "Yes, remove them")
    expect(ada.get_by_text("Nobody else has an account.")).to_be_visible()
    bo.reload()
    expect(bo.get_by_label("Class code")).to_be_visible()
