"""Loading the back catalogues of followed names in the background, each server's side by side."""

import asyncio
import logging
import math
import random
from collections.abc import Container
from contextlib import suppress

from cachetools import TTLCache

from bot.arxiv.client import SINGLY_AT_MOST, Arxiv
from bot.arxiv.errors import ArxivError, RefusedError
from bot.arxiv.gate import Service
from bot.arxiv.quota import on_behalf_of
from bot.arxiv.search import IDS_AT_ONCE
from bot.arxiv.turns import Priority
from bot.errors import BylineError
from bot.rules.backoff import Backoff
from bot.services.authors.catalogue_reader import CatalogueReader
from bot.services.papers import store
from storage.database import Database
from storage.models import ids
from storage.papers import catalogues
from storage.subscriptions import imports

log = logging.getLogger(__name__)

NAMES_AT_ONCE = 200
# Most claimed papers come with their name's catalogue. Of the rest, a server or user may have this
# many asked for by id, which takes 20 requests.
MAX_ASKED_CLAIMS = 3000
# While the search fails, each claimed paper takes a request of its own, so far fewer are asked for.
MAX_SINGLY_A_DAY = 50
DAY_SECONDS = 24 * 60 * 60


class Backlog:
    """Each server or user has a job of its own, so the gate shares the requests out among them."""

    def __init__(
        self,
        db: Database,
        arxiv: Arxiv,
        reader: CatalogueReader,
        backoff: Backoff,
        awaited: Container[str],
    ) -> None:
        """`awaited` holds the searches that users wait for. The backlog leaves them alone."""
        self._db = db
        self._arxiv = arxiv
        self._reader = reader
        self._backoff = backoff
        self._awaited = awaited
        self._reading: set[str] = set()  # searches
        self._working: set[int] = set()  # owners who have a job
        self._woken: set[int] = set()  # owners whose job must look for work again before it ends
        self._refused_names: set[str] = set()
        # How many claims each owner has had asked for lately. Without this count, untracking a name
        # would free its share of the allowance at once.
        self._asked_lately = TTLCache[int, int](math.inf, DAY_SECONDS)
        self._asked_singly = TTLCache[int, int](math.inf, DAY_SECONDS)  # by owner
        self.wake = asyncio.Event()  # set when more names are followed

    async def run(self) -> None:
        """For ever, keep a job going for each owner who has names without a catalogue."""
        async with asyncio.TaskGroup() as jobs:
            while True:
                self.wake.clear()
                try:
                    owners = await self.owners()
                except BylineError as error:
                    await self._pause_after(error)
                    continue
                self._woken.update(owners)
                for owner in owners:
                    if owner not in self._working:
                        self._working.add(owner)
                        jobs.create_task(self._work_for(owner))
                await self.wake.wait()

    async def owners(self) -> list[int]:
        """The servers and users who may have something to load."""
        with_names = await catalogues.owners_waiting(self._db.read)
        return list({*with_names, *await imports.owners_with_unasked_claims(self._db.read)})

    async def load_next(self, owner: int) -> bool:
        """Load one search's worth of names, or else of papers. Return False if none was left."""
        with on_behalf_of(owner):
            try:
                batch = await self._next_batch(owner)
                if not batch:
                    return await self._load_claimed_papers(owner)
                await self._read(batch)
            except ArxivError:
                with suppress(ArxivError):
                    await self._load_claimed_papers_singly(owner)
                raise
            return True

    async def _work_for(self, owner: int) -> None:
        while owner in self._woken:
            self._woken.remove(owner)
            try:
                if await self.load_next(owner):
                    self._woken.add(owner)
            except Exception as error:
                await self._pause_after(error)
                self._woken.add(owner)
        self._working.remove(owner)

    async def _pause_after(self, error: Exception) -> None:
        seconds = self._backoff.first
        if isinstance(error, ArxivError):  # the gate has logged it
            seconds = self._arxiv.gate.cooldown_left(Service.SEARCH) or seconds
        else:
            expected = isinstance(error, BylineError)
            log.warning("Loading back catalogues failed: %s", error, exc_info=not expected)
        # Jobs wake in a random order. Otherwise a job whose search always fails could always go
        # first, and block the others.
        await asyncio.sleep(seconds + random.uniform(0, self._backoff.first / 10))

    async def _next_batch(self, owner: int) -> list[str]:
        """The names of an interrupted search if there is one, or else of a new one."""
        limit = NAMES_AT_ONCE + len(self._refused_names)
        unread = await catalogues.unread_names(self._db.read, owner, limit)
        waiting = [
            name
            for name in unread
            if name not in self._refused_names and not self._is_taken([name])
        ]
        if not waiting:
            return []
        for read in await catalogues.unfinished_with(self._db.read, waiting[0]):
            if read.query == store.joint_query(read.names) and not self._is_taken(read.names):
                return read.names
        batch = store.fitting_one_search(waiting)
        if self._is_taken(batch):
            return []
        return batch

    def _is_taken(self, batch: list[str]) -> bool:
        """Whether this very search is being read for someone else."""
        query = store.joint_query(batch)
        return query in self._reading or query in self._awaited

    async def _read(self, batch: list[str]) -> None:
        """Read the batch, or the first half of it that arXiv does not refuse."""
        query = store.joint_query(batch)
        self._reading.add(query)
        try:
            if not await self._reader.pass_over_partial_name(batch):
                await self._reader.read_many(batch)
        except RefusedError as error:
            if len(batch) > 1:
                await self._read(batch[: len(batch) // 2])
            else:
                log.warning("arXiv refuses to search for %r: %s", batch[0], error.cause)
                self._refused_names.add(batch[0])
        finally:
            self._reading.discard(query)
            self.wake.set()  # another owner may have been waiting for the same search

    async def _load_claimed_papers(self, owner: int) -> bool:
        claims = await self._next_claims(owner, IDS_AT_ONCE)
        if not claims:
            return False
        wanted = sorted({ids.id_of(key) for _, key in claims})
        try:
            answers = await self._arxiv.search.by_ids(wanted, Priority.BACKGROUND)
        except RefusedError as error:  # It would refuse the same ids again.
            log.warning("arXiv refuses to give %d claimed papers: %s", len(wanted), error.cause)
            answers = {}
        self._asked_lately[owner] = self._asked_lately.get(owner, 0) + IDS_AT_ONCE
        async with self._db.transaction() as tx:
            await store.save(tx, [paper for paper in answers.values() if paper])
            await imports.note_asked(tx, claims)
        return True

    async def _load_claimed_papers_singly(self, owner: int) -> None:
        """Get a few claimed papers through OAI-PMH, since the search has just failed."""
        asked = self._asked_singly.get(owner, 0)
        claims = await self._next_claims(owner, min(SINGLY_AT_MOST, MAX_SINGLY_A_DAY - asked))
        if not claims:
            return
        wanted = sorted({ids.id_of(key) for _, key in claims})
        answers = await self._arxiv.papers(wanted, Priority.BACKGROUND)
        self._asked_singly[owner] = asked + len(claims)
        answered = [(person, key) for person, key in claims if ids.id_of(key) in answers]
        async with self._db.transaction() as tx:
            await store.save(tx, [paper for paper in answers.values() if paper])
            await imports.note_asked(tx, answered)

    async def _next_claims(self, owner: int, limit: int) -> list[tuple[int, int]]:
        """The claims whose papers to ask for next, as far as the owner's allowance goes."""
        lately = self._asked_lately.get(owner, 0)
        room = MAX_ASKED_CLAIMS - max(lately, await imports.count_asked(self._db.read, owner))
        if room <= 0:
            return []
        return await imports.unasked_claims(self._db.read, owner, min(room, limit))
