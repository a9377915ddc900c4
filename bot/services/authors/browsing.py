"""An author's list, page by page or whole for a file."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from more_itertools import unique_everseen

from bot.formats.works import TrackedPerson
from bot.rules import names
from bot.rules.listing import Pager
from bot.rules.people import doubts
from bot.rules.people.doubts import Batch
from bot.rules.people.grouping import Namesake
from bot.services.authors.exporting import PaperList
from bot.services.authors.listings import PAGE_SIZE, Absence, Listing, Query
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.publications import Publications, ordered
from bot.services.papers.lookup import Lookup
from bot.services.papers.stats import StatsLookup
from bot.services.viewer import Viewer
from storage.models.citations import CitationStats
from storage.models.paper import Paper
from storage.models.people import Person

MOST_IN_TEAMS = 300  # the newest doubtful papers; older ones join as these are answered


@dataclass(frozen=True)
class ListPage:
    listing: Listing
    pager: Pager
    papers: Sequence[Paper]
    people: Sequence[Namesake] = ()  # to choose between; none if the list is one person's
    absence: Absence | None = None  # why there are no papers
    stats: Mapping[int, CitationStats] = field(default_factory=dict)  # of the papers, by key
    batches: Sequence[Batch] = ()  # of a followed person's doubtful papers


@dataclass(frozen=True)
class ExportedList:
    listing: Listing
    papers: PaperList


class Browsing:
    """Each method for a page yields it as soon as it can, and again when there is more to show."""

    def __init__(
        self,
        publications: Publications,
        namesakes: Namesakes,
        lookup: Lookup,
        stats: StatsLookup,
    ) -> None:
        self._publications = publications
        self._namesakes = namesakes
        self._lookup = lookup
        self._stats = stats

    async def open(self, query: Query, viewer: Viewer) -> AsyncIterator[ListPage]:
        """The first page, refreshed from arXiv if need be."""
        author = await self._namesakes.order_by_namesake(query.author, viewer)
        query = replace(query, author=author)
        page = None
        async for listing in self._publications.stream(query, viewer):
            if not page or listing != page.listing:
                page = await self._page(listing, 0, viewer)
                yield page
        if page:
            async for fuller in self._completed(page, viewer):
                yield fuller

    async def open_person(self, query: Query, viewer: Viewer) -> AsyncIterator[ListPage]:
        """The first page of a person who was picked from a menu."""
        author = await self._namesakes.in_full(query.author, viewer)
        if author == query.author:
            pages = self.turn_to(query, 0, viewer)
        else:  # the full name has a catalogue of its own, which may not be stored
            pages = self.open(replace(query, author=author), viewer)
        async for page in pages:
            yield page

    async def turn_to(
        self,
        query: Query,
        number: int,
        viewer: Viewer,
    ) -> AsyncIterator[ListPage]:
        """A page of a list that was shown before, or its last if it has shrunk."""
        listing = await self._publications.recalled(query, viewer)
        page = await self._page(listing, number, viewer)
        yield page
        async for fuller in self._completed(page, viewer):
            yield fuller

    async def export(self, query: Query, viewer: Viewer) -> ExportedList | Absence:
        """The author's whole list, once arXiv has brought all that it will."""
        if query.doubtful:
            listing = await self._publications.stored(query, viewer)
        else:
            listing = await self._publications.best(query, viewer)
        if not listing.keys:
            return await self._publications.why_empty(listing, viewer)
        return ExportedList(listing, await self.paper_list(listing))

    async def paper_list(self, listing: Listing) -> PaperList:
        """The listed papers in the query's order, with the author's name to be set in bold."""
        query = listing.query
        keys = await ordered(listing, self._stats)
        people = dict.fromkeys(keys, (TrackedPerson(listing.names[0], listing.names),))
        return PaperList(keys, query.title, people, bool(listing.read_at))

    async def _page(self, listing: Listing, wanted: int, viewer: Viewer) -> ListPage:
        pager = Pager(len(listing.keys), PAGE_SIZE, wanted)
        if not listing.keys:
            absence = await self._publications.why_empty(listing, viewer)
            return ListPage(listing, pager, [], absence=absence)
        keys = (await ordered(listing, self._stats))[pager.shown]
        papers = await self._lookup.stored(keys)
        page = ListPage(listing, pager, papers, stats=await self._stats.of(keys))
        query = listing.query
        if query.doubtful:
            return replace(page, batches=await self._batches(listing))
        if listing.meaning or listing.is_one_person or query.filters:
            return page
        namesakes = await self._namesakes.split_if_ready(
            query.author.name, listing.keys, viewer.owner
        )
        return replace(page, people=people_on(listing, namesakes or []))

    async def _batches(self, listing: Listing) -> list[Batch]:
        if not listing.followed or listing.query.filters:
            return []
        return await batches(self._lookup, listing.followed.author, listing.doubtful)

    async def _completed(self, page: ListPage, viewer: Viewer) -> AsyncIterator[ListPage]:
        """The page again with what can take seconds: its namesakes, and its doubtful papers."""
        listing = page.listing
        if not (page.people or listing.is_one_person or listing.query.doubtful):
            namesakes = await self._namesakes.split(listing.query.author.name, viewer)
            if people := people_on(listing, namesakes):
                page = replace(page, people=people)
                yield page
        fuller = await self._publications.sorted(listing, viewer)
        if (fuller.keys, fuller.doubtful) != (listing.keys, listing.doubtful):
            yield replace(await self._page(fuller, page.pager.number, viewer), people=page.people)


async def batches(lookup: Lookup, person: Person, doubtful: Mapping[int, str]) -> list[Batch]:
    """The sets of several doubtful papers that share a spelling, and then those of one team."""
    papers = await lookup.stored(sorted(doubtful)[-MOST_IN_TEAMS:])
    teams = await asyncio.to_thread(doubts.by_team, person.name, papers)
    spelled = [batch for batch in doubts.by_spelling(doubtful) if len(batch.keys) > 1]
    # If a team has all the papers under the name itself, its co-authors say more than the name.
    of_teams = {team.mark for team in teams}
    spelled = [
        each for each in spelled if each.spelling != person.name or each.mark not in of_teams
    ]
    return list(unique_everseen(spelled + teams, key=lambda batch: batch.mark))


def people_on(listing: Listing, namesakes: Sequence[Namesake]) -> Sequence[Namesake]:
    """The people to offer with a list, or none if there is no choice."""
    query = listing.query
    # Initials also offer the full names that they fit, whose papers are not on the list.
    if not names.is_initials_only(query.author.name):
        listed = set(listing.keys)
        namesakes = [namesake for namesake in namesakes if not listed.isdisjoint(namesake.keys)]
    return namesakes if len(namesakes) > 1 else ()
