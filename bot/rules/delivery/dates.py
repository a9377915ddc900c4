"""Reading a day to come, and perhaps its time, as people type them.

A library such as dateutil guesses where a text has two readings, and knows no "tomorrow".
"""

import calendar
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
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
    rf"{_DAY}\. ?{_MONTH}\.(?: ?{_YEAR})?",
    rf"{_DAY}\.{_MONTH}\.{_SHORT_YEAR}",
    rf"{_DAY}[-/]{_MONTH}(?:[-/]{_SHORT_YEAR})?",
    rf"{_MONTH}[-/]{_DAY}(?:[-/]{_SHORT_YEAR})?",
    rf"{_NTH}(?: of |[ -])?{_MONTH_NAME}(?:[ -]{_YEAR})?",
    rf"{_MONTH_NAME} ?{_NTH}(?: {_YEAR})?",
)
_ISO_T = re.compile(r"(?<=\d)t(?=\d)")
# Few meet at 2:30 at night, so that is not read by the 24-hour clock unless it is "02:30".
_MAYBE_AFTERNOON = re.compile(r"[1-7](?:[:.]\d\d)?")
_ADVICE = "Give a day and perhaps a time, such as tomorrow, friday 14:00, 3 Feb 2pm or 2027-02-03."


def parse(typed: str, now: datetime, timezone: str) -> When:
    """The moment or the day that is meant in that zone.

    Raises UserError if the text is no date, is ambiguous, or is past.
    """
    zone = zones.load(timezone)
    local = now.astimezone(zone)
    text = _ISO_T.sub(" ", anyascii(typed).lower().replace(",", " "))
    subject = f"“{shortened(typed.strip(), 40)}”"
    for day_text, time_text in _divisions(text.split()):
        times = _times(time_text)
        readings = [(day, at) for at in times for day in _days(day_text, at, local)]
        if len(readings) > 1:
            choices = joined((_written(day, at) for day, at in sorted(readings)), "or")
            raise UserError(f"{subject} could mean {choices}. Give one of those.")
        if readings:
            return _checked(*readings[0], local, zone)
    raise UserError(f"{subject} is not a date that Byline can read. {_ADVICE}")


def day_name(day: date) -> str:
    """As in "Wed 3 Feb 2027", which `parse` reads."""
    return f"{day:%a} {day.day} {day:%b %Y}"


def _divisions(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each way to divide the words into a day and a time, which may be empty or come first."""
    for cut in range(len(words), 0, -1):
        first, rest = " ".join(words[:cut]), " ".join(words[cut:])
        yield first.removeprefix("on "), rest
        yield rest.removeprefix("on "), first


def _times(text: str) -> list[time | None]:
    """Each time that the text may mean. A bare number is a time only after "at"."""
    if not text:
        return [None]
    if text.isdigit():
        return []
    text = text.removeprefix("at ")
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
    if text == "today":
        return {today}
    if text == "tomorrow":
        return {today + timedelta(days=1)}
    if days := _named_weekdays(text, at, now):
        return days
    first, _, rest = text.partition(" ")
    weekday = _position(first, digests.WEEKDAYS)
    if weekday is None:
        return _dates(text, today)
    dates = _dates(rest, today)
    fitting = {day for day in dates if day.weekday() == weekday}
    if dates and not fitting:
        raise UserError(f"{day_name(min(dates))} is not a {digests.WEEKDAYS[weekday]}.")
    return fitting


def _named_weekdays(text: str, at: time | None, now: datetime) -> set[date]:
    """The days that "friday", "this friday" or "next friday" may mean."""
    qualifier, _, name = text.rpartition(" ")
    weekday = _position(name, digests.WEEKDAYS)
    if weekday is None or qualifier not in ("", "this", "next"):
        return set()
    coming = now.date() + timedelta(days=(weekday - now.weekday()) % 7)
    if coming == now.date() and qualifier != "this":
        if qualifier == "next" or (at and at <= now.time()):
            return {coming + _WEEK}
        return {coming} if at else {coming, coming + _WEEK}
    is_this_week = weekday > now.weekday()
    if qualifier == "next" and is_this_week:
        return {coming, coming + _WEEK}
    return {coming}


def _dates(text: str, today: date) -> set[date]:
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


def _checked(day: date, at: time | None, now: datetime, zone: ZoneInfo) -> When:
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


def _written(day: date, at: time | None) -> str:
    return f"{day_name(day)} {at:%H:%M}" if at else day_name(day)
