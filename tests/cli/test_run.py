"""Starting, stopping and looking after the bot, from the terminal."""

import asyncio
import socket
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest

from storage import schema, state
from storage.database import open_database
from storage.delivery import restores
from storage.subscriptions import subscriptions
from tests.rig import TOKEN, eventually

ANNIKA = "Annika Lindqvist"


async def make_overdue(rig):
    async with open_database(rig.database) as db, db.transaction() as tx:
        await state.GOOD_POLL.set(tx, datetime.now(UTC) - timedelta(hours=25))


@pytest.mark.parametrize("token", ["", "a.wrong.token", "a.wrong.token\nand more"])
async def test_without_a_good_token_it_says_how_to_get_one(rig, token):
    result = await rig.cli("run", token=token)
    assert result.status == 2
    assert all(f"  {step}. " in result.err for step in (1, 2, 3))
    assert "a.wrong.token" not in result.err


async def test_sigterm_ends_it_cleanly_even_while_arxiv_hangs(rig):
    rig.arxiv.fail_next("hang")
    process = await rig.spawn("run", stderr=asyncio.subprocess.PIPE)
    await rig.discord.ready()
    await eventually(lambda: rig.arxiv.requests)
    process.terminate()
    log = (await asyncio.wait_for(process.communicate(), 10))[1].decode()
    assert process.returncode == 0
    assert "oauth2/authorize" in log
    assert "Traceback" not in log
    assert TOKEN not in log


async def test_a_second_bot_is_refused(bot):
    result = await bot.cli("run")
    assert result.status == 1
    assert f"already running on {bot.database}" in result.err


async def test_status_tells_a_running_bot_from_a_neglected_one(rig):
    assert "no database" in (await rig.cli("status")).err
    async with rig.running():
        newest = rig.announce(ANNIKA)
        await rig.polls(1)
        well = await rig.cli("status")
    assert well.status == 0
    assert "up to date" in well.out
    assert newest in well.out
    await make_overdue(rig)
    neglected = await rig.cli("status")
    assert neglected.status == 1
    assert "not running" in neglected.out


async def test_healthz_fails_after_a_day_without_a_good_poll(rig):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = rig.options["health_port"] = free.getsockname()[1]
    async with rig.running(), aiohttp.ClientSession() as session:

        async def health():
            async with session.get(f"http://127.0.0.1:{port}/healthz") as response:
                return response.status, await response.json()

        async with asyncio.timeout(30):
            while await health() != (200, {"discord": True, "polling": True, "database": True}):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        rig.arxiv.fail_next("hang", path="/oai")
        await eventually(lambda: not rig.arxiv.pending_faults)
        await make_overdue(rig)
        assert await health() == (503, {"discord": True, "polling": False, "database": True})


async def test_a_backup_leaves_an_older_database_in_its_format(rig):
    with closing(sqlite3.connect(rig.database)) as released:
        released.executescript(f"{schema.migrations()[0]}; PRAGMA user_version = 1")
    assert (await rig.cli("backup", rig.folder / "copy.db")).status == 0
    for path in (rig.database, rig.folder / "copy.db"):
        with closing(sqlite3.connect(path)) as connection:
            assert connection.execute("PRAGMA user_version").fetchone() == (1,)


async def test_the_doctor_explains_a_406_even_while_the_bot_backs_off(rig):
    rig.options["retry_seconds"] = 60
    rig.arxiv.fail_next(406, when=lambda query: query.get("verb") == "ListRecords")
    for _ in range(2):
        lines = (await rig.cli("doctor", token="")).out.splitlines()
        (stream,) = [line for line in lines if line.startswith("FAIL  arXiv")]
        assert "HTTP 406" in stream
        assert "write to arXiv" in stream


async def test_a_backup_is_taken_while_running_and_replaces_only_a_backup(bot):
    await bot.discord.slash("track", author=ANNIKA, admin=True)
    copy, thesis = bot.folder / "copy.db", bot.folder / "thesis.tex"
    thesis.write_text("Chapter 1")
    statuses = [
        (await bot.cli("backup", target)).status for target in (copy, copy, thesis, bot.database)
    ]
    assert statuses == [0, 0, 2, 2]
    assert thesis.read_text() == "Chapter 1"
    async with open_database(copy) as db:
        assert await subscriptions.count(db.read, None) == 1
        assert await restores.latest(db.read)


async def test_the_doctor_finds_each_fault_and_says_how_to_mend_it(rig):
    async with rig.running():
        await rig.discord.slash("track", author=ANNIKA, admin=True)
    well = await rig.cli("doctor")
    assert (well.status, "FAIL" in well.out) == (0, False)

    rig.discord.forbid(rig.channel, "embed_links")
    rig.arxiv.fail_next(503, 10, path="/oai", when=lambda query: query["verb"] == "ListRecords")
    ill = await rig.cli("doctor")
    stream, channel = [line for line in ill.out.splitlines() if line.startswith("FAIL")]
    assert ill.status == 1
    assert "BYLINE_ARXIV_OAI_URL" in stream
    assert "Embed Links" in channel

    rig.database.write_text("Not a database. " * 100)
    worse = await rig.cli("doctor", token="a.wrong.token")
    assert "restore a backup" in worse.out
    assert "Reset Token" in worse.out
