"""Takes the manual's pictures by clicking through a scratch school: `python -m docs.take_pictures [SCENE …]`."""

import os
import shutil
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from PIL import Image, ImageOps
from playwright.sync_api import Locator, Page, sync_playwright

from geotutor.benchmarks.common import served
from geotutor.corrections.annotation import annotation_from
from geotutor.server.identity import COOKIE
from geotutor.store import Store, open_store
from geotutor.teacher.demo import fill
from solver.reading.reader import read_problem

IMAGES = Path(__file__).with_name("images")
SITE = "school.example"  # the browser maps it to the scratch server, so that the join link looks like a school's
WIDTH, HEIGHT, COLOURS = 1100, 1500, 64
MARGIN, GUTTER, PATIENCE_MS = 12, 50, 90_000

WORKSHEET = """1. A rug is 5 m long and 3 m wide. Find its area.
2. A square has side 6 cm. Find its area.
3. A circle is 10 cm across. Find its circumference.

Answers
1. 15 m²
2. 24 cm²
3. 31.4 cm"""
FIGURE = """<svg width="520" height="360" font-family="sans-serif" font-size="22" text-anchor="middle">
<text x="260" y="40">Find the area of the shaded region.</text>
<path d="M110 100 H410 A100 100 0 0 0 410 300 H110 Z" fill="#c8c8c8" stroke="black" stroke-width="2.5"/>
<path d="M410 100 V300" stroke="black" stroke-width="2.5"/>
<text x="260" y="332">12 cm</text><text x="68" y="208">8 cm</text></svg>"""
FLAGGED = "A round pond is 12 m across. Half of it is covered by lilies. Find the area that they cover."


def button(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=name).locator("visible=true").first


def strip_of(page: Page, *parts: Locator) -> Image.Image:
    """The full width of the page, from the highest of these parts to the lowest."""
    for part in parts:
        part.wait_for()
    page.locator('[data-test-script-state="notRunning"]').wait_for(state="attached")
    page.mouse.move(0, 0)
    page.wait_for_timeout(2000)  # for the trees, which the browser lays out
    boxes = [box for part in parts if (box := part.bounding_box())]
    top = max(min(box["y"] for box in boxes) - MARGIN, 0)
    bottom = max(box["y"] + box["height"] for box in boxes) + MARGIN
    with Image.open(BytesIO(page.screenshot())) as screen:
        assert bottom <= screen.height, "the parts do not fit the window"
        return screen.convert("RGB").crop((0, top, screen.width, bottom))


def write(name: str, picture: Image.Image) -> None:
    picture.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


def save(page: Page, name: str, *parts: Locator) -> None:
    write(name, strip_of(page, *parts))


