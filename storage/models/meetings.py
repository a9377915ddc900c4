"""A journal club's meetings, and their reminders."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import ClassVar

from storage.models.messages import PreparedPost
from storage.models.paper import Paper

MEETING = "#meeting-"

# A moment in UTC, or a day without a time. Every datetime is a date too, so test for datetime.
When = datetime | date


@dataclass(frozen=True)
class Meeting:
    when: When
    presenter: int | None
    destination: int  # gets the reminder
    planned_at: datetime
    timezone: str  # the destination's, in which a day without a time ends


@dataclass(frozen=True)
class ReminderPost(PreparedPost):
    """Its `members` are the presenter. It is stored as JSON, so a new field needs a default."""

    mark: ClassVar[str] = MEETING
    may_be_published: ClassVar[bool] = False

    paper: Paper
    meeting: str  # its `When`, in ISO 8601
    link: str

    @property
    def when(self) -> When:
        if "T" in self.meeting:
            return datetime.fromisoformat(self.meeting)
        return date.fromisoformat(self.meeting)

    @property
    def links(self) -> list[str]:
        return [self.link]

    @property
    def categories(self) -> tuple[str, ...]:
        return self.paper.categories
