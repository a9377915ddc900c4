"""The query API, OAI-PMH and the feeds, against a stand-in for arXiv."""

from datetime import UTC, date, datetime, timedelta

import pytest

from bot.arxiv import search
from bot.arxiv.client import Arxiv
from bot.arxiv.errors import ArxivError, BadTokenError, NoRecordsError, UnknownError
from bot.arxiv.feeds import Feeds
from bot.arxiv.gate import Pace, Service, open_gate
from bot.arxiv.oai import MetadataFormat, Oai, Window
from bot.arxiv.search import Search, by_authors
from bot.arxiv.turns import Priority
from bot.rules.backoff import Backoff
from storage.models.catalogues import SearchCursor
from storage.models.paper import Paper
from tests.standins.arxiv import ArxivStandIn

TODAY = date(2024, 6, 3)
QUERY = by_authors(["Inés Peña"])


def paper(number, **fields):
    return {
        "id": f"2401.{number:05}",
        "title": "Über lenses",
        "authors": ["Inés Peña (MIT, CERN)", "Li Na"],
        "abstract": "A",
        "categories": ["cs.LG"],
        "published": f"{date(2024, 1, 1) + timedelta(days=number // 3)}T12:00:00Z",
        **fields,
    }


@pytest.fixture
async def standin():
    async with ArxivStandIn(map(paper, range(1, 91)), today=TODAY) as standin:
        yield standin


@pytest.fixture
async def arxiv(standin, tmp_path):
    async def ignore(unreadable):
        pass

    async with open_gate(tmp_path / "ledger", Pace(0, 30, Backoff(60))) as gate:
        finder = Search(gate, standin.api_url, standin.author_url, ignore)
        yield Arxiv(gate, finder, Oai(gate, standin.oai_url), Feeds(gate, standin.rss_url))


@pytest.mark.parametrize("size", [1, 7, 90, 100])
async def test_paging_gives_every_paper_once_newest_first(standin, arxiv, size):
    found = [
        each async for page in arxiv.search.all(QUERY, Priority.PERSON, size=size) for each in page
    ]
    assert sorted(each.id for each in found) == sorted(standin.papers)
    assert found == sorted(found, key=lambda each: each.published, reverse=True)
    assert len(standin.requests) == (1 if size >= 90 else 2)


async def test_paging_goes_on_by_date_past_arxivs_last_offset(standin, arxiv, monkeypatch):
    monkeypatch.setattr(search, "MAX_OFFSET", 50)
    monkeypatch.setattr(search, "LARGEST_PAGE", 25)
    found = [
        each.id async for page in arxiv.search.all(QUERY, Priority.PERSON, size=25) for each in page
    ]
    assert sorted(found) == sorted(standin.papers)
    assert (
        max(
            int(request.query["start"]) + int(request.query["max_results"])
            for request in standin.requests
        )
        <= 50
    )


@pytest.mark.parametrize("authors", [1, 61, 77, 193, 301, 555, 3000])
async def test_no_page_size_trips_arxivs_guard_on_deep_paging(arxiv, monkeypatch, authors):
    newest = datetime(2024, 1, 1, tzinfo=UTC)
    one = Paper("2401.00001", "T", ("Li Na",) * authors, published=newest)

    async def page(query, priority, start, size):
        assert 1 + round(start / size) <= 10_000 // size
        return search.Results([one] * size, size, total=20_000)

    monkeypatch.setattr(arxiv.search, "page", page)
    async for _, following in arxiv.search.pages(QUERY, Priority.BACKGROUND, SearchCursor(100)):
        if following.submitted_by:
            break
    assert (following.start, following.submitted_by) == (0, newest + timedelta(minutes=1))


async def test_a_list_that_vanishes_between_pages_is_not_taken_for_complete(standin, arxiv):
    pages = arxiv.search.all(QUERY, Priority.PERSON, size=10)
    await anext(pages)
    for paper_id in standin.papers:
        standin.touch(paper_id, authors=["Li Na"])
    with pytest.raises(ArxivError, match="empty page"):
        await anext(pages)


async def test_an_unknown_author_has_one_empty_page(arxiv):
    assert [page async for page in arxiv.search.all(by_authors(["No Body"]), Priority.PERSON)] == [
        []
    ]


async def test_any_number_of_ids_can_be_asked_for(standin, arxiv):
    assert (await arxiv.search.by_ids([], Priority.PERSON), standin.requests) == ({}, [])
    standin.announce(paper(1, id="cond-mat/0101399"))
    wanted = ["2401.00001", *(f"cond-mat/0101{number:03}" for number in range(400))]
    answers = await arxiv.search.by_ids(wanted, Priority.PERSON)
    assert list(answers) == wanted
    assert [each.id for each in answers.values() if each] == [wanted[0], wanted[-1]]


