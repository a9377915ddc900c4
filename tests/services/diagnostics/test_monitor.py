"""What the operator is told when the database or arXiv fails."""

import asyncio
import socket
import sys
from datetime import timedelta

import aiohttp
import pytest

from bot import wiring
from bot.arxiv.errors import ArxivError
from bot.arxiv.turns import Priority
from bot.chat.cards import status as cards
from bot.errors import UserError
from bot.services import clock
from storage import state
from storage.errors import StorageError
from tests.rig import eventually, old
from tests.stage import open_stage
from tests.standins.arxiv import api
from tests.standins.discord.people import OWNER_ID


async def healthz_turns(port, status):
    """The checks, once /healthz answers with this status."""
    async with asyncio.timeout(30), aiohttp.ClientSession() as session:
        while True:
            async with session.get(f"http://127.0.0.1:{port}/healthz") as response:
                if response.status == status:
                    return await response.json()
            await asyncio.sleep(0.05)


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of another process's files")
async def test_failing_writes_show_everywhere_at_once_and_clear_by_themselves(rig):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    def told():
        return [message.text for message in rig.discord.messages(rig.discord.dm(OWNER_ID))]

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = rig.options["health_port"] = free.getsockname()[1]
    process = await rig.spawn("run", stderr=asyncio.subprocess.DEVNULL)
    try:
        await rig.discord.ready()
        await rig.discord.slash("track", author="Ada Brandt", admin=True)
        await healthz_turns(port, 200)

        prlimit(process.pid, RLIMIT_FSIZE, (0, RLIM_INFINITY))
        paper = rig.announce("Ada Brandt")
        assert await healthz_turns(port, 503) == {
            "discord": True,
            "polling": True,
            "database": False,
        }
        shown = (await rig.discord.slash("status")).text
        assert "cannot write to its database" in shown
        assert "byline.db" not in shown
        terminal = await rig.cli("status")
        assert (terminal.status, "cannot write to its database" in terminal.out) == (1, True)

        prlimit(process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
        await healthz_turns(port, 200)
        await eventually(lambda: rig.posted() == [paper] and len(told()) == 2)
        assert "disk space" in told()[0]
        assert "again" in told()[1]
        assert (await rig.cli("status")).status == 0
    finally:
        process.terminate()
        await process.wait()


async def test_the_owner_learns_once_what_a_406_means_even_if_that_cannot_be_stored(rig):
    told = []

    async def tell(text):
        told.append(text)
        return True

    async with wiring.open_core(rig.settings) as core:
        async with core.db.transaction() as tx:
            await state.GOOD_POLL.set(tx, clock.now() - timedelta(hours=25))
            await state.POLL_PROBLEM.set(tx, "arXiv is not answering (HTTP 406).")
        async with core.db.transaction() as tx:
            await tx.run("PRAGMA query_only = ON")
        for _ in range(2):
            with pytest.raises(StorageError):
                await core.services.monitor.warn_owner(tell)
    (warning,) = told
    assert "write to arXiv" in warning


@pytest.fixture
async def stage(tmp_path):
    async with open_stage(tmp_path, [old("2401.00001", "Ada Brandt", title="On foam")]) as stage:
        yield stage


async def told_over_days(stage, days):
    """What the owner hears from a bot that restarts and polls twice a day."""
    told = []

    async def tell(text):
        told.append(text)
        return True

    for _ in range(2 * days):
        stage.skip(hours=12)
        await stage.restart()
        await stage.poll()
        await stage.services.monitor.warn_owner(tell)
    return told


async def shown_status(stage):
    (embed,) = cards.health(await stage.services.monitor.read(None), {}).embeds
    return " ".join(field.value for field in embed.fields)


async def test_a_search_that_is_refused_for_days_is_reported_once_and_so_is_its_recovery(stage):
    stage.arxiv.fail_next(406, 1000, path="/api")
    await stage.services.lookup.one("2401.00001", user=1)
    (warning,) = await told_over_days(stage, 3)
    assert "write to arXiv" in warning
    terminal = await stage.rig.cli("status")
    for text in (warning, await shown_status(stage), terminal.out):
        assert "search is failing (HTTP 406)" in text

    stage.arxiv.clear_faults()
    (recovery,) = await told_over_days(stage, 2)
    assert "search works again" in recovery
    assert "search" not in await shown_status(stage)


async def test_one_failure_of_a_search_that_nobody_uses_afterwards_is_not_reported(stage):
    stage.arxiv.fail_next(406, 1000, path="/api")
    await stage.services.lookup.one("2401.00001", user=1)
    stage.arxiv.clear_faults()
    stage.skip(days=3)
    assert await told_over_days(stage, 1) == []


async def test_an_outage_of_all_of_arxiv_is_one_warning(stage):
    stage.arxiv.down = True
    with pytest.raises(ArxivError):
        await stage.services.lookup.one("2401.00001", user=1)
    assert len(stage.arxiv.requests) <= 5
    (warning,) = await told_over_days(stage, 2)
    assert "no good poll" in warning
    stage.arxiv.down = False
    assert len(await told_over_days(stage, 1)) == 1


async def test_each_unreadable_record_is_counted_once_for_a_week(stage):
    await stage.poll()
    stage.arxiv.garbled.update(stage.rig.announce("Tove Falk") for _ in range(2))
    await stage.poll()
    await stage.poll()
    await stage.restart()
    assert "2 unreadable records" in await shown_status(stage)
    assert "2 unreadable records" in (await stage.rig.cli("status")).out
    stage.skip(days=8)
    assert "unreadable" not in await shown_status(stage)


async def test_a_record_that_the_search_garbles_is_counted_and_not_taken_for_absent(
    stage, monkeypatch
):
    sound, garbled = (stage.rig.announce("Tove Falk") for _ in range(2))
    entry = api.entry

    def garbling(paper, version):
        text = entry(paper, version)
        return text.replace("<published>", "<published>?") if paper.id == garbled else text

    monkeypatch.setattr(api, "entry", garbling)
    answers = await stage.core.arxiv.papers([sound, garbled, "2401.00002"], Priority.POLL)
    assert {paper_id: bool(paper) for paper_id, paper in answers.items()} == {
        sound: True,
        "2401.00002": False,
    }
    assert "1 unreadable record" in await shown_status(stage)


async def test_oai_finds_a_paper_or_says_that_there_is_none_while_the_search_is_refused(stage):
    stage.arxiv.fail_next(406, 1000, path="/api")
    paper = await stage.services.lookup.one("2401.00001", user=1)
    assert (paper.title, paper.authors, paper.version) == ("On foam", ("Ada Brandt",), 1)
    with pytest.raises(UserError, match="arXiv has no paper"):
        await stage.services.lookup.one("2401.00002", user=1)
    stage.arxiv.garbled.add(unreadable := stage.rig.announce("Tove Falk"))
    with pytest.raises(ArxivError, match="HTTP 406"):
        await stage.services.lookup.one(unreadable, user=1)
