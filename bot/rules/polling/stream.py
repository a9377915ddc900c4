"""Where the stream is read from, and which of its papers are new.

arXiv describes the stream at https://info.arxiv.org/help/oa/index.html, and how it gives out ids
at https://info.arxiv.org/help/availability.html.
"""

from collections.abc import Collection, Iterable, Mapping
from datetime import date, datetime
from itertools import chain, islice

from storage.models import ids
from storage.models.cursors import Position
from storage.models.reports import Report

# A day after a holiday has about six pages. More means that old records were re-stamped in bulk.
BULK_PAGES = 8

GAPS_AT_ONCE = 100
GAPS_A_DAY = 500
GAP_TRIES = 5
MONTH_END_PROBES = 25

# How far back the search for the floor looks. Over a holiday, a shorter span might hold only edits
# to old records, and no new paper.
SURVEY_DAYS = 7
LONGEST_SURVEY_DAYS = 56


def is_new(key: int, floor: int, report: Report | None, *, by_stream: bool) -> bool:
    """Whether to announce the paper.

    A paper that only the feeds have reported is matched once more when the stream sends it.
    """
    # Dates cannot decide: a paper held by moderators keeps its old submission date.
    if key <= floor:
        return False
    if report is None:
        return True
    return by_stream and not report.by_stream


def highest_recent(keys: Iterable[int], today: date) -> int:
    """The highest key of this month or the last, or 0."""
    recent = range(ids.month_start(today, -1), ids.month_start(today, 1))
    return max((key for key in keys if key in recent), default=0)


def advance(position: Position, stamps: Collection[date], next_token: str, today: date) -> Position:
    """The position after a page.

    Records are listed in the order in which they changed. So once a datestamp appears, all earlier
    days have been read.
    """
    day = min(max(stamps, default=position.day), today)
    if day > position.day:
        return Position(day, next_token, pages=1 if next_token else 0)
    if not next_token:
        return Position(position.day, bookmark=position.bookmark)
    if position.bookmark and not position.token:
        return Position(position.day, position.bookmark, BULK_PAGES, position.bookmark)
    # The bookmark stays a page short of the end, because an edit to an earlier record shifts the
    # later ones up.
    bookmark = position.bookmark
    if position.pages >= BULK_PAGES:
        bookmark = position.token
    return Position(position.day, next_token, position.pages + 1, bookmark)


def restart(position: Position) -> Position:
    """The position after arXiv has refused a page.

    A refused token also discards the bookmark. A refused first page used no token, so the bookmark
    stays.
    """
    if position.token:
        return Position(position.day)
    return Position(position.day, bookmark=position.bookmark)


def missing_between(below: int, above: int) -> list[range]:
    """The ids that should exist between two reported ones.

    Nothing shows where a month ends, so a few ids past its last reported one are tried.
    """
    month = above - above % ids.PER_MONTH
    if below >= month:
        return [range(below + 1, above)]
    return [range(month + 1, above), range(below + 1, below + 1 + MONTH_END_PROBES)]


def gaps_to_ask(
    holes: Iterable[range],
    asked: Mapping[int, tuple[datetime, int]],
    today: date,
) -> list[int]:
    """The missing ids to ask for now: each once a day, for a few days, within a daily bound."""

    def is_due(key: int) -> bool:
        if key not in asked:
            return True
        asked_at, tries = asked[key]
        return asked_at.date() < today and tries < GAP_TRIES

    asked_today = sum(asked_at.date() == today for asked_at, _ in asked.values())
    allowed = min(GAPS_AT_ONCE, max(0, GAPS_A_DAY - asked_today))
    return list(islice(filter(is_due, chain.from_iterable(holes)), allowed))
