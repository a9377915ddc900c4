"""A followed person's record: showing it, and putting it right."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.errors import UserError
from bot.rules import identity
from bot.rules.names import signatures
from bot.rules.people import following
from bot.rules.people.authors import Author, also_known, bears
from bot.rules.people.doubts import Batch
from bot.services.authors.backfill import Backfill
from bot.services.authors.browsing import batches
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.own_papers import OwnPapersReader
from bot.services.authors.publications import PAGE_SIZE
from bot.services.authors.resolving import Resolver
from bot.services.papers import completeness
from bot.services.papers.lookup import Lookup
from bot.services.subscriptions import claims, feedback, joining, removals, subscribing
from bot.services.subscriptions.claims import Reach
from bot.services.subscriptions.corrections import Correction
from bot.services.subscriptions.erasure import erasing
from bot.services.subscriptions.feedback import named_subscription
from bot.services.subscriptions.journal import Journal
from bot.services.subscriptions.tracking import Tracking, only_one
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
        resolver: Resolver,
        namesakes: Namesakes,
        own_papers: OwnPapersReader,
        lookup: Lookup,
        backfill: Backfill,
        wake_delivery: asyncio.Event,
    ) -> None:
        self._db = db
        self._tracking = tracking
        self._resolver = resolver
        self._namesakes = namesakes
        self._own_papers = own_papers
        self._lookup = lookup
        self._backfill = backfill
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
        answers = (await people.claims(db, [person.id]))[person.id]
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
        person = _cleared(subscription.author, correction)
        also = other = None
        answers: dict[int, bool] = {}
        if correction.also:
            also, other = await self._other_name(viewer, subscription, person, correction.also)
            person = also_known(person, other.author.names if other else [also.name])
        if correction.answers:
            answers = await self._checked(viewer, person, correction.answers)
        other_reach = await self._reach_over_other(viewer, other) if other else None
        implied = await self._implied(viewer, subscription, also, other) if also else {}

        async with erasing(self._db) as eraser:
            tx = eraser.tx
            journal = Journal(tx, place)
            await journal.watch({*subscription.author.names, *person.names})
            now = await named_subscription(tx, viewer, subscription.id)
            await _set_dates(tx, now, correction)
            await claims.amend(
                tx, place.owner, now.author, reach, lambda each: _amended(each, correction, also)
            )
            if also:
                removals.check(also.name, removals.of_name(place, also.name))
            if other and other_reach:
                other = await named_subscription(tx, viewer, other.id)
                await joining.join(eraser, journal, now, other, reach, other_reach)
            await _answer(tx, subscription.id, implied, answers, reach)
            await subscribing.check_limits(tx, place)
            change = await journal.save(open_to_member=True)
            now = await named_subscription(tx, viewer, subscription.id)
        self._backfill.wake.set()
        self._wake_delivery.set()
        return Corrected(now, change, answers, other)

    async def same_person(self, viewer: Viewer, new: int, earlier: int) -> Corrected:
        """Make one person of two who bear one name."""
        db = self._db.read
        kept = await named_subscription(db, viewer, earlier)
        reach = await claims.reach_over(db, viewer, kept, Right.POST)
        other_reach = await self._reach_over_other(
            viewer, await named_subscription(db, viewer, new)
        )
        async with erasing(self._db) as eraser:
            kept = await named_subscription(eraser.tx, viewer, earlier)
            other = await named_subscription(eraser.tx, viewer, new)
            if other.id == kept.id or other.place != kept.place:
                raise UserError("Those are not two people of one place.")
            journal = Journal(eraser.tx, kept.place)
            await journal.watch({kept.subject, other.subject})
            await joining.join(eraser, journal, kept, other, reach, other_reach)
            change = await journal.save(open_to_member=True)
            kept = await named_subscription(eraser.tx, viewer, earlier)
        return Corrected(kept, change, joined_with=other)

    async def _other_name(
        self, viewer: Viewer, subscription: Subscription, person: Person, typed: str
    ) -> tuple[Author, Subscription | None]:
        """The name that was typed, and whoever else the place follows under it."""
        author, bearers = await self._tracking.bearers(viewer, subscription.place, typed)
        if bears(person, author.name) and not author.papers:
            raise UserError(f"Byline takes {author.name} for this person already.")
        if others := [each for each in bearers if each.id != subscription.id]:
            return author, only_one(others)
        if not author.author_id:
            author = await self._resolver.resolve(typed, None, viewer.user)
        return author, None

    async def _reach_over_other(self, viewer: Viewer, other: Subscription) -> Reach:
        if not await claims.has_say(viewer, other, Right.POST):
            raise UserError(
                f"You cannot change the record of {other.subject}, who is followed there too. "
                "A manager of that channel can join the two.",
            )
        return await claims.reach_over(self._db.read, viewer, other, Right.POST)

    async def _checked(
        self, viewer: Viewer, person: Person, answers: dict[str, bool]
    ) -> dict[int, bool]:
        """The answers by key. Raises UserError for a paper that has none of the person's names."""
        found = {paper.id: paper for paper in await self._lookup.get(list(answers), viewer.user)}
        said = (await people.claims(self._db.read, [person.id]))[person.id]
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

    async def _implied(
        self, viewer: Viewer, subscription: Subscription, also: Author, other: Subscription | None
    ) -> dict[int, bool]:
        """The papers that joining a name makes theirs.

        A chosen person is known only by their papers. So for each name that brings none, Byline
        takes the papers of its one bearer. A shared name has to wait for an answer.
        """
        keys = list(also.papers)
        is_chosen = subscription.author.anchor is not None
        is_other_chosen = other is not None and other.author.anchor is not None
        if is_chosen and not is_other_chosen and not keys:
            keys += await self._papers_if_unshared(viewer, also.name)
        elif is_other_chosen and not is_chosen:
            keys += await self._papers_if_unshared(viewer, subscription.subject)
        return dict.fromkeys(keys, True)

    async def _papers_if_unshared(self, viewer: Viewer, name: str) -> list[int]:
        if identity.is_common(name):
            return []
        if not await completeness.listed_since(self._db.read, name):
            await self._backfill.load(name, viewer.user).over.wait()
        namesakes = await self._namesakes.split(name, viewer)
        if following.is_shared(name, namesakes):
            return []
        return [namesake.keys[0] for namesake in namesakes]


