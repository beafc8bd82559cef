import json
import re
from urllib.request import Request, urlopen

from playwright.sync_api import expect

CIRCLE = "A circle is 10 cm across. Find its area."
MESSY = f"""Year 7 – areas;;

No.;QUESTION ;Answer Key
1;{CIRCLE};78.5 cm²
;;
2;A square has side 6 cm. Find its area.;24
3;Find the shaded *area*.;50 cm²
4;{CIRCLE};78.5 cm²
5;A square has side 3 m. Find its perimeter. A cube has edge 2 m. Find its volume.;
"""


def press(page, name):
    page.get_by_role("button", name=name).locator("visible=true").first.click()


def test_a_messy_worksheet_is_imported_approved_assigned_answered_and_reported(start_server, visit):
    server = start_server("--shared")
    teacher = visit(server)
    teacher.get_by_label("Code from the terminal").fill(re.search(r"enter: (\S+)", server.output)[1])
    teacher.get_by_label("Your name").fill("Teacher")
    for label in ("Password", "The password again"):
        teacher.get_by_role("textbox", name=label, exact=True).fill("a long password")
    with teacher.expect_response("**/api/session"):
        press(teacher, "Make the account")
    teacher.goto(f"{server.url}/classes")
    teacher.get_by_label("A new class's name").fill("Oak")
    press(teacher, "Make the class")
    link = teacher.locator("img.qr").get_attribute("alt")

    teacher.goto(f"{server.url}/problems")
    upload = {"name": "areas.csv", "mimeType": "text/csv", "buffer": MESSY.encode("utf-16")}
    teacher.locator("input[type=file]").set_input_files(upload)
    expect(teacher.get_by_role("button", name="Split")).to_have_count(5)
    teacher.get_by_role("button", name="Split").last.click()
    expect(teacher.get_by_text("Problems found: 6")).to_be_visible()
    press(teacher, "Solve and import")
    expect(teacher.get_by_text("Solved: 3. For you to check: 2.")).to_be_visible()
    expect(teacher.get_by_text("It repeats number")).to_be_visible()
    press(teacher, "Check them")
    expect(teacher.get_by_text("Your key and the solver disagree")).to_be_visible()
    press(teacher, "Send to annotators")
    expect(teacher.get_by_text("The annotators have this problem and your key.")).to_be_visible()
    annotating = teacher.context.new_page()
    annotating.goto(f"{server.url}/annotate")
    expect(annotating.locator(".st-key-outcome")).to_contain_text(re.compile("36 cm².*The key says 24", re.S))
    press(teacher, "Take it back")
    expect(teacher.get_by_role("button", name="Send to annotators")).to_be_visible()
    annotating.reload()
    expect(annotating.get_by_text("Nothing is waiting.")).to_be_visible()
    annotating.close()
    press(teacher, "Approve this")
    expect(teacher.get_by_role("button", name="Use my answer")).to_have_count(1)
    press(teacher, "Use my answer")
    press(teacher, "Go to my sets")
    expect(teacher.locator(".sheet td b")).to_contain_text(["25π", "36 cm²", "50 cm²", "12 m", "8 m³"])
    expect(teacher.get_by_role("button", name="Assign", exact=True)).to_have_count(0)
    press(teacher, "Every answer is right")
    teacher.get_by_role("button", name="Assign", exact=True).click()
    expect(teacher.get_by_text("Assigned to Oak")).to_be_visible()

    student = visit(server, link.removeprefix(f"{server.url}/"), viewport={"width": 390, "height": 800})
    student.get_by_role("textbox", name="Nickname").fill("<b>owl")
    student.get_by_role("textbox", name="PIN").fill("1234")
    assert student.get_by_label("Class code").evaluate("box => box.getBoundingClientRect().right") < 390
    with student.expect_response("**/api/session"):
        press(student, "join the class")
    press(student, "Start")
    student.get_by_label("Your answer").fill("314")
    press(student, "Check")
    expect(student.locator(".note.bad")).to_contain_text("diameter")
    press(student, "This looks wrong")
    expect(student.get_by_text("Thank you.")).to_be_visible()
    student.get_by_role("button", name="3", exact=True).click()
    expect(student.locator(".problem")).to_contain_text("shaded *area*.")
    student.get_by_label("Your answer").fill("idk")
    press(student, "Check")
    expect(student.get_by_text("Saved for your teacher to read")).to_be_visible()
    student.get_by_label("Your answer").fill("50")
    press(student, "Check")
    expect(student.locator(".note.good")).to_contain_text("Right")

    student.goto(server.url)
    student.get_by_label("Type a maths problem").fill(CIRCLE)
    press(student, "Show me")
    expect(student.get_by_text("I can't show its solution yet")).to_be_visible()
    expect(student.get_by_text("Step 1 of 5")).to_be_visible()
    assert not re.search(r"78\.5|25π", student.inner_text("body"))
    [token] = [cookie["value"] for cookie in student.context.cookies() if cookie["name"] == "geotutor_session"]
    asking = Request(
        f"{server.url}/api/solve", json.dumps({"text": CIRCLE}).encode(), {"Authorization": f"Bearer {token}"}
    )
    assert json.load(urlopen(asking))["answers"] == []

    press(teacher, "See the report")
    expect(teacher.locator(".sheet.grid tbody tr > *")).to_have_text(["<b>owl", "1 / 5", "1", "✗", "·", "✓", "·", "·"])
    teacher.locator(".sheet.grid td.wrong button").click()
    expect(teacher.get_by_role("dialog")).to_contain_text(re.compile(r"10 cm across.*✗ 314.*25π", re.S))
    teacher.get_by_label("A comment that the student will see").fill("Halve it *first*")
    press(teacher, "Only comment")
    expect(teacher.get_by_role("dialog")).to_have_count(0)
    student.goto(f"{server.url}/my_work")
    press(student, "Go on")
    expect(student.get_by_text("Halve it *first*")).to_be_visible()
    teacher.get_by_role("combobox", name="Full solutions").click()
    teacher.get_by_role("option", name="Open now").click()
    teacher.get_by_text("Hide names").click()
    expect(teacher.locator(".sheet.grid tbody th")).to_have_text("Student 1")
    teacher.reload()
    expect(teacher.locator(".sheet.grid tbody th")).to_have_text("Student 1")
    teacher.locator(".st-key-report-section").get_by_text("Problems").click()
    expect(teacher.locator(".wrong-answer")).to_contain_text(re.compile("Radius and diameter.*314"))
    assert json.load(urlopen(asking))["status"] == "solved"

    teacher.goto(f"{server.url}/overview")
    expect(teacher.get_by_text("Student 1 thinks this is wrong")).to_be_visible()
    press(teacher, "See their answers")
    press(teacher, "✓ Right")
    expect(teacher.locator(".sheet.grid td.score").first).to_have_text("2 / 5")
