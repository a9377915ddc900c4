"""Keeping the queued reminders in step with the meetings, in the caller's transaction."""

from datetime import datetime

from bot.rules.delivery import meetings
from bot.services import clock
from storage.delivery import prepared
from storage.models.destinations import Destination
from storage.models.lists import SavedPaper
from storage.models.meetings import MEETING, ReminderPost
from storage.papers import papers
from storage.session import Session
from storage.subscriptions import destinations, readings


async def withdraw(tx: Session, saved: SavedPaper) -> None:
    """Take the paper's reminder out of the queue. `Reminders.updated` drops one that is frozen."""
    if saved.meeting:
        await prepared.withdraw(tx, saved.meeting.destination, MEETING, saved.paper)


async def queue(tx: Session, saved: SavedPaper, *, again: bool = False) -> datetime | None:
    """Queue the reminder in place of any earlier one. Return when it is due, if one is to come.

    With `again`, one comes even if the place has had the reminder for that time.
    """
    again = again or await _is_waiting(tx, saved)
    await withdraw(tx, saved)
    meeting = saved.meeting
    destination = await destinations.get(tx, meeting.destination) if meeting else None
    if not meeting or not destination or meetings.latest_start(meeting) <= clock.now():
        return None
    paper = (await papers.get(tx, [saved.paper]))[saved.paper]
    sent = await prepared.sent(tx, destination.id, MEETING)
    post = ReminderPost(
        paper,
        meeting.when.isoformat(),
        meetings.reminder_link(paper, meeting.when, sent, again=again),
        due=meetings.reminder_due(meeting.when, destination.preferences),
        expires=meetings.latest_start(meeting),
    )
    if post.link in sent:
        return None
    await prepared.add(tx, destination.id, post)
    return post.due


async def _is_waiting(tx: Session, saved: SavedPaper) -> bool:
    """Whether a reminder of this very time is still to be sent."""
    if not (meeting := saved.meeting):
        return False
    waiting = await prepared.waiting(tx, meeting.destination, MEETING, clock.now())
    return any(
        (post.paper.key, post.when) == (saved.paper, meeting.when)
        for post in waiting
        if isinstance(post, ReminderPost)
    )


async def retime(tx: Session, destination: Destination) -> None:
    """Follow a change of the place's zone or digest time. A meeting with a time stays put."""
    for saved in await readings.unread(tx, destination.place.owner):
        meeting = saved.meeting
        is_here = meeting and meeting.destination == destination.id
        if meeting and is_here and not isinstance(meeting.when, datetime):
            await queue(tx, saved)
