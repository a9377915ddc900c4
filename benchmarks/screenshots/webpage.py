"""The publication page of the seed papers: on a wide screen in light, and on a phone in dark."""

import io
import shutil
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import async_playwright

import seeds
from benchmarks.screenshots.scenes import SUMMARIES
from bot.formats.exports import ExportFormat
from bot.formats.works import TrackedPerson
from storage.models.paper import Paper
from tests.formats.rendering import render

TRACKED = (seeds.AUTHOR, "Qin Lu", "Xin Liu")
COMMENTS = {"2510.20369": "NeurIPS 2025", "2505.15196": "ACL2025"}  # from arXiv's records
HEIGHT = 700
GAP = 32


def _html() -> bytes:
    papers = [
        Paper(
            seed["id"],
            seed["title"],
            tuple(seed["authors"]),
            SUMMARIES.get(seed["id"], "Not shown."),
            tuple(seed["categories"]),
            datetime.fromisoformat(f"{seed['published']}T12:00:00Z"),
            comment=COMMENTS.get(seed["id"], ""),
        )
        for seed in seeds.read()
    ]
    people = {
        paper.key: [TrackedPerson(name, (name,)) for name in TRACKED if name in paper.authors]
        for paper in papers
    }
    updated = date(2026, 7, 21)
    return render(papers, ExportFormat.html, title="Publications", people=people, updated=updated)


async def picture() -> bytes:
    with TemporaryDirectory() as folder:
        file = Path(folder) / "papers.html"
        file.write_bytes(_html())
        async with (
            async_playwright() as playwright,
            await playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
        ):
            page = await browser.new_page(
                viewport={"width": 900, "height": HEIGHT}, device_scale_factor=2
            )
            await page.goto(f"{file.as_uri()}?year=2025")
            wide = await page.screenshot()
            await page.set_viewport_size({"width": 340, "height": HEIGHT})
            await page.emulate_media(color_scheme="dark")
            await page.goto(file.as_uri())
            await page.locator(".more").first.evaluate("details => details.open = true")
            return _side_by_side(wide, await page.screenshot())


def _side_by_side(*pictures: bytes) -> bytes:
    left, right = (Image.open(io.BytesIO(each)) for each in pictures)
    both = Image.new("RGB", (left.width + GAP + right.width, left.height), left.getpixel((0, 0)))
    both.paste(left)
    both.paste(right, (left.width + GAP, 0))
    file = io.BytesIO()
    both.save(file, "PNG")
    return file.getvalue()
