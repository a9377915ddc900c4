"""Work on posts that are sent already: publishing them, and redrawing them after an answer.

Each has a stored queue of its own, beside delivery, so that it never delays a post. Doing either
twice changes nothing, so a post leaves its queue only afterwards.
"""

import asyncio
import logging
import time
from abc import ABC, abstractmethod

from bot.rules.backoff import Backoff
from bot.services.delivery.sender import (
    ClosedError,
    GoneError,
    RateLimitedError,
    RejectedError,
    Sender,
    SendError,
    UnexplainedError,
)
from bot.services.delivery.sent import SentPosts
from storage.database import Database
from storage.delivery import crossposts, redraws
from storage.errors import StorageError
from storage.subscriptions import destinations

log = logging.getLogger(__name__)

REDRAWS_AT_ONCE = 4  # so a new post never queues behind more requests than these


class SideQueue(ABC):
    """Serves each destination in a task of its own, and backs off from one that fails."""

    activity: str  # for the log

    def __init__(self, db: Database, sender: Sender, backoff: Backoff) -> None:
        self._db = db
        self._sender = sender
        self._backoff = backoff
        self._serving: set[int] = set()
        self._failures: dict[int, int] = {}  # in a row, by destination
        self._retry_at: dict[int, float] = {}

    @abstractmethod
    async def _destinations_with_work(self) -> list[int]: ...

    @abstractmethod
    async def _step(self, destination_id: int) -> bool:
        """Deal with one post of the destination's queue. Return False if there is none."""

    async def start_due(self, tasks: asyncio.TaskGroup) -> None:
        for destination in await self._destinations_with_work():
            is_due = self._retry_at.get(destination, 0) <= time.time()
            if is_due and destination not in self._serving:
                self._serving.add(destination)
                tasks.create_task(self._serve(destination))

    async def _serve(self, destination: int) -> None:
        try:
            while await self._step(destination):
                self._failures.pop(destination, None)
        except Exception as error:
            is_expected = isinstance(error, SendError | StorageError)
            log.warning("%s failed: %s", self.activity, error, exc_info=not is_expected)
            failures = self._failures.get(destination, 0) + 1
            self._failures[destination] = failures
            asked = error.seconds if isinstance(error, RateLimitedError) else 0
            self._retry_at[destination] = time.time() + max(asked, self._backoff.wait(failures))
        finally:
            self._serving.discard(destination)


class Crossposter(SideQueue):
    """Publishes posts in announcement channels to the servers that follow them.

    Discord allows about ten an hour, and makes the next request wait for the rest of that hour:
    https://github.com/Pycord-Development/pycord/issues/2316
    """

    activity = "Publishing"

    async def _destinations_with_work(self) -> list[int]:
        return await crossposts.destinations_with_work(self._db.read)

    async def _step(self, destination_id: int) -> bool:
        message = await crossposts.oldest(self._db.read, destination_id)
        if not message:
            return False
        destination = await destinations.get(self._db.read, destination_id)
        if destination and destination.preferences.publish:
            try:
                await self._sender.publish(destination, message)
            except (GoneError, RejectedError, UnexplainedError) as error:
                log.warning("A post in %s cannot be published: %s", destination.place.id, error)
        async with self._db.transaction() as tx:
            await crossposts.remove(tx, destination_id, message)
        return True


class Redrawer(SideQueue):
    """Edits posts to show answers that were given elsewhere, the newest post first."""

    activity = "Redrawing a post"

    def __init__(self, db: Database, sender: Sender, backoff: Backoff) -> None:
        super().__init__(db, sender, backoff)
        self._slots = asyncio.Semaphore(REDRAWS_AT_ONCE)

    async def _destinations_with_work(self) -> list[int]:
        return await redraws.destinations_with_work(self._db.read)

    async def _step(self, destination_id: int) -> bool:
        """Each step takes a slot anew, so one server's long queue does not hold up the others."""
        async with self._slots:
            redraw = await redraws.newest(self._db.read, destination_id)
            if not redraw:
                return False
            if destination := await destinations.get(self._db.read, destination_id):
                try:
                    await self._sender.redraw(destination, redraw.post, SentPosts(self._db).read)
                except (GoneError, RejectedError, ClosedError) as error:
                    log.debug("A post in %s cannot be redrawn: %s", destination.place.id, error)
        async with self._db.transaction() as tx:
            await redraws.remove(tx, destination_id, redraw)
        return True
