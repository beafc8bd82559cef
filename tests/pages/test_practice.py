import re

from playwright.sync_api import expect

from geotutor.practice.topics import TOPICS
from geotutor.store import Store
from geotutor.student.classroom import Classroom
from geotutor.student.course import Course

PHONE = {"width": 390, "height": 640}


def test_a_child_plays_a_round_on_a_phone(start_server, visit):
    server = start_server()
    page = visit(server, "practice", viewport=PHONE)
    page.get_by_role("button", name="Filling with cubes").click()
    expect(page.get_by_text("Watch one first")).to_be_visible()
    page.get_by_role("button", name="My turn").click()
    bar = page.get_by_role("progressbar", name="problems done")
    store = Store(f"sqlite:///{server.home / 'geotutor.db'}")
    course = Course(Classroom(store, store.accounts.local_actor()))
    for done in range(5):
        expect(page.locator(".round .now")).to_have_text(str(done + 1))
        expect(bar).to_be_in_viewport()
        work = course.latest(TOPICS["volume"])
        if done == 1:
            page.reload()
        expect(page.locator(".problem")).to_have_text(work.problem.text)
        answers = course.room.lesson(work.id).guide.execution.answers
        page.get_by_role("textbox").fill("; ".join(f"{answer.value:g}" for answer in answers))
        page.keyboard.press("Enter")
        expect(page.locator(".note.good .big")).to_have_text("✓ Right!")
        page.get_by_role("button", name=re.compile("Next problem|See my stars")).dblclick()
    store.close()
    expect(page.get_by_role("img", name="3 of 3 stars")).to_be_visible()
    page.get_by_role("button", name="My path").click()
    expect(page.locator(".tally")).to_contain_text("3 of 18 stars")
    page.go_back()
    expect(page.locator(".ending")).to_be_visible()
