"""Reading a day to come, and perhaps its time, as people type them.

A library such as dateutil guesses where a text has two readings, and knows no "tomorrow".
"""

import calendar
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from itertools import product
from typing import NamedTuple
from zoneinfo import ZoneInfo

from anyascii import anyascii

from bot.errors import UserError
from bot.rules.delivery import digests, zones
from bot.rules.text.wording import joined, shortened
from storage.models.meetings import When

FURTHEST = timedelta(days=2 * 366)
# A date without a year that lies this little in the past is a slip, and not meant for next year.
JUST_PAST = timedelta(days=60)
_WEEK = timedelta(days=7)

_YEAR = r"(?P<year>\d{4})"
_SHORT_YEAR = r"(?P<year>\d{4}|\d\d)"
_DAY = r"(?P<day>\d{1,2})"
_MONTH = r"(?P<month>\d{1,2})"
_NTH = rf"(?:the )?{_DAY}(?:st|nd|rd|th|\.)?"
_MONTH_NAME = r"(?P<month>[a-z]{3,9})\.?"
# A text that fits two of these has two readings.
_DATES = (
    rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}",
    rf"{_YEAR}[ /-]{_MONTH_NAME}[ /-]{_NTH}",
    rf"{_DAY}\. ?{_MONTH}(?:\.(?: ?{_YEAR})?)?",
    rf"{_DAY}\.{_MONTH}\.{_SHORT_YEAR}",
    rf"{_DAY}[-/]{_MONTH}(?:[-/]{_SHORT_YEAR})?",
    rf"{_MONTH}[-/]{_DAY}(?:[-/]{_SHORT_YEAR})?",
    rf"{_NTH}(?: of |[ /-])?{_MONTH_NAME}(?:[ /-]{_YEAR})?",
    rf"{_MONTH_NAME}[ /-]?{_NTH}(?:[ /-]{_YEAR})?",
)
_TWO_NUMBERS = re.compile(r"\d+\.\d+")  # without a last dot, some put the month first
_DAY_OF_MONTH = re.compile(rf"(?:the )?{_DAY}(?:st|nd|rd|th)")
_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "day after tomorrow": 2}
_SPAN = re.compile(r"in (?P<count>\d{1,3}|a|one|two|three|four) (?P<unit>day|week)s?")
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_WEEKDAY_OF_WEEK = (
    r"(?P<name>\S+) (?:of )?(?P<week>this|next) week",
    r"(?P<week>this|next) week (?:on )?(?P<name>\S+)",
)
# What stands between the parts: the T of ISO 8601, a comma, brackets or a lone dash.
_SEPARATOR = re.compile(r"(?<=\d)t(?=\d)|[,()]| -+ ")
_ISO_Z = re.compile(r"(?<=:\d\d)z$")
# Few meet at 2:30 at night, so that is not read by the 24-hour clock unless it is "02:30".
_MAYBE_AFTERNOON = re.compile(r"[1-7](?:[:.]\d\d)?")
_ADVICE = (
    "Give a day and perhaps its starting time, "
    "such as tomorrow, friday 14:00, 3 Feb 2pm or 2027-02-03."
)


class _Reading(NamedTuple):
    """One thing that a text may mean."""

    day: date
    at: time | None
    zone: ZoneInfo


def parse(typed: str, now: datetime, timezone: str) -> When:
    """The moment or the day that is meant, in that zone unless the text ends with another.

    Raises UserError if the text is no date, is ambiguous, or is past. Of two times on one day, one
    that cannot be planned does not count. Of two days both count, or a slip could land months away.
    """
    subject = f"“{shortened(typed.strip(), 40)}”"
    refusal = UserError(f"{subject} is not a date that Byline can read. {_ADVICE}")
    words, named_zones = _words_and_zones(typed)
    readings: list[_Reading] = []
    for name, (day_text, time_text) in product(named_zones or [timezone], _divisions(words)):
        try:
            readings += _readings(day_text, time_text, now, zones.load(name))
        except UserError as error:
            refusal = error
    possible: set[When] = set()
    for reading in readings:
        try:
            possible.add(_checked(reading, now))
        except UserError as error:
            refusal = error
    if not possible:
        raise refusal
    if len(possible) > 1 or len({reading.day for reading in readings}) > 1:
        choices = _choices(readings, with_zones=bool(named_zones))
        raise UserError(f"{subject} could mean {choices}. Give one of those.")
    return possible.pop()


def day_name(day: date) -> str:
    """As in "Wed 3 Feb 2027", which `parse` reads."""
    return f"{day:%a} {day.day} {day:%b %Y}"


def _words_and_zones(typed: str) -> tuple[list[str], list[str]]:
    """The words of the day and the time, and the zones that a last word such as "EST" may mean."""
    text = _ISO_Z.sub(" utc", anyascii(typed).lower().strip())
    words = _SEPARATOR.sub(" ", text.replace("@", " at ")).split()
    named_zones = zones.named(words[-1]) if words else []
    return (words[:-1] if named_zones else words), named_zones


