from pathlib import Path

from playwright.sync_api import expect

CHAPTER = Path(__file__).parents[1] / "geotutor/importing/files/chapter.pdf"


def test_a_chapter_is_previewed_page_by_page_and_outlives_a_reload(start_server, visit):
    page = visit(start_server(), "problems")
    page.locator("input[type=file]").set_input_files(CHAPTER)
    expect(page.get_by_text("Problems found: 16")).to_be_visible()
    expect(page.get_by_alt_text("Page 1 of your file")).to_be_visible()

    page.get_by_text("Not taken as problems").click()
    page.get_by_role("button", name="Take back").nth(3).dblclick()
    expect(page.get_by_label("Number 7")).to_have_value("A trapezium has area 480 m² and height 15 m. One parallel side is 20 m. Find the other.")  # fmt: skip # noqa: E501
    page.get_by_label("Number 3").fill("A square has side 8 cm. Find its area.")
    page.get_by_role("button", name="Next", exact=False).filter(has_not_text="Merge").click()
    expect(page.get_by_alt_text("Page 2 of your file")).to_be_visible()

    page.reload()
    expect(page.get_by_text("Problems found: 17")).to_be_visible()
    page.get_by_role("button", name="Previous").click()
    expect(page.get_by_label("Number 7")).to_be_visible()
    expect(page.get_by_label("Number 6")).to_have_count(0)
    expect(page.get_by_label("Number 3")).to_have_value("A square has side 8 cm. Find its area.")

    page.get_by_role("button", name="Choose pages").click()
    for wanted, outcome in [("2-9", "There is no page 9"), ("2-3", "Problems found: 10. With an answer: 3.")]:
        page.get_by_label("Pages to read").fill(wanted)
        page.get_by_role("button", name="Read these pages").click()
        expect(page.get_by_text(outcome)).to_be_visible()
