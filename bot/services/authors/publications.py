"""An author's publication list."""

from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto

from bot.errors import UserError
from bot.rules import names, words
from bot.rules.listing import ListOrder
from bot.rules.people.authors import Author, label
from bot.rules.polling import timetable
from bot.rules.text.wording import counted, joined, shortened
from bot.services import clock
from bot.services.authors import initials
from bot.services.authors.backfill import Backfill
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.suggestions import Suggestions
from bot.services.papers import completeness, store
from bot.services.papers.stats import StatsLookup
from bot.services.viewer import Viewer
from storage.database import Database
from storage.models.lists import PaperFilter
from storage.papers import catalogues, lists

PAGE_SIZE = 5
SHOWN_FULL_NAMES = 5
MAX_INTERPRETATION = 400


@dataclass(frozen=True)
class Query:
    author: Author
    category: str = ""
    year: int | None = None
    keyword: str = ""
    max_authors: int | None = None
    order: ListOrder = ListOrder.newest

    @property
    def title(self) -> str:
        return ", ".join([self.author.name, *self.filters])

    @property
    def filters(self) -> list[str]:
        """Each filter that is set, in words."""
        filters = []
        if self.category:
            filters.append(self.category)
        if self.year:
            filters.append(str(self.year))
        if self.keyword:
            filters.append(f"“{self.keyword}”")
        if self.max_authors:
            filters.append(f"at most {counted(self.max_authors, 'author')}")
        return filters

    @property
    def interpretation(self) -> str:
        """How the keyword was understood, or "" if there is none."""
        if not self.keyword:
            return ""
        return shortened(words.describe(self.keyword), MAX_INTERPRETATION)


@dataclass(frozen=True)
class Listing:
    query: Query
    keys: list[int]  # newest first, whatever the query's order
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
        if self.stale:
            return f"This list is from {self.read_at:%d %b %Y}. {self.problem}".strip()
        return ""


async def ordered(listing: Listing, stats: StatsLookup) -> list[int]:
    """The keys in the order that the query asks for."""
    if listing.query.order is ListOrder.cited:
        return await stats.most_cited_first(listing.keys)
    return listing.keys


class EmptyReason(Enum):
    FILTERS = auto()  # the author has papers, and the filters leave none
    NOT_STORED = auto()  # arXiv was not asked
    SHARED_INITIALS = auto()  # nobody signs so, and several full names fit
    UNKNOWN_NAME = auto()


@dataclass(frozen=True)
class Absence:
    """Why a list is empty."""

    listing: Listing
    reason: EmptyReason
    suggestions: Sequence[str] = ()  # names that the user may have meant

    def text(self, name: Callable[[str], str] = str, escape: Callable[[str], str] = str) -> str:
        """The reason in words. Names pass through `name`, and other outside text `escape`."""
        query = self.listing.query
        who = name(label(query.author.name, query.author.anchor))
        others = joined(map(name, self.suggestions), "or")
        if self.reason is EmptyReason.FILTERS:
            filters = escape(joined(query.filters))
            remarks = escape(f"{query.interpretation} {self.listing.caveat}".strip())
            return f"No paper by {who} matches {filters}. {remarks}".strip()
        if self.reason is EmptyReason.NOT_STORED:
            return f"Nothing is stored for {who}."
        if self.reason is EmptyReason.SHARED_INITIALS:
            return f"{who} fits several people. Give a full name, such as {others}."
        remedy = f"Did you mean {others}?" if others else "Check the spelling."
        return f"arXiv lists no papers by {who}. {remedy}"


