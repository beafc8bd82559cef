import re
from contextlib import contextmanager

from playwright.sync_api import expect

UNSURE = "A pizza is 30 cm across [?]. Find its area."


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def ask(page, text, button):
    page.get_by_label("Type a maths problem").fill(text)
    press(page, button)


def answer(page, text):
    page.locator('[class*="-typed"] input').fill(text)
    page.keyboard.press("Enter")


@contextmanager
def slow_double_click(page, button):
    """The page has moved on by the second click, as it has on a quick server."""
    button.hover()
    page.mouse.down()
    page.mouse.up()
    yield
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def test_double_clicks_examples_keys_a_second_try_and_an_unsure_reading(start_server, visit):
    page = visit(start_server(), viewport={"width": 390, "height": 1100})
    ask(page, "A circle is 10 cm across. Find its area.", "Guide me")
    with slow_double_click(page, page.get_by_role("button", name="Hint")):
        expect(page.get_by_text("Hint 1")).to_be_visible()
    with slow_double_click(page, page.get_by_role("button", name="Radius of a circle")):
        expect(page.get_by_text("Step 2 of 5")).to_be_visible()

    expect(page.get_by_label("Type a maths problem")).to_be_hidden()
    page.get_by_text("Another problem").click()
    press(page, "A fence")
    expect(page.get_by_text("Step 2 of 5")).to_have_count(0)
    page.goto(page.url.partition("?")[0])
    expect(page.get_by_text("Step 2 of 5")).to_be_visible()
    expect(page.locator(".note.bad, .note.doubt")).to_have_count(0)

    press(page, "10 cm")
    expect(page.get_by_text("Step 3 of 5")).to_be_visible()
    answer(page, "10")
    press(page, "Go on with my answer")
    expect(page.get_by_text("Step 4 of 5")).to_be_visible()
    page.locator('[class*="-typed"] input').fill("10")
    press(page, "squared")
    press(page, "pi")
    press(page, "Check")
    expect(page.get_by_text("Your final value is off")).to_be_visible()
    page.get_by_role("button", name="Try it again").click()
    expect(page.get_by_text("Step 1 of 5")).to_be_visible()
    answer(page, "78.5")
    expect(page.locator(".note.good")).to_contain_text(re.compile("You finished.*You took π as 3.14"))

    press(page, "Try another problem")
    expect(page.get_by_label("Type a maths problem")).to_have_value("")
    ask(page, UNSURE, "Guide me")
    press(page, "Use plan A")
    warning = page.get_by_text("These steps follow one way to read it")
    expect(warning).to_be_visible()
    page.reload()
    expect(warning).to_be_visible()
    answer(page, "777")
    expect(page.get_by_text("you may be right")).to_be_visible()
