"""A large removal takes effect at once, holds nobody up, and is finished after a crash."""

import asyncio
from contextlib import asynccontextmanager
from itertools import pairwise

import pytest

from bot.errors import UserError
from bot.services.viewer import OPERATOR
from storage.subscriptions import erasures, subscriptions
from tests.chat.conftest import ANNIKA, WEI, query
from tests.stage import open_stage

PAPERS = 40
ROWS_AT_ONCE = 7
ORPHANS = "SELECT * FROM pragma_foreign_key_check"

REMOVALS = {
    "server": lambda stage: stage.services.erasure.remove_owner(stage.place.owner),
    "channel": lambda stage: stage.services.erasure.remove_place(stage.place.id),
    "author": lambda stage: stage.services.tracking.untrack(OPERATOR, stage.place, ANNIKA),
}


@pytest.fixture
async def stage(tmp_path, monkeypatch):
    """Many papers wait for one author."""
    monkeypatch.setattr(erasures, "ROWS_AT_ONCE", ROWS_AT_ONCE)
    async with open_stage(tmp_path) as stage:
        await stage.track(ANNIKA)
        await stage.poll()
        for _ in range(PAPERS):
            stage.rig.announce(ANNIKA)
        await stage.poll()
        yield stage


def matches(stage):
    return len(query(stage.rig, "SELECT 1 FROM matches"))


def after_each_commit(stage, monkeypatch, callback):
    transaction = stage.db.transaction

    @asynccontextmanager
    async def watched(**options):
        async with transaction(**options) as tx:
            yield tx
        await callback()

    monkeypatch.setattr(stage.db, "transaction", watched)


@pytest.mark.parametrize("removed", REMOVALS)
async def test_no_transaction_deletes_more_than_a_few_matches(stage, monkeypatch, removed):
    counts = [matches(stage)]

    async def count():
        counts.append(matches(stage))

    after_each_commit(stage, monkeypatch, count)
    await REMOVALS[removed](stage)
    assert (counts[0], counts[-1]) == (PAPERS, 0)
    assert max(before - after for before, after in pairwise(counts)) == ROWS_AT_ONCE
    assert not query(stage.rig, ORPHANS)
    assert not await erasures.unswept(stage.db.read)


@pytest.mark.parametrize("removed", REMOVALS)
async def test_after_a_crash_nothing_is_posted_and_the_sweep_spares_what_is_new(
    stage, monkeypatch, removed
):
    crash = asyncio.Event()

    async def hang():
        crash.set()
        await asyncio.Event().wait()

    after_each_commit(stage, monkeypatch, hang)
    assert await stage.until(crash, REMOVALS[removed](stage))
    assert matches(stage) == PAPERS
    assert not await subscriptions.at_place(stage.db.read, stage.place.id)
    assert await stage.deliver() == []

    await stage.track(WEI)
    paper = stage.rig.announce(WEI)
    await stage.poll()
    await stage.services.erasure.finish()
    assert matches(stage) == 1
    assert not query(stage.rig, ORPHANS)
    assert await stage.deliver() == [paper]


async def test_cascades_are_on_again_after_a_removal_that_is_refused(stage):
    with pytest.raises(UserError, match="not tracked"):
        await stage.services.tracking.untrack(OPERATOR, stage.place, WEI)
    async with stage.db.transaction() as tx:
        assert await tx.value("PRAGMA foreign_keys")
