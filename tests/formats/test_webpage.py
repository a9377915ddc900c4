import hashlib
import io
import zipfile
from dataclasses import replace
from datetime import UTC, datetime

import lxml.html
import pytest

from bot.formats.exports import ExportFormat
from bot.formats.works import TrackedPerson
from storage.models.citations import CitationStats
from storage.models.paper import Paper
from tests.formats.rendering import package, render

PAPER = Paper(
    "2502.00007", "Foam", ("Tom Hale", "A. Brandt", "Mia Kent"), "We measure it.", ("cs.CL",)
)
ADA = TrackedPerson("Ada Brandt", ("Ada Brandt",))


def page(*papers, title="Lab", note="", **details):
    return lxml.html.fromstring(
        render(papers, ExportFormat.html, title=title, note=note, **details)
    )


def test_papers_stand_under_their_year_with_the_group_in_bold():
    older = [replace(PAPER, id=paper_id) for paper_id in ("2412.00002", "2401.00001")]
    html = page(PAPER, *older, people={PAPER.key: [ADA]})
    assert html.xpath("//main/*/@id") == [
        "year-2025",
        PAPER.id,
        "year-2024",
        "2412.00002",
        "2401.00001",
    ]
    assert html.xpath("//nav/a/@href") == ["#year-2025", "#year-2024"]
    assert html.xpath("//strong/text()") == ["A. Brandt"]
    assert html.find_class("authors")[0].text_content().strip() == "Tom Hale, A. Brandt, Mia Kent"
    assert html.xpath("//details[not(@open)]/p/text()") == ["We measure it."] * 3


def test_a_member_shows_among_3000_authors():
    crowd = [f"Tom Hale{'x' * (number % 50)}" for number in range(3000)]
    crowd[2000] = "A. Brandt"
    html = page(replace(PAPER, authors=tuple(crowd)), people={PAPER.key: [ADA]})
    assert (
        html.find_class("authors")[0]
        .text_content()
        .strip()
        .endswith(", … A. Brandt and 2,989 more")
    )


@pytest.mark.parametrize(
    "text",
    [
        '"><script>alert(1)</script>',
        r"$x_{\text{<img src=x>}}$",
        r"$\href{javascript:a}{x}_{ab}$",
        "{{ 7 * 7 }}<img>",
    ],
)
def test_text_stays_text_and_nothing_is_fetched(text):
    paper = Paper(PAPER.id, text, (text,), text, (text,), doi=text)
    html = page(
        paper, title=text, note=text, stats={paper.key: CitationStats(1, datetime.now(UTC), text)}
    )
    assert not html.xpath("//script | //img | //link | //*[@src]")
    assert all(link.startswith("https://") for link in html.xpath("//@href"))
    assert html.xpath("//h1/text()") == html.xpath("//p[@class='venue']/text()") == [text]


def test_each_part_of_a_large_page_starts_with_its_year():
    abstracts = [hashlib.shake_128(bytes([number])).hexdigest(1000) for number in range(30)]
    papers = [
        replace(PAPER, id=f"2502.{n + 1:05}", abstract=text) for n, text in enumerate(abstracts)
    ]
    parts = package(papers, ExportFormat.html, title="Lab", limit=12_000)
    assert len(parts) > 1
    for name, content in parts:
        if name.endswith(".zip"):
            content = zipfile.ZipFile(io.BytesIO(content)).read(name.removesuffix(".zip"))
        assert lxml.html.fromstring(content).xpath("//h2/text()") == ["2025"]
