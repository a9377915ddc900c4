import hashlib
import io
import json
import zipfile
from dataclasses import replace
from datetime import UTC, date, datetime

import lxml.html
import pytest

from bot.formats import exports
from bot.formats.exports import ExportFormat
from bot.formats.works import BibEntry, Header, TrackedPerson, Work
from bot.rules.papers.publication import Publication, Status
from storage.models.citations import CitationStats
from storage.models.paper import Paper
from tests.formats.rendering import package, render

PAPER = Paper(
    "2502.00007", "Foam", ("Tom Hale", "A. Brandt", "Mia Kent"), "We measure it.", ("cs.CL",)
)
ADA = {PAPER.key: [TrackedPerson("Ada Brandt", ("Ada Brandt",))]}


def page(*papers, **details):
    return lxml.html.fromstring(render(papers, ExportFormat.html, **details))


def texts(html, name):
    return [" ".join(each.text_content().split()) for each in html.find_class(name)]


def test_papers_stand_under_their_year_with_the_group_in_bold():
    older = [replace(PAPER, id=paper_id) for paper_id in ("2412.00002", "2401.00001")]
    html = page(PAPER, *older, people=ADA)
    assert html.xpath("//main/*/@id") == [
        "year-2025",
        PAPER.id,
        "year-2024",
        "2412.00002",
        "2401.00001",
    ]
    assert html.xpath("//nav/a/@href") == ["#year-2025", "#year-2024"]
    assert html.xpath("//strong/text()") == ["A. Brandt"]
    assert texts(html, "authors")[0] == "Tom Hale, A. Brandt, Mia Kent"
    assert texts(html, "abstract") == ["We measure it."] * 3


@pytest.mark.parametrize(
    ("fields", "facts"),
    [
        ({}, "Preprint Feb 2025 cs.CL"),
        ({"published": datetime(2025, 2, 3, tzinfo=UTC)}, "Preprint 3 Feb 2025 cs.CL"),
        ({"comment": "Accepted at ACL 2025"}, "Accepted ACL 2025 Feb 2025 cs.CL"),
        ({"journal_ref": "J. Foam 7 (2026) 1"}, "Published J. Foam, 2026 Feb 2025 cs.CL"),
        ({"comment": "This paper has been withdrawn", "version": 2}, "Withdrawn Feb 2025 cs.CL"),
    ],
)
def test_a_paper_shows_its_status_venue_and_date(fields, facts):
    assert texts(page(replace(PAPER, **fields)), "facts") == [facts]


def test_a_paper_links_its_code_doi_and_pdf():
    html = page(replace(PAPER, doi="10.1234/a#b", comment="Code: https://example.org/foam."))
    assert html.xpath("//p[@class='links']/a/@href") == [
        "https://example.org/foam",
        "https://doi.org/10.1234/a%23b",
        PAPER.url,
        PAPER.pdf_url,
    ]


def test_a_book_has_no_empty_links():
    book = Work(
        id="foam",
        title="Foam",
        authors=(),
        moment=datetime(2022, 1, 1, tzinfo=UTC),
        date="2022",
        publication=Publication(Status.PUBLISHED, "Bell House", 2022),
        entry=BibEntry("book", "foam", {"publisher": "Bell House", "abstract": "All of it."}, ""),
    )
    pieces = exports.stream([book], ExportFormat.html, Header("Lab").describing([book]))
    html = lxml.html.fromstring(b"".join(pieces))
    assert not html.xpath("//article//a")
    assert html.xpath("//summary/text()") == ["BibTeX"]
    assert "Bell House" in html.findtext(".//pre")
    assert "abstract" not in html.findtext(".//pre")
    assert html.xpath("//time/text()") == ["2022"]


def test_the_head_has_the_count_and_the_date():
    html = page(PAPER, updated=date(2026, 3, 1), is_complete=False)
    assert texts(html, "overview") == ["at least 1 paper Updated 1 Mar 2026"]


def test_an_empty_list_says_so():
    html = page()
    assert texts(html, "nothing") == ["No papers to show."]
    assert not html.forms


def test_a_member_shows_among_3000_authors():
    crowd = [f"Tom Hale{'x' * (number % 50)}" for number in range(3000)]
    crowd[2000] = "A. Brandt"
    html = page(replace(PAPER, authors=tuple(crowd)), people=ADA)
    assert texts(html, "some") == [", ".join([*crowd[:4], "…", "A. Brandt", "…", crowd[-1]])]
    assert html.xpath("//details[@class='authors']/p")[0].text_content() == ", ".join(crowd)
    assert html.findtext(".//pre").count(" and ") == 100
    assert "and others}" in html.findtext(".//pre")


@pytest.mark.parametrize(
    "text",
    [
        '"><script>alert(1)</script>',
        "' onclick='a",
        "</pre></script><!--<img>",
        r"$x_{\text{<img src=x>}}$",
        r"$\own{<img src=x>}_{bc}$",
        r"Code: $\href{javascript:a}{x}_{bc}$",
        "Code: https://example.org/'onclick='a\"onclick=\"a",
        "{{ 7 * 7 }}<img>",
    ],
)
def test_text_stays_text_and_nothing_is_fetched(text):
    paper = Paper(PAPER.id, text, (text,) * 20, text, (text,), comment=text, doi=text)
    html = page(
        paper,
        title=text,
        note=text,
        stats={paper.key: CitationStats(1, datetime.now(UTC), text)},
        people={paper.key: [TrackedPerson(text, (text,))]},
    )
    assert html.xpath("//script/text()") == page().xpath("//script/text()")
    assert not html.xpath("//img | //link | //*[@src] | //*[@onclick]")
    assert all(link.startswith("https://") for link in html.xpath("//@href"))
    assert html.xpath("//h1/text()") == texts(html, "venue") == [text]
    assert json.loads(html.find(".//article").get("data-people")) == [text]


def test_each_part_of_a_large_page_is_a_whole_page():
    abstracts = [hashlib.shake_128(bytes([number])).hexdigest(1000) for number in range(30)]
    papers = [
        replace(PAPER, id=f"2502.{n + 1:05}", abstract=text) for n, text in enumerate(abstracts)
    ]
    parts = package(papers, ExportFormat.html, limit=20_000)
    assert len(parts) > 1
    for name, content in parts:
        if name.endswith(".zip"):
            content = zipfile.ZipFile(io.BytesIO(content)).read(name.removesuffix(".zip"))
        html = lxml.html.fromstring(content)
        assert html.xpath("//h2/text()") == ["2025"]
        assert texts(html, "overview") == ["This file holds one part of the list."]
        assert html.forms
