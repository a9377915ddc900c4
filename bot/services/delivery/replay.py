"""The announcement in `byline demo`, which takes the real way through matching and the outbox."""

import asyncio

from bot.arxiv.records import Record
from bot.rules.backoff import Backoff
from bot.services.delivery.dispatcher import Dispatcher
from bot.services.delivery.sender import Sender
from bot.services.papers import store
from bot.services.polling import announcing, ingest
from storage.database import Database


class Replay:
    def __init__(self, db: Database, backoff: Backoff) -> None:
        self._db = db
        self._backoff = backoff

    async def announce_newest_seed(self, sender: Sender) -> None:
        """Deliver the newest starter record to its followers, as if arXiv had just announced it."""
        newest = store.seed_papers()[0]
        await ingest.take_page(self._db, [Record(newest)], floor=newest.key - 1)
        await announcing.announce_pending(self._db)
        await Dispatcher(self._db, sender, self._backoff, asyncio.Event()).drain()
