"""What a file may store and order from arXiv, and imports that are cut short."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.errors import UserError
from bot.services.authors import backlog
from bot.services.subscriptions import importing
from bot.services.viewer import OPERATOR
from storage.models.destinations import Place
from storage.subscriptions import imports, subscriptions
from tests.rig import old
from tests.stage import open_stage


@pytest.fixture
async def stage(tmp_path):
    async with open_stage(tmp_path, [old("2001.00001", "N. Quist-Holm")]) as stage:
        yield stage


async def imported(stage, text, place=None):
    watchlists = stage.services.watchlists
    return await anext(
        watchlists.import_file(OPERATOR, place or stage.place, text.encode(), "list", ())
    )


def with_ids(name, month, count):
    ids = " ".join(f"{month}.{number:05}" for number in range(1, count + 1))
    return f"name,topic,papers,not_papers\n{name},,{ids},\n"


def many_names(count):
    return "\n".join(f"Nora Qui{chr(97 + n // 26)}{chr(97 + n % 26)}st" for n in range(count))


def requests_by_id(stage):
    return sum("id_list" in request.query for request in stage.arxiv.requests)


async def followed(stage):
    return await subscriptions.count(stage.db.read, None)


async def test_the_ids_of_all_files_together_are_limited(stage, monkeypatch):
    monkeypatch.setattr(importing, "MAX_IDS_PER_SERVER", 100)
    await imported(stage, with_ids("Nora Quist", "2401", 60))
    for name in ("Wei Tan", "Nora Quist"):
        with pytest.raises(UserError, match="100 ids"):
            await imported(stage, with_ids(name, "2402", 60))
    assert await imports.count_claims(stage.db.read, stage.place.owner) == 60
    elsewhere = Place(stage.place.owner, stage.discord.add_channel().id)
    assert (await imported(stage, with_ids("Nora Quist", "2401", 60), elsewhere)).added


async def test_a_claimed_paper_is_asked_for_once_even_after_a_restart(stage):
    await imported(stage, with_ids("Nora Quist", "2001", 3))
    await stage.load_catalogues()
    assert "2001.00001" in stage.arxiv.served
    await stage.restart()
    await stage.load_catalogues()
    assert requests_by_id(stage) == 1


async def test_one_server_orders_few_papers_and_leaves_others_theirs(stage, monkeypatch):
    monkeypatch.setattr(backlog, "MAX_FETCHED_CLAIMS", 300)
    await imported(stage, with_ids("Nora Quist", "2401", 1000))
    await stage.load_catalogues()
    await stage.services.tracking.untrack(OPERATOR, stage.place, "Nora Quist")
    await imported(stage, with_ids("Wei Tan", "2402", 1000))
    await stage.load_catalogues()
    assert requests_by_id(stage) == 2
    for _ in range(2):
        await stage.restart()
        await stage.load_catalogues()
    assert requests_by_id(stage) == 4
    await imported(stage, with_ids("Nora Quist", "2001", 1), Place(7, 8))
    await stage.load_catalogues()
    assert "2001.00001" in stage.arxiv.served


def before_transaction(stage, monkeypatch, number, act):
    transaction, begun = stage.db.transaction, []

    @asynccontextmanager
    async def interrupted():
        begun.append(None)
        async with transaction() as tx:
            if len(begun) == number:
                await act(tx)
            yield tx

    monkeypatch.setattr(stage.db, "transaction", interrupted)


async def fill_disk(tx):
    await tx.run("PRAGMA max_page_count = 1")
    await tx.run("INSERT INTO state VALUES ('filler', :text)", text="x" * 10**7)


@pytest.mark.parametrize(
    ("failing", "said", "saved", "later"),
    [(1, "Nothing was imported", 0, 0), (2, "up to line 50. The rest follows", 50, 120)],
)
async def test_a_full_disk_is_told_with_how_far_the_import_came(
    stage, monkeypatch, failing, said, saved, later
):
    before_transaction(stage, monkeypatch, failing, fill_disk)
    with pytest.raises(UserError, match=f"disk.*{said}"):
        await imported(stage, many_names(120))
    assert await followed(stage) == saved
    await stage.restart()
    await stage.services.watchlists.importer.finish_interrupted()
    assert await followed(stage) == later


@pytest.mark.parametrize("is_erased", [False, True])
async def test_an_import_is_finished_after_a_crash_unless_its_server_is_erased(
    stage, monkeypatch, is_erased
):
    crash = asyncio.Event()

    async def hang(_):
        crash.set()
        await asyncio.Future()

    before_transaction(stage, monkeypatch, 2, hang)
    assert await stage.until(crash, imported(stage, many_names(120)))
    await stage.services.tracking.untrack(OPERATOR, stage.place, "Nora Quiaast")
    if is_erased:
        await stage.services.erasure.remove_owner(stage.place.owner)
    await stage.services.watchlists.importer.finish_interrupted()
    assert await followed(stage) == (0 if is_erased else 119)
    assert await imports.parts(stage.db.read) == []


async def test_untrack_wins_over_the_rest_of_an_interrupted_import(stage, monkeypatch):
    last = many_names(120).splitlines()[-1]
    await stage.track(last)
    with monkeypatch.context() as patch:
        before_transaction(stage, patch, 2, fill_disk)
        with pytest.raises(UserError, match="The rest follows"):
            await imported(stage, many_names(120))
    await stage.restart()
    finishing = asyncio.create_task(stage.services.watchlists.importer.finish_interrupted())
    await stage.services.tracking.untrack(OPERATOR, stage.place, last)
    await finishing
    assert await followed(stage) == 119
