"""Following an author, and showing enough of their work for the user to notice a wrong name."""

import asyncio
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.rules.people.authors import Author
from bot.services.authors import collaborations
from bot.services.authors.listings import Absence, Listing, query_for
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.publications import Publications
from bot.services.authors.resolving import Resolver
from bot.services.papers.lookup import Lookup
from bot.services.papers.stats import StatsLookup
from bot.services.subscriptions.choices import Choices, NameChoice
from bot.services.subscriptions.tracking import Tracked, Tracking
from bot.services.viewer import Right, Viewer
from storage.models import ids
from storage.models.destinations import Place
from storage.models.paper import Paper
from storage.models.subscriptions import Options

PATIENCE_SECONDS = 2  # for arXiv, before confirming without it


@dataclass(frozen=True)
class Confirmation:
    """What is known so far about an author who has just been followed."""

    tracked: Tracked
    listing: Listing | None = None  # None: arXiv has not answered
    latest: Paper | None = None
    absence: Absence | None = None  # why the list is empty
    problem: str = ""  # why the name could not be checked
    choice: NameChoice | None = None
    undoable: bool = False  # a choice has just been made


class Confirmations:
    """Each method saves the subscription first. arXiv's answers change only the confirmation."""

    def __init__(
        self,
        tracking: Tracking,
        choices: Choices,
        resolver: Resolver,
        namesakes: Namesakes,
        publications: Publications,
        lookup: Lookup,
        stats: StatsLookup,
    ) -> None:
        self._tracking = tracking
        self._choices = choices
        self._resolver = resolver
        self._namesakes = namesakes
        self._publications = publications
        self._lookup = lookup
        self._stats = stats

    async def track_typed(
        self,
        viewer: Viewer,
        place: Place,
        typed: str,
        paper: str | None,
        options: Options,
        clear: Collection[str] = (),
    ) -> AsyncIterator[Confirmation]:
        if options.citations:
            self._stats.require("citations:True")
        author = await self._resolver.resolve(typed, paper, viewer.user)
        tracked = await self._tracking.track(viewer, place, author, options, clear=clear)
        async for confirmation in self._confirm(viewer, tracked, offer_people=not author.papers):
            yield confirmation

    async def track_listed(
        self,
        viewer: Viewer,
        place: Place,
        author: Author,
    ) -> AsyncIterator[Confirmation]:
        """Follow the author whose list a message shows."""
        if author.anchor:
            author = await self._namesakes.chosen(author, viewer.within(place.owner))
        tracked = await self._tracking.track(viewer, place, author)
        async for confirmation in self._confirm(viewer, tracked, offer_people=not author.papers):
            yield confirmation

    async def track_signer(
        self, viewer: Viewer, place: Place, key: int
    ) -> AsyncIterator[Confirmation]:
        """Follow the collaboration that signs this paper."""
        await viewer.require(place, Right.POST)
        paper = await self._lookup.one(ids.id_of(key), viewer.user)
        signer = collaborations.signer(paper)
        if not signer:
            raise UserError(f"{paper.id} now names its authors. Give the collaboration by name.")
        async for confirmation in self.track_listed(viewer, place, Author.literal(signer)):
            yield confirmation

    async def respell(
        self, viewer: Viewer, subscription_id: int, name: str
    ) -> AsyncIterator[Confirmation]:
        tracked = await self._tracking.respell(viewer, subscription_id, name)
        async for confirmation in self._confirm(viewer, tracked, offer_people=True):
            yield confirmation

    async def choose(
        self,
        viewer: Viewer,
        subscription_id: int,
        key: int | None,
    ) -> AsyncIterator[Confirmation]:
        subscription = await self._choices.choose(viewer, subscription_id, key)
        tracked = Tracked(subscription, added=subscription.id != subscription_id)
        async for confirmation in self._confirm(viewer, tracked, offer_people=False):
            yield replace(confirmation, undoable=subscription.is_undoable)

    async def undo_choice(
        self,
        viewer: Viewer,
        subscription_id: int,
    ) -> AsyncIterator[Confirmation]:
        subscription = await self._choices.undo(viewer, subscription_id)
        async for confirmation in self._confirm(
            viewer,
            Tracked(subscription, added=False),
            offer_people=True,
        ):
            yield confirmation

    async def _confirm(
        self,
        viewer: Viewer,
        tracked: Tracked,
        *,
        offer_people: bool,
    ) -> AsyncIterator[Confirmation]:
        acting = viewer.within(tracked.subscription.place.owner)  # /follow works in a server too
        confirmation = Confirmation(tracked)
        try:
            async for listing in self._listings(acting, tracked):
                confirmation = await self._describe(acting, tracked, listing)
                yield confirmation
        except UserError as error:
            yield Confirmation(tracked, problem=str(error))
            return
        # Last, because splitting a common name takes seconds.
        if offer_people:
            choice = await self._choices.for_name(viewer, tracked.subscription)
            if choice:
                yield replace(
                    confirmation,
                    tracked=replace(tracked, subscription=choice.subscription),
                    choice=choice,
                )

    async def _listings(self, viewer: Viewer, tracked: Tracked) -> AsyncIterator[Listing | None]:
        """The author's list, each time that it grows. If arXiv is slow, None is yielded first."""
        listings = self._publications.stream(query_for(tracked.subscription), viewer)
        first = asyncio.ensure_future(anext(listings))
        try:
            await asyncio.wait([first], timeout=PATIENCE_SECONDS)
            if not first.done():
                yield None
            yield await first
            async for listing in listings:
                yield listing
        finally:
            first.cancel()
            await asyncio.gather(first, return_exceptions=True)

    async def _describe(
        self, viewer: Viewer, tracked: Tracked, listing: Listing | None
    ) -> Confirmation:
        if not listing:
            return Confirmation(tracked)
        if not listing.keys:
            absence = await self._publications.why_empty(listing, viewer)
            return Confirmation(tracked, listing, absence=absence)
        (latest,) = await self._lookup.stored(listing.keys[:1])
        return Confirmation(tracked, listing, latest)
