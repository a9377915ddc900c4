"""Draining the outbox: every destination side by side, and no server ahead of the others."""

import asyncio
import logging
import time
from collections import defaultdict
from contextlib import suppress

from bot.rules.backoff import Backoff
from bot.services.delivery.sender import Sender
from bot.services.delivery.worker import Worker
from storage import destinations
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)

AT_ONCE, AT_ONCE_PER_OWNER = 64, 16
LONGEST_SLEEP_SECONDS = 60  # the machine may be suspended, or its clock set
SHORTEST_SLEEP_SECONDS = 0.1  # thousands of destinations finishing must not cause thousands of scans
CATCH_UP_SECONDS = 300


class Dispatcher:
    def __init__(self, db: Database, sender: Sender, backoff: Backoff, wake: asyncio.Event) -> None:
        """Whoever adds to the outbox, or changes when it is due, sets `wake`."""
        self._db, self._backoff, self._wake = db, backoff, wake
        self._worker = Worker(db, sender, backoff)
        self._serving: set[int] = set()
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._owner_slots: defaultdict[int, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(AT_ONCE_PER_OWNER)
        )

    async def run(self) -> None:
        """Deliver for ever, from when the first poll ends, so that a late digest holds what was missed too."""
        seconds: float = CATCH_UP_SECONDS
        async with asyncio.TaskGroup() as tasks:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        await self._wake.wait()
                self._wake.clear()
                seconds = await self._start_due(tasks)
                await asyncio.sleep(SHORTEST_SLEEP_SECONDS)

    async def drain(self) -> None:
        """Deliver what is due now, and return."""
        async with asyncio.TaskGroup() as tasks:
            await self._start_due(tasks)

    async def _start_due(self, tasks: asyncio.TaskGroup) -> float:
        """Return the seconds until more is due."""
        try:
            work = await destinations.with_work(self._db.read)
        except StorageError as error:
            log.error("%s", error)
            return self._backoff.first
        now, waits = time.time(), [float(LONGEST_SLEEP_SECONDS)]
        for destination, owner, due in work:
            if due > now:
                waits.append(due - now)
            elif destination not in self._serving:
                self._serving.add(destination)
                tasks.create_task(self._serve(destination, owner))
        return min(waits)

    async def _serve(self, destination: int, owner: int) -> None:
        try:
            while await self._step(destination, owner):
                pass
        except Exception as error:
            log.error("Delivery failed: %s", error, exc_info=not isinstance(error, StorageError))
            await asyncio.sleep(self._backoff.first)
        finally:
            self._serving.discard(destination)
            self._wake.set()

    async def _step(self, destination: int, owner: int) -> bool:
        # The slots are given up after each step, so a long backlog queues behind everyone else's next message.
        async with self._owner_slots[owner], self._slots:
            return await self._worker.step(destination)
