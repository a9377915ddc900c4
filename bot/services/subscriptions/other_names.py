"""Working out what it means to give a person another name. Nothing is changed here."""

from dataclasses import dataclass

from more_itertools import first

from bot.errors import UserError
from bot.rules import identity
from bot.rules.people import following
from bot.rules.people.authors import Author, bears
from bot.services.authors.backfill import Backfill
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.resolving import Resolver
from bot.services.papers import completeness
from bot.services.subscriptions.tracking import Tracking, only_one
from bot.services.viewer import Viewer
from storage.database import Database
from storage.models.people import Person
from storage.models.subscriptions import Subscription


@dataclass(frozen=True)
class OtherName:
    author: Author
    followed: Subscription | None  # whoever else the place follows under it
    papers: list[int]  # those that become the person's with it
    anchor: int | None = None  # set if the person, who was followed by name, must now be chosen

    @property
    def names(self) -> tuple[str, ...]:
        return self.followed.author.names if self.followed else (self.author.name,)


class OtherNames:
    def __init__(
        self,
        db: Database,
        tracking: Tracking,
        resolver: Resolver,
        namesakes: Namesakes,
        backfill: Backfill,
    ) -> None:
        self._db = db
        self._tracking = tracking
        self._resolver = resolver
        self._namesakes = namesakes
        self._backfill = backfill

    async def read(
        self, viewer: Viewer, subscription: Subscription, person: Person, typed: str
    ) -> OtherName:
        """`person` is the subscription's, less any names that the same command removes."""
        author, bearers = await self._tracking.bearers(viewer, subscription.place, typed)
        if bears(person, author.name) and not author.papers:
            raise UserError(f"Byline takes {author.name} for this person already.")
        if others := [each for each in bearers if each.id != subscription.id]:
            return await self._with_papers(viewer, subscription, author, only_one(others))
        if not author.author_id:
            author = await self._resolver.resolve(typed, None, viewer.user)
        return await self._with_papers(viewer, subscription, author, None)

    async def _with_papers(
        self,
        viewer: Viewer,
        subscription: Subscription,
        author: Author,
        followed: Subscription | None,
    ) -> OtherName:
        """A chosen person is known only by their papers, so each name should bring some.

        A name with one bearer brings that bearer's. If such a name is joined with a shared one,
        its bearer is chosen. That loses no paper, and keeps the shared name's other bearers out.
        """
        anchor = followed.author.anchor if followed else None
        given = list(author.papers)
        under_other = [] if anchor else await self._papers_if_unshared(viewer, author.name)
        if subscription.author.anchor:
            return OtherName(author, followed, given or under_other or [])
        wants_everyone = subscription.everyone or bool(followed and followed.everyone)
        if not anchor and (wants_everyone or under_other is not None):
            return OtherName(author, followed, given)
        own = await self._papers_if_unshared(viewer, subscription.subject) or []
        return OtherName(author, followed, own + given, anchor or first(own, None))

    async def _papers_if_unshared(self, viewer: Viewer, name: str) -> list[int] | None:
        """A paper from each part of the name's split, or None if several people bear the name."""
        if identity.is_common(name):
            return None
        if not await completeness.listed_since(self._db.read, name):
            await self._backfill.load(name, viewer.user).over.wait()
        namesakes = await self._namesakes.split(name, viewer)
        if following.is_shared(name, namesakes):
            return None
        return [namesake.keys[0] for namesake in namesakes]
