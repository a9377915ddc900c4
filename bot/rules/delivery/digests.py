"""When a digest is due."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta

from anyascii import anyascii

from bot.errors import UserError
from bot.rules.delivery import zones
from storage.models.destinations import DeliveryMode, Preferences

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_TIME = re.compile(
    r"(?P<hour>\d{1,2})(?:[:.h]?(?P<minute>[0-5]\d)(?::00)?|h)? ?(?:(?P<half>[ap])\.?m\.?)?",
)
_TIME_ADVICE = "Give the time as HH:MM, such as 09:00 or 17:30."


def next_due(preferences: Preferences, after: datetime) -> datetime | None:
    """The next digest's time, or None if papers are posted at once.

    When the clocks change, a time that occurs twice counts the first time, and a skipped one moves
    on by the length of the skip.
    """
    if preferences.delivery is DeliveryMode.INSTANT:
        return None
    return next(moment for moment in _times_around(preferences, after) if moment > after)


def last_due(preferences: Preferences, now: datetime) -> datetime:
    """The time of the latest digest that has fallen due. Delivery must not be instant."""
    return max(moment for moment in _times_around(preferences, now) if moment <= now)


def parse_time(typed: str) -> time:
    """The time of day in "17:30", "1730", "17h" or "5:30 pm"."""
    match = _TIME.fullmatch(" ".join(anyascii(typed).lower().split()))
    if not match:
        raise UserError(_TIME_ADVICE)
    hour = int(match["hour"])
    last_hour = 12 if match["half"] else 23
    if hour > last_hour:
        raise UserError(_TIME_ADVICE)
    if match["half"] == "a":
        hour = hour % 12
    elif match["half"] == "p":
        hour = hour % 12 + 12
    return time(hour, int(match["minute"] or 0))


def _times_around(preferences: Preferences, moment: datetime) -> Iterator[datetime]:
    """The digest's times from over a week before that moment until over a week after it."""
    zone = zones.load(preferences.timezone)
    today = moment.astimezone(zone).date()
    for offset in range(-8, 9):
        day = today + timedelta(days=offset)
        if preferences.delivery is DeliveryMode.DAILY or day.weekday() == preferences.weekday:
            yield datetime.combine(day, preferences.at, zone).astimezone(UTC)
