"""One poll: the stream and what follows from it, or the fallbacks while it fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from bot.arxiv.client import Arxiv
from bot.arxiv.errors import ArxivError, RefusedError
from bot.arxiv.gate import Service
from bot.rules.backoff import Backoff
from bot.services import clock
from bot.services.polling import announcing, author_pages, ingest
from bot.services.polling.fallbacks import Fallbacks
from bot.services.polling.oai_reader import OaiReader
from storage import state
from storage.database import Database
from storage.delivery import restores
from storage.errors import StorageError
from storage.models import ids
from storage.polling import reports

log = logging.getLogger(__name__)

FAILURES_BEFORE_FALLBACKS = 3
RECHECKS_A_POLL = 100
STREAM_LAG = timedelta(hours=6)  # behind arXiv's search, at most


class Poller:
    def __init__(self, db: Database, arxiv: Arxiv, backoff: Backoff) -> None:
        self._db = db
        self._arxiv = arxiv
        self._backoff = backoff
        self._stream = OaiReader(db, arxiv.oai)
        self._fallbacks = Fallbacks(db, arxiv, backoff)
        self._failures = 0  # in a row, with no progress between them
        self._furthest = self._stream.progress  # since the last good poll

    async def mark_start(self) -> None:
        """Save the day of first start, before any request. What is announced from then is new."""
        async with self._db.transaction() as tx:
            if not await state.FIRST_START.get(tx):
                await state.FIRST_START.set(tx, clock.now())

    async def poll(self, after_attempt: Callable[[], Awaitable[None]]) -> None:
        """Try until the stream has been read to its end."""
        while True:
            succeeded = await self.attempt()
            with _tolerated("Reporting on the poll"):
                await after_attempt()
            if succeeded:
                return
            await asyncio.sleep(self.retry_seconds())

    def retry_seconds(self) -> float:
        """How long to wait after a failed attempt."""
        return self._arxiv.gate.cooldown_left(Service.STREAM) or self._backoff.wait(self._failures)

    async def attempt(self) -> bool:
        """Return whether the stream was read to its end, and all of it is in the outbox."""
        try:
            await self._read_everything()
        except ArxivError as error:
            log.warning("The poll failed: %s", error)
            problem = str(error)
        except StorageError as error:
            log.warning("The poll failed: %s", error)
            problem = "Byline cannot use its database."  # any user may read this in /status
        except Exception as error:
            log.exception("The poll failed.")
            fault = type(error).__name__
            problem = f"Byline hit a fault of its own ({fault}); its log has the details."
        else:
            self._failures = 0
            self._furthest = self._stream.progress
            return True
        await self._handle_failure(problem)
        return False

    async def _handle_failure(self, problem: str) -> None:
        self._count_failure()
        with _tolerated("Noting the failure"):
            async with self._db.transaction() as tx:
                await state.POLL_PROBLEM.set(tx, problem)
        await self._try_announcing()
        if self._failures >= FAILURES_BEFORE_FALLBACKS:
            await self._fall_back()
        with _tolerated("Noting the end of the poll"):
            async with self._db.transaction() as tx:
                await state.POLL_ENDED.set(tx, clock.now())

    async def _read_everything(self) -> None:
        began = clock.now()
        await self._try_announcing()  # what a crash left behind need not wait for arXiv
        floor = await self._stream.read(meanwhile=self._try_announcing)
        await self._try_announcing()
        with _tolerated("Reading an interrupted day again"):
            await self._stream.reread_interrupted_days(floor)
        gaps_filled = False
        with _tolerated("Fetching missed papers"):
            gaps_filled = await self._fallbacks.fill_gaps(floor)
        with _tolerated("Trying the search again"):
            await self._arxiv.retry_failing_search()
        with _tolerated("Checking for new versions"):
            await self._recheck()
        await announcing.announce_pending(self._db)
        with _tolerated("Reading authors' pages"):
            await author_pages.settle_doubts(self._db, self._arxiv.search)
        await self._note_success(began, gaps_filled=gaps_filled)

    async def _try_announcing(self) -> None:
        with _tolerated("Judging new papers"):
            await announcing.announce_pending(self._db)

    async def _recheck(self) -> None:
        queued = await reports.rechecks(self._db.read, RECHECKS_A_POLL)
        for key, before in queued.items():
            try:
                record = await self._arxiv.oai.raw_record(ids.id_of(key))
            except RefusedError:  # perhaps falsely, so it stays queued until it expires
                continue
            await ingest.take_recheck(self._db, key, before, record)

    async def _note_success(self, began: datetime, *, gaps_filled: bool) -> None:
        async with self._db.transaction() as tx:
            await state.GOOD_POLL.set(tx, clock.now())
            await state.POLL_ENDED.set(tx, clock.now())
            await state.POLL_PROBLEM.clear(tx)
            await reports.expire_absences(tx, began - STREAM_LAG)
            # Until a restored backup has caught up, its original may have posted what it finds.
            work_left = await reports.rechecks(tx, 1) or await reports.INTERRUPTED_DAYS.get(tx)
            if gaps_filled and not work_left:
                await restores.note_caught_up(tx, clock.now())

    def _count_failure(self) -> None:
        """Count a failure, from 0 again if the stream has come further than ever before.

        Reading the same pages again after a refusal does not count as coming further.
        """
        if self._stream.progress > self._furthest:
            self._furthest = self._stream.progress
            self._failures = 0
        self._failures += 1

    async def _fall_back(self) -> None:
        with _tolerated("Reading the daily feeds"):
            await self._fallbacks.read_feeds()
        await self._try_announcing()
        with _tolerated("Reading the stream set by set"):
            await self._fallbacks.read_sets()
        await self._try_announcing()


@contextmanager
def _tolerated(step: str) -> Iterator[None]:
    """Log a failure and go on, since a later poll repeats the step."""
    try:
        yield
    except (ArxivError, StorageError) as error:
        log.warning("%s failed: %s", step, error)
    except Exception:
        log.exception("%s failed.", step)
