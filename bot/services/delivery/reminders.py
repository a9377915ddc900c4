"""Reminders of meetings, as the worker sees them. `subscriptions/reminders.py` queues them."""

from dataclasses import replace

from bot.rules.delivery import meetings
from bot.services import clock
from bot.services.delivery.prepared import PreparedKind
from storage.models.destinations import Destination
from storage.models.meetings import ReminderPost
from storage.session import Session
from storage.subscriptions import readings


class Reminders(PreparedKind[ReminderPost]):
    post_type = ReminderPost

    async def updated(
        self, tx: Session, destination: Destination, post: ReminderPost
    ) -> ReminderPost | None:
        saved = await readings.get(tx, destination.place.owner, post.paper.key)
        meeting = saved.meeting if saved and not saved.read_at else None
        if not meeting or (meeting.when, meeting.destination) != (post.when, destination.id):
            return None
        if meetings.latest_start(meeting) <= clock.now():  # the place's zone may have changed
            return None
        return replace(post, members=(meeting.presenter,) if meeting.presenter else ())
