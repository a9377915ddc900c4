"""Ways to new papers that go round the stream. None of them moves its cursor."""

import logging
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from bot.arxiv.client import Arxiv
from bot.arxiv.errors import ArxivError, NoRecordsError, RefusedError
from bot.arxiv.gate import Service
from bot.arxiv.oai import Window
from bot.arxiv.records import Record
from bot.arxiv.turns import Priority
from bot.rules.backoff import Backoff
from bot.rules.papers import subjects
from bot.rules.polling import stream
from bot.services import clock
from bot.services.diagnostics.status import note_unreadable
from bot.services.polling import ingest
from storage import state
from storage.database import Database
from storage.models import ids
from storage.polling import reports

log = logging.getLogger(__name__)


class Fallbacks:
    def __init__(self, db: Database, arxiv: Arxiv, backoff: Backoff) -> None:
        self._db = db
        self._arxiv = arxiv
        self._longest_wait = 1.5 * backoff.first  # for the next set: one back-off, with its jitter
        # The sets still to read. This outlives a failure, so one bad set cannot hide the others.
        self._sets: deque[str] = deque()

    async def read_feeds(self, categories: Sequence[str] = subjects.ARCHIVES) -> None:
        """Take in today's papers. A feed that is cut short or refused is asked for in halves.

        A feed holds at most 2,000 items: https://info.arxiv.org/help/rss.html
        """
        try:
            feed = await self._arxiv.feeds.read(categories)
        except RefusedError:
            if len(categories) > 1:
                await self._read_feeds_in_halves(categories)
            return
        await ingest.take_feed(self._db, feed.records)
        await note_unreadable(self._db, feed.unreadable)
        if feed.capped:
            await self._read_feeds_in_halves(categories)

    async def _read_feeds_in_halves(self, categories: Sequence[str]) -> None:
        parts = categories
        if len(categories) == 1:
            parts = subjects.subjects_of(categories[0])
        if not parts:
            log.warning("The feed of %s is cut short. The stream will bring the rest.", *categories)
        middle = len(parts) // 2
        for half in (parts[:middle], parts[middle:]):
            if half:
                await self.read_feeds(half)

    async def read_sets(self) -> None:
        """Read the stream archive by archive, and subject by subject where an archive fails too."""
        gate = self._arxiv.gate
        floor = await state.FLOOR.get(self._db.read)
        position = await state.POSITION.get(self._db.read)
        if not floor or not position or gate.cooldown_left(Service.SETS):
            return
        if not self._sets:
            self._sets.extend(subjects.ARCHIVES)
        previous_failed = False
        while self._sets:
            category = self._sets.popleft()
            try:
                await self._read_set(Window(position.day, category=category), floor)
                previous_failed = False
            except ArxivError:
                self._sets.extend(subjects.subjects_of(category))
                if previous_failed or gate.cooldown_left(Service.SETS) > self._longest_wait:
                    raise  # the next attempt goes on from here
                previous_failed = True
                await gate.wait_out_cooldown(Service.SETS)

    async def _read_set(self, window: Window, floor: int) -> None:
        """Read a set's first pages. A bulk re-stamp is left to the stream, which can resume it."""
        token = ""
        with suppress(NoRecordsError):
            for _ in range(stream.BULK_PAGES):
                page = await self._arxiv.oai.page(window, token)
                await ingest.take_page(self._db, page.records, floor)
                token = page.token
                if not token:
                    return

    async def fill_gaps(self, floor: int) -> bool:
        """Ask for the papers that the stream left out. Return False if there may be more.

        Ids are given in sequence, so a missing number is a missed paper:
        https://info.arxiv.org/help/arxiv_identifier.html
        """
        now = clock.now()
        first_key = max(floor, ids.month_start(now.date(), -1))
        holes = []
        for below, above in await reports.holes(self._db.read, floor, first_key):
            holes += stream.missing_between(below, above)
        keys = stream.gaps_to_ask(holes, await reports.asked(self._db.read), now.date())
        if not keys:
            return True
        answers = await self._arxiv.papers([ids.id_of(key) for key in keys], Priority.POLL)
        # These are stored as if the stream had sent them. When the stream does send one, that will
        # be a change to the paper, and must not be taken for its announcement.
        missed = [Record(paper) for paper in answers.values() if paper]
        await ingest.take_page(self._db, missed, floor)
        async with self._db.transaction() as tx:
            await reports.mark_asked(tx, [ids.key_of(paper_id) for paper_id in answers], now)
        return len(answers) == len(keys) < stream.GAPS_AT_ONCE
