from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

RING = "The outer and inner radius of a ring are 5 m and 3 m. Find its area."
HIGHLIGHTED = 'g.node:has([stroke-width="4"])'


def ask(page, text):
    page.get_by_label("Type a maths problem").fill(text)
    page.get_by_role("button", name="Show me").click()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def pick(page, question, option):
    page.get_by_test_id("stButtonGroup").filter(has_text=question).get_by_text(option, exact=True).click()


def faults(page):
    """What axe-core finds, once the page is drawn."""
    page.wait_for_selector('[data-test-script-state="notRunning"]')
    expect(page.locator('[data-stale="true"]')).to_have_count(0)
    page.wait_for_function("!document.getAnimations().some(one => one.playState == 'running')")
    expect(page.locator(".katex-display:not([tabindex])")).to_have_count(0)  # a script that loads late sets it
    # Streamlit's own menu nests its lists wrongly, and its drop zone for files has clashing roles.
    ours = {"exclude": ['[data-testid="stSidebarNav"]', '[data-testid="stFileUploaderDropzone"]']}
    found = Axe().run(page, ours).response["violations"]
    return [(fault["id"], node["html"]) for fault in found for node in fault["nodes"]]


def test_one_screen_holds_the_solution_and_one_cursor_moves_through_it(server, visit):
    page, frames = visit(server, viewport={"width": 1366, "height": 768}), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.reload()
    ask(page, RING)
    expect(page.locator(".note.good")).to_contain_text("16π m² ≈ 50.27 m²")
    tree, graph = page.locator('[class*="st-key-clickable"]'), page.locator('[class*="st-key-map-"]')
    expect(page.locator("mark.visited")).to_have_text("5 m")
    expect(tree.locator(HIGHLIGHTED)).to_contain_text("5 m")
    expect(graph.locator(HIGHLIGHTED)).to_contain_text("radius")
    expect(graph.locator("g.node:has([stroke-dasharray])").first).to_be_attached()  # formulas that are not in use
    figure, forward = page.get_by_alt_text("5 m (highlighted)"), page.get_by_role("button", name="Next")
    for part in (page.locator(".note.good"), figure, tree, forward):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert not faults(page)

    assert b"Solve a problem" in b"".join(frames)
    frames.clear()
    forward.click()
    expect(tree.locator(HIGHLIGHTED)).to_contain_text("25π m²")
    assert b"The tree" in b"".join(frames)
    assert b"Solve a problem" not in b"".join(frames)  # the page's script, which alone calls the model, did not run

    page.get_by_role("button", name="2. Find the area of the smaller circle").click()
    expect(page.locator("mark.visited")).to_have_text("3 m")
    tree.locator("g.node", has_text="5 m").click()
    expect(page.get_by_text("1 of 5")).to_be_visible()
    page.get_by_text("As plain arithmetic").click()
    expect(tree.locator("g.node", has_text="raise to a power")).to_have_count(2)
    expect(page.locator(".katex-error")).to_have_count(0)
    page.get_by_text("What I checked").click()
    expect(page.get_by_text("✓ I used every number in the problem.")).to_be_visible()


def test_a_reload_back_and_the_recent_list_each_open_a_problem_again(server, visit):
    page = visit(server)
    answer = page.locator(".note.good .big")
    for text, value in [("25 x 4", "100"), ("81 - 9", "72")]:
        ask(page, text)
        expect(answer).to_have_text(value)
    page.go_back()
    expect(answer).to_have_text("100")
    page.reload()
    expect(answer).to_have_text("100")
    expect(page.get_by_label("Type a maths problem")).to_have_value("25 x 4")
    page.locator('[class*="st-key-card-recent"]', has_text="81 - 9").get_by_role("button").click()
    expect(answer).to_have_text("72")


def test_a_chinese_example_is_worked_in_chinese_and_fits_a_phone(server, visit):
    page = visit(server, viewport={"width": 375, "height": 800}, locale="zh-CN", color_scheme="dark")
    page.get_by_text("圆柱", exact=True).click()
    expect(page.locator(".note.good")).to_contain_text("282.6立方厘米")
    expect(page.locator(".step")).to_contain_text(["体积"])
    expect(page.locator("g.node").first).to_be_visible()
    expect(page.locator('[class*="st-key-walk-"] img')).to_be_in_viewport()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert not faults(page)
    page.goto(f"{server.url}/practice?topic=volume")
    expect(page.get_by_text("先看一道例题")).to_be_visible()
    assert not faults(page)


def test_on_a_phone_feedback_is_in_view_the_menu_closes_and_axe_finds_nothing(start_server, visit):
    page = visit(start_server(), viewport={"width": 375, "height": 667})
    expect(page.get_by_role("button", name="A ladder")).to_be_visible()
    assert not faults(page)
    page.get_by_label("Type a maths problem").fill("A circle is 10 cm across. Find its area.")
    page.get_by_role("button", name="Guide me").click()
    page.locator('[class*="-typed"] input').fill("314")
    page.keyboard.press("Enter")
    expect(page.locator(".note.bad")).to_be_in_viewport(ratio=0.99)
    assert not faults(page)
    for name in ("Practice", "Formulas"):
        before = page.locator("h1").inner_text()
        page.get_by_test_id("stExpandSidebarButton").click()
        page.get_by_role("link", name=name).click()
        expect(page.get_by_test_id("stSidebarNav")).not_to_be_in_viewport()
        expect(page.locator("h1")).not_to_have_text(before)
        assert not faults(page)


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
    pick(page, "What do you want to find?", "Area")
    pick(page, "What do you know?", "Length")
    choose(page, "Length", "8 cm")
    expect(page.get_by_text("I need one more measurement, such as the width.")).to_be_visible()
    pick(page, "What do you know?", "Width")
    page.get_by_role("combobox", name="Width").click()
    page.keyboard.type("30 mm")
    page.get_by_role("option", name="30 mm").click()
    expect(page.locator(".note .big")).to_have_text("24 cm²")


def test_an_unsure_problem_marks_its_doubt_and_shows_no_answer_until_a_plan_is_chosen(server, visit):
    page = visit(server)
    ask(page, "A rectangle is 8 [?] long and 3 m wide. Find its area.")
    expect(page.locator("mark.doubted")).to_have_text("[?]")
    expect(page.locator(".plan").first.locator("li")).to_have_count(2)
    expect(page.locator(".note .big")).to_have_count(0)
    assert not faults(page)
    page.get_by_role("button", name="Use plan A").click()
    expect(page.locator(".note", has=page.locator(".big"))).to_contain_text("If that is what it asks")
    page.get_by_role("button", name="Choose again").click()
    page.get_by_label("What does the problem say at the marked place?").fill("m")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".note.good .big")).to_have_text("24 m²")


def test_the_formulas_page_draws_the_shape_solves_for_any_argument_and_keeps_its_state(server, visit):
    page = visit(server, "formulas")
    expect(page.get_by_alt_text("Rectangle. l: length; w: width.")).to_be_visible()
    page.locator("g.node#rectangle_perimeter").click()
    expect(page.get_by_role("radiogroup", name="What do you want to find?")).to_contain_text("Perimeter of a rectangle")
    page.get_by_role("radiogroup", name="What do you want to find?").get_by_text("Width").click()
    page.get_by_role("textbox", name="Perimeter of a rectangle").fill("2 m")
    page.get_by_role("textbox", name="Length").fill("70 cm")
    page.keyboard.press("Enter")
    expect(page.locator(".note .big")).to_have_text("0.3 m")
    page.get_by_text("中文").click()
    expect(page.locator(".note .big")).to_have_text("0.3米")
