"""What the operator is told when the database or arXiv fails."""

import asyncio
import socket
import sys
from datetime import timedelta

import aiohttp
import pytest

from bot import wiring
from bot.services import clock
from storage import state
from storage.errors import StorageError
from tests.rig import eventually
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
