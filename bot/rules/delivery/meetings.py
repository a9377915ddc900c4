"""When a meeting is over, and when and by which link it is recalled."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta

from bot.rules.delivery import zones
from storage.models.destinations import Preferences
from storage.models.meetings import MEETING, Meeting, When
from storage.models.paper import Paper

NOTICE = timedelta(hours=24)
_DAY = timedelta(days=1)


def reminder_due(when: When, preferences: Preferences) -> datetime:
    """24 hours before a moment. For a day, the digest's time on the day before."""
    if isinstance(when, datetime):
        return when - NOTICE
    return _moment(when - _DAY, preferences.at, preferences.timezone)


def latest_start(meeting: Meeting) -> datetime:
    """The meeting's time, or without one the end of its day. No reminder comes after that."""
    if isinstance(meeting.when, datetime):
        return meeting.when
    return _moment(meeting.when + _DAY, time(0), meeting.timezone)


def is_over(meeting: Meeting, now: datetime) -> bool:
    """Whether its day has ended. Nobody has said how long it lasts."""
    zone = zones.load(meeting.timezone)
    when = meeting.when
    day = when.astimezone(zone).date() if isinstance(when, datetime) else when
    return day < now.astimezone(zone).date()


def reminder_link(paper: Paper, when: When, sent: Mapping[str, datetime], *, again: bool) -> str:
    """The link of the meeting's reminder, given when each earlier link was sent to that place.

    If the paper's latest reminder named this time, that is the link, so none is sent again. If one
    is wanted `again`, or a meeting is moved back to a time that an older reminder named, the link
    gets a number.
    """
    stamp = f"{when:%Y%m%dT%H%MZ}" if isinstance(when, datetime) else f"{when:%Y%m%d}"
    prefix = f"{paper.url}{MEETING}"
    link = prefix + stamp
    of_paper = sorted((each for each in sent if each.startswith(prefix)), key=sent.__getitem__)
    of_time = [each for each in of_paper if each == link or each.startswith(f"{link}-")]
    if not of_time:
        return link
    if of_time[-1] == of_paper[-1] and not again:
        return of_time[-1]
    return f"{link}-{len(of_time) + 1}"


def _moment(day: date, at: time, timezone: str) -> datetime:
    return datetime.combine(day, at, zones.load(timezone)).astimezone(UTC)