def _divisions(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each way to divide the words into a day and a time, which may be empty or come first."""
    for cut in range(len(words), 0, -1):
        first, rest = " ".join(words[:cut]), " ".join(words[cut:])
        yield first.removeprefix("on "), rest
        yield rest.removeprefix("on "), first


def _readings(day_text: str, time_text: str, now: datetime, zone: ZoneInfo) -> list[_Reading]:
    local = now.astimezone(zone)
    return [
        _Reading(day, at, zone)
        for at in _times(time_text)
        for day in sorted(_days(day_text, at, local))
    ]


def _times(text: str) -> list[time | None]:
    """Each time that the text may mean. A bare number is a time only after "at"."""
    if not text:
        return [None]
    if text.isdigit():
        return []
    text = text.removeprefix("at ")
    if text in ("noon", "12 noon", "midday"):
        return [time(12)]
    try:
        at = digests.parse_time(text)
    except UserError:
        return []
    if _MAYBE_AFTERNOON.fullmatch(text):
        return [at, at.replace(hour=at.hour + 12)]
    return [at]


def _days(text: str, at: time | None, now: datetime) -> set[date]:
    """Each day that the text may mean."""
    today = now.date()
    if text in _DAYS_AHEAD:
        return {today + timedelta(days=_DAYS_AHEAD[text])}
    if span := _SPAN.fullmatch(text):
        count = _COUNTS.get(span["count"]) or int(span["count"])
        return {today + (count * _WEEK if span["unit"] == "week" else timedelta(days=count))}
    if _TWO_NUMBERS.fullmatch(text):
        return _dates(text.replace(".", "/"), today)
    return (
        _weekday_of_week(text, today)
        or _named_weekdays(text, at, now)
        or _dates_with_weekday(text, today)
        or _dates(text, today)
    )


def _weekday_of_week(text: str, today: date) -> set[date]:
    """The day that "friday next week" means. A week starts on Monday."""
    for pattern in _WEEKDAY_OF_WEEK:
        match = re.fullmatch(pattern, text)
        if match and (weekday := _position(match["name"], digests.WEEKDAYS)) is not None:
            day = today + timedelta(days=weekday - today.weekday())
            return {day + _WEEK if match["week"] == "next" else day}
    return set()


def _named_weekdays(text: str, at: time | None, now: datetime) -> set[date]:
    """The days that "friday", "this friday" or "next friday" may mean."""
    qualifier, _, name = text.rpartition(" ")
    weekday = _position(name, digests.WEEKDAYS)
    if weekday is None or qualifier not in ("", "this", "next", "coming", "this coming"):
        return set()
    coming = now.date() + timedelta(days=(weekday - now.weekday()) % 7)
    if coming == now.date():
        is_later_today = not qualifier and at and at > now.time()
        return {coming if qualifier == "this" or is_later_today else coming + _WEEK}
    is_this_week = weekday > now.weekday()
    if qualifier == "next" and is_this_week:
        return {coming, coming + _WEEK}
    return {coming}


def _dates_with_weekday(text: str, today: date) -> set[date]:
    """The dates that fit a weekday before or after them. Raises UserError if none does."""
    first, _, after_first = text.partition(" ")
    before_last, _, last = text.rpartition(" ")
    for name, rest in ((first, after_first), (last, before_last)):
        weekday = _position(name, digests.WEEKDAYS)
        if weekday is not None and (dates := _dates(rest, today)):
            if fitting := {day for day in dates if day.weekday() == weekday}:
                return fitting
            raise UserError(f"{day_name(min(dates))} is not a {digests.WEEKDAYS[weekday]}.")
    return set()


def _dates(text: str, today: date) -> set[date]:
    if nth := _DAY_OF_MONTH.fullmatch(text):
        coming = (today + timedelta(days=ahead) for ahead in range(62))  # a 31st can be that far
        return set([day for day in coming if day.day == int(nth["day"])][:1])
    matches = (re.fullmatch(pattern, text) for pattern in _DATES)
    dates = (_date(match, today) for match in matches if match)
    return {day for day in dates if day}


def _date(match: re.Match[str], today: date) -> date | None:
    """The date that one of `_DATES` has found, if it exists."""
    name = match["month"]
    month = int(name) if name.isdigit() else _position(name, calendar.month_name[:])
    if not month:
        return None
    if year := match["year"]:
        years = [int(year) + 2000 if len(year) == 2 else int(year)]
    else:
        years = [today.year - 1, today.year, today.year + 1]
    for each in years:
        with suppress(ValueError):
            day = date(each, month, int(match["day"]))
            if year or day >= today - JUST_PAST:
                return day
    return None


def _position(word: str, names: Sequence[str]) -> int | None:
    """The index of the name that the word spells, or shortens to three letters or more."""
    word = word.removesuffix(".")
    for index, name in enumerate(names):
        if len(word) >= 3 and name.lower().startswith(word):
            return index
    return None


def _checked(reading: _Reading, now: datetime) -> When:
    day, at, zone = reading
    now = now.astimezone(zone)
    written = _written(day, at)
    past = f"{written} is past: in {zone} it is {_written(now.date(), now.time())}."
    if day < now.date():
        raise UserError(past)
    if day > now.date() + FURTHEST:
        raise UserError(f"{written} is more than two years away. Check the year.")
    if not at:
        return day
    first, second = (
        datetime.combine(day, at.replace(fold=fold), zone).astimezone(UTC) for fold in (0, 1)
    )
    if first != second:
        fault = "does not exist" if first > second else "comes twice"
        raise UserError(f"{written} {fault} in {zone}: the clocks change then. Give another time.")
    if first <= now:
        raise UserError(past)
    return first


def _choices(readings: Iterable[_Reading], *, with_zones: bool) -> str:
    """The readings, each in a form that `parse` takes."""
    in_order = sorted(readings, key=lambda each: (each.day, each.at or time.min))
    written = [
        f"{_written(day, at)} {zone}" if with_zones else _written(day, at)
        for day, at, zone in in_order
    ]
    return joined(dict.fromkeys(written), "or")


def _written(day: date, at: time | None) -> str:
    return f"{day_name(day)} {at:%H:%M}" if at else day_name(day)
