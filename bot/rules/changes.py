"""Which changes to a known paper are news."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from bot.rules import names
from storage.models.paper import Paper
from storage.models.reports import Baseline, Facts

RECENT = timedelta(days=30)  # how long after its submission a version can still be unannounced


def is_news(before: Facts, after: Facts) -> bool:
    return before.authors != after.authors or _is_later(after, before) or after.in_print > before.in_print


def is_recent_revision(paper: Paper, now: datetime) -> bool:
    return (paper.version or 1) > 1 and paper.updated is not None and paper.updated > now - RECENT


def was_added(name: str, paper: Paper, before: Baseline, followed: datetime, listed: datetime | None) -> bool:
    """Whether this version, submitted since the author was followed, is the first to name them.

    `listed` is when their catalogue was first read whole. Without an earlier record, that is the evidence.
    """
    if not paper.updated or paper.updated.date() < followed.date():
        return False
    if before.facts:
        return not names.is_among(name, before.facts.authors)
    same = (author for author in paper.authors if names.compare(name, author) is names.Likeness.SAME)
    return any(names.reaches(name, author) for author in same) and listed is not None and listed < before.at


def may_be_revised(before: Facts, paper: Paper, today: date) -> bool:
    """The stream dates the latest version but does not number it, and two versions can share a date."""
    return _is_later(Facts.of(paper), before) or (paper.updated is not None and paper.updated.date() > today - RECENT)


def is_revised(before: Facts, versions: Sequence[datetime]) -> bool:
    if before.version:
        return len(versions) > before.version
    if before.updated:
        return len(versions) > 1 + sum(version.date() < before.updated.date() for version in versions)
    return False


def _is_later(a: Facts, b: Facts) -> bool:
    if a.version and b.version:
        return a.version > b.version
    return bool(a.updated and b.updated and a.updated.date() > b.updated.date())
