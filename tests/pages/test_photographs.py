from base64 import b64encode

from playwright.sync_api import expect

from tests.photographs import photographed, saved, typeset, with_l_shape

PASTE = """async address => {
  const clipboardData = new DataTransfer()
  clipboardData.items.add(new File([await (await fetch(address)).blob()], "image.png", {type: "image/png"}))
  document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}))
}"""


def upload(page, data):
    page.locator("input[type=file]").set_input_files({"name": "photo.png", "mimeType": "image/png", "buffer": data})


def button(page, name):
    return page.get_by_role("button", name=name)


def test_an_l_shape_is_uploaded_mended_and_stepped_through(server, visit):
    page = visit(server)
    answer = page.locator(".note .big")
    upload(page, saved(with_l_shape("Find the area of the shape.")))
    expect(page.locator("textarea")).to_have_value("Find the area of the shape.")
    expect(page.get_by_alt_text("The picture for this problem").last).to_be_visible()
    button(page, "Show me").click()
    expect(answer).to_have_text("50 cm²")

    button(page, "Side at the bottom: 10 cm").click()
    expect(page.get_by_role("textbox", name="Side at the bottom")).to_be_focused()
    page.keyboard.type("12 cm\n")
    expect(answer).to_have_text("56 cm²")

    figure = page.locator('[class*="st-key-walk-"] .figures img')
    first = figure.get_attribute("src")
    button(page, "Next").click()
    expect(figure).not_to_have_attribute("src", first)
    assert "highlighted" in figure.get_attribute("alt")

    page.reload()
    expect(answer).to_have_text("56 cm²")
    expect(page.get_by_alt_text("The picture for this problem")).to_have_count(0)


def test_one_of_the_problems_in_a_pasted_photo_is_tapped(server, visit):
    page = visit(server)
    upload(page, b"not a picture")
    expect(page.get_by_text("That picture can't be read.")).to_be_visible()
    sheet = typeset("1. A square has side 5 cm. Find its area.\n\n2. A cube has edge 3 cm. Find its volume.")
    page.evaluate(PASTE, "data:image/png;base64," + b64encode(photographed(sheet, seed=4)).decode())
    button(page, "This one").nth(1).click()
    expect(page.locator("textarea")).to_have_value("A cube has edge 3 cm. Find its volume.")
    button(page, "Show me").click()
    expect(page.locator(".note .big")).to_have_text("27 cm³")


def test_a_figure_is_picked_and_a_label_moved_by_keyboard(server, visit):
    page = visit(server)
    page.get_by_text("Pick a figure").click()
    button(page, "Cylinder").click()
    page.get_by_role("textbox", name="a", exact=True).fill("4 cm")
    page.get_by_role("textbox", name="c", exact=True).fill("5 cm")
    button(page, "Use this figure").click()
    expect(page.locator("textarea")).to_have_value("Find the volume.")
    button(page, "Show me").click()
    expect(page.locator(".note .big")).to_contain_text("80π")

    button(page, "Radius: 4 cm").press("Enter")
    expect(page.get_by_role("textbox", name="Radius")).to_be_focused()
    page.get_by_role("button", name="Move", exact=True).press("Enter")
    expect(page.get_by_text("Tap the place where 4 cm belongs.")).to_be_visible()
    button(page, "Diameter: no label").press("Enter")
    expect(page.locator(".note .big")).to_contain_text("20π")
