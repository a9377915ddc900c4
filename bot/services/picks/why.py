"""Why a paper was, or was not, a pick in a place."""

import logging
from dataclasses import dataclass
from datetime import datetime

from bot.errors import OperatorError
from bot.rules.papers import withdrawals
from bot.services import clock
from bot.services.picks.choosing import Chooser
from bot.services.picks.interests import InterestsReader, PlaceInterests
from bot.services.picks.picker import LOOK_BACK, MAX_POSTED
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.delivery import outbox, prepared
from storage.models.destinations import Destination, Place
from storage.models.paper import Paper
from storage.models.picks import PICK, Reason, pick_url
from storage.picks import candidates, reasons
from storage.polling import reports
from storage.subscriptions import destinations, subscriptions

log = logging.getLogger(__name__)

_WAITING = "It is picked, and its post is waiting. /status says if posts here are held up."
_NOT_NEW = "It is no pick, since picks are chosen among the new papers of the last week."
_WITHDRAWN = "It is no pick, since it is withdrawn."
_FOLLOWED = "It is no pick, since it may be by one of your authors."
_UNWANTED = "It is no pick, since a reader here has answered “Not for us”."
_KNOWN = "It is no pick, since a reader has saved it or asked for more like it."
_TOO_LITTLE = "Picks have too little to go on here. /picks says what they need."
_FAILED = "Byline could not compare it with the interests here. /status has more."
_TOO_FAR = "It is not close enough to the interests here to be posted as a pick."
_CLOSE = "It is close enough to the interests here to be a pick"


@dataclass(frozen=True)
class PickExplanation:
    sentence: str
    reason: Reason | None = None


class PickExplainer:
    def __init__(self, db: Database, interests: InterestsReader, chooser: Chooser) -> None:
        self._db = db
        self._interests = interests
        self._chooser = chooser

    async def explain(
        self, viewer: Viewer, paper: Paper, place: Place, enclosing: Place | None = None
    ) -> PickExplanation | None:
        """None if the paper was announced there and never picked."""
        db = self._db.read
        place = await subscriptions.place_meant(db, place, enclosing)
        destination = await destinations.at_place(db, place.id)
        await viewer.require(destination.place if destination else place, Right.SEE)
        if destination:
            sent = await prepared.sent(db, destination.id, PICK)
            if at := sent.get(pick_url(paper.key)):
                sentence = f"It was posted here as a pick on {at:%d %b %Y at %H:%M} UTC."
                return PickExplanation(sentence, await reasons.get(db, destination.id, paper.key))
            if await outbox.events_of(db, destination.id, paper.key):
                return None
            waiting = await prepared.waiting(db, destination.id, PICK, clock.now())
            if destination.picks_due and any(pick_url(paper.key) in post.links for post in waiting):
                return PickExplanation(_WAITING)
        return await self._absence(viewer, paper, place, destination)

    async def _absence(
        self, viewer: Viewer, paper: Paper, place: Place, destination: Destination | None
    ) -> PickExplanation:
        if withdrawals.is_withdrawn(paper):
            return PickExplanation(_WITHDRAWN)
        if paper.key not in await candidates.arrivals(self._db.read, clock.now() - 2 * LOOK_BACK):
            return PickExplanation(_NOT_NEW)
        interests = await self._interests.quick(place, destination, viewer)
        if exclusion := _exclusion(interests, paper.key):
            return PickExplanation(exclusion)
        try:
            passes, reason = await self._chooser.one(viewer, interests, paper.key)
        except OperatorError as error:  # the rest of /why is still worth showing
            log.error("%s", error)
            return PickExplanation(_FAILED)
        if not passes:
            return PickExplanation(_TOO_FAR, reason)
        report = (await reports.get(self._db.read, [paper.key])).get(paper.key)
        arrived = report.at if report else paper.submitted
        return PickExplanation(_why_unposted(destination, arrived), reason)


def _exclusion(interests: PlaceInterests, key: int) -> str:
    """Why the paper is not even scored, or ""."""
    if key in interests.followed:
        return _FOLLOWED
    if key in interests.saved or any(paper.key == key for paper in interests.known):
        return _KNOWN
    if any(paper.key == key for paper in interests.unwanted):
        return _UNWANTED
    return "" if interests.is_enough else _TOO_LITTLE


def _why_unposted(destination: Destination | None, arrived: datetime) -> str:
    if not destination or not destination.picks_due:
        return f"{_CLOSE}, but picks are not posted here. /picks shows the week's best."
    if not destination.picked_until or arrived > destination.picked_until:
        return f"{_CLOSE}. The next are chosen on {destination.picks_due:%d %b at %H:%M} UTC."
    return f"{_CLOSE} now, but was not among the {MAX_POSTED} at most that were posted at its time."
