"""The daily pruning of what nobody uses."""

from datetime import timedelta

from bot.services import clock
from storage import state
from storage.database import Database
from storage.papers import catalogues, papers, pruning
from storage.subscriptions import changes

NOTES_KEPT = timedelta(days=60)  # for baselines, rechecks, gaps and the links of sent reminders
DOUBTS_KEPT = timedelta(days=180)  # how long a doubtful or held-back paper waits in /review
CHANGES_KEPT = timedelta(days=7)  # for Undo
ROWS_AT_ONCE = 500  # so that no command waits long for the write lock


async def prune(db: Database, keep_days: int) -> None:
    """With `keep_days` at 0, every paper is kept."""
    now = clock.now()
    async with db.transaction() as tx:
        await pruning.expire_notes(tx, now - NOTES_KEPT)
    has_more = True
    while has_more:
        async with db.transaction() as tx:
            has_more = await changes.expire(tx, now - CHANGES_KEPT)
    while expired := await pruning.expired_matches(db.read, now - DOUBTS_KEPT, ROWS_AT_ONCE * 10):
        async with db.transaction() as tx:
            await pruning.remove_matches(tx, expired)
    if keep_days:
        await _prune_papers(db, keep_days)


async def _prune_papers(db: Database, keep_days: int) -> None:
    before = clock.now() - timedelta(keep_days)
    last_key = 0
    while True:
        async with db.transaction() as tx:
            if await state.HARVEST.get(tx):  # a full index stays full
                return
            await pruning.expire_catalogues(tx, before)
            await catalogues.expire_progress(tx)
            keys = await pruning.unused_papers(tx, before, last_key, ROWS_AT_ONCE)
            if not keys:
                return
            await papers.remove(tx, keys)
        last_key = keys[-1]
