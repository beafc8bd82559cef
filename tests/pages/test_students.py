import json
import re
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from playwright.sync_api import expect

PASSWORD = "a long password"


def press(page, name):
    page.get_by_role("button", name=name).locator("visible=true").first.click()


def answer(page, text):
    page.locator('[class*="-typed"] input').fill(text)
    page.keyboard.press("Enter")


def test_a_student_takes_the_diameter_for_the_radius_and_keeps_their_progress(start_server, visit):
    server = start_server()
    page = visit(server, viewport={"width": 375, "height": 900})
    page.get_by_label("Type a maths problem").fill("A circle is 10 cm across. Find its area.")
    press(page, "Guide me")
    expect(page.get_by_text("Step 1 of 5")).to_be_visible()
    assert not re.search(r"78\.5|25π", page.inner_text("body"))

    answer(page, "idk")
    expect(page.locator(".note.doubt")).to_contain_text("doesn't count as a try")
    answer(page, "314")
    expect(page.locator(".note.bad")).to_contain_text(re.compile("diameter.*radius|radius.*diameter"))
    press(page, "Hint")
    expect(page.get_by_text("Hint 1")).to_be_visible()
    page.get_by_role("button", name="Radius of a circle").press("Enter")
    expect(page.get_by_text("Step 2 of 5")).to_be_visible()

    server.process.kill()
    server.process.wait()
    start_server(port=server.url.rpartition(":")[2])
    page.reload()
    expect(page.get_by_text("Step 2 of 5")).to_be_visible()
    answer(page, "5 cm")
    expect(page.get_by_text("Step 4 of 5")).to_be_visible()
    page.keyboard.type("3.14 x 5 x 5\n")  # the box has kept the focus
    expect(page.locator(".note.good")).to_contain_text("You finished")

    page.goto(f"{server.url}/practice")
    page.get_by_text("My formulas").click()
    expect(page.get_by_text("Problems finished: 1")).to_be_visible()
    expect(page.get_by_role("progressbar", name=re.compile("of a circle"))).to_have_count(2)
    page.get_by_text("Show the map of formulas").click()
    expect(page.locator("g.node#circle_radius")).to_contain_text("★")
    expect(page.locator("g.node#cone_volume")).to_have_count(0)


def make_class(server, page, name):
    page.goto(f"{server.url}/classes")
    page.get_by_label("A new class's name").fill(name)
    press(page, "Make the class")
    return page.locator(".note .big").inner_text()


def enter_as_student(page, code, nickname, pin, button):
    for label, value in (("Class code", code), ("Nickname", nickname), ("PIN (4 to 8", pin)):
        page.get_by_role("textbox", name=label).fill(value)
    press(page, button)


def solve_status(server, token):
    body = json.dumps({"text": "A square has side 2 m. Find its area."}).encode()
    try:
        return urlopen(Request(f"{server.url}/api/solve", body, {"Authorization": f"Bearer {token}"})).status
    except HTTPError as error:
        return error.code


def test_on_a_shared_server_each_person_reaches_only_their_own(start_server, visit):
    server = start_server("--shared")
    assert solve_status(server, "guess") == 401
    teacher = visit(server, "classes")  # a deep link, as the first request after a cold start
    teacher.get_by_label("Code from the terminal").fill(re.search(r"enter: (\S+)", server.output)[1])
    teacher.get_by_label("Your name").fill("First teacher")
    for label in ("Password", "The password again"):
        teacher.get_by_role("textbox", name=label, exact=True).fill(PASSWORD)
    with teacher.expect_response("**/api/session"):
        press(teacher, "Make the account")
    code = make_class(server, teacher, "Oak")

    student = visit(server)
    with student.expect_response("**/api/session"):
        enter_as_student(student, code.lower(), "*owl*", "1234", "join the class")
    student.goto(f"{server.url}/practice")  # sign-in survives it
    student.get_by_text("Start here").click()
    student.get_by_role("button", name="My turn").click()
    press(student, "Hint")
    expect(student.get_by_text("Hint 1")).to_be_visible()
    student.get_by_role("button", name="My path").click()
    student.get_by_text("My formulas").click()
    expect(student.get_by_text("★☆☆")).to_be_visible()
    for path in ("classes?student=3", "report"):
        student.goto(f"{server.url}/{path}")
        expect(student.get_by_text("Page not found")).to_be_visible()
        expect(student.get_by_role("heading", name="Solve a problem")).to_be_attached()

    teacher.reload()
    press(teacher, "Progress")
    expect(teacher.get_by_text("★☆☆")).to_be_visible()
    progress = teacher.url
    teacher.get_by_role("link", name="Account").click()
    teacher.get_by_text("API tokens").click()
    teacher.get_by_label("What the token is for").fill("a script")
    press(teacher, "Make a token")
    assert solve_status(server, teacher.locator("code").inner_text()) == 200
    teacher.get_by_text("Add a teacher or an annotator").click()
    teacher.get_by_label("Their name").fill("Second teacher")
    teacher.get_by_role("textbox", name="Their first password").fill(PASSWORD)
    teacher.get_by_role("button", name="Add", exact=True).click()
    expect(teacher.get_by_text("Added: Second teacher")).to_be_visible()

    colleague = visit(server)
    colleague.get_by_role("tab", name="I'm a teacher").click()
    colleague.get_by_role("textbox", name="Name", exact=True).fill("second teacher")
    colleague.get_by_role("textbox", name="Password", exact=True).fill(PASSWORD)
    with colleague.expect_response("**/api/session"):
        press(colleague, "Sign in")
    colleague.goto(progress)
    expect(colleague.get_by_role("button", name="Back to the usual ones", include_hidden=True)).to_be_attached()
    assert not re.search(r"Oak|owl|★", colleague.inner_text("body"))

    student.goto(server.url)
    student.get_by_label("Type a maths problem").fill("A circle is 10 cm across. Find its area.")
    press(student, "Guide me")
    expect(student.get_by_text("Step 1 of")).to_be_visible()
    teacher.goto(progress)
    expect(teacher.get_by_text("*owl*")).to_be_visible()
    press(teacher, "Reset PIN")
    press(teacher, "Yes, make a new PIN")
    pin = teacher.locator(".note.good .big").inner_text()
    press(student, "Hint")  # it redraws only the lesson, and must still find that the session has ended
    expect(student.get_by_role("tab", name="I'm a teacher")).to_be_visible()
    student.goto(server.url)
    enter_as_student(student, code, "*owl*", "1234", "Sign in")
    expect(student.locator(".note.bad")).to_contain_text("not right")
    enter_as_student(student, code, "*owl*", pin, "Sign in")
    student.get_by_role("link", name="Account").click()
    press(student, "Sign out")
    expect(student.get_by_label("Class code")).to_be_visible()
