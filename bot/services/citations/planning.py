"""Deciding which papers need citation stats, and whose citations each subscription wants."""

from collections.abc import Iterable
from datetime import datetime

from more_itertools import chunked

from bot.rules.citations import citations as rules
from bot.rules.people import following
from bot.services import clock
from bot.services.authors import shared_names
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.own_papers import OwnPapersReader
from bot.services.papers import completeness
from bot.services.papers.lookup import read_papers
from bot.services.papers.stats import StatsLookup
from bot.services.viewer import OPERATOR
from storage.citations import citations, watches
from storage.database import Database
from storage.fingerprints import database_version
from storage.models.subscriptions import Subscription
from storage.subscriptions import subscriptions

SUBSCRIPTIONS_AT_ONCE = 200
PAPERS_AT_ONCE = 5000


class Planner:
    """It learns of changes from the database, so no command has to tell it of them."""

    def __init__(
        self,
        db: Database,
        namesakes: Namesakes,
        own_papers: OwnPapersReader,
        stats: StatsLookup,
    ) -> None:
        self._db = db
        self._namesakes = namesakes
        self._own_papers = own_papers
        self._stats = stats
        self._day: datetime | None = None
        self._version: int | None = None  # of the database, when the plan was last checked
        self._planned: dict[int, int] = {}  # by subscription, the fingerprint that its plan is for

    async def update(self) -> bool:
        """Bring the plan up to date. Return False if there was nothing new."""
        day = rules.day_of(clock.now())
        if day != self._day:  # any name may have gained a paper, and all stats are due again
            self._day = day
            self._version = None
            self._planned = {}
        has_news = False
        version = await database_version(self._db.read)
        if version != self._version:
            has_news |= await self._plan_changed_subscriptions(day)
            has_news |= await self._want(await citations.looked_up(self._db.read, day), day)
            self._version = version
        return await self._want(self._stats.take_requested(), day) or has_news

    async def _plan_changed_subscriptions(self, day: datetime) -> bool:
        """Return False if none has changed."""
        db = self._db.read
        planned = {}
        last_id = 0
        while page := await watches.plan_fingerprints(db, last_id, SUBSCRIPTIONS_AT_ONCE):
            if changed := [each for each in page if page[each] != self._planned.get(each)]:
                followed = set()
                for subscription in (await subscriptions.get(db, changed)).values():
                    followed |= await self._plan(subscription, day)
                await self._want(followed, day)
            planned.update(page)
            last_id = max(page)
        has_changed = planned != self._planned
        self._planned = planned
        return has_changed

    async def _plan(self, subscription: Subscription, day: datetime) -> set[int]:
        """Set the subscription's watches, and return all the papers that it follows."""
        person = subscription.author
        viewer = OPERATOR.within(subscription.place.owner)
        (own,) = await self._own_papers.read([person])
        if not subscription.wants_citations:  # a count too many does no harm, unlike an alert
            await self._watch(subscription, set(), day)
            return (await self._own_papers.roughly(own, viewer)).theirs
        followed = (await self._own_papers.settled(own, viewer)).theirs
        if await completeness.listed_since(self._db.read, person.name):
            await self._watch(subscription, await self._surely_theirs(subscription, followed), day)
        return followed

    async def _surely_theirs(self, subscription: Subscription, followed: set[int]) -> set[int]:
        """The followed papers that pass the subscription's filters, if they are one person's."""
        if not await self._is_one_person(subscription):
            return set()
        return {
            paper.key
            for paper in await read_papers(self._db.read, list(followed))
            if following.admits(subscription.options, paper)
        }

    async def _is_one_person(self, subscription: Subscription) -> bool:
        """Whether it follows one person. A name that turns out to be shared is noted as such."""
        person = subscription.author
        if not following.is_one_person(subscription):
            return False
        if person.anchor:
            return True
        viewer = OPERATOR.within(subscription.place.owner)
        namesakes = await self._namesakes.split(person.name, viewer)
        return not await shared_names.note_if_shared(self._db, [person], namesakes)

    async def _watch(self, subscription: Subscription, papers: set[int], day: datetime) -> None:
        if papers != await watches.watched(self._db.read, subscription.id):
            async with self._db.transaction() as tx:
                await watches.watch(tx, subscription.id, papers)
                await watches.start(tx, papers, day)

    async def _want(self, papers: Iterable[int], day: datetime) -> bool:
        """Ask for this day's stats of the papers. Return False if all were asked for already."""
        unwanted = await citations.not_yet_wanted(self._db.read, papers, day)
        for some in chunked(unwanted, PAPERS_AT_ONCE):
            async with self._db.transaction() as tx:
                await citations.want(tx, some, day)
        return bool(unwanted)
