"""Making an author's publication list, from the index and from arXiv."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from bot.errors import UserError
from bot.rules import names, words
from bot.rules.listing import ListOrder
from bot.rules.names import signatures
from bot.rules.people.authors import Author, bears
from bot.rules.polling import timetable
from bot.services import clock
from bot.services.authors import collaborations, initials
from bot.services.authors.backfill import Backfill
from bot.services.authors.listings import Absence, EmptyReason, Listing, Query, query_for
from bot.services.authors.own_papers import OwnPapers, OwnPapersReader
from bot.services.authors.suggestions import Suggestions
from bot.services.papers import completeness, store
from bot.services.papers.stats import StatsLookup
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.models.destinations import Place
from storage.models.lists import PaperFilter
from storage.models.people import Person
from storage.models.subscriptions import Subscription
from storage.papers import catalogues, lists
from storage.subscriptions import subscriptions

SHOWN_FULL_NAMES = 5


async def ordered(listing: Listing, stats: StatsLookup) -> list[int]:
    """The keys in the order that the query asks for."""
    if listing.query.order is ListOrder.cited:
        return await stats.most_cited_first(listing.keys)
    return listing.keys


class Standing(NamedTuple):
    """A paper's place on a followed person's list."""

    followed: Subscription
    is_doubtful: bool


class Publications:
    def __init__(
        self,
        db: Database,
        backfill: Backfill,
        own_papers: OwnPapersReader,
        suggestions: Suggestions,
    ) -> None:
        self._db = db
        self._backfill = backfill
        self._own_papers = own_papers
        self._suggestions = suggestions

    async def as_meant_in(
        self, place: Place, enclosing: Place | None, query: Query, viewer: Viewer
    ) -> Query:
        """The query for the person whom the place follows, if just one of them is its author."""
        meant = await subscriptions.place_meant(self._db.read, place, enclosing)
        followed = await subscriptions.at_place(self._db.read, meant.id)
        fitting = [
            each for each in followed if each.person and _is_meant(each.person, query.author)
        ]
        if not fitting or not await viewer.may_see(meant):
            return query
        if len(fitting) > 1:
            return replace(query, chosen_here=sum(bool(each.author.anchor) for each in fitting))
        author = query.author
        if signatures.is_same(author.name, fitting[0].subject):
            author = query_for(fitting[0]).author
        return replace(query, author=author, subscription=fitting[0].id)

    async def doubtful_query(self, subscription_id: int, viewer: Viewer) -> Query:
        """The query for the papers that may be by a followed person, whom the viewer must see."""
        followed = (await subscriptions.get(self._db.read, [subscription_id])).get(subscription_id)
        if not followed:
            raise UserError("That author has been removed. /tracked shows who is left.")
        await viewer.require(followed.place, Right.SEE)
        return query_for(followed, doubtful=True)

    async def stored(self, query: Query, viewer: Viewer, *, sort: bool = False) -> Listing:
        """The list from the index alone.

        Finding the papers that may be theirs takes seconds under a common name. Unless `sort` is
        set or those papers are wanted, that is left for later.
        """
        followed = await self._followed(query, viewer)
        all_names = [query.author.name, *(followed.author.other_names if followed else ())]
        read_at = await self._read_at(all_names)  # first, so that the keys are no older
        if followed:
            (own,) = await self._own_papers.read([followed.author])
        else:
            own = await self._own_papers.read_unfollowed(query.author, viewer)
        if sort or query.doubtful:
            own = await self._own_papers.settled(own, viewer)
        else:
            own = await self._own_papers.roughly(own, viewer)
        keys = await self._filtered(query, own)
        doubtful = {key: own.doubtful[key] for key in keys if key in own.doubtful}
        is_current = read_at is not None and timetable.is_current(read_at, clock.now())
        listing = Listing(
            query,
            list(doubtful) if query.doubtful else [key for key in keys if key in own.theirs],
            read_at,
            stale=not is_current,
            doubtful=doubtful,
            is_sorted=own.is_settled,
            followed=followed,
            is_corrected=bool(followed and own.answers),
        )
        if query.filters or query.doubtful:
            return listing
        collaboration = await collaborations.to_suggest(
            self._db.read, query.author.name, listing.keys, is_one_person=listing.is_one_person
        )
        if collaboration and followed:
            is_followed = await collaborations.is_followed(
                self._db.read, collaboration, followed.place
            )
            collaboration = replace(collaboration, is_followed=is_followed)
        return replace(listing, collaboration=collaboration)

    async def sorted(self, listing: Listing, viewer: Viewer) -> Listing:
        """The list with all the papers that may be theirs."""
        if listing.is_sorted:
            return listing
        fuller = await self.stored(listing.query, viewer, sort=True)
        return replace(fuller, problem=listing.problem)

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
        return await self.sorted(listings[-1], viewer)

    async def recalled(self, query: Query, viewer: Viewer) -> Listing:
        """A list that was shown before. arXiv is asked only if it has been pruned since."""
        listing = await self.stored(query, viewer)
        if listing.keys or query.doubtful:
            return listing
        return await self.best(query, viewer)

    async def why_empty(self, listing: Listing, viewer: Viewer) -> Absence:
        author = listing.query.author
        if listing.query.doubtful:
            return Absence(listing, EmptyReason.NO_DOUBTS)
        unfiltered = Query(author, subscription=listing.query.subscription)
        if listing.query.filters and (await self.stored(unfiltered, viewer)).keys:
            return Absence(listing, EmptyReason.FILTERS)
        if listing.is_corrected and await store.keys_of(self._db.read, author.name):
            return Absence(listing, EmptyReason.NONE_SURE)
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

    async def standings(
        self, key: int, subscription_ids: Sequence[int], viewer: Viewer
    ) -> list[Standing]:
        """How a paper stands with each of these followed people whom the viewer may see."""
        existing = await subscriptions.get(self._db.read, subscription_ids)
        visible = [each for each in existing.values() if await viewer.may_see(each.place)]
        everyone = await self._own_papers.read([each.author for each in visible])
        return [
            Standing(followed, is_doubtful=key in own.doubtful)
            for followed, own in zip(visible, everyone, strict=True)
            if own.answers.get(key, True)
        ]

    async def _followed(self, query: Query, viewer: Viewer) -> Subscription | None:
        """The query's subscription, if it still exists and the viewer may see it."""
        if not query.subscription:
            return None
        existing = await subscriptions.get(self._db.read, [query.subscription])
        followed = existing.get(query.subscription)
        return followed if followed and await viewer.may_see(followed.place) else None

    async def _filtered(self, query: Query, own: OwnPapers) -> list[int]:
        """The papers of the name and of the person that pass the filters, newest first."""
        name = own.person.name
        expression = words.expression(query.keyword) if query.keyword else ""
        unlisted = list((own.theirs | own.doubtful.keys()) - own.listed[name])
        filters = (query.category, query.year, expression)
        keys = await store.keys_of(self._db.read, name, *filters, unlisted)
        if not query.max_authors:
            return keys
        return await lists.passing(self._db.read, keys, PaperFilter(max_authors=query.max_authors))

    async def _read_at(self, all_names: Sequence[str]) -> datetime | None:
        """When the index last held all papers of the first name. None if any was never read."""
        mirrored_at = await completeness.whole_as_of(self._db.read)
        times = []
        for name in all_names:
            catalogue = await catalogues.get(self._db.read, store.catalogue_query(name))
            known = filter(None, [mirrored_at, catalogue.read_at if catalogue else None])
            times.append(max(known, default=None))
        return times[0] if all(times) else None

    async def _has_catalogue(self, name: str) -> bool:
        return await catalogues.get(self._db.read, store.catalogue_query(name)) is not None


def _is_meant(person: Person, author: Author) -> bool:
    if author.papers:
        return person.anchor in author.papers and signatures.is_same(author.name, person.name)
    if not person.anchor and not person.other_names:
        return author.name.casefold() == person.name.casefold()  # Ada K. Holm is not every Ada Holm
    return bears(person, author.name)
