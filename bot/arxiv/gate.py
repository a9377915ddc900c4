"""The one way to arXiv: one request at a time, spaced, and backing off from a service that fails.

arXiv's terms set the pace for all its interfaces together: https://info.arxiv.org/help/api/tou.html
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TypeVar

import aiohttp

from bot.arxiv.cooldowns import PATIENCE_SECONDS, Cooldown, Outage, after_failure
from bot.arxiv.download import download, open_session
from bot.arxiv.errors import ArxivError, BlockedError, RefusedError
from bot.arxiv.ledger import Ledger, LedgerFile
from bot.arxiv.quota import asking_user
from bot.arxiv.turns import Priority, Turns
from bot.rules.backoff import Backoff

log = logging.getLogger(__name__)
T = TypeVar("T")

ATTEMPTS = 4  # at most, for a request that a person awaits; any other is tried once


class Service(StrEnum):
    """Each backs off on its own."""

    SEARCH = "search"
    STREAM = "stream"
    SETS = "sets"  # small OAI-PMH requests, which often work while the full list fails
    FEEDS = "feeds"
    AUTHORS = "authors"


@dataclass(frozen=True)
class Pace:
    delay: float
    timeout: float
    backoff: Backoff


@dataclass(frozen=True)
class _Request:
    service: Service
    url: str
    query: Mapping[str, str]
    priority: Priority


class Gate:
    def __init__(
        self,
        session: aiohttp.ClientSession,
        turns: Turns,
        ledger: LedgerFile,
        pace: Pace,
    ) -> None:
        self._session = session
        self._turns = turns
        self._ledger = ledger
        self._pace = pace
        # Several parsers at once finish no sooner, and keep the event loop waiting for the GIL.
        self._parsing = asyncio.Lock()

    async def fetch(
        self,
        service: Service,
        url: str,
        query: Mapping[str, str],
        parse: Callable[[bytes], T],
        priority: Priority,
    ) -> T:
        """Download and parse. A body that `parse` refuses is a failure like any other."""
        request = _Request(service, url, query, priority)
        retries = ATTEMPTS - 1 if priority.is_awaited else 0
        for _ in range(retries):
            try:
                return await self._attempt(request, parse)
            except RefusedError:
                raise
            except ArxivError:
                if not await self._wait_if_brief(request):
                    raise
        return await self._attempt(request, parse)

    def cooldown_left(self, service: Service, priority: Priority = Priority.BACKGROUND) -> float:
        """Seconds until the service may be asked again."""
        return self._seconds_left(self._ledger.read_now().cooldown(service), priority)

    def outage(self, service: Service) -> Outage | None:
        """None if the service answered the latest request of any process."""
        cooldown = self._ledger.read_now().cooldown(service)
        if not cooldown.since:
            return None
        return Outage(datetime.fromtimestamp(cooldown.since, UTC), cooldown.cause)

    async def wait_out_cooldown(self, service: Service) -> None:
        # Another process may lengthen it meanwhile.
        while seconds := self.cooldown_left(service):  # noqa: ASYNC110
            await asyncio.sleep(seconds)

    async def _wait_if_brief(self, request: _Request) -> bool:
        """Wait until a person may try again. Return False if that would take too long."""
        while seconds := self.cooldown_left(request.service, request.priority):
            if seconds > PATIENCE_SECONDS:
                return False
            await asyncio.sleep(seconds)
        return True

    async def _attempt(self, request: _Request, parse: Callable[[bytes], T]) -> T:
        await self._refuse_during_cooldown(request)
        async with self._turns.take(request.priority, asking_user.get(), self._wait_for_spacing):
            before = await self._refuse_during_cooldown(request)
            async with self._noting_failure(request):
                body = await self._download(request)
        async with self._noting_failure(request), self._parsing:
            result = await asyncio.to_thread(parse, body)
        if before != Cooldown():
            await self._ledger.edit(partial(_end_cooldown, request.service, before))
        return result

    async def _wait_for_spacing(self) -> None:
        ledger = await self._ledger.read()
        since_last = time.time() - ledger.last_request
        await asyncio.sleep(self._pace.delay - max(since_last, 0))

    async def _download(self, request: _Request) -> bytes:
        await self._ledger.edit(_note_request)  # in case this process is killed before the answer
        try:
            return await download(self._session, request.url, request.query, self._pace.timeout)
        finally:
            await self._ledger.edit(_note_request)

    def _seconds_left(self, cooldown: Cooldown, priority: Priority) -> float:
        left = cooldown.end_for(priority) - time.time()
        longest = self._pace.backoff.longest
        # After the clock is set far back, `left` is huge and would stop all requests, so it is
        # ignored. After a small correction, the pause still holds.
        if not 0 < left <= 2 * longest:
            return 0
        return min(left, longest)

    async def _refuse_during_cooldown(self, request: _Request) -> Cooldown:
        """Raise ArxivError if the service is cooling down. Otherwise return its last cooldown."""
        cooldown = (await self._ledger.read()).cooldown(request.service)
        if self._seconds_left(cooldown, request.priority):
            raise ArxivError(cooldown.cause)
        return cooldown

    @asynccontextmanager
    async def _noting_failure(self, request: _Request) -> AsyncIterator[None]:
        try:
            yield
        except RefusedError:
            raise
        except ArxivError as error:
            await self._ledger.edit(partial(self._start_cooldown, request, error))
            raise

    def _start_cooldown(self, request: _Request, error: ArxivError, ledger: Ledger) -> None:
        blocked = isinstance(error, BlockedError)
        before = ledger.cooldown(request.service)
        if self._seconds_left(before, request.priority) and not blocked:
            return  # a later request failed while this one was parsed, and its cooldown stands
        now = time.time()
        cooldown = after_failure(before, error, request.priority, self._pace.backoff, now)
        affected = list(Service) if blocked else [request.service]
        ledger.rests.update(dict.fromkeys(affected, cooldown))
        wait = cooldown.until - now
        log.warning("arXiv (%s) failed: %s. Waiting %.3g s.", request.service, error.cause, wait)


def _note_request(ledger: Ledger) -> None:
    ledger.last_request = time.time()


def _end_cooldown(service: Service, before: Cooldown, ledger: Ledger) -> None:
    if ledger.rests.get(service) == before:  # if it has changed, a later request has failed
        del ledger.rests[service]


@asynccontextmanager
async def open_gate(ledger: Path, pace: Pace) -> AsyncIterator[Gate]:
    """Processes that give the same `ledger` share one gate."""
    # A request takes about a hundred calls on the gate's files, and after each the caller waits for
    # the GIL behind every busy thread. That would stall the event loop, so a thread makes them.
    with ThreadPoolExecutor(max_workers=1) as files:
        async with open_session(pace.delay) as session:
            yield Gate(session, Turns(ledger, files), LedgerFile(ledger, files), pace)
