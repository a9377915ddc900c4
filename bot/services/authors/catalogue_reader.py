"""Reading one author search to its end, however often it is interrupted."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.arxiv.errors import ArxivError, RefusedError
from bot.arxiv.search import FIRST_PAGE, LARGEST_PAGE, Search
from bot.arxiv.turns import Priority
from bot.rules import names
from bot.services import clock
from bot.services.authors import ambiguity, collaborations, initials, shared_names
from bot.services.papers import completeness, store
from storage.database import Database
from storage.models.catalogues import CatalogueRead, SearchCursor
from storage.papers import catalogues

# arXiv has been seen to answer "no results" in place of an error, so that is asked for twice.
# See NEWS.md in https://github.com/ropensci/aRxiv.
ASKS_FOR_NO_RESULTS = 2
ATTEMPTS_AT_INITIALS = 3


class CatalogueReader:
    def __init__(self, db: Database, search: Search) -> None:
        self._db = db
        self._search = search
        # With a whole index no job waits for arXiv, so without this lock all jobs would use the
        # processor at once.
        self._attributing = asyncio.Lock()
        self._whole_names: set[str] = set()
        self._failures_at_initials = Counter[str]()  # by search

    async def read_one(self, name: str, after_page: Callable[[], None]) -> None:
        """Store the name's papers, for a user who waits."""
        read = await self._resume_or_begin([name], FIRST_PAGE)
        if not await completeness.is_whole_and_current(self._db.read):
            await self._store_pages(read, Priority.PERSON, after_page)
            with suppress(ArxivError):  # the next refresh tries again
                await initials.load(self._db, self._search, name)
        await initials.attribute(self._db, name)
        # A user is waiting, so the name is checked for namesakes only if a subscription has a
        # member, who could be congratulated wrongly.
        await shared_names.look_into(self._db, name, members_only=True)
        await self._finish(read)

    async def read_many(self, batch: list[str]) -> None:
        """Store the papers of all these names with one search, in the background."""
        read = await self._resume_or_begin(batch, LARGEST_PAGE)
        if not await completeness.is_whole_and_current(self._db.read):
            await self._store_pages(read, Priority.BACKGROUND, lambda: None)
            await self._search_under_initials(read)
        for name in batch:
            async with self._attributing:
                await initials.attribute(self._db, name)
                await shared_names.look_into(self._db, name, members_only=False)
        await self._finish(read)

    async def pass_over_partial_name(self, batch: list[str]) -> bool:
        """Mark a word such as "Wang" as read, so that not every Wang is downloaded.

        Return False if the batch holds no such word.
        """
        for name in filter(names.is_one_word, batch):
            if name in self._whole_names:
                continue
            try:
                await ambiguity.require_whole_name(
                    self._db.read,
                    self._search,
                    name,
                    Priority.BACKGROUND,
                )
            except ambiguity.PartOfNameError:
                await self._finish(await self._resume_or_begin([name], FIRST_PAGE))
                return True
            self._whole_names.add(name)
        return False

    async def _search_under_initials(self, read: CatalogueRead) -> None:
        """Look for the names' papers under their initials.

        This step cannot be resumed, so after a few failures it is left to the next refresh.
        """
        try:
            await initials.load_many(self._db, self._search, read.names)
        except ArxivError as error:
            self._failures_at_initials[read.query] += 1
            attempts_left = self._failures_at_initials[read.query] < ATTEMPTS_AT_INITIALS
            if attempts_left and not isinstance(error, RefusedError):
                raise
        del self._failures_at_initials[read.query]

    async def _resume_or_begin(self, batch: list[str], size: int) -> CatalogueRead:
        query = store.joint_query(batch)
        if unfinished := await catalogues.unfinished(self._db.read, query):
            return replace(unfinished, names=batch)
        return CatalogueRead(query, batch, clock.now(), SearchCursor(size))

    async def _store_pages(
        self,
        read: CatalogueRead,
        priority: Priority,
        after_page: Callable[[], None],
    ) -> None:
        if not read.query:
            return
        try:
            for _ in range(ASKS_FOR_NO_RESULTS):
                if await self._store_remaining(read, priority, after_page):
                    return
        except RefusedError:  # arXiv would refuse this page again, so the search starts afresh
            async with self._db.transaction() as tx:
                await catalogues.drop_progress(tx, read.query)
            raise

    async def _store_remaining(
        self,
        read: CatalogueRead,
        priority: Priority,
        after_page: Callable[[], None],
    ) -> bool:
        """Commit each page with the way to the next. Return False if the search has no results."""
        async for papers, following in self._search.pages(read.query, priority, read.cursor):
            if not papers:
                return False
            async with self._db.transaction() as tx:
                await store.save(tx, papers)
                if len(read.names) == 1:  # a joint search does not say which name found a paper
                    await collaborations.note(tx, read.names[0], papers)
                if following:
                    await catalogues.save_progress(tx, replace(read, cursor=following))
            after_page()
        return True

    async def _finish(self, read: CatalogueRead) -> None:
        async with self._db.transaction() as tx:
            await catalogues.drop_progress(tx, read.query)
            for name in read.names:
                query = store.catalogue_query(name)
                await catalogues.mark_read(tx, query, names.key(name), read.began_at, clock.now())
