"""Reading the two dates that bound a list. Days are in UTC, as arXiv's timestamps are."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from bot.errors import UserError
from bot.rules.text.wording import shortened

FIRST_YEAR = 1986  # arXiv holds a few papers from before its own start
LAST_YEAR = 2090

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d{1,2})(?:[-/.](\d{1,2}))?)?", re.ASCII)
_YEAR_LAST = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})", re.ASCII)
_FORMS = "Give a year, month or day, such as 2025, 2025-03 or 2025-03-01."


@dataclass(frozen=True)
class Period:
    """Both ends count. Each is "2025", "2025-03" or "2025-03-01", or "" if it is open."""

    since: str = ""
    until: str = ""

    @classmethod
    def parse(cls, since: str | None, until: str | None) -> "Period":
        """Raises UserError, naming the option, for a date that is unclear or impossible."""
        period = cls(read_date("since", since), read_date("until", until))
        if period.start and period.end and period.start >= period.end:
            raise UserError(f"since ({period.since}) is later than until ({period.until}).")
        return period

    @property
    def start(self) -> datetime | None:
        if not self.since:
            return None
        return _first_moment(*map(int, self.since.split("-")))

    @property
    def end(self) -> datetime | None:
        """The first moment after the period."""
        if not self.until:
            return None
        numbers = [int(part) for part in self.until.split("-")]
        first = _first_moment(*numbers)
        if len(numbers) == 1:
            return first.replace(year=first.year + 1)
        if len(numbers) == 2:
            return (first + timedelta(days=31)).replace(day=1)
        return first + timedelta(days=1)

    def __contains__(self, moment: datetime) -> bool:
        start, end = self.start, self.end
        return (not start or start <= moment) and (not end or moment < end)

    def overlaps(self, date: str) -> bool:
        """Whether any of that year, month or day, written as the ends are, is in the period."""
        is_too_early = date < self.since[: len(date)]
        is_too_late = bool(self.until) and date[: len(self.until)] > self.until
        return not is_too_early and not is_too_late

    def __str__(self) -> str:
        if self.since == self.until:
            return self.since
        if not self.until:
            return f"since {self.since}"
        if not self.since:
            return f"until {self.until}"
        return f"{self.since} to {self.until}"


def read_date(option: str, typed: str | None) -> str:
    """The date as `Period` holds it. Raises UserError, which names the option."""
    text = (typed or "").strip()
    if not text:
        return ""
    subject = f"{option}: “{shortened(text, 40)}”"
    candidates = _candidates(text)
    if not candidates:
        raise UserError(f"{subject} is not a date that Byline can be sure of. {_FORMS}")
    dates = sorted({_written(*numbers) for numbers in candidates if _exists(*numbers)})
    if not dates:
        raise UserError(f"{subject} is not a date from {FIRST_YEAR} to {LAST_YEAR}. {_FORMS}")
    if len(dates) > 1:
        raise UserError(f"{subject} could mean {dates[0]} or {dates[1]}. Give one of those.")
    return dates[0]


def _candidates(text: str) -> list[tuple[int, ...]]:
    """Each year, month and day that the text may stand for, as far as it gives them."""
    if match := _YEAR_FIRST.fullmatch(text):
        return [tuple(int(part) for part in match.groups() if part)]
    if match := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, match.groups())
        return [(year, first, second), (year, second, first)]
    return []


def _exists(year: int, *rest: int) -> bool:
    try:
        _first_moment(year, *rest)
    except ValueError:
        return False
    return FIRST_YEAR <= year <= LAST_YEAR


def _written(*numbers: int) -> str:
    return "-".join(f"{number:02}" for number in numbers)


def _first_moment(year: int, month: int = 1, day: int = 1) -> datetime:
    return datetime(year, month, day, tzinfo=UTC)
