"""An author's publication list."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from datetime import datetime

from bot.errors import UserError
from bot.rules import announcements, names, words
from bot.rules.authors import Author
from bot.rules.wording import counted
from bot.services import clock
from bot.services.authors.backfill import Backfill
from bot.services.authors.namesakes import Namesakes
from bot.services.papers import completeness, store
from storage import authors, catalogues, papers
from storage.database import Database

NEARBY_NAMES = 500


@dataclass(frozen=True)
class Query:
    author: Author
    category: str = ""
    year: int | None = None
    keyword: str = ""

    @property
    def title(self) -> str:
        return ", ".join([self.author.name, *self.filters])

    @property
    def filters(self) -> list[str]:
        return list(filter(None, (self.category, str(self.year or ""), self.keyword and f"“{self.keyword}”")))


@dataclass(frozen=True)
class Listing:
    query: Query
    keys: list[int]  # newest first
    read_at: datetime | None  # when the list was last known to be whole; None: never
    stale: bool  # arXiv has announced papers since
    loading: bool = False
    problem: str = ""  # why arXiv could not be asked

    @property
    def count(self) -> str:
        number = counted(len(self.keys), "paper")
        return number if self.read_at else f"at least {number}"

    @property
    def caveat(self) -> str:
        """What a reader must know before trusting the list, or ""."""
        if self.loading:
            return "Asking arXiv for more…"
        if not self.read_at:
            return f"This list may be incomplete. {self.problem}".strip()
        return f"This list is from {self.read_at:%d %b %Y}. {self.problem}".strip() if self.stale else ""


class Publications:
    def __init__(self, db: Database, backfill: Backfill, namesakes: Namesakes) -> None:
        self._db, self._backfill, self._namesakes = db, backfill, namesakes

    async def stored(self, query: Query, owner: int = 0) -> Listing:
        """The list from the index alone. `owner` is the server or user whose answers about namesakes count."""
        db, name = self._db.read, query.author.name
        catalogue = await catalogues.get(db, store.catalogue_query(name))  # first, so that it cannot outdate the keys
        mirrored = await completeness.whole_as_of(db)
        read_at = max(filter(None, (catalogue.read_at if catalogue else None, mirrored)), default=None)
        expression = words.expression(query.keyword) if query.keyword else ""
        filters = query.category, query.year, expression
        if query.author.papers:
            theirs = await self._namesakes.papers_of(query.author, owner)
            keys = await store.keys_of(db, name, *filters, also=await self._claimed_only(name, theirs))
            keys = [key for key in keys if key in theirs]
        else:
            keys = await store.keys_of(db, name, *filters)
        return Listing(query, keys, read_at, stale=not read_at or not announcements.is_current(read_at, clock.now()))

    async def stream(self, query: Query, owner: int = 0, user: int = 0) -> AsyncIterator[Listing]:
        """The list as soon as there is anything to show, and again as arXiv brings more. The last is the best."""
        listing = await self.stored(query, owner)
        if not listing.stale:
            yield listing
            if not await self._never_read(query.author.name):
                return
        fetch = self._backfill.fetch(query.author.name, user)
        if not listing.keys:
            await fetch.begun.wait()
            listing = await self.stored(query, owner)
        if listing.keys and listing.stale:
            yield replace(listing, loading=True)
        await fetch.over.wait()
        listing = await self.stored(query, owner)
        if fetch.error and not (listing.keys and isinstance(fetch.error, UserError)):
            raise fetch.error
        yield replace(listing, problem=str(fetch.error or ""))

    async def best(self, query: Query, owner: int = 0, user: int = 0) -> Listing:
        return [listing async for listing in self.stream(query, owner, user)][-1]

    async def _claimed_only(self, name: str, theirs: set[int]) -> list[int]:
        """Papers under a merely possible spelling, which a user says are theirs though no co-author does."""
        rest = await papers.get(self._db.read, theirs.difference(await store.keys_of(self._db.read, name)))
        return [key for key, paper in rest.items() if names.is_among(name, paper.authors)]

    async def _never_read(self, name: str) -> bool:
        """A whole index has a name's papers, but has yet to look for them under initials."""
        return await catalogues.get(self._db.read, store.catalogue_query(name)) is None

    async def suggestions(self, name: str) -> list[str]:
        """Stored names that the user may have meant: the slip is in one half of the name, or their order."""
        key, family_key = names.key(name), names.family_key(name)
        prefixes = {names.block(name), family_key.partition(" ")[0] + " ", family_key[:4]}
        near = [s.printed for prefix in prefixes for s in await authors.in_family(self._db.read, prefix, NEARBY_NAMES)]
        for length in (len(key) - 2, len(key) // 2):
            near += await authors.starting_with(self._db.read, key[:length], "", NEARBY_NAMES)
        near += [spelling.printed for spelling in await authors.with_keys(self._db.read, names.watch_keys(name))]
        return await asyncio.to_thread(names.suggest, name, near)
