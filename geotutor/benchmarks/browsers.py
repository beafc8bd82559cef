"""A class of real browser sessions, signed in, answering at the same moment."""

import asyncio
import io
import json
import shutil
import time
from base64 import b64encode
from typing import Any
from urllib.request import Request

import psutil
from PIL import Image, ImageDraw
from playwright.async_api import Browser, Error, Page, async_playwright

from geotutor.benchmarks.common import direct, latencies, megabytes, served
from geotutor.server.identity import COOKIE
from geotutor.store import open_store

PROBLEM = "A circle is 10 cm across. Find its area."
ROUNDS = 3
PATIENCE_MS = 180_000
FIRST_ANSWER = 9001  # wrong, so that it is also tried against every known mistake


def measure(count: int, flags: list[str]) -> dict[str, Any]:
    store = open_store()
    teacher = store.accounts.actor_for(store.accounts.create_first(store.accounts.setup_code() or "", "T", "benchmark"))
    assert teacher
    group = store.classes.create(teacher, "Benchmark", 6)
    store.classes.set_places(teacher, group.id, count)
    tokens = [store.accounts.join(group.code, f"Student {number}", "1234") for number in range(count)]
    with served("--shared", *flags) as (url, server):
        return asyncio.run(_play(url, tokens, server))


async def _play(url: str, tokens: list[str], server: psutil.Process) -> dict[str, Any]:
    async with async_playwright() as playwright:
        path = shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=path, channel=None if path else "chrome")
        pages = [await _sit_down(browser, url, tokens[0])]
        alone = [await _answer(pages[0], FIRST_ANSWER + turn) for turn in range(4 * ROUNDS)]
        pages += [await _sit_down(browser, url, token) for token in tokens[1:]]
        together: list[float | None] = []
        began = sum(server.cpu_times()[:2])
        for turn in range(4 * ROUNDS, 5 * ROUNDS):
            together += await asyncio.gather(*(_answer(page, FIRST_ANSWER + turn) for page in pages))
        # The browsers share the machine, so the waits alone would not show how much of it is the server's work.
        cost = (sum(server.cpu_times()[:2]) - began) / len(together)
        load = {"mb": megabytes(server), "processor_ms_an_answer": round(1000 * cost)}
        _send_photo(url, tokens[0])
        load["mb_with_ocr"] = megabytes(server)
    waits = {"alone": alone, "together": together}
    figures = {way: {"failed": own.count(None), **latencies(list(filter(None, own)))} for way, own in waits.items()}
    return figures | {"server": load}


def _send_photo(url: str, token: str) -> None:
    """The problem as a phone's 12 megapixels, which loads the OCR models."""
    photo, file = Image.new("RGB", (4000, 3000), "white"), io.BytesIO()
    ImageDraw.Draw(photo).text((400, 1400), PROBLEM, "black", font_size=120)
    photo.save(file, "JPEG")
    body = json.dumps({"pictures": [b64encode(file.getvalue()).decode()]}).encode()
    with direct.open(Request(f"{url}/api/solve", body, {"Authorization": f"Bearer {token}"})) as response:
        if (result := json.load(response))["status"] == "refused":
            raise OSError(f"the server could not read the photo: {result['reason']}")


async def _sit_down(browser: Browser, url: str, token: str) -> Page:
    context = await browser.new_context(locale="en-GB")
    await context.add_cookies([{"name": COOKIE, "value": token, "url": url}])
    page = await context.new_page()
    page.set_default_timeout(PATIENCE_MS)
    await page.goto(url)
    await page.get_by_label("Type a maths problem").fill(PROBLEM)
    await page.get_by_role("button", name="Guide me").click()
    await page.get_by_text("Step 1 of").wait_for()
    return page


async def _answer(page: Page, number: int) -> float | None:
    """The seconds from Enter to the mark, or None if none came."""
    try:
        await page.locator('[class*="-typed"] input').fill(str(number))
        began = time.perf_counter()
        await page.keyboard.press("Enter")
        await page.get_by_text(f"I read your answer as {number}").wait_for()
    except Error:
        return None
    return time.perf_counter() - began
