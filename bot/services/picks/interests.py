"""Gathering what one place's picks are learned from.

It reads only that place's people and answers, and its server's reading list. So nothing from a DM
or from another channel can show in its picks.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.rules.people.following import is_one_person
from bot.rules.picks.model import Interests, Known, Unwanted
from bot.services.authors.group import filter_of
from bot.services.authors.own_papers import UNSORTED, OwnPapers, OwnPapersReader
from bot.services.viewer import Viewer
from storage.models.destinations import Destination, Place
from storage.models.picks import Origin
from storage.models.subscriptions import Subscription
from storage.papers import lists
from storage.picks import answers
from storage.session import Session
from storage.subscriptions import readings, subscriptions

ENOUGH_SAVED = 3  # papers, where nobody's own are known
FORMER_READERS = "reading list"  # whose interest a saved paper is once its voters are forgotten


@dataclass
class PlaceInterests:
    known: list[Known] = field(default_factory=list)
    unwanted: list[Unwanted] = field(default_factory=list)
    authors: dict[int, Subscription] = field(default_factory=dict)  # of each paper written there
    saved: set[int] = field(default_factory=set)
    followed: set[int] = field(default_factory=set)  # all papers that may be a followed person's
    unchosen: list[str] = field(default_factory=list)  # shared names, which teach nothing
    is_settled: bool = True  # everyone's papers are sorted

    @property
    def is_enough(self) -> bool:
        return bool(self.authors) or len({paper.key for paper in self.known}) >= ENOUGH_SAVED

    @property
    def for_scoring(self) -> Interests:
        return Interests(tuple(self.known), tuple(self.unwanted))

    def origin(self, key: int) -> Origin:
        """How the place came to know one of its known papers."""
        if key in self.authors:
            return Origin.WRITTEN
        return Origin.SAVED if key in self.saved else Origin.LIKED


class InterestsReader:
    def __init__(self, db: Session, own_papers: OwnPapersReader) -> None:
        self._db = db
        self._own_papers = own_papers

    async def quick(
        self, place: Place, destination: Destination | None, viewer: Viewer
    ) -> PlaceInterests:
        """The interests at once. Someone whose papers are slow to sort may lack their newest."""
        followed, everyone = await self._read(place)
        everyone = await self._own_papers.promptly(everyone, viewer)
        return await self._gathered(place, destination, followed, everyone)

    async def settled(
        self, place: Place, destination: Destination | None, viewer: Viewer
    ) -> PlaceInterests:
        """The interests once everyone's papers are sorted. A common name's take seconds."""
        followed, everyone = await self._read(place)
        everyone = [
            await self._own_papers.settled(own, viewer) if is_one_person(subscription) else own
            for subscription, own in zip(followed, everyone, strict=True)
        ]
        return await self._gathered(place, destination, followed, everyone)

    async def _read(self, place: Place) -> tuple[list[Subscription], list[OwnPapers]]:
        """The place's people and their papers. Members come first, so a joint paper names them."""
        everything = await subscriptions.at_place(self._db, place.id)
        followed = [each for each in everything if each.person]
        followed.sort(key=lambda each: not each.options.member)
        return followed, await self._own_papers.read([each.author for each in followed])

    async def _gathered(
        self,
        place: Place,
        destination: Destination | None,
        followed: Sequence[Subscription],
        everyone: Sequence[OwnPapers],
    ) -> PlaceInterests:
        interests = PlaceInterests()
        for subscription, own in zip(followed, everyone, strict=True):
            await self._add_person(interests, subscription, own)
        await self._add_readers(interests, place, destination)
        return interests

    async def _add_person(
        self, interests: PlaceInterests, subscription: Subscription, own: OwnPapers
    ) -> None:
        interests.followed.update(own.theirs, own.doubtful)
        if own.stored.basis == UNSORTED:  # so any paper of their name may be theirs
            interests.followed.update(*own.listed.values())
        if not is_one_person(subscription):
            interests.unchosen.append(subscription.subject)
            return
        interests.is_settled &= own.is_settled
        member = subscription.options.member
        whose = _reader(member) if member else f"person {subscription.id}"
        for key in await lists.passing(self._db, own.theirs, filter_of(subscription.options)):
            interests.known.append(Known(key, whose, is_member=bool(member)))
            interests.authors.setdefault(key, subscription)

    async def _add_readers(
        self, interests: PlaceInterests, place: Place, destination: Destination | None
    ) -> None:
        """Saving counts as "More like this", unless that reader has answered otherwise since."""
        answered = await answers.at_destination(self._db, destination.id) if destination else []
        for user, key, wanted in answered:
            if wanted:
                interests.known.append(Known(key, _reader(user), is_member=True))
            else:
                interests.unwanted.append(Unwanted(key, _reader(user)))
        has_answer = {(answer.paper, answer.user) for answer in answered}
        for key, voter in await readings.voters(self._db, place.owner):
            interests.saved.add(key)
            if (key, voter) not in has_answer:
                whose = _reader(voter) if voter else FORMER_READERS
                interests.known.append(Known(key, whose, is_member=True))


def _reader(user: int) -> str:
    """One label for all that a user wrote, saved and answered, so that they take one turn."""
    return f"user {user}"
