"""What readers ask of picks: the week's best, similar papers, and their answers."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.services import clock
from bot.services.papers.lookup import Lookup
from bot.services.picks.choosing import Chooser
from bot.services.picks.interests import InterestsReader, PlaceInterests
from bot.services.subscriptions import removals, subscribing
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.models import ids
from storage.models.destinations import PicksMode, Place
from storage.models.paper import Paper
from storage.models.picks import PickAnswer, PickedPaper
from storage.picks import answers, candidates
from storage.subscriptions import destinations, subscriptions

WEEK = timedelta(days=7)
MAX_SHOWN = 10
ANSWERS_KEPT = 200  # for each reader in each place


@dataclass(frozen=True)
class Week:
    place: Place
    mode: PicksMode
    picks: list[PickedPaper]
    has_interests: bool  # enough to go on
    unchosen: list[str]  # shared names, which teach nothing


@dataclass(frozen=True)
class Similar:
    paper: Paper
    others: list[tuple[Paper, tuple[str, ...]]]  # each with the phrases that it shares


@dataclass(frozen=True)
class Answered:
    """An answer is True for "More like this", False for "Not for us", and None if there is none."""

    place: Place
    paper: Paper
    answer: bool | None
    before: bool | None


class Picks:
    def __init__(
        self, db: Database, lookup: Lookup, interests: InterestsReader, chooser: Chooser
    ) -> None:
        self._db = db
        self._lookup = lookup
        self._interests = interests
        self._chooser = chooser

    async def week(
        self,
        viewer: Viewer,
        place: Place,
        enclosing: Place | None = None,
        since: datetime | None = None,
    ) -> AsyncIterator[Week]:
        """The best stored papers of the last week, whether or not they are good enough to post.

        They come at once, and again if sorting someone's newest papers has changed them.
        The demo has no papers that new, and so gives an earlier start as `since`.
        """
        db = self._db.read
        place = await subscriptions.place_meant(db, place, enclosing)
        destination = await destinations.at_place(db, place.id)
        place = destination.place if destination else place
        await viewer.require(place, Right.SEE)
        new = await candidates.arrivals(db, since or clock.now() - WEEK)
        mode = destination.preferences.picks if destination else PicksMode.OFF

        async def best_for(interests: PlaceInterests) -> Week:
            picks = await self._chooser.best(
                viewer, destination, interests, new, MAX_SHOWN, must_pass=False
            )
            return Week(place, mode, picks, interests.is_enough, interests.unchosen)

        quick = await self._interests.quick(place, destination, viewer)
        first = None
        if quick.is_enough or quick.is_settled:
            yield (first := await best_for(quick))
        if not quick.is_settled:
            final = await best_for(await self._interests.settled(place, destination, viewer))
            if final != first:
                yield final

    async def similar(self, viewer: Viewer, key: int) -> Similar:
        paper = await self._lookup.one(ids.id_of(key), viewer.user)
        return Similar(paper, await self._chooser.similar(viewer, key, MAX_SHOWN))

    async def answer(self, viewer: Viewer, place: Place, key: int, answer: bool | None) -> Answered:
        """Replace the viewer's answer about that paper there. Whoever sees the place may answer."""
        await viewer.require(place, Right.SEE)
        paper = await self._lookup.one(ids.id_of(key), viewer.user)
        async with self._db.transaction() as tx:
            removals.check_user(viewer.user)
            removals.check_place(place)
            before = None
            if destination := await destinations.at_place(tx, place.id):
                before = await answers.take(tx, destination.id, viewer.user, key)
            if answer is not None:
                destination = await subscribing.destination_for(tx, place)
                given = PickAnswer(viewer.user, key, answer)
                await answers.add(tx, destination.id, given, clock.now(), ANSWERS_KEPT)
        return Answered(place, paper, answer, before)
