from playwright.sync_api import expect


def enter(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)
    page.get_by_role("textbox", name=label).press("Enter")


def test_find_a_problem_change_it_and_keep_it(start_server, visit):
    page = visit(start_server(), "explore")
    expect(page.get_by_text("written by a language model")).to_be_visible()
    page.locator("g.node#rectangle_area").click()
    expect(page.locator("g.node#circle_area")).to_have_count(0)
    enter(page, "Search for words", "ortega's CLASSROOM rug 9 feet")
    expect(page.get_by_text("1–1 of 1")).to_be_visible()
    page.locator(".st-key-open-0 button").click()
    expect(page.locator(".note.good")).to_contain_text("54 ft²")

    enter(page, "Length", "9 kg")
    expect(page.locator(".note.bad")).to_contain_text("same kind of unit")
    enter(page, "Length", "4")
    expect(page.locator(".note.doubt")).to_contain_text("may no longer fit")
    add = page.get_by_role("button", name="Add to my problems")
    expect(add).to_be_disabled()
    enter(page, "Length", "19")
    expect(page.locator(".note.good")).to_contain_text("114 ft²")
    expect(page.get_by_alt_text("Length: 19 ft")).to_be_visible()
    expect(page.locator("g.node", has_text="114 ft²")).to_be_visible()
    add.click()
    expect(page.get_by_text("It is in your problems now.")).to_be_visible()
    page.get_by_role("combobox", name="Set").fill("Rugs")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Add to the set").click()
    expect(page.get_by_text("It is now in Rugs")).to_be_visible()

    page.go_back()
    expect(page.get_by_text("1–2 of 2")).to_be_visible()
    expect(page.locator(".st-key-found-0")).to_contain_text("19 feet")
    expect(page.locator(".st-key-found-0")).to_contain_text("Yours")