class Publications:
    """The answers about namesakes that count are those of the viewer's server or DMs."""

    def __init__(
        self,
        db: Database,
        backfill: Backfill,
        namesakes: Namesakes,
        suggestions: Suggestions,
    ) -> None:
        self._db = db
        self._backfill = backfill
        self._namesakes = namesakes
        self._suggestions = suggestions

    async def stored(self, query: Query, viewer: Viewer) -> Listing:
        """The list from the index alone."""
        read_at = await self._read_at(query.author.name)  # first, so that the keys are no older
        keys = await self._keys(query, viewer)
        is_current = read_at is not None and timetable.is_current(read_at, clock.now())
        return Listing(query, keys, read_at, stale=not is_current)

    async def stream(self, query: Query, viewer: Viewer) -> AsyncIterator[Listing]:
        """The list as soon as there is anything to show, and again as arXiv brings more.

        Only the last can be empty.
        """
        self._suggestions.note_lookup(viewer, query.author.name)
        listing = await self.stored(query, viewer)
        # Even with a whole index, a name's catalogue is loaded once, to find its papers under
        # initials.
        if not listing.stale and await self._has_catalogue(query.author.name):
            yield listing
            return
        load = self._backfill.load(query.author.name, viewer.user)
        if not listing.keys:
            await load.begun.wait()
            listing = await self.stored(query, viewer)
        if listing.keys:
            yield replace(listing, loading=listing.stale)
        await load.over.wait()
        listing = await self.stored(query, viewer)
        if not load.error:
            yield listing
        elif listing.keys and isinstance(load.error, UserError):
            yield replace(listing, problem=str(load.error))
        else:
            raise load.error

    async def best(self, query: Query, viewer: Viewer) -> Listing:
        """The list once arXiv has brought all that it will."""
        listings = [listing async for listing in self.stream(query, viewer)]
        return listings[-1]

    async def recalled(self, query: Query, viewer: Viewer) -> Listing:
        """A list that was shown before. arXiv is asked only if it has been pruned since."""
        listing = await self.stored(query, viewer)
        if listing.keys:
            return listing
        return await self.best(query, viewer)

    async def why_empty(self, listing: Listing, viewer: Viewer) -> Absence:
        author = listing.query.author
        if listing.query.filters and await self._keys(Query(author), viewer):
            return Absence(listing, EmptyReason.FILTERS)
        if listing.stale or author.papers:
            return Absence(listing, EmptyReason.NOT_STORED)
        if names.is_initials_only(author.name):
            full_names = await initials.full_names(self._db.read, author.name)
            if len(full_names) > 1:
                return Absence(listing, EmptyReason.SHARED_INITIALS, full_names[:SHOWN_FULL_NAMES])
        # Loading this very name has stored the papers under its initials, so they give nobody away.
        searched = initials.rare_initials(author.name)
        near = await self._suggestions.near(author.name, viewer, also_open=searched)
        return Absence(listing, EmptyReason.UNKNOWN_NAME, near)

    async def _keys(self, query: Query, viewer: Viewer) -> list[int]:
        if not query.author.papers:
            return await self._filtered(query)
        listed = await store.keys_of(self._db.read, query.author.name)
        theirs = await self._namesakes.papers_of(query.author, viewer, listed)
        unlisted = theirs.difference(listed)  # under initials, and theirs by a user's word
        if query.filters or unlisted:
            listed = await self._filtered(query, list(unlisted))
        return [key for key in listed if key in theirs]

    async def _filtered(self, query: Query, also: Sequence[int] = ()) -> list[int]:
        """The papers of the name, and those in `also`, that pass the query's filters."""
        expression = words.expression(query.keyword) if query.keyword else ""
        filters = (query.category, query.year, expression)
        keys = await store.keys_of(self._db.read, query.author.name, *filters, also)
        if others := await initials.contradicted(self._db.read, query.author.name):
            keys = [key for key in keys if key not in others]
        if not query.max_authors:
            return keys
        return await lists.passing(self._db.read, keys, PaperFilter(max_authors=query.max_authors))

    async def _read_at(self, name: str) -> datetime | None:
        """When the index last held all of the name's papers."""
        times = []
        if catalogue := await catalogues.get(self._db.read, store.catalogue_query(name)):
            times.append(catalogue.read_at)
        if mirrored_at := await completeness.whole_as_of(self._db.read):
            times.append(mirrored_at)
        return max(times, default=None)

    async def _has_catalogue(self, name: str) -> bool:
        return await catalogues.get(self._db.read, store.catalogue_query(name)) is not None
