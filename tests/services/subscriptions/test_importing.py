"""What a file may store and order from arXiv, and imports that are cut short."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.errors import UserError
from bot.services.authors import backlog
from bot.services.subscriptions import importing
from bot.services.viewer import OPERATOR
from storage.models.destinations import Place
from storage.models.ids import key_of
from storage.papers import papers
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
    monkeypatch.setattr(backlog, "MAX_ASKED_CLAIMS", 300)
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


async def interrupt_import(stage, monkeypatch, last_row):
    """Import 60 names and then this row, of which only the first 50 are saved."""
    rows = [f"{name},," for name in many_names(60).splitlines()]
    with monkeypatch.context() as patch:
        before_transaction(stage, patch, 2, fill_disk)
        with pytest.raises(UserError, match="The rest follows"):
            await imported(stage, "\n".join(["name,topic,member", *rows, last_row]))
    await stage.restart()


async def resume_import(stage):
    await stage.restart()
    await stage.services.watchlists.importer.finish_interrupted()
    return await subscriptions.at_place(stage.db.read, stage.place.id)


async def test_a_name_that_is_untracked_while_its_import_waits_stays_removed(stage, monkeypatch):
    await stage.track("Wei Tan")
    await interrupt_import(stage, monkeypatch, "Wei Tan,,")
    await stage.services.tracking.untrack(OPERATOR, stage.place, "Wei Tan")
    following = await resume_import(stage)
    assert {each.subject for each in following} == set(many_names(60).splitlines())


async def test_a_topic_that_is_removed_while_its_import_waits_stays_removed(stage, monkeypatch):
    await interrupt_import(stage, monkeypatch, ",zeolite,")
    with pytest.raises(UserError, match="not tracked"):
        await stage.services.topics.remove(OPERATOR, stage.place, "zeolite")
    assert len(await resume_import(stage)) == 60


@pytest.mark.parametrize("is_forgotten", [False, True])
async def test_a_waiting_import_brings_no_forgotten_member_back(stage, monkeypatch, is_forgotten):
    member = 400000000000000123
    await interrupt_import(stage, monkeypatch, f"Wei Tan,,<@{member}>")
    if is_forgotten:
        await stage.services.erasure.remove_owner(member)
    (wei,) = [each for each in await resume_import(stage) if each.subject == "Wei Tan"]
    assert wei.options.member == (None if is_forgotten else member)


async def test_a_few_claimed_papers_come_through_oai_while_the_search_is_refused(
    stage, monkeypatch
):
    monkeypatch.setattr(backlog, "MAX_SINGLY_A_DAY", 15)
    await imported(stage, with_ids("Nora Quist", "2001", 100))
    stage.arxiv.fail_next(406, 1000, path="/api")
    for _ in range(3):
        assert not await stage.load_catalogues()
    assert await papers.get(stage.db.read, [key_of("2001.00001")])
    assert sum("identifier" in request.query for request in stage.arxiv.requests) == 15


async def test_a_disk_that_is_still_full_only_postpones_a_waiting_import(stage, monkeypatch):
    await interrupt_import(stage, monkeypatch, "Wei Tan,,")
    before_transaction(stage, monkeypatch, 1, fill_disk)
    await stage.services.watchlists.importer.finish_interrupted()
    assert await followed(stage) == 50
    assert len(await resume_import(stage)) == 61


@pytest.mark.parametrize(
    ("earlier", "left"),
    [
        ("Ada Holm,,,,", ["Ada Brandt"]),
        ("Ada Holm,,2401.00001,,", ["Ada Brandt"]),
        ("Ada Holm,,2402.00002,,", ["Ada Brandt", "Ada Holm"]),
        ("Ada Holm,,,,yes", ["Ada Brandt", "Ada Holm"]),
    ],
)
async def test_another_name_joins_whoever_is_followed_under_it_unless_they_were_chosen_apart(
    stage, earlier, left
):
    await imported(stage, f"name,topic,papers,not_papers,everyone\n{earlier}\n")
    for _ in range(2):
        await imported(
            stage, "name,topic,papers,not_papers,also\nAda Brandt,,2401.00001,,Ada Holm\n"
        )
        following = await subscriptions.at_place(stage.db.read, stage.place.id)
        assert sorted(each.subject for each in following) == left
