"""arXiv's timetable: new papers are announced at 20:00 Eastern, Sunday to Thursday.

The timetable is at https://info.arxiv.org/help/availability.html.
"""

from calendar import FRIDAY, SATURDAY
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

EASTERN = "America/New_York"

# Weekdays and hours, in Eastern time: hourly through each announcement night, and twice by day.
POLL_TIMES = (("sun,mon,tue,wed,thu", "21-23"), ("mon-fri", "0-2"), ("*", "8,15"))

QUIET_DAYS = "arXiv announces from Sunday to Thursday, and a holiday can cancel an announcement."

INDEXING = timedelta(hours=4)  # arXiv's search takes a while to hold a whole batch


def next_announcement(now: datetime) -> datetime:
    """The next usual time of announcement. A holiday may cancel it."""
    return next(evening for evening in _evenings(now, step=1) if evening > now)


def is_current(read_at: datetime, now: datetime) -> bool:
    """Whether a list that was read at this time is still complete, so arXiv need not be asked."""
    last = next(evening for evening in _evenings(now, step=-1) if evening <= now)
    if read_at >= last + INDEXING:
        return True
    # A list that was read while arXiv was still indexing is trusted for an hour.
    return read_at >= last and now - read_at <= timedelta(hours=1)


def _evenings(now: datetime, step: int) -> Iterator[datetime]:
    """The usual times of announcement from today on, forwards or backwards."""
    zone = ZoneInfo(EASTERN)
    today = now.astimezone(zone).date()
    for offset in count(0, step):
        day = today + timedelta(days=offset)
        if day.weekday() not in (FRIDAY, SATURDAY):
            yield datetime.combine(day, time(20), zone)
