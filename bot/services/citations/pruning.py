"""The daily pruning of what is stored about papers that nobody follows."""

from datetime import timedelta

from bot.services import clock
from storage.citations import citations, citing_lists
from storage.database import Database

STATS_KEPT = timedelta(days=30)  # after a paper was last followed or looked at
STATS_AT_ONCE = 5000  # so that no command waits long for the write lock
LISTS_AT_ONCE = 20


async def prune(db: Database) -> None:
    """It runs while citations are off too, and so clears what they left behind."""
    before = clock.now() - STATS_KEPT
    while True:
        async with db.transaction() as tx:
            lists = await citing_lists.remove_unwatched(tx, LISTS_AT_ONCE)
            stats = await citations.remove_unwanted(tx, before, STATS_AT_ONCE)
        if not lists and not stats:
            return
