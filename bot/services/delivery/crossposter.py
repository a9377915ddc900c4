"""Publishing posts in announcement channels to the servers that follow them.

Discord allows about ten an hour, and makes the next request wait for the rest of that hour
(https://github.com/Pycord-Development/pycord/issues/2316). So this works from a queue of its
own, beside delivery. Publishing a post twice changes nothing.
"""

import asyncio
import logging
import time

from bot.rules.backoff import Backoff
from bot.services.delivery.sender import (
    GoneError,
    RateLimitedError,
    RejectedError,
    Sender,
    SendError,
    UnexplainedError,
)
from storage.database import Database
from storage.delivery import crossposts
from storage.errors import StorageError
from storage.subscriptions import destinations

log = logging.getLogger(__name__)


class Crossposter:
    def __init__(self, db: Database, sender: Sender, backoff: Backoff) -> None:
        self._db = db
        self._sender = sender
        self._backoff = backoff
        self._serving: set[int] = set()
        self._failures: dict[int, int] = {}  # in a row, by destination
        self._retry_at: dict[int, float] = {}

    async def start_due(self, tasks: asyncio.TaskGroup) -> None:
        for destination in await crossposts.destinations_with_work(self._db.read):
            is_due = self._retry_at.get(destination, 0) <= time.time()
            if is_due and destination not in self._serving:
                self._serving.add(destination)
                tasks.create_task(self._serve(destination))

    async def _serve(self, destination: int) -> None:
        try:
            while message := await crossposts.oldest(self._db.read, destination):
                await self._publish(destination, message)
                self._failures.pop(destination, None)
        except Exception as error:
            is_expected = isinstance(error, SendError | StorageError)
            log.warning("Publishing failed: %s", error, exc_info=not is_expected)
            failures = self._failures.get(destination, 0) + 1
            self._failures[destination] = failures
            asked = error.seconds if isinstance(error, RateLimitedError) else 0
            self._retry_at[destination] = time.time() + max(asked, self._backoff.wait(failures))
        finally:
            self._serving.discard(destination)

    async def _publish(self, destination_id: int, message: int) -> None:
        destination = await destinations.get(self._db.read, destination_id)
        if destination and destination.preferences.publish:
            try:
                await self._sender.publish(destination, message)
            except (GoneError, RejectedError, UnexplainedError) as error:
                log.warning("A post in %s cannot be published: %s", destination.place.id, error)
        async with self._db.transaction() as tx:
            await crossposts.remove(tx, destination_id, message)