async def test_an_author_page_gives_a_name_and_papers_or_says_that_there_is_none(standin, arxiv):
    standin.claim("pena_i_1", "Inés Peña", ["2401.00002"])
    page = await arxiv.search.author_page("pena_i_1", Priority.POLL)
    assert (page.name, [each.id for each in page.papers]) == ("Inés Peña", ["2401.00002"])
    with pytest.raises(UnknownError):
        await arxiv.search.author_page("na_l_1", Priority.POLL)


def test_tex_accents_in_an_author_feed_are_decoded():
    page = search.parse_author_page(
        rb"""<feed xmlns="http://www.w3.org/2005/Atom"><title>In\'es Pe\~na's articles on arXiv</title>
        <entry><id>http://arxiv.org/abs/2401.00001v1</id><title>Lenses</title>
        <published>2024-01-01T00:00:00-05:00</published><updated>2024-01-01T00:00:00-05:00</updated>
        <author><name>In\'es Pe\~na</name></author><author><name>Paul Erd\H{o}s</name></author></entry></feed>"""
    )
    assert (page.name, page.papers[0].authors) == ("Inés Peña", ("Inés Peña", "Paul Erdős"))


async def test_no_list_is_asked_for_from_before_arxivs_earliest_day(standin, arxiv):
    for day in (15, 16):
        assert len((await arxiv.oai.page(Window(date(2005, 9, day)))).records) == 90
    assert [request.query.get("from") for request in standin.requests] == [None, "2005-09-16"]


@pytest.mark.parametrize("form", MetadataFormat)
async def test_tokens_lead_through_the_whole_stream(standin, arxiv, form):
    standin.oai_page_size, window = 40, Window(date(2024, 1, 1), form=form)
    pages = [await arxiv.oai.page(window)]
    while pages[-1].token:
        pages.append(await arxiv.oai.page(window, pages[-1].token))
    found = [record.paper for page in pages for record in page.records]
    assert ([each.id for each in found], len(pages)) == (sorted(standin.papers), 3)
    assert {each.authors for each in found} == {("Inés Peña", "Li Na")}


@pytest.mark.parametrize(
    "category", ["hep-th", "astro-ph", "astro-ph.CO", "physics.optics", "math", "q-bio.NC"]
)
async def test_the_stream_can_be_read_by_archive_or_subject(standin, arxiv, category):
    standin.announce(
        paper(100, categories=["hep-th", "astro-ph.CO", "physics.optics", "math.AG", "q-bio.NC"])
    )
    page = await arxiv.oai.page(Window(None, category=category))
    assert [record.paper.id for record in page.records] == ["2401.00100"]


async def test_small_requests_go_on_while_the_full_stream_fails(standin, arxiv):
    standin.fail_next(503)
    with pytest.raises(ArxivError):
        await arxiv.oai.page(Window(None))
    assert len((await arxiv.oai.page(Window(None, category="cs"))).records) == 90


async def test_a_quiet_day_or_a_stale_token_is_no_failure_of_the_service(arxiv):
    with pytest.raises(NoRecordsError):
        await arxiv.oai.page(Window(TODAY))
    with pytest.raises(BadTokenError):
        await arxiv.oai.page(Window(TODAY), "stale")
    assert arxiv.gate.cooldown_left(Service.STREAM) == 0


async def test_a_raw_record_shows_versions_and_a_withdrawal(standin, arxiv):
    standin.withdraw("2401.00001")
    gone, kept = await arxiv.oai.raw_record("2401.00001"), await arxiv.oai.raw_record("2401.00002")
    assert [(record.withdrawn, len(record.versions)) for record in (gone, kept)] == [
        (True, 2),
        (False, 1),
    ]
    with pytest.raises(NoRecordsError):
        await arxiv.oai.raw_record("2401.99999")


async def test_a_feed_gives_todays_papers_in_unicode(standin, arxiv):
    standin.announce(paper(100, categories=["math.AG"], doi="10.1000/x", journal_ref="J. Lens 1"))
    standin.revise("2401.00001")
    new, revised = (await arxiv.feeds.read(["cs", "math"])).records
    assert (new.listed_as_new, revised.listed_as_new, revised.paper.version) == (True, False, 2)
    assert (new.paper.title, new.paper.authors) == ("Über lenses", ("Inés Peña", "Li Na"))
    assert (new.paper.doi, new.paper.journal_ref) == ("10.1000/x", "J. Lens 1")
