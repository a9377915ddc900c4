"""One poll: the stream and what follows from it, or the stopgaps while it fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from bot.arxiv.client import Arxiv
from bot.arxiv.errors import ArxivError, RefusedError
from bot.arxiv.gate import Service
from bot.rules.backoff import Backoff
from bot.services import clock
from bot.services.polling import ingest
from bot.services.polling.fallbacks import Fallbacks
from bot.services.polling.oai_reader import OaiReader
from storage import reports, state
from storage.database import Database
from storage.errors import StorageError
from storage.models import ids

log = logging.getLogger(__name__)

FAILURES_BEFORE_STOPGAPS = 3
RECHECKS_A_POLL = 100
STREAM_LAG = timedelta(hours=6)  # behind arXiv's search, at most


class Poller:
    def __init__(self, db: Database, arxiv: Arxiv, backoff: Backoff) -> None:
        self._db, self._arxiv, self._backoff = db, arxiv, backoff
        self._stream, self._fallbacks = OaiReader(db, arxiv.oai), Fallbacks(db, arxiv, backoff)
        self._failures = 0

    async def mark_start(self) -> None:
        """Save the day of first start, before any request: whatever arXiv announces from then on is new."""
        async with self._db.transaction() as tx:
            if not await state.FIRST_START.get(tx):
                await state.FIRST_START.set(tx, clock.now())

    async def poll(self, after_attempt: Callable[[], Awaitable[None]]) -> None:
        """Try until the stream has been read to its end."""
        while True:
            good = await self.attempt()
            with _tolerated("Reporting on the poll"):
                await after_attempt()
            if good:
                return
            await asyncio.sleep(self._arxiv.gate.cooldown_left(Service.STREAM) or self._backoff.wait(self._failures))

    async def attempt(self) -> bool:
        try:
            await self._read_everything()
        except (ArxivError, StorageError) as error:
            log.warning("The poll failed: %s", error)
            await self._fall_back(str(error))
        except Exception as error:
            log.exception("The poll failed.")
            await self._fall_back(f"Byline hit a fault of its own ({type(error).__name__}); its log has the details.")
        else:
            self._failures = 0
        return not self._failures

    async def _read_everything(self) -> None:
        began, caught_up = clock.now(), False
        floor = await self._stream.read()
        with _tolerated("Reading an interrupted day again"):
            await self._stream.reread_interrupted_days(floor)
        with _tolerated("Fetching missed papers"):
            caught_up = await self._fallbacks.fill_gaps(floor)
        with _tolerated("Checking for new versions"):
            await self._recheck()
        async with self._db.transaction() as tx:
            await state.GOOD_POLL.set(tx, clock.now())
            await state.POLL_PROBLEM.clear(tx)
            await reports.expire_absences(tx, began - STREAM_LAG)
            if caught_up and not (await reports.rechecks(tx, 1) or await reports.INTERRUPTED_DAYS.get(tx)):
                await state.COPIED_AT.clear(tx)

    async def _recheck(self) -> None:
        for key, before in (await reports.rechecks(self._db.read, RECHECKS_A_POLL)).items():
            try:
                record = await self._arxiv.oai.raw_record(ids.id_of(key))
            except RefusedError:  # perhaps falsely, so it stays queued until it expires
                continue
            async with self._db.transaction() as tx:
                await ingest.take_recheck(tx, key, before, record)

    async def _fall_back(self, problem: str) -> None:
        self._failures += 1
        with _tolerated("Noting the failure"):
            async with self._db.transaction() as tx:
                await state.POLL_PROBLEM.set(tx, problem)
        if self._failures >= FAILURES_BEFORE_STOPGAPS:
            with _tolerated("Reading the daily feeds"):
                await self._fallbacks.read_feeds()
            with _tolerated("Reading the stream set by set"):
                await self._fallbacks.read_sets()


@contextmanager
def _tolerated(step: str) -> Iterator[None]:
    """A later poll repeats the step."""
    try:
        yield
    except (ArxivError, StorageError) as error:
        log.warning("%s failed: %s", step, error)
    except Exception:
        log.exception("%s failed.", step)