def _cleared(person: Person, correction: Correction) -> Person:
    return replace(person, other_names=()) if "also" in correction.clear else person


def _amended(person: Person, correction: Correction, also: Author | None) -> Person:
    person = _cleared(person, correction)
    return also_known(person, [also.name], also.author_id) if also else person


async def _set_dates(tx: Session, subscription: Subscription, correction: Correction) -> None:
    cleared = subscription.options.without(set(correction.clear) - {"also"})
    options = cleared.updated(correction.dates)
    following.check_tenure(options)
    await subscriptions.set_options(tx, subscription.id, options)


async def _answer(
    tx: Session,
    subscription_id: int,
    implied: dict[int, bool],
    given: dict[int, bool],
    reach: Reach,
) -> None:
    """Store the answers. Only those that the user has given replace earlier ones."""
    (subscription,) = (await subscriptions.get(tx, [subscription_id])).values()
    owner, person = subscription.place.owner, subscription.author
    said = implied | (await people.claims(tx, [person.id]))[person.id] | given
    if person.anchor and given and not any(said.values()):
        raise UserError(
            f"No paper would be left to tell this {person.name} from namesakes. "
            "Give one of theirs under add in the same command.",
        )
    await claims.record(tx, owner, person, implied, reach, overrule=False)
    reached = await claims.record(tx, owner, person, given, reach, overrule=True)
    await feedback.correct_quietly(tx, reached, given)


def _spellings(person: Person, papers: Sequence[Paper]) -> list[str]:
    """How the person signs these papers, the commonest spelling first."""
    counts = Counter(
        signatures.signature(name, paper.authors) for paper in papers for name in person.names
    )
    return [spelling for spelling, _ in counts.most_common() if spelling]
