"""The one way to arXiv: one request at a time, spaced, signed, and backing off from each service that fails."""

import asyncio
import logging
import random
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import aiohttp

from bot.arxiv.errors import ArxivError, BlockedError, RefusedError, UnknownError
from bot.arxiv.turns import Ledger, Priority, Rest, Turns
from bot.rules.backoff import Backoff

log = logging.getLogger(__name__)
T = TypeVar("T")

MAX_BYTES = 64 << 20
ATTEMPTS, PATIENCE_SECONDS = 4, 15  # for a person's request; any other is tried once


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


class Gate:
    def __init__(self, session: aiohttp.ClientSession, turns: Turns, pace: Pace) -> None:
        self._session, self._turns, self._pace = session, turns, pace

    async def fetch(
        self, service: Service, url: str, query: Mapping[str, str], parse: Callable[[bytes], T], priority: Priority
    ) -> T:
        """Download and parse. A body that `parse` refuses is a failure like any other."""
        for _ in range(ATTEMPTS - 1 if priority is Priority.PERSON else 0):
            try:
                return await self._attempt(service, url, query, parse, priority)
            except ArxivError as error:
                if isinstance(error, RefusedError) or self.cooldown_left(service) > PATIENCE_SECONDS:
                    raise
                await self.wait_out_cooldown(service)
        return await self._attempt(service, url, query, parse, priority)

    def cooldown_left(self, service: Service) -> float:
        """Seconds until the service may be asked again."""
        left = self._turns.read().rests.get(service, Rest()).until - time.time()
        longest = self._pace.backoff.longest
        # A clock set far back must not stop all requests, and a small correction must not end a pause.
        return min(left, longest) if 0 < left <= 2 * longest else 0

    async def wait_out_cooldown(self, service: Service) -> None:
        while seconds := self.cooldown_left(service):  # noqa: ASYNC110 (another process may lengthen the rest)
            await asyncio.sleep(seconds)

    async def _attempt(
        self, service: Service, url: str, query: Mapping[str, str], parse: Callable[[bytes], T], priority: Priority
    ) -> T:
        async with self._turn(service, priority) as ledger:
            try:
                result = await asyncio.to_thread(parse, await self._download(ledger, url, query))
            except RefusedError:
                raise
            except ArxivError as error:
                self._note_failure(ledger, service, error)
                raise
            else:
                ledger.rests.pop(service, None)
            finally:
                self._turns.write()
        return result

    @asynccontextmanager
    async def _turn(self, service: Service, priority: Priority) -> AsyncIterator[Ledger]:
        """Begins when a request may be sent. Someone more urgent who arrives during the delay still goes first."""
        while True:
            self._refuse_while_resting(service)
            async with self._turns.take(priority):
                self._refuse_while_resting(service)
                ledger = self._turns.read()
                await asyncio.sleep(min(ledger.last_request + self._pace.delay - time.time(), self._pace.delay))
                if not self._turns.is_outranked(priority):
                    yield ledger
                    return

    def _refuse_while_resting(self, service: Service) -> None:
        if self.cooldown_left(service):
            raise ArxivError(self._turns.read().rests[service].cause)

    def _note_failure(self, ledger: Ledger, service: Service, error: ArxivError) -> None:
        backoff, blocked = self._pace.backoff, isinstance(error, BlockedError)
        failures = ledger.rests.get(service, Rest()).failures + 1
        wait = backoff.longest if blocked else backoff.wait(failures, jitter=random.random(), asked=error.retry_after)
        for resting in Service if blocked else [service]:
            ledger.rests[resting] = Rest(failures=failures, until=time.time() + wait, cause=error.cause)
        log.warning("arXiv (%s) failed: %s. Waiting %.3g s.", service, error.cause, wait)

    async def _download(self, ledger: Ledger, url: str, query: Mapping[str, str]) -> bytes:
        ledger.last_request = time.time()
        self._turns.write()  # in case this process is killed before the answer
        try:
            async with asyncio.timeout(self._pace.timeout), self._session.get(url, params=query) as response:
                return await _body(response)
        except TimeoutError:
            raise ArxivError(f"no reply within {self._pace.timeout:g} s") from None
        except aiohttp.ClientError as error:
            raise ArxivError(f"the connection failed: {type(error).__name__}") from error
        finally:
            ledger.last_request = time.time()


async def _body(response: aiohttp.ClientResponse) -> bytes:
    if response.status != 200:
        kind = {400: UnknownError, 403: BlockedError, 404: UnknownError}.get(response.status, ArxivError)
        raise kind(f"HTTP {response.status}", _retry_after(response.headers.get("Retry-After", "")))
    body = bytearray()
    async for chunk in response.content.iter_chunked(1 << 18):
        body += chunk
        if len(body) > MAX_BYTES:
            raise ArxivError(f"a reply of over {MAX_BYTES >> 20} MB")
    return bytes(body)


def _retry_after(header: str) -> float:
    if header.strip().isdecimal():
        return float(header)
    with suppress(OverflowError, ValueError):
        return parsedate_to_datetime(header).timestamp() - time.time()
    return 0


@asynccontextmanager
async def open_gate(ledger: Path, pace: Pace) -> AsyncIterator[Gate]:
    """Processes that give the same `ledger` share one gate."""
    headers = {
        "User-Agent": f"Byline/{version('byline-bot')} (a self-hosted Discord bot that follows authors)",
        "Accept": "application/atom+xml, application/rss+xml, application/xml, text/xml",
    }
    connector = aiohttp.TCPConnector(limit=1, force_close=True)  # no idle connection stays open beside the next
    hooks = aiohttp.TraceConfig()
    hooks.on_request_redirect.append(lambda *_: asyncio.sleep(pace.delay))  # following one is a request too
    async with aiohttp.ClientSession(
        connector=connector,
        headers=headers,
        timeout=aiohttp.ClientTimeout(),
        middlewares=[_no_instant_retry],
        trace_configs=[hooks],
    ) as session:
        yield Gate(session, Turns(ledger), pace)


async def _no_instant_retry(
    request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp repeats a GET at once when the connection drops, which would break the spacing."""
    try:
        return await handler(request)
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError) as error:
        raise ArxivError(f"the connection failed: {type(error).__name__}") from error
