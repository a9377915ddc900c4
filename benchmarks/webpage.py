"""Times the web page's search and filters in the `chromium` on the PATH, and measures its length."""

import argparse
import random
import shutil
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import CDPSession, sync_playwright

from benchmarks import corpus
from bot.formats.exports import ExportFormat
from bot.formats.works import TrackedPerson
from storage.models.paper import Paper
from tests.formats.rendering import render

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}
# Each step sets one field. The empty values bring every paper back, which is the most work.
STEPS = [
    *(("q", text) for text in ("q", "qu", "quantum", "quantum field", "")),
    *(("status", "published"), ("status", ""), ("year", "2025"), ("year", "")),
]
SET_AND_DRAW = """async ([name, value]) => {
    const field = document.forms[0][name];
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
}"""


def _write(papers: list[Paper], file: Path) -> None:
    papers.sort(key=lambda paper: paper.submitted, reverse=True)
    people = {
        paper.key: [TrackedPerson(name, (name,)) for name in paper.authors[-1:]] for paper in papers
    }
    start = time.process_time()
    file.write_bytes(render(papers, ExportFormat.html, people=people))
    seconds = time.process_time() - start
    print(f"{len(papers):,} papers: {file.stat().st_size / 1e6:.1f} MB, written in {seconds:.1f} s")


def _milliseconds(session: CDPSession) -> float:
    """The processor time that the page's main thread has used."""
    metrics = session.send("Performance.getMetrics")["metrics"]
    return 1000 * next(each["value"] for each in metrics if each["name"] == "ThreadTime")


def _measure(file: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport=DESKTOP)
        page.goto(file.as_uri())
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable")
        page.get_by_role("searchbox").focus()
        page.wait_for_timeout(500)  # A visitor reaches for the first key.
        times = []
        for step in STEPS * 5:
            before = _milliseconds(session)
            page.evaluate(SET_AND_DRAW, step)
            times.append(_milliseconds(session) - before)
        print(f"filtered in a median {statistics.median(times):.0f} ms, at worst {max(times):.0f}")
        page.set_viewport_size(PHONE)
        page.evaluate("document.body.classList.remove('long')")  # Lay out every paper.
        screens = page.evaluate("document.documentElement.scrollHeight") / PHONE["height"]
        print(f"{screens:.0f} phone screens long")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.webpage", description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--count", type=int, default=2000)
    arguments = parser.parse_args()
    papers = random.Random(1).sample(list(corpus.read(arguments.corpus)), arguments.count)
    with TemporaryDirectory() as folder:
        file = Path(folder) / "papers.html"
        _write(papers, file)
        _measure(file)


if __name__ == "__main__":
    main()
