"""A followed person's record: showing it, and putting it right."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace

from bot.errors import UserError
from bot.rules.names import signatures
from bot.rules.people import following
from bot.rules.people.authors import also_known
from bot.rules.people.doubts import Batch
from bot.services.authors.browsing import batches
from bot.services.authors.listings import PAGE_SIZE
from bot.services.authors.own_papers import OwnPapersReader
from bot.services.papers import completeness
from bot.services.papers.lookup import Lookup
from bot.services.subscriptions import claims, feedback, joining, subscribing
from bot.services.subscriptions.claims import Reach
from bot.services.subscriptions.corrections import Correction
from bot.services.subscriptions.erasure import Eraser, erasing
from bot.services.subscriptions.feedback import named_subscription
from bot.services.subscriptions.journal import Journal
from bot.services.subscriptions.other_names import OtherNames
from bot.services.subscriptions.tracking import Tracking
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.models import ids
from storage.models.destinations import Place
from storage.models.paper import Paper
from storage.models.people import Person
from storage.models.subscriptions import Subscription
from storage.session import Session
from storage.subscriptions import people, subscriptions

PAPERS_FOR_SPELLINGS = 300  # the newest


@dataclass(frozen=True)
class Corrected:
    subscription: Subscription  # as it is afterwards
    change: int | None  # for Undo; None if the record said all that already
    answers: dict[int, bool] = field(default_factory=dict)
    joined_with: Subscription | None = None
    before: Subscription | None = None


@dataclass(frozen=True)
class PersonRecord:
    subscription: Subscription
    answers: dict[int, bool]
    count: int | None = None  # of their papers; None if those cannot be sorted just now
    spellings: list[str] = field(default_factory=list)  # on their papers, the commonest first
    loading: list[str] = field(default_factory=list)  # names whose papers have yet to load
    doubtful: Mapping[int, str] = field(default_factory=dict)  # may be theirs, with the spelling
    newest_doubtful: Sequence[Paper] = ()
    batches: Sequence[Batch] = ()  # of the doubtful papers


class Records:
    def __init__(
        self,
        db: Database,
        tracking: Tracking,
        other_names: OtherNames,
        own_papers: OwnPapersReader,
        lookup: Lookup,
        wake_backlog: asyncio.Event,
        wake_delivery: asyncio.Event,
    ) -> None:
        self._db = db
        self._tracking = tracking
        self._other_names = other_names
        self._own_papers = own_papers
        self._lookup = lookup
        self._wake_backlog = wake_backlog
        self._wake_delivery = wake_delivery

    async def find(
        self, viewer: Viewer, place: Place, typed: str, enclosing: Place | None = None
    ) -> Subscription:
        """The one person of the place whom a user means."""
        place = await subscriptions.place_meant(self._db.read, place, enclosing)
        await viewer.require(place, Right.SEE)
        return await self._tracking.find(viewer, place, typed)

    async def read(self, viewer: Viewer, subscription: Subscription) -> PersonRecord:
        await viewer.require(subscription.place, Right.SEE)
        db = self._db.read
        person = subscription.author
        loading = [name for name in person.names if not await completeness.listed_since(db, name)]
        answers = await people.claims_of(db, person.id)
        record = PersonRecord(subscription, answers, loading=loading)
        # The user may be at their limit of heavy work. They must get the reply's Undo even so.
        with suppress(UserError):
            acting = viewer.within(subscription.place.owner)
            own = await self._own_papers.of(person, acting)
            newest = await self._lookup.stored(sorted(own.theirs)[-PAPERS_FOR_SPELLINGS:])
            record = replace(
                record,
                count=len(own.theirs),
                spellings=await asyncio.to_thread(_spellings, person, newest),
                doubtful=own.doubtful,
                newest_doubtful=await self._lookup.stored(list(own.doubtful)[:PAGE_SIZE]),
                batches=await batches(self._lookup, person, own.doubtful),
            )
        return record

    async def batch(self, viewer: Viewer, subscription_id: int, mark: int) -> list[int]:
        """The doubtful papers that a menu has offered together, unless they have changed since."""
        subscription = await named_subscription(self._db.read, viewer, subscription_id)
        for batch in (await self.read(viewer, subscription)).batches:
            if batch.mark == mark:
                return batch.keys
        raise UserError(
            "The papers that may be theirs have changed since this menu was made, so nothing is "
            "answered. /person shows them as they are now.",
        )

    async def answer(
        self, viewer: Viewer, subscription_id: int, keys: Sequence[int], *, theirs: bool
    ) -> Corrected:
        """Add papers to the record or remove them, from a control on a list or a card."""
        subscription = await named_subscription(self._db.read, viewer, subscription_id)
        answers = dict.fromkeys(map(ids.id_of, keys), theirs)
        return await self.correct(viewer, subscription, Correction(answers=answers))

    async def correct(
        self, viewer: Viewer, subscription: Subscription, correction: Correction
    ) -> Corrected:
        """Make all of a correction or none of it. The dates hold only in this one place."""
        place = subscription.place
        reach = await claims.reach_over(self._db.read, viewer, subscription, correction.right)
        person = correction.cleared(subscription.author)
        also = None
        if correction.also:
            also = await self._other_names.read(viewer, subscription, person, correction.also)
            person = also_known(person, also.names)
        answers = await self._checked(viewer, person, correction.answers)
        other = also.followed if also else None
        other_reach = await self._reach_over_other(viewer, other) if other else None

        async with self._changing(place) as eraser:
            tx = eraser.tx
            journal = Journal(tx, place)
            await journal.watch({*subscription.author.names, *person.names})
            now = await named_subscription(tx, viewer, subscription.id)
            await _set_dates(tx, now, correction)
            if correction.clear:
                await claims.amend(tx, place.owner, now.author, reach, correction.cleared)
            if also:
                await joining.add_name(tx, subscription.id, also, reach)
            if other and other_reach:
                other = await named_subscription(tx, viewer, other.id)
                await joining.join(eraser, journal, subscription.id, other, reach, other_reach)
            await _answer(tx, subscription.id, answers, reach)
            change = await journal.save(open_to_member=True)
            now = await named_subscription(tx, viewer, subscription.id)
        return Corrected(now, change, answers, other, before=subscription)

    async def same_person(self, viewer: Viewer, new: int, earlier: int) -> Corrected:
        """Make one person of two who bear one name."""
        db = self._db.read
        kept = await named_subscription(db, viewer, earlier)
        reach = await claims.reach_over(db, viewer, kept, Right.POST)
        other_reach = await self._reach_over_other(
            viewer, await named_subscription(db, viewer, new)
        )
        async with self._changing(kept.place) as eraser:
            kept = await named_subscription(eraser.tx, viewer, earlier)
            other = await named_subscription(eraser.tx, viewer, new)
            if other.id == kept.id or other.place != kept.place:
                raise UserError("Those are not two people of one place.")
            journal = Journal(eraser.tx, kept.place)
            await journal.watch({kept.subject, other.subject})
            await joining.join(eraser, journal, kept.id, other, reach, other_reach)
            change = await journal.save(open_to_member=True)
            kept = await named_subscription(eraser.tx, viewer, earlier)
        return Corrected(kept, change, joined_with=other)

    @asynccontextmanager
    async def _changing(self, place: Place) -> AsyncIterator[Eraser]:
        """The transaction of a change, which may add names to load and posts to redraw."""
        async with erasing(self._db) as eraser:
            yield eraser
            await subscribing.check_limits(eraser.tx, place)
        self._wake_backlog.set()
        self._wake_delivery.set()

    async def _reach_over_other(self, viewer: Viewer, other: Subscription) -> Reach:
        if not await claims.has_say(viewer, other, Right.POST):
            raise UserError(
                f"You cannot change the record of {other.subject}, who is tracked separately. "
                "A manager of the channel can join the two.",
            )
        return await claims.reach_over(self._db.read, viewer, other, Right.POST)

    async def _checked(
        self, viewer: Viewer, person: Person, answers: dict[str, bool]
    ) -> dict[int, bool]:
        """The answers by key. Raises UserError for a paper that has none of the person's names."""
        if not answers:
            return {}
        found = {paper.id: paper for paper in await self._lookup.get(list(answers), viewer.user)}
        said = await people.claims_of(self._db.read, person.id)
        for paper_id, theirs in answers.items():
            if paper_id not in found:
                raise UserError(f"Byline could not get {paper_id} from arXiv. Check the id.")
            is_taken_back = not theirs and ids.key_of(paper_id) in said
            if not is_taken_back and not _spellings(person, [found[paper_id]]):
                raise UserError(
                    f"{person.name} is not an author of {paper_id}. "
                    "If they signed it with another name, give that name under also.",
                )
        return {ids.key_of(paper_id): theirs for paper_id, theirs in answers.items()}


async def _set_dates(tx: Session, subscription: Subscription, correction: Correction) -> None:
    cleared = subscription.options.without(set(correction.clear) & {"joined", "left"})
    options = cleared.updated(correction.dates)
    following.check_tenure(options)
    await subscriptions.set_options(tx, subscription.id, options)


async def _answer(tx: Session, subscription_id: int, given: dict[int, bool], reach: Reach) -> None:
    subscription = await subscriptions.one(tx, subscription_id)
    owner, person = subscription.place.owner, subscription.author
    said = await people.claims_of(tx, person.id) | given
    if person.anchor and given and not any(said.values()):
        raise UserError(
            f"No paper would be left to tell this {person.name} from namesakes. "
            "Give one of theirs under add in the same command.",
        )
    reached = await claims.record(tx, owner, person, given, reach, overrule=True)
    await feedback.correct_quietly(tx, reached, given)


def _spellings(person: Person, papers: Sequence[Paper]) -> list[str]:
    """How the person signs these papers, the commonest spelling first."""
    counts = Counter(
        signatures.signature(name, paper.authors) for paper in papers for name in person.names
    )
    return [spelling for spelling, _ in counts.most_common() if spelling]
