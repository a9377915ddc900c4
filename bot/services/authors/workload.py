"""Taking turns at the work that keeps a processor busy: exports, summaries, charts, splitting."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.errors import UserError

MAX_JOBS_PER_USER = 3  # running or waiting
JOBS_AT_ONCE = 2  # each competes with polling and posting for the interpreter, and holds its papers


class Workload:
    """Each server runs one job at a time, and then joins the back of the queue for its next."""

    def __init__(self) -> None:
        self._jobs = Counter[int]()  # by user
        self._servers = WeakValueDictionary[int, asyncio.Lock]()
        self._running = asyncio.Semaphore(JOBS_AT_ONCE)

    @asynccontextmanager
    async def turn(self, owner: int, user: int) -> AsyncIterator[None]:
        """Wait for the turn of a server, or of a user in their DMs. Turns must not be nested.

        User 0 is the operator or the bot itself, and has no limit.
        """
        if user and self._jobs[user] >= MAX_JOBS_PER_USER:
            raise UserError(
                f"You have {MAX_JOBS_PER_USER} exports, charts or long lists under way, "
                "which is the limit. Let them finish, and try again."
            )
        self._jobs[user] += 1
        try:
            async with self._servers.setdefault(owner, asyncio.Lock()), self._running:
                yield
        finally:
            self._jobs -= Counter([user])
