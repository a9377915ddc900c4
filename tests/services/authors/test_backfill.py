"""Back catalogues: resumed after failures, and shared between servers."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from bot import wiring
from bot.arxiv import search
from bot.arxiv.errors import ArxivError
from bot.rules.people.authors import Author
from bot.services.authors import catalogue_reader
from bot.services.authors.listings import Query
from bot.services.papers import pruning, store
from bot.services.viewer import OPERATOR
from storage.papers import catalogues
from storage.subscriptions import people
from tests.rig import eventually, old

PROLIFIC, QUIET = "Ottilie Brandvold", "Nora Quist"
COUNT = 130


@pytest.fixture
def papers():
    prolific = [
        old(f"2001.{n + 1:05}", PROLIFIC, published=f"2020-01-01T{n // 60:02}:{n % 60:02}:00Z")
        for n in range(COUNT)
    ]
    return [*prolific, old("1901.00001", QUIET)]


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    for module in (search, catalogue_reader):
        monkeypatch.setattr(module, "LARGEST_PAGE", 25)
        monkeypatch.setattr(module, "FIRST_PAGE", 25)


async def follow(core, owner, *names):
    async with core.db.transaction() as tx:
        for name in names:
            await people.add(tx, owner, name, None, store.follow_keys(name))
    core.backfill.wake.set()


@asynccontextmanager
async def backlog_running(core):
    job = asyncio.create_task(core.backfill.backlog.run())
    yield
    job.cancel()
    with suppress(asyncio.CancelledError):
        await job


async def loaded(core):
    async with asyncio.timeout(30):
        while await catalogues.owners_waiting(core.db.read):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def count_of(core, name):
    return (await core.services.publications.stored(Query(Author(name)), OPERATOR)).count


def offsets(rig, name=PROLIFIC):
    """The offset of each request for the name's own catalogue."""
    asked = [request.query for request in rig.arxiv.requests]
    return [int(query["start"]) for query in asked if name.lower() in query.get("search_query", "")]


def at(start):
    return lambda query: query.get("start") == str(start)


async def test_an_import_goes_on_from_the_page_that_failed_even_after_a_restart(rig):
    rig.arxiv.fail_next(503, when=at(60))
    async with wiring.open_core(rig.settings) as core:
        await follow(core, 1, PROLIFIC, QUIET)
        with pytest.raises(ArxivError):
            await core.backfill.backlog.load_next(1)
        assert await count_of(core, PROLIFIC) == "at least 65 papers"
    async with wiring.open_core(rig.settings) as core, backlog_running(core):
        await follow(core, 1, "Ada Newcomer")
        await loaded(core)
        assert [await count_of(core, name) for name in (PROLIFIC, QUIET)] == [
            f"{COUNT} papers",
            "1 paper",
        ]
    assert offsets(rig) == [0, 20, 40, 60, 60, 80, 100, 120]


async def test_a_persons_list_goes_on_from_the_page_that_failed_while_papers_are_added(rig):
    rig.arxiv.fail_next(429, 4, when=at(40))
    async with wiring.open_core(rig.settings) as core:
        query = Query(Author(PROLIFIC))
        assert (
            await core.services.publications.best(query, OPERATOR)
        ).count == "at least 45 papers"
        for _ in range(8):
            rig.announce(PROLIFIC)
        keys = (await core.services.publications.best(query, OPERATOR)).keys
    assert len(keys) == COUNT
    assert offsets(rig).count(0) == 1


async def test_a_list_is_not_resumed_over_pages_that_were_pruned(rig):
    rig.arxiv.fail_next(429, 4, when=at(40))
    async with wiring.open_core(rig.settings) as core:
        await core.services.publications.best(Query(Author(PROLIFIC)), OPERATOR)
        await pruning.prune(core.db, keep_days=-1)  # as if every paper were old
        assert (
            await core.services.publications.best(Query(Author(PROLIFIC)), OPERATOR)
        ).count == f"{COUNT} papers"


async def test_a_read_resumes_past_arxivs_last_offset(rig, monkeypatch):
    monkeypatch.setattr(search, "MAX_OFFSET", 70)
    rig.arxiv.fail_next(
        503, when=lambda query: "submittedDate" in query["search_query"] and query["start"] == "20"
    )
    async with wiring.open_core(rig.settings) as core, backlog_running(core):
        await follow(core, 1, PROLIFIC)
        await loaded(core)
        assert await count_of(core, PROLIFIC) == f"{COUNT} papers"
    assert offsets(rig)[:7] == [0, 20, 40, 0, 20, 20, 40]


async def test_one_servers_import_does_not_keep_anothers_waiting(rig):
    rig.options["arxiv_delay_seconds"] = 0.1
    async with wiring.open_core(rig.settings) as core, backlog_running(core):
        await follow(core, 1, PROLIFIC)
        await eventually(lambda: offsets(rig))
        await follow(core, 2, QUIET)
        await loaded(core)
    asked = [request.query["search_query"] for request in rig.arxiv.requests]
    assert asked.index(store.catalogue_query(QUIET)) < len(offsets(rig)) - 2


async def test_two_servers_that_follow_one_name_share_its_search(rig):
    async with wiring.open_core(rig.settings) as core:
        await follow(core, 1, PROLIFIC)
        await follow(core, 2, PROLIFIC)
        async with backlog_running(core):
            await loaded(core)
    assert offsets(rig).count(0) == 1


async def test_an_imported_family_name_is_not_downloaded_and_a_one_word_name_is(rig):
    rig.arxiv.announce(old("1902.00001", "Mausam"))
    async with wiring.open_core(rig.settings) as core, backlog_running(core):
        await follow(core, 1, "Brandvold", "Mausam", QUIET)
        await loaded(core)
        assert [await count_of(core, name) for name in ("Mausam", QUIET)] == ["1 paper", "1 paper"]
        assert await count_of(core, PROLIFIC) == "at least 0 papers"
    assert len(offsets(rig, "Brandvold")) <= 2
