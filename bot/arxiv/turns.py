"""Whose request goes to arXiv next: by rank in this process, and by arrival between processes."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Executor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path

from filelock import FileLock, Timeout

LOCK_POLL_SECONDS = 0.02


class Priority(IntEnum):
    """How urgent a request is. Its value is how many turns it lets people's requests go first."""

    PERSON = 0  # someone is waiting for this answer
    POLL = 2
    MORE = 3  # a further page of a list that someone is already looking at
    BACKGROUND = 6

    @property
    def is_awaited(self) -> bool:
        return self in (Priority.PERSON, Priority.MORE)


@dataclass(eq=False)
class Ticket:
    priority: Priority
    user: int
    called: asyncio.Event = field(default_factory=asyncio.Event)


class WaitingLine:
    """The order of the waiting requests.

    A priority rises by one with each turn that it is passed over, so none waits for ever. Within a
    priority, users go in rotation, however many requests each of them has waiting.
    """

    def __init__(self) -> None:
        self._tickets: dict[Priority, dict[int, list[Ticket]]] = {}  # users in rotation order
        self._passed_over = Counter[Priority]()

    def join(self, ticket: Ticket) -> None:
        users = self._tickets.setdefault(ticket.priority, {})
        users.setdefault(ticket.user, []).append(ticket)

    def first(self) -> Ticket | None:
        if not self._tickets:
            return None
        priority = min(self._tickets, key=self._rank)
        tickets_of_next_user = next(iter(self._tickets[priority].values()))
        return tickets_of_next_user[0]

    def count_turn(self, ticket: Ticket) -> None:
        """Note that this ticket has its turn, and that the other priorities were passed over."""
        self._passed_over.update(self._tickets.keys())
        del self._passed_over[ticket.priority]

    def leave(self, ticket: Ticket) -> None:
        """Remove the ticket, and send its user to the back."""
        users = self._tickets[ticket.priority]
        remaining = users.pop(ticket.user)
        remaining.remove(ticket)
        if remaining:
            users[ticket.user] = remaining
        if not users:
            del self._tickets[ticket.priority]
            del self._passed_over[ticket.priority]

    def _rank(self, priority: Priority) -> tuple[int, int]:
        """The lowest goes first. A tie goes to whichever has waited longer."""
        waited = self._passed_over[priority]
        return priority - waited, -waited


class Turns:
    """Lets one request through at a time, over all the processes that give the same path.

    `files` is the one thread in which a gate's files are used.
    """

    def __init__(self, path: Path, files: Executor) -> None:
        self._files = files
        self._next_lock = FileLock(f"{path}.next", blocking=False)
        self._turn_lock = FileLock(f"{path}.lock", blocking=False)
        self._line = WaitingLine()
        self._called: Ticket | None = None

    @asynccontextmanager
    async def take(
        self,
        priority: Priority,
        user: int,
        wait_for_spacing: Callable[[], Awaitable[None]],
    ) -> AsyncIterator[None]:
        """Wait until the request may be sent, and hold the turn for the length of the block.

        A more urgent request that arrives during the wait for spacing still goes first.
        """
        ticket = Ticket(priority, user)
        self._line.join(ticket)
        try:
            while True:
                self._call_next()
                await ticket.called.wait()
                async with self._among_processes():
                    await wait_for_spacing()
                    if self._line.first() is ticket:
                        self._line.count_turn(ticket)
                        yield
                        return
                self._release(ticket)
        finally:
            self._line.leave(ticket)
            self._release(ticket)
            self._call_next()

    def _call_next(self) -> None:
        if not self._called and (ticket := self._line.first()):
            self._called = ticket
            ticket.called.set()

    def _release(self, ticket: Ticket) -> None:
        if self._called is ticket:
            self._called = None
            ticket.called.clear()

    @asynccontextmanager
    async def _among_processes(self) -> AsyncIterator[None]:
        # A process holds `_next_lock` while it waits for `_turn_lock`. So a busy process cannot
        # take turn after turn while another waits.
        # The thread runs its jobs in order, so each release comes after its acquire, even if this
        # task was cancelled meanwhile.
        try:
            try:
                await self._acquire(self._next_lock)
                await self._acquire(self._turn_lock)
            finally:
                self._files.submit(self._next_lock.release)
            yield
        finally:
            self._files.submit(self._turn_lock.release)

    async def _acquire(self, lock: FileLock) -> None:
        while True:
            with suppress(Timeout):
                await asyncio.wrap_future(self._files.submit(lock.acquire))
                return
            await asyncio.sleep(LOCK_POLL_SECONDS)
