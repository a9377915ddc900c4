"""arXiv's timetable: new papers are announced at 20:00 Eastern, Sunday to Thursday."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

EASTERN = "America/New_York"

# Weekdays and hours, in Eastern time: hourly through each announcement night, and twice by day.
POLL_TIMES = (("sun,mon,tue,wed,thu", "21-23"), ("mon-fri", "0-2"), ("*", "8,15"))

# Evenings that arXiv's published holidays cancel. They change what /status expects, never when Byline polls.
CANCELLED = frozenset({date(2026, 12, 27), date(2026, 12, 29), date(2026, 12, 31)})

INDEXING = timedelta(hours=4)  # arXiv's search takes a while to hold a whole batch


def next_announcement(now: datetime) -> datetime:
    return next(evening for evening in _evenings(now, 1) if evening > now and evening.date() not in CANCELLED)


def is_current(read_at: datetime, now: datetime) -> bool:
    """Whether asking arXiv again would bring nothing new."""
    last = next(evening for evening in _evenings(now, -1) if evening <= now)
    return read_at >= last + INDEXING or read_at >= max(last, now - timedelta(hours=1))


def _evenings(now: datetime, step: int) -> Iterator[datetime]:
    zone = ZoneInfo(EASTERN)
    days = (now.astimezone(zone).date() + timedelta(days=n) for n in count(0, step))
    return (datetime.combine(day, time(20), zone) for day in days if day.weekday() not in (4, 5))
