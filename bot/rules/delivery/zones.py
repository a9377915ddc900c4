"""The time zone that a user means."""

import re
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from anyascii import anyascii

from bot.errors import UserError
from bot.rules.delivery import cities

# Someone who says EST means the clock in New York, in summer too. The zone of that name has no
# summer time. An abbreviation that stands under several zones is ambiguous.
_ABBREVIATIONS = {
    "Africa/Johannesburg": "SAST",
    "Africa/Lagos": "WAT",
    "Africa/Maputo": "CAT",
    "Africa/Nairobi": "EAT",
    "America/Anchorage": "AKST AKDT",
    "America/Argentina/Buenos_Aires": "ART",
    "America/Chicago": "CST CDT CT",
    "America/Denver": "MST MDT MT",
    "America/Halifax": "AST ADT",
    "America/Los_Angeles": "PST PDT PT",
    "America/New_York": "EST EDT ET",
    "America/Phoenix": "MST",
    "America/Puerto_Rico": "AST",
    "America/Santiago": "CLT CLST",
    "America/Sao_Paulo": "BRT",
    "America/St_Johns": "NST NDT",
    "Asia/Bangkok": "ICT",
    "Asia/Dhaka": "BST",
    "Asia/Dubai": "GST",
    "Asia/Hong_Kong": "HKT",
    "Asia/Jakarta": "WIB",
    "Asia/Jerusalem": "IST IDT",
    "Asia/Karachi": "PKT",
    "Asia/Kolkata": "IST",
    "Asia/Manila": "PHT",
    "Asia/Riyadh": "AST",
    "Asia/Seoul": "KST",
    "Asia/Shanghai": "CST",
    "Asia/Singapore": "SGT",
    "Asia/Tehran": "IRST",
    "Asia/Tokyo": "JST",
    "Australia/Adelaide": "ACST ACDT",
    "Australia/Brisbane": "AEST",
    "Australia/Darwin": "ACST",
    "Australia/Perth": "AWST WEST",
    "Australia/Sydney": "AEST AEDT AET",
    "Europe/Athens": "EET EEST",
    "Europe/Berlin": "CET CEST MET MEZ MESZ",
    "Europe/Dublin": "IST",
    "Europe/Istanbul": "TRT",
    "Europe/Lisbon": "WET WEST",
    "Europe/London": "GMT BST",
    "Europe/Moscow": "MSK",
    "Pacific/Auckland": "NZST NZDT NZT",
    "Pacific/Honolulu": "HST",
    "UTC": "GMT",
}
# Zones whose last part is no city: "Central" is in Canada and in the US.
_NOT_BY_CITY = re.compile(r"(?:Etc|Brazil|Canada|Chile|Mexico)/|Australia/(?:North|South|West)$")
# An offset has no summer time, so it is accepted only by its full name, such as Etc/GMT+2.
_OFFSET = re.compile(r"(?:etc/)?(?:gmt|utc)?_?[+-]_?0?[1-9].*")
_ADVICE = "Type a large city nearby, such as Munich, and pick from the list."


def parse(typed: str) -> str:
    """The zone for a name in any letter case, a city, or an abbreviation with one meaning.

    Of several cities of one name, the most populous is taken.
    """
    wanted = _key(typed)
    meanings = named(wanted)
    if len(meanings) > 1:
        choices = " or ".join(meanings)
        raise UserError(f"{wanted.upper()} is not a time zone of one place. Give {choices}.")
    if meanings:
        return meanings[0]
    if _OFFSET.fullmatch(wanted):
        raise UserError(f"An offset is not a time zone: it knows no summer time. {_ADVICE}")
    for zone in _zones():
        if zone.lower().endswith(f"/{wanted}") and not _NOT_BY_CITY.match(zone):
            return zone
    if found := cities.named(typed):
        return found[0].zone
    raise UserError(f"That is not a time zone. {_ADVICE}")


def named(word: str) -> list[str]:
    """The zones that have this abbreviation, or else this full name, in any letter case."""
    return _meanings(word) or [zone for zone in _zones() if zone.lower() == word.lower()]


def complete(typed: str) -> dict[str, str]:
    """Zones for autocomplete, each with its label.

    An abbreviation's come first, then those of cities, and then any whose name holds the text.
    """
    wanted = _key(typed)
    matching = [zone for zone in _zones() if wanted in zone.lower() and _is_offered(zone)]
    matching.sort(key=lambda zone: f"/{wanted}" not in f"/{zone.lower()}")
    labels = {zone: zone for zone in _meanings(wanted)}
    for city in cities.named(typed) + cities.starting_with(typed):
        labels.setdefault(city.zone, f"{city.name}, {city.country} ({city.zone})")
    for zone in matching:
        labels.setdefault(zone, zone)
    return labels


def load(stored: str) -> ZoneInfo:
    """The rules of a stored zone. A database may hold an abbreviation, such as EST."""
    meanings = _meanings(stored)
    if len(meanings) == 1:
        return ZoneInfo(meanings[0])
    return ZoneInfo(stored)


def _meanings(abbreviation: str) -> list[str]:
    wanted = abbreviation.upper()
    return [zone for zone, known in _ABBREVIATIONS.items() if wanted in known.split()]


def _is_offered(zone: str) -> bool:
    return not zone.startswith("Etc/") and not _meanings(zone)


def _key(typed: str) -> str:
    return "_".join(anyascii(typed).lower().split())


@cache
def _zones() -> list[str]:
    """The host's zones, less the files among them that name no place."""
    zones = available_timezones()
    return sorted(zone for zone in zones if not zone.endswith(("localtime", "Factory")))
