"""When a digest is due."""

import re
from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from anyascii import anyascii

from bot.errors import UserError
from storage.models.destinations import DeliveryMode, Preferences

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# Only these name a zone by its city. Etc/GMT+2 is two hours behind Greenwich, and "West" is in Brazil and Australia.
_BY_CITY = re.compile(r"(?!Etc/|Brazil/|Canada/|Chile/|Mexico/|Australia/(?:North|South|West)$).*/")


def next_due(preferences: Preferences, after: datetime) -> datetime | None:
    """A time that occurs twice counts the first time; a skipped one moves on by the length of the skip."""
    if preferences.delivery is DeliveryMode.INSTANT:
        return None
    zone = ZoneInfo(preferences.timezone)
    days = (after.astimezone(zone).date() + timedelta(days=n) for n in range(-1, 9))
    chosen = (day for day in days if preferences.delivery is DeliveryMode.DAILY or day.weekday() == preferences.weekday)
    moments = (datetime.combine(day, preferences.at, zone).astimezone(UTC) for day in chosen)
    return next(moment for moment in moments if moment > after)


def parse_time(typed: str) -> time:
    text = " ".join(anyascii(typed).lower().split())
    match = re.fullmatch(r"(\d{1,2})(?:[:.h]?([0-5]\d)(?::00)?|h)? ?(?:([ap])\.?m\.?)?", text)
    if not match or int(match[1]) > (12 if match[3] else 23):
        raise UserError("Give the time as HH:MM, such as 09:00 or 17:30.")
    hour = int(match[1]) % 12 + 12 * (match[3] == "p") if match[3] else int(match[1])
    return time(hour, int(match[2] or 0))


def parse_zone(typed: str) -> str:
    """A zone by its name in any letter case, or by its city alone."""
    wanted = _zone_key(typed)
    found = [zone for zone in _zones() if zone.lower() == wanted] or [
        zone for zone in _zones() if zone.lower().endswith(f"/{wanted}") and _BY_CITY.match(zone)
    ]
    if not found:
        raise UserError("That is not a time zone. Type a nearby city and pick from the list, such as Europe/Berlin.")
    return found[0]


def complete_zone(typed: str) -> list[str]:
    wanted = _zone_key(typed)
    # Etc/GMT+2 is two hours behind Greenwich, which nobody expects.
    found = [zone for zone in _zones() if wanted in zone.lower() and not zone.startswith("Etc/")]
    return sorted(found, key=lambda zone: f"/{wanted}" not in f"/{zone.lower()}")


def _zone_key(typed: str) -> str:
    return "_".join(anyascii(typed).lower().split())


@cache
def _zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})
