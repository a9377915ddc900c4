"""Spacing the requests to Semantic Scholar, and repeating them until they are answered."""

import asyncio
import logging
import random
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TypeVar

from bot.rules.backoff import Backoff
from bot.scholar.errors import BusyError, ForbiddenError, ScholarError, UnservableError
from bot.services import clock
from storage.citations import citations
from storage.database import Database
from storage.models.citations import ScholarProblem

log = logging.getLogger(__name__)

T = TypeVar("T")

# Without a key, nine tries in ten can be refused. At the usual waits, which reach an hour, a day's
# requests would then take two days. So these start at 5 s and end at 5 minutes, by default.
BRIEF_SHARE = 1 / 12
USER_TRIES = 8  # by default, their waits add up to about nine minutes


class Retrier:
    """Its callers take turns, one try each, in the order in which they came.

    The refresh and a user each wait out their own failures, and hold no turn meanwhile.
    """

    def __init__(self, db: Database, delay: float, backoff: Backoff) -> None:
        self._db = db
        self._delay = delay
        self._backoff = backoff
        self._brief = Backoff(backoff.first * BRIEF_SHARE)
        self._failures = 0  # of the refresh, in a row
        # These two are on the event loop's clock.
        self._ready_at = 0.0  # for anyone
        self._retry_at = 0.0  # for the refresh
        self._turn = asyncio.Lock()

    async def ask(self, request: Callable[[], Awaitable[T]]) -> T:
        """The answer, however long it takes. Raises UnservableError, which no repeat would mend."""
        while True:
            await asyncio.sleep(self._retry_at - _loop_time())
            try:
                answer = await self._send_in_turn(request)
            except ScholarError as error:
                await self._note_failure(error)
                if isinstance(error, UnservableError):
                    raise
            else:
                self._failures = 0
                await self._record(None)
                return answer

    async def ask_for_user(self, request: Callable[[], Awaitable[T]]) -> T:
        """The answer, or ScholarError. Only a 429 is tried again, and only a few times."""
        for tries in range(1, USER_TRIES):
            with suppress(BusyError):
                return await self._send_in_turn(request)
            await asyncio.sleep(self._brief.wait(tries, jitter=random.random()))
        return await self._send_in_turn(request)

    async def _send_in_turn(self, request: Callable[[], Awaitable[T]]) -> T:
        async with self._turn:
            await asyncio.sleep(self._ready_at - _loop_time())
            try:
                return await request()
            finally:  # a request that was abandoned counts too
                self._ready_at = _loop_time() + self._delay

    async def _note_failure(self, error: ScholarError) -> None:
        self._failures += 1
        is_brief = isinstance(error, BusyError | UnservableError)
        backoff = self._brief if is_brief else self._backoff
        self._retry_at = _loop_time() + backoff.wait(self._failures, jitter=random.random())
        problem = ScholarProblem(str(error), isinstance(error, ForbiddenError))
        if await self._record(problem) and not isinstance(error, BusyError):
            log.warning("%s Byline keeps trying, and shows the figures that it has.", error)

    async def _record(self, problem: ScholarProblem | None) -> bool:
        """Store the problem for /status, and return whether it differs from the last."""
        if problem == await citations.PROBLEM.get(self._db.read):
            return False
        async with self._db.transaction() as tx:
            if problem:
                await citations.PROBLEM.set(tx, problem)
            else:
                await citations.PROBLEM.clear(tx)
        return True


def _loop_time() -> float:
    return asyncio.get_running_loop().time()


class SetAside:
    """Papers that fail even when asked for alone. Each waits, so that it holds up no other."""

    def __init__(self, backoff: Backoff) -> None:
        self._backoff = Backoff(backoff.longest)
        self._failures = Counter[int]()
        self._until: dict[int, datetime] = {}

    def __contains__(self, paper: int) -> bool:
        return paper in self._until

    def add(self, paper: int) -> None:
        self._failures[paper] += 1
        seconds = self._backoff.wait(self._failures[paper])
        self._until[paper] = clock.now() + timedelta(seconds=seconds)

    def release(self) -> bool:
        """Let go of those that have waited long enough, and return whether there were any."""
        now = clock.now()
        released = [paper for paper, until in self._until.items() if until <= now]
        for paper in released:
            del self._until[paper]
        return bool(released)

    def forgive(self) -> None:
        """Start every paper afresh, as on a new day."""
        self._failures.clear()
        self._until.clear()
