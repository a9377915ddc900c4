"""Draining the outbox: every destination side by side, and no server ahead of the others."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from contextlib import suppress

from bot.rules.backoff import Backoff
from bot.services.delivery.alerter import Alerter
from bot.services.delivery.announcements import Announcements
from bot.services.delivery.picks import PickPosts
from bot.services.delivery.reminders import Reminders
from bot.services.delivery.sender import Sender
from bot.services.delivery.side_queues import Crossposter, Redrawer
from bot.services.delivery.worker import Worker
from storage.database import Database
from storage.delivery import messages
from storage.errors import StorageError
from storage.session import Session

log = logging.getLogger(__name__)

# In the order in which a destination gets them.
KINDS = (Reminders, Announcements, Alerter, PickPosts)

AT_ONCE = 64
AT_ONCE_PER_OWNER = 16
# A step that takes longer is waiting for Discord, and goes on without its slot. At 48 requests a
# second, an ordinary step waits 1.3 s behind the 63 others.
SLOT_SECONDS = 2.0
LONGEST_SLEEP_SECONDS = 60.0  # the machine may be suspended, or its clock set
SHORTEST_SLEEP_SECONDS = 0.1  # thousands of destinations finishing must not cause as many scans
FIRST_POLL_SECONDS = 300.0  # the longest wait for the first poll


async def waiting_counts(db: Session) -> Counter[int]:
    """How many posts of all kinds wait, by destination."""
    counts = Counter[int]()
    for kind in KINDS:
        counts.update(await kind.waiting_counts(db))
    return counts


class Dispatcher:
    def __init__(self, db: Database, sender: Sender, backoff: Backoff, wake: asyncio.Event) -> None:
        """Whoever adds to the outbox, or changes when it is due, sets `wake`."""
        self._db = db
        self._sender = sender
        self._backoff = backoff
        self._wake = wake
        self._side_queues = (Crossposter(db, sender, backoff), Redrawer(db, sender, backoff))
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
            for queue in self._side_queues:
                await queue.start_due(tasks)
            waiting = [due for kind in KINDS for due in await kind.due_times(self._db.read)]
            due_times = await messages.due_times(self._db.read, waiting)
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
        kinds = [kind(self._db, self._sender) for kind in KINDS]
        worker = Worker(self._db, self._sender, self._backoff, destination, kinds)
        try:
            while await self._step_in_turn(worker, owner):
                pass
        finally:
            self._serving.discard(destination)
            self._wake.set()

    async def _step_in_turn(self, worker: Worker, owner: int) -> bool:
        """Take one step once a slot is free.

        The slot is given up after each step, so a long backlog queues behind the next message of
        every other destination.
        """
        async with asyncio.TaskGroup() as tasks, self._owner_slots[owner], self._slots:
            step = tasks.create_task(self._step(worker))
            await asyncio.wait([step], timeout=SLOT_SECONDS)
        return step.result()

    async def _step(self, worker: Worker) -> bool:
        try:
            return await worker.step()
        except Exception as error:
            log.error("Delivery failed: %s", error, exc_info=not isinstance(error, StorageError))
            await asyncio.sleep(self._backoff.first)
            return False
