"""The daily pruning of what nobody uses."""

from datetime import timedelta

from bot.services import clock
from storage import papers, pruning, state
from storage.database import Database

NOTES_KEPT = timedelta(days=60)
PAPERS_AT_ONCE = 500  # so that no command waits long for the write lock


async def prune(db: Database, keep_days: int) -> None:
    now = clock.now()
    async with db.transaction() as tx:
        await pruning.expire_notes(tx, now - NOTES_KEPT)
    if not keep_days:
        return
    before, last = now - timedelta(keep_days), 0
    while True:
        async with db.transaction() as tx:
            if await state.HARVEST.get(tx):  # a full index stays full
                return
            await pruning.expire_catalogues(tx, before)
            if not (keys := await pruning.unused_papers(tx, before, last, PAPERS_AT_ONCE)):
                return
            await papers.remove(tx, keys)
        last = keys[-1]
