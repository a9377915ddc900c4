"""Draining the outbox: every destination side by side, and no server ahead of the others."""

import asyncio
import logging
import time
from collections import defaultdict
from contextlib import suppress

from bot.rules.backoff import Backoff
from bot.services.delivery import composer
from bot.services.delivery.crossposter import Crossposter
from bot.services.delivery.sender import Sender
from bot.services.delivery.worker import Worker
from storage import outbox
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)

AT_ONCE = 64
AT_ONCE_PER_OWNER = 16
LONGEST_SLEEP_SECONDS = 60.0  # the machine may be suspended, or its clock set
SHORTEST_SLEEP_SECONDS = 0.1  # thousands of destinations finishing must not cause as many scans
FIRST_POLL_SECONDS = 300.0  # the longest wait for the first poll


class Dispatcher:
    def __init__(self, db: Database, sender: Sender, backoff: Backoff, wake: asyncio.Event) -> None:
        """Whoever adds to the outbox, or changes when it is due, sets `wake`."""
        self._db = db
        self._sender = sender
        self._backoff = backoff
        self._wake = wake
        self._crossposter = Crossposter(db, sender, backoff)
        self._serving: set[int] = set()
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._owner_slots: defaultdict[int, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(AT_ONCE_PER_OWNER),
        )

    async def run(self) -> None:
        """Deliver for ever. It waits for the first poll, so that a late digest is complete."""
        seconds = FIRST_POLL_SECONDS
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
            await self._crossposter.start_due(tasks)
            gathered = await composer.gathered_until(self._db.read)
            due_times = await outbox.due_times(self._db.read, gathered)
        except StorageError as error:
            log.error("%s", error)
            return self._backoff.first
        now = time.time()
        seconds = LONGEST_SLEEP_SECONDS
        for destination, owner, due in due_times:
            if due > now:
                seconds = min(seconds, due - now)
            elif destination not in self._serving:
                self._serving.add(destination)
                tasks.create_task(self._serve(destination, owner))
        return seconds

    async def _serve(self, destination: int, owner: int) -> None:
        worker = Worker(self._db, self._sender, self._backoff, destination)
        try:
            while await self._step(worker, owner):
                pass
        except Exception as error:
            log.error("Delivery failed: %s", error, exc_info=not isinstance(error, StorageError))
            await asyncio.sleep(self._backoff.first)
        finally:
            self._serving.discard(destination)
            self._wake.set()

    async def _step(self, worker: Worker, owner: int) -> bool:
        # Each step takes the slots anew, so a long backlog queues behind others' next messages.
        async with self._owner_slots[owner], self._slots:
            return await worker.step()
