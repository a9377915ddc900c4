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
from bot.rules import stream, subjects
from bot.rules.backoff import Backoff
from bot.services import clock
from bot.services.polling import ingest
from storage import reports, state
from storage.database import Database
from storage.models import ids

log = logging.getLogger(__name__)


class Fallbacks:
    def __init__(self, db: Database, arxiv: Arxiv, backoff: Backoff) -> None:
        self._db, self._arxiv, self._backoff = db, arxiv, backoff
        self._sets: deque[str] = deque()  # outlives a failure, so that one bad set cannot hide the others

    async def read_feeds(self, categories: Sequence[str] = subjects.ARCHIVES) -> None:
        """Today's papers. A feed that arXiv cut short or refused is asked for again in halves."""
        try:
            feed = await self._arxiv.feeds.read(categories)
        except RefusedError:
            divide = len(categories) > 1
        else:
            async with self._db.transaction() as tx:
                await ingest.take_fallback(tx, feed.records, await state.FLOOR.get(tx))
            divide = feed.capped
        if not divide:
            return
        parts = categories if len(categories) > 1 else subjects.subjects_of(categories[0])
        if not parts:
            log.warning("The feed of %s is cut short. The stream will bring the rest.", categories[0])
        for half in filter(None, (parts[: len(parts) // 2], parts[len(parts) // 2 :])):
            await self.read_feeds(half)

    async def read_sets(self) -> None:
        """The stream, archive by archive, and subject by subject where an archive fails too."""
        floor, position = await state.FLOOR.get(self._db.read), await state.POSITION.get(self._db.read)
        if not floor or not position or self._arxiv.gate.cooldown_left(Service.SETS):
            return
        self._sets = self._sets or deque(subjects.ARCHIVES)
        failing = False
        while self._sets:
            category = self._sets.popleft()
            try:
                await self._read_set(Window(position.day, category=category), floor)
                failing = False
            except ArxivError:
                self._sets.extend(subjects.subjects_of(category))
                if failing or self._arxiv.gate.cooldown_left(Service.SETS) > 1.5 * self._backoff.first:
                    raise  # the next attempt goes on from here
                failing = True
                await self._arxiv.gate.wait_out_cooldown(Service.SETS)

    async def _read_set(self, window: Window, floor: int) -> None:
        token = ""
        with suppress(NoRecordsError):
            for _ in range(stream.BULK_PAGES):  # a bulk re-stamp is left to the stream, which can resume it
                page = await self._arxiv.oai.page(window, token)
                async with self._db.transaction() as tx:
                    await ingest.take_stream(tx, page.records, floor)
                if not (token := page.token):
                    return

    async def fill_gaps(self, floor: int) -> bool:
        """Ids are given in sequence, so a number that the stream left out is a paper that it missed.

        Return False if there may be more to ask for.
        """
        now = clock.now()
        pairs = await reports.holes(self._db.read, floor, max(floor, ids.month_start(now.date(), -1)))
        holes = [hole for pair in pairs for hole in stream.missing_between(*pair)]
        if keys := stream.gaps_to_ask(holes, await reports.asked(self._db.read), now.date()):
            found = await self._arxiv.search.by_ids([ids.id_of(key) for key in keys], Priority.POLL)
            async with self._db.transaction() as tx:
                # These records are as good as the stream's, whose next word on such a paper will be a change to it.
                await ingest.take_stream(tx, [Record(paper) for paper in found], floor)
                await reports.mark_asked(tx, keys, now)
        return len(keys) < stream.GAPS_AT_ONCE
