"""Planning when the papers of a reading list are discussed, and who presents them."""

import asyncio
from dataclasses import dataclass, replace
from datetime import datetime

from bot.errors import UserError
from bot.formats import calendar
from bot.rules.delivery import dates
from bot.services import clock
from bot.services.papers.lookup import Lookup
from bot.services.subscriptions import reading, reminders, removals, subscribing
from bot.services.viewer import Viewer
from storage.database import Database
from storage.models import ids
from storage.models.destinations import Place, Preferences
from storage.models.lists import SavedPaper
from storage.models.meetings import Meeting
from storage.models.paper import Paper
from storage.session import Session
from storage.subscriptions import destinations, meetings, readings


@dataclass(frozen=True)
class PlanRequest:
    paper_id: str
    date: str  # as typed
    place: Place  # gets the reminder
    presenter: int | None = None  # None keeps the presenter that the paper has
    enclosing: Place | None = None  # the channel or forum, if `place` is a thread


@dataclass(frozen=True)
class Plan:
    paper: Paper
    place: Place
    meeting: Meeting
    earlier: Meeting | None
    reminder_due: datetime | None  # None: the place has had its reminder


class Meetings:
    def __init__(self, db: Database, lookup: Lookup, wake_delivery: asyncio.Event) -> None:
        self._db = db
        self._lookup = lookup
        self._wake_delivery = wake_delivery

    async def plan(self, viewer: Viewer, request: PlanRequest) -> Plan:
        """Plan or move a paper's meeting. A paper that is not on the list is proposed first."""
        preferences = await self._preferences(request)
        when = dates.parse(request.date, clock.now(), preferences.timezone)
        is_manager = await reading.is_manager(viewer, request.place)
        paper = await self._lookup.one(request.paper_id, viewer.user)
        async with self._db.transaction() as tx:
            saved = await _proposed(tx, viewer, paper)
            reading.require_say(viewer, saved, "plan it", is_manager=is_manager)
            presenter = _presenter(viewer, saved, request.presenter, is_manager=is_manager)
            destination = await subscribing.destination_for(tx, request.place)
            if destination.preferences == Preferences() != preferences:  # it takes its channel's
                await destinations.configure(tx, destination.id, preferences, None)
                await reminders.retime(tx, destination)
            meeting = Meeting(when, presenter, destination.id, clock.now(), preferences.timezone)
            if saved.meeting and saved.meeting.destination != destination.id:
                await reminders.withdraw(tx, saved)
            await meetings.put(tx, viewer.owner, paper.key, meeting)
            is_news_to_presenter = presenter not in (saved.presenter, viewer.user, None)
            planned = replace(saved, meeting=meeting)
            due = await reminders.queue(tx, planned, again=is_news_to_presenter)
        self._wake_delivery.set()
        return Plan(paper, request.place, meeting, saved.meeting, due)

    async def cancel(self, viewer: Viewer, paper_id: str, here: Place) -> reading.Receipt:
        """Take a paper's meeting off. The paper stays on the list if it has a vote."""
        is_manager = await reading.is_manager(viewer, here)
        key = ids.key_of(paper_id)
        async with self._db.transaction() as tx:
            saved = await reading.unread_entry(tx, viewer, key)
            if not saved.meeting:
                raise UserError(f"{paper_id} has no meeting. /reading plan gives it one.")
            reading.require_say(viewer, saved, "cancel its meeting", is_manager=is_manager)
            await reading.cancel_meeting(tx, viewer.owner, saved)
            return await reading.receipt(tx, viewer, reading.Result.CANCELLED, key)

    async def calendar(self, viewer: Viewer) -> tuple[bytes, int]:
        """An iCalendar file of the meetings on the list, and their number."""
        unread = await readings.unread(self._db.read, viewer.owner)
        planned = {saved.paper: saved.meeting for saved in unread if saved.meeting}
        if not planned:
            raise UserError("No meeting is planned. /reading plan gives a paper its day.")
        papers = await self._lookup.stored(list(planned))
        entries = [(paper, planned[paper.key]) for paper in papers]
        return await asyncio.to_thread(calendar.write, viewer.owner, entries), len(entries)

    async def _preferences(self, request: PlanRequest) -> Preferences:
        """The place's preferences. A thread without any takes the zone and hour of its channel."""
        own = await destinations.at_place(self._db.read, request.place.id)
        if own and own.preferences != Preferences():
            return own.preferences
        if request.enclosing:
            outer = await destinations.at_place(self._db.read, request.enclosing.id)
            if outer:
                return Preferences(at=outer.preferences.at, timezone=outer.preferences.timezone)
        return Preferences()


async def _proposed(tx: Session, viewer: Viewer, paper: Paper) -> SavedPaper:
    """The paper's entry. If it is not waiting on the list, the viewer proposes it."""
    reading.check_removals(viewer)
    saved = await readings.get(tx, viewer.owner, paper.key)
    if not saved or saved.read_at:
        await reading.vote(tx, viewer, paper.key)
    return await reading.unread_entry(tx, viewer, paper.key)


def _presenter(
    viewer: Viewer, saved: SavedPaper, named: int | None, *, is_manager: bool
) -> int | None:
    if named is None or named == saved.presenter:
        return saved.presenter
    if named != viewer.user and reading.is_personal(viewer):
        raise UserError("This list is your own, so nobody else can present. Plan it in a server.")
    if named != viewer.user and not is_manager:
        raise UserError(
            "You cannot name someone else as presenter: you lack the Manage Channels permission.",
        )
    return None if removals.has_happened(named) else named  # they may just have run /forget
