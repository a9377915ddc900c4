"""The page as a visitor uses it, in the `chromium` on the PATH."""

import shutil
from dataclasses import replace

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from bot.formats.exports import ExportFormat
from bot.formats.works import TrackedPerson
from storage.models.paper import Paper
from tests.formats.rendering import render

CHROMIUM = shutil.which("chromium")
pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH"),
    pytest.mark.asyncio(loop_scope="module"),
]

ADA = TrackedPerson("Ada Brandt", ("Ada Brandt",))
LUKASZ = TrackedPerson("Łukasz O'Sójka", ("Łukasz O'Sójka",))
CROWD = tuple(f"Tom {letter}ale" for letter in "BCDGHKMNPSTVW")
SUM = "+".join(f"x_{{b{number}}}" for number in range(30))
FOAM = Paper("2502.00001", "Foam", ("A. Brandt", *CROWD), "We count bubbles.", ("cs.CL",))
LAVA = Paper(
    "2403.00001",
    "Lava",
    (*ADA.names, *LUKASZ.names),
    rf"Hot rock has ${SUM}$ and \begin{{align}}y&={SUM}\end{{align}} in {'a' * 80}.",
    comment="Accepted at ACL 2024. Code: https://example.org/lava",
    doi="10.5281/zenodo.1",
)
MIST = Paper("2401.00001", "Mist", LUKASZ.names, "Rock is hot.", journal_ref="J. Fog 7 (2024) 1")
PEOPLE = {FOAM.key: [ADA], LAVA.key: [ADA, LUKASZ], MIST.key: [LUKASZ]}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=CHROMIUM) as browser,
    ):
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def visit(browser, tmp_path):
    """Opens a page. The test fails if that logs an error, or fetches anything."""
    file = tmp_path / "papers.html"
    faults = []
    requests = []

    async def open_page(query="", papers=(FOAM, LAVA, MIST), **options):
        file.write_bytes(render(papers, ExportFormat.html, people=PEOPLE))
        page = await browser.new_page(**options)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: requests.append(request.url.partition("?")[0]))
        await page.goto(file.as_uri() + query)
        return page

    yield open_page
    for context in browser.contexts:
        await context.close()
    assert faults == []
    assert set(requests) == {file.as_uri()}


async def headings(page):
    return await page.locator("h2:visible, h3:visible").all_text_contents()


async def test_search_finds_every_word_in_any_part_of_a_paper(visit):
    page = await visit()
    for query, found in {
        "BUBB": ["2025", "Foam"],
        "tom kale": ["2025", "Foam"],
        "lukasz sojka": ["2024", "Lava", "Mist"],
        "rock hot": ["2024", "Lava", "Mist"],
        '"hot rock" acl': ["2024", "Lava"],
        "2401.00001": ["2024", "Mist"],
        "<img src=x>": [],
    }.items():
        await page.get_by_role("searchbox").fill(query)
        assert await headings(page) == found, query
    await expect(page.get_by_text("No papers match")).to_be_visible()
    await page.get_by_role("button", name="Show all").click()
    await expect(page.get_by_role("status")).to_have_text("3 papers")
    assert page.url.endswith(".html")


async def test_filters_combine_and_are_kept_in_the_address(visit):
    page = await visit("?from=home")
    await page.get_by_label("Person").select_option(LUKASZ.label)
    assert await headings(page) == ["2024", "Lava", "Mist"]
    await page.get_by_label("Status").select_option("Published")
    await page.get_by_label("Year", exact=True).select_option("2024")
    assert page.url.endswith(
        "?from=home&person=%C5%81ukasz+O%27S%C3%B3jka&status=published&year=2024"
    )
    await page.reload()
    assert await headings(page) == ["2024", "Mist"]
    await expect(page.get_by_role("status")).to_have_text("1 of 3 papers")


async def test_a_link_shows_one_persons_papers_and_never_anothers(visit):
    page = await visit("?person=ada+brandt")
    assert await headings(page) == ["2025", "Foam", "2024", "Lava"]
    await page.goto(page.url.replace("ada+brandt", "<img src=x>"))
    assert await headings(page) == []
    await expect(page.get_by_label("Person")).to_have_value("<img src=x>")


@pytest.mark.parametrize("preparation", ["", "delete Navigator.prototype.clipboard"])
async def test_bibtex_is_copied_with_or_without_the_clipboard_interface(visit, preparation):
    page = await visit(papers=[FOAM])
    await page.evaluate(f"{preparation}; document.body.append(document.createElement('textarea'))")
    await page.get_by_text("Abstract & BibTeX").click()
    await page.get_by_role("button", name="Copy BibTeX").click()
    await expect(page.get_by_role("button")).to_have_text("Copied")
    await page.locator("textarea").press("ControlOrMeta+V")
    pasted = await page.locator("textarea").input_value()
    assert pasted.startswith("@misc{Brandt:2502.00001,\n")
    assert pasted == await page.locator("pre").text_content()


async def test_without_the_script_everything_is_there_and_no_control_is_dead(visit):
    page = await visit("?person=Ada+Brandt", java_script_enabled=False)
    assert await headings(page) == ["2025", "Foam", "2024", "Lava", "Mist"]
    await page.get_by_text("14 authors").click()
    await page.get_by_text("Abstract & BibTeX").first.click()
    shown = await page.locator("article").first.inner_text()
    assert all(text in shown for text in (*CROWD, FOAM.abstract, "@misc{Brandt:2502.00001"))
    assert await page.get_by_role("navigation").is_visible()
    assert await page.locator("input:visible, select:visible, button:visible").count() == 0


async def test_on_a_phone_only_formulas_scroll_and_targets_are_large(visit):
    papers = [FOAM, LAVA, replace(MIST, title=f"Mist ${SUM}$")]
    page = await visit(papers=papers, viewport={"width": 320, "height": 640})
    await page.locator(".more").evaluate_all("all => all.forEach(each => each.open = true)")
    assert await page.evaluate("document.documentElement.scrollWidth") == 320
    scroll = "all => all.map(each => { each.scrollLeft = 50; return each.scrollLeft })"
    assert await page.locator(".formula").evaluate_all(scroll) == [50, 50, 50]
    targets = page.locator(":is(main, form) :is(a, summary, button, input, select):visible")
    boxes = await targets.evaluate_all("all => all.map(each => each.getBoundingClientRect())")
    assert min(min(box["width"], box["height"]) for box in boxes) >= 24


async def test_a_preprint_has_three_tab_stops(visit):
    page = await visit(papers=[replace(FOAM, authors=ADA.names, title=r"Foam $f_{bc}^{1/2}$")])
    await page.get_by_role("searchbox").focus()
    stops = []
    for _ in range(4):
        await page.keyboard.press("Tab")
        stops.append(await page.evaluate("document.activeElement.textContent"))
    assert stops == [
        "Foam fbc1/2",
        "PDF",
        "Abstract & BibTeX",
        "arXiv",
    ]  # The last is the footer's.


async def test_print_is_dark_on_white_and_names_the_filters(visit):
    page = await visit("?person=Ada+Brandt", color_scheme="dark")
    await expect(page.locator("body")).to_have_css("background-color", "rgb(20, 24, 27)")
    await page.emulate_media(media="print")
    await expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    await expect(page.locator("h2").first).to_have_css("break-after", "avoid")
    assert "Ada Brandt" in await page.locator("header").inner_text()
    printed = await page.locator("body").inner_text()
    assert "arXiv:2502.00001" in printed
    assert not any(control in printed for control in ("PDF", "BibTeX", "Everyone"))
