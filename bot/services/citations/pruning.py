"""The daily pruning of what is stored about papers that nobody follows."""

from datetime import timedelta

from bot.services import clock
from storage.citations import citations, citing_lists, shown_lists
from storage.database import Database

STATS_KEPT = timedelta(days=30)  # after a paper was last followed or looked at
SHOWN_KEPT = timedelta(days=2)  # after "Cited by" last read a list
STATS_AT_ONCE = 5000  # so that no command waits long for the write lock
LISTS_AT_ONCE = 20


async def prune(db: Database) -> None:
    """It runs while citations are off too, and so clears what they left behind."""
    now = clock.now()
    while True:
        async with db.transaction() as tx:
            lists = await citing_lists.remove_unwatched(tx, LISTS_AT_ONCE)
            stats = await citations.remove_unwanted(tx, now - STATS_KEPT, STATS_AT_ONCE)
            shown = await shown_lists.read_before(tx, now - SHOWN_KEPT, LISTS_AT_ONCE)
            await shown_lists.remove(tx, shown)
        if not (lists or stats or shown):
            return
