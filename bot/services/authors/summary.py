"""An author's work in numbers."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace

from bot import child
from bot.formats import chart
from bot.rules import identity
from bot.rules.citations import metrics
from bot.rules.names import bylines
from bot.rules.people import following, grouping
from bot.rules.people.grouping import Namesake
from bot.services.authors.browsing import people_on
from bot.services.authors.listings import Absence, Listing, Query
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.publications import Publications
from bot.services.authors.workload import Workload
from bot.services.papers.lookup import Lookup
from bot.services.papers.stats import StatsLookup
from bot.services.viewer import Viewer
from storage.models.paper import Paper

TOP = 5
RECENT = 3


@dataclass(frozen=True)
class AuthorSummary:
    years: tuple[int, int]
    subjects: list[tuple[str, int]]  # primary ones, the commonest first
    coauthors: list[tuple[str, int]]
    recent: Sequence[Paper]  # newest first
    signing: bylines.Signing
    counts: chart.Counts


@dataclass(frozen=True)
class AuthorOverview:
    """What /author shows."""

    listing: Listing
    summary: AuthorSummary
    impact: metrics.Impact | None = None  # None: no citation count is known
    is_shared: bool | None = None  # several people have the name; None: not yet known
    people: Sequence[Namesake] = ()  # to choose between
    picture: bytes = b""  # the chart as a PNG, once it is drawn


class Summaries:
    def __init__(
        self,
        publications: Publications,
        namesakes: Namesakes,
        lookup: Lookup,
        workload: Workload,
        stats: StatsLookup,
    ) -> None:
        self._publications = publications
        self._namesakes = namesakes
        self._lookup = lookup
        self._workload = workload
        self._stats = stats

    async def stream(
        self,
        query: Query,
        viewer: Viewer,
    ) -> AsyncIterator[AuthorOverview | Absence]:
        """The overview at once, again as the list grows, and last with its chart and namesakes."""
        author = await self._namesakes.order_by_namesake(query.author, viewer)
        overview = None
        async for listing in self._publications.stream(replace(query, author=author), viewer):
            if not listing.keys:
                yield await self._publications.why_empty(listing, viewer)
                return
            if overview and overview.listing.keys == listing.keys:
                overview = replace(overview, listing=listing)
            else:
                overview = await self._overview(listing, viewer)
            yield overview
        if overview:
            yield await self._completed(overview, viewer)

    async def stream_person(
        self,
        query: Query,
        viewer: Viewer,
    ) -> AsyncIterator[AuthorOverview | Absence]:
        """The overviews of a person who was picked from a menu."""
        author = await self._namesakes.in_full(query.author, viewer)
        async for overview in self.stream(replace(query, author=author), viewer):
            yield overview

    async def _overview(self, listing: Listing, viewer: Viewer) -> AuthorOverview:
        name = listing.query.author.name
        async with self._workload.turn(viewer):
            papers = await self._lookup.stored(listing.keys)
            summary = await asyncio.to_thread(summarise, name, papers)
        stats = await self._stats.of(listing.keys)
        overview = AuthorOverview(listing, summary, metrics.impact(stats.values()))
        if identity.is_common(name):
            return replace(overview, is_shared=True)
        return overview

    async def _completed(self, overview: AuthorOverview, viewer: Viewer) -> AuthorOverview:
        listing = await self._publications.sorted(overview.listing, viewer)
        if listing.keys and listing.keys != overview.listing.keys:
            overview = await self._overview(listing, viewer)
        overview = replace(overview, listing=listing)
        async with self._workload.turn(viewer):
            picture = await child.call_once("bot.formats.chart:draw", overview.summary.counts)
        author = overview.listing.query.author
        namesakes = await self._namesakes.split(author.name, viewer)
        is_shared = following.is_shared(author.name, namesakes)
        overview = replace(overview, picture=picture, is_shared=is_shared)
        if listing.is_one_person:
            return overview
        return replace(overview, people=people_on(overview.listing, namesakes))


def summarise(name: str, papers: Sequence[Paper]) -> AuthorSummary:
    """The summary of these papers, which are newest first. There must be at least one."""
    subjects = Counter(paper.categories[0] for paper in papers if paper.categories)
    return AuthorSummary(
        years=(papers[-1].submitted.year, papers[0].submitted.year),
        subjects=subjects.most_common(TOP),
        coauthors=grouping.coauthors(name, papers, TOP),
        recent=papers[:RECENT],
        signing=bylines.signing(name, papers),
        counts=chart.counts(papers),
    )