def side_by_side(left: Image.Image, right: Image.Image) -> Image.Image:
    both = Image.new("RGB", (left.width + right.width, right.height), "white")
    both.paste(left, (0, (right.height - left.height) // 2))
    both.paste(right, (left.width, 0))
    return both


def ask(page: Page, text: str, how: str) -> None:
    page.goto(f"http://{SITE}")
    page.get_by_label("Type a maths problem").fill(text)
    button(page, how).click()


def readme(page: Page, store: Store) -> None:
    page.set_content(FIGURE)
    page.locator("svg").screenshot(path=IMAGES / "figure.png")
    page.goto(f"http://{SITE}")
    page.locator("input[type=file]").set_input_files(IMAGES / "figure.png")
    page.get_by_text("What I see").wait_for()
    button(page, "Show me").click()
    page.locator(".note.good .big").wait_for()
    button(page, "Next").click()
    page.get_by_text("2 of ").wait_for()
    solution = strip_of(page, page.locator(".note.good"), page.locator("button.folded").first)
    with Image.open(IMAGES / "figure.png") as figure:
        given = ImageOps.expand(ImageOps.scale(figure.convert("RGB"), 0.7), 1, "grey")
    write("figure-solved", side_by_side(given, ImageOps.crop(solution, (GUTTER, 0, GUTTER, 0))))


def student(page: Page, store: Store) -> None:
    menu = page.get_by_role("link", name="Solve")
    ask(page, "A can is 10 cm across and 12 cm tall. Find its volume.", "Show me")
    save(page, "show-me", menu, page.locator('[class*="st-key-walk-"]'))

    ask(page, "A round pizza of radius 15 cm is cut into 8 slices. How big is it?", "Show me")
    page.get_by_role("button", name="Use plan").first.wait_for()  # other weights may be sure, or refuse
    save(page, "not-sure", page.locator(".st-key-outcome"))

    ask(page, "A circle is 14 cm across. Find its area.", "Guide me")
    page.locator('[class*="-typed"] input').fill("615.44")
    button(page, "Check").click()
    page.locator(".note.bad").wait_for()
    save(page, "guide-me", page.locator(".st-key-outcome"))

    page.goto(f"http://{SITE}/practice")
    save(page, "practice", menu, page.locator(".trail li").nth(3))

    page.goto(f"http://{SITE}/my_work")
    button(page, "Start").click()
    page.get_by_label("Your answer").fill("28")
    button(page, "Check").click()
    page.locator(".note.good").wait_for()
    save(page, "my-work", menu, button(page, "Next problem"))


def teacher(page: Page, store: Store) -> None:
    menu = page.get_by_role("link", name="Solve")
    page.goto(f"http://{SITE}/overview")
    save(page, "overview", menu, button(page, "Look"))
    button(page, "Open").click()
    save(page, "report", menu, page.locator(".sheet.grid tbody tr").nth(5))

    page.goto(f"http://{SITE}/classes")
    save(page, "class-code", menu, page.locator("img.qr"), button(page, "Reset PIN"))

    page.goto(f"http://{SITE}/problems")
    page.get_by_label("Or paste the problems").fill(WORKSHEET)
    button(page, "Read them").click()
    save(page, "import", menu, page.get_by_role("button", name="Leave out").nth(1))
    button(page, "Solve and import").click()
    button(page, "Check them").click()
    card = page.locator('[class*="st-key-problem-"]', has_text="side 6 cm")
    save(page, "to-check", card)
    card.get_by_role("button", name="Approve this").first.click()
    card.wait_for(state="detached")

    page.goto(f"http://{SITE}/sets")
    button(page, "Every answer is right").click()
    save(page, "assign", menu, page.get_by_text("You have confirmed this key"))


def annotator(page: Page, store: Store) -> None:
    problem, actor = read_problem(FLAGGED), store.accounts.teachers()[0]
    store.queue.flag(actor, problem, annotation_from(problem, "circle_area({12}) / 2").tree, "flagged")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"http://{SITE}/annotate")
    page.locator("g.node", has_text="12 m").click()
    page.get_by_text("radius of a circle (…)").wait_for()
    save(page, "editor", page.get_by_role("link", name="Solve"), page.locator(".keys"))


SCENES = {scene.__name__: scene for scene in (readme, student, teacher, annotator)}


def open_school(store: Store) -> dict[str, str]:
    """The demo's class, and a session for each scene."""
    fill(store)
    staff = store.accounts.create_first(store.accounts.setup_code() or "", "Teacher", "a scratch password")
    [group] = store.classes.mine(store.accounts.teachers()[0])
    child = store.accounts.join(group.code, "Owl", "1234")
    return {"readme": child, "student": child, "teacher": staff, "annotator": staff}


def main(names: list[str]) -> None:
    if not set(names) <= set(SCENES):
        sys.exit(f"The scenes are: {', '.join(SCENES)}")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ.update(GEOTUTOR_HOME=scratch, GEOTUTOR_DATABASE="", GEOTUTOR_LLM_URL="")
        sessions = open_school(store := open_store())
        with served("--shared") as (url, _), sync_playwright() as playwright:
            path, rule = shutil.which("chromium"), f"--host-resolver-rules=MAP {SITE} {urlsplit(url).netloc}"
            flags = [rule, "--no-proxy-server", "--disable-lcd-text"]  # grey text needs fewer colours
            browser = playwright.chromium.launch(executable_path=path, channel=None if path else "chrome", args=flags)
            for name in names:
                with browser.new_context(locale="en-GB", viewport={"width": WIDTH, "height": HEIGHT}) as context:
                    context.add_cookies([{"name": COOKIE, "value": sessions[name], "url": f"http://{SITE}"}])
                    context.set_default_timeout(PATIENCE_MS)
                    SCENES[name](context.new_page(), store)


if __name__ == "__main__":
    main(sys.argv[1:] or list(SCENES))
