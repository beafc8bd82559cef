from playwright.sync_api import expect

RING = "The outer and inner radius of a ring are 5 m and 3 m. Find its area."
HIGHLIGHTED = 'g.node:has([stroke-width="4"])'


def ask(page, text):
    page.get_by_label("Type a maths problem").fill(text)
    page.get_by_role("button", name="Show me").click()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def test_type_solve_step_and_click_a_node(server, visit):
    page = visit(server)
    ask(page, RING)
    expect(page.locator(".note.good")).to_contain_text("16π m² ≈ 50.27 m²")
    tree, graph = page.locator('[class*="st-key-clickable"]'), page.locator('[class*="-graph"]')
    expect(tree.locator("g.node", has_text="area of a circle")).to_have_count(2)
    expect(page.locator("mark.visited")).to_have_text("5 m")
    expect(tree.locator(HIGHLIGHTED)).to_contain_text("5 m")
    expect(graph.locator(HIGHLIGHTED)).to_contain_text("radius")
    expect(page.get_by_alt_text("Radius: 5 m (highlighted)")).to_be_visible()

    page.get_by_role("button", name="Next").click()
    expect(tree.locator(HIGHLIGHTED)).to_contain_text("25π m²")
    expect(graph.locator(HIGHLIGHTED)).to_contain_text("area of a circle")

    tree.locator("g.node", has_text="3 m").click()
    expect(page.locator("mark.visited")).to_have_text("3 m")
    expect(page.get_by_text("3 of 5")).to_be_visible()

    page.get_by_text("As plain arithmetic").click()
    expect(tree.locator("g.node", has_text="area of a circle")).to_have_count(0)
    expect(tree.locator("g.node", has_text="raise to a power")).to_have_count(2)
    expect(page.locator(".katex-error")).to_have_count(0)


def test_next_redraws_only_the_step_through(server, visit):
    page, frames = visit(server), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.reload()
    ask(page, RING)
    expect(page.get_by_role("button", name="This looks wrong")).to_be_visible()
    assert b"Solve a problem" in b"".join(frames)
    frames.clear()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("2 of 5")).to_be_visible()
    assert b"Step through it" in b"".join(frames)
    assert b"Solve a problem" not in b"".join(frames)  # the page's script, which alone calls the model, did not run


def test_a_chinese_example_is_worked_in_chinese_and_fits_a_phone(server, visit):
    page = visit(server, viewport={"width": 375, "height": 800}, locale="zh-CN", color_scheme="dark")
    page.get_by_text("圆柱", exact=True).click()
    expect(page.locator(".note.good")).to_contain_text("282.6立方厘米")
    expect(page.locator(".step")).to_have_text(["1. 圆的半径", "2. 圆柱的体积"])
    expect(page.locator("g.node").first).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_bad_input_gets_a_plain_message_and_stays_in_the_box(server, visit):
    page = visit(server)
    for text, message in [
        ("", "Type a problem first"),
        ("square " * 300, "limit of 2,000 characters"),
        ("Сторона квадрата 5 см. Найдите площадь.", "English or Chinese"),
        ("9^9^9^9", "I can't read “9^9^9^9”"),
    ]:
        ask(page, text)
        expect(page.locator(".note.bad")).to_contain_text(message)
        expect(page.get_by_label("Type a maths problem")).to_have_value(text)


def test_markup_stays_text_and_unused_numbers_are_grey(server, visit):
    page = visit(server)
    text = "Mia is 9 years old. A <b>box</b> measures 2*3*4 cm. Find its volume."
    ask(page, text)
    expect(page.locator(".note.good")).to_contain_text("24 cm³")
    expect(page.locator(".problem").first).to_have_text(text)
    expect(page.locator("mark.unused").first).to_have_text("9")


def test_a_refused_problem_is_no_dead_end(server, visit):
    page = visit(server, viewport={"width": 1280, "height": 1400})  # scrolling closes an open list
    ask(page, "A rectangle is 8 cm long. What is its area?")
    expect(page.locator(".note.bad")).to_contain_text("missing")
    choose(page, "Which shape is it?", "Rectangle")
    choose(page, "What is asked?", "Area of a rectangle")
    choose(page, "Length", "8 cm")
    page.get_by_role("combobox", name="Width").click()
    page.keyboard.type("30 mm")
    page.get_by_role("option", name="30 mm").click()
    expect(page.locator(".note .big")).to_have_text("24 cm²")


def test_an_unsure_problem_shows_no_answer_until_a_reading_is_chosen_and_goes_to_the_annotators(server, visit):
    page = visit(server)
    text = "A box is 2 m by 50 cm by 3. Find its volume."
    ask(page, text)
    expect(page.locator(".note.doubt")).to_contain_text("not sure")
    expect(page.locator(".note .big")).to_have_count(0)
    page.get_by_role("button", name="The space inside the box").first.click()
    expect(page.locator(".note", has=page.locator(".big"))).to_contain_text("If that is what it asks")
    page.get_by_role("button", name="This looks wrong").click()
    expect(page.get_by_text("sent for a person to check")).to_be_visible()
    queue = visit(server, "annotate")
    queue.get_by_role("radio", name="Queue").click()
    expect(queue.get_by_text("Flagged: 1. Unsure: 1.")).to_be_visible()


def test_the_formulas_page_solves_for_any_argument(server, visit):
    page = visit(server, "formulas")
    page.locator("g.node#rectangle_perimeter").click()
    expect(page.get_by_role("radiogroup", name="What do you want to find?")).to_contain_text("Perimeter of a rectangle")
    page.get_by_role("radiogroup", name="What do you want to find?").get_by_text("Width").click()
    page.get_by_role("textbox", name="Perimeter of a rectangle").fill("2 m")
    page.get_by_role("textbox", name="Length").fill("70 cm")
    page.keyboard.press("Enter")
    expect(page.locator(".note .big")).to_have_text("0.3 m")
