"""Where the stream is read from, and which of its papers are new."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date, datetime
from itertools import islice

from storage.models import ids
from storage.models.cursors import Position
from storage.models.reports import Report

BULK_PAGES = 8  # a day after a holiday has about six pages; more means that old records were re-stamped in bulk
GAPS_AT_ONCE, GAPS_A_DAY, GAP_TRIES = 100, 500, 5
MONTH_END_PROBES = 25
SURVEY_DAYS, LONGEST_SURVEY_DAYS = 7, 56  # for the floor; over a holiday, fewer days could hold only touches


def is_new(key: int, floor: int, report: Report | None, *, by_stream: bool) -> bool:
    """Dates cannot decide: a paper held by moderators keeps its old submission date."""
    return key > floor and (report is None or (by_stream and not report.by_stream))


def highest_recent(keys: Iterable[int], today: date) -> int:
    """The highest key of this month or the last, or 0."""
    recent = range(ids.month_start(today, -1), ids.month_start(today, 1))
    return max((key for key in keys if key in recent), default=0)


def advance(position: Position, stamps: Collection[date], next_token: str, today: date) -> Position:
    """The position after a page. Lists are in order of change, so a datestamp completes the days before it."""
    day = min(max(stamps, default=position.day), today)
    if day > position.day:
        return Position(day, next_token, pages=1 if next_token else 0)
    if not next_token:
        return Position(position.day, bookmark=position.bookmark)
    if position.bookmark and not position.token:
        return Position(position.day, position.bookmark, BULK_PAGES, position.bookmark)
    # The bookmark stays a page short of the end, because edits to earlier records shift the later ones up.
    bookmark = position.token if position.pages >= BULK_PAGES else position.bookmark
    return Position(position.day, next_token, position.pages + 1, bookmark)


def restart(position: Position) -> Position:
    """The position after a refusal. One of the first page says nothing against the bookmark."""
    return Position(position.day, bookmark="" if position.token else position.bookmark)


def missing_between(below: int, above: int) -> list[range]:
    """The ids that should exist between two reported ones. Where a month ends, nothing shows how many."""
    month = above - above % ids.PER_MONTH
    if below >= month:
        return [range(below + 1, above)]
    return [range(month + 1, above), range(below + 1, below + 1 + MONTH_END_PROBES)]


def gaps_to_ask(holes: Iterable[range], asked: Mapping[int, tuple[datetime, int]], today: date) -> list[int]:
    """Each missing id is asked for once a day, for a few days, within a daily bound."""

    def due() -> Iterator[int]:
        for key in (key for hole in holes for key in hole):
            if key not in asked or (asked[key][0].date() < today and asked[key][1] < GAP_TRIES):
                yield key

    spent = sum(at.date() == today for at, _ in asked.values())
    return list(islice(due(), max(0, min(GAPS_AT_ONCE, GAPS_A_DAY - spent))))
