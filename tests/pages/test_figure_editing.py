from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from geotutor.question import Question
from geotutor.store import Store
from geotutor.store.coursework.problems import Entry
from geotutor.student.gallery import GALLERY
from solver.diagrams.figure_working import work_out
from tests.pages.test_annotators import press_key
from tests.photographs import saved, with_l_shape

PICTURE, LAPTOP = saved(with_l_shape("")), {"width": 1280, "height": 800}


@pytest.fixture
def store(server):
    with closing(Store(f"sqlite:///{server.home / 'geotutor.db'}")) as store:
        yield store


def misread(right, bottom):
    diagram = GALLERY["l_shape"].filled(["4 cm", "", "", right, bottom, "8 cm"])
    return work_out(replace(diagram, size=(12, 9)), "Find the area of the shape.")


def test_an_annotator_mends_a_figure_by_keyboard(server, store, visit):
    you, read = store.accounts.local_actor(), misread("3 cm", "16 cm")
    store.queue.flag(you, read.problem, read.tree, "disputed", expected="50 cm²", picture=PICTURE)
    store.queue.desk.hold(you, next(item.id for item in store.queue.items(you) if item.problem == read.problem))
    page = visit(server, "annotate", viewport=LAPTOP)
    value = page.locator(".st-key-outcome strong")
    expect(value).to_have_text("68 cm²")
    press_key(page, "g")
    expect(page.get_by_role("button", name=": 4 cm")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("textbox", name="Horizontal side at the bottom")).to_be_focused()
    page.keyboard.type("10 cm\n")
    expect(value).to_have_text("50 cm²")
    expect(page.get_by_role("button", name=": 10 cm")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".editable")).not_to_be_visible()
    press_key(page, "Enter")
    expect(page.get_by_text("The last item was approved.")).to_be_visible()


def test_a_teacher_gives_an_imported_figure_the_label_that_was_missed(server, store, visit):
    entry = Entry(Question(misread("", "10 cm").problem, None, "50 cm²", (PICTURE,)), "refused")
    set_id = store.sets.create(you := store.accounts.local_actor(), "Scanned", [entry])
    page = visit(server, "problems", viewport=LAPTOP, color_scheme="dark")
    page.get_by_text("To check", exact=True).click()
    page.get_by_role("button", name="Vertical side at the bottom right: no label").click()
    expect(page.get_by_role("textbox", name="Vertical side at the bottom right")).to_be_focused()
    page.keyboard.type("3 cm\n")
    expect(page.get_by_text("The figure is solved now")).to_be_visible()
    [own] = store.sets.get(you, set_id).problems
    store.problems.remove(you, own.id)  # other tests share this server
    store.sets.remove(you, set_id)
    assert own.status == "solved"
