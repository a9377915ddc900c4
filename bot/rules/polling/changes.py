"""Which changes to a known paper are news."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from bot.rules import names
from bot.rules.papers.publication import Publication, Status, dois, publication_of
from storage.models.paper import Paper, Source
from storage.models.reports import Baseline, Facts, Report, Stage

RECENT = timedelta(days=30)  # how long after its submission a version can still be unannounced
CROSS_LIST_PERIOD = timedelta(days=31)  # how long after its announcement a paper counts as new


def facts_of(paper: Paper) -> Facts:
    # Categories bear on how a comment is read, and a cross-list must not look like an acceptance.
    stage = _stage(publication_of(replace(paper, categories=paper.categories[:1])))
    in_print = 0
    if stage is Stage.PUBLISHED:
        in_print = bool(paper.journal_ref) + bool(dois.publishers(paper.doi))
    # A feed has no comments, and a file may have none or old ones.
    known_stage = stage if paper.source >= Source.RAW else None
    return Facts(paper.authors, paper.updated, paper.version, in_print, known_stage)


def progress(before: Facts, after: Facts) -> Stage | None:
    """The stage that the paper has newly reached, if any."""
    if after.in_print > before.in_print:
        return Stage.PUBLISHED
    if before.stage is None or after.stage is None or after.stage <= before.stage:
        return None
    return after.stage


def is_news(before: Facts, after: Facts) -> bool:
    """Whether the paper has other authors, a later version, or was accepted or published."""
    if before.authors != after.authors:
        return True
    return _is_later(after, before) or progress(before, after) is not None


def is_recent_revision(paper: Paper, now: datetime) -> bool:
    """Whether this is a later version that the stream may not have sent yet."""
    if paper.version is None or paper.updated is None:
        return False
    return paper.version > 1 and paper.updated > now - RECENT


def is_cross_listed(report: Report, categories: Collection[str], day: date) -> bool:
    """Whether the paper, which has these categories on `day`, gained one while it was new."""
    if report.categories is None:
        return False
    announced = report.day or report.at.date()
    gained = set(categories).difference(report.categories)
    return bool(gained) and day <= announced + CROSS_LIST_PERIOD


def was_added(
    name: str,
    paper: Paper,
    before: Baseline,
    followed: datetime,
    listed: datetime | None,
) -> bool:
    """Whether this version, submitted since the author was followed, is the first to name them.

    If an earlier record of the paper is stored, its authors decide. Otherwise the author's
    catalogue does, which was first read whole at `listed`. If the paper was unknown until after
    that, and the search would find this spelling, then the paper did not name the author yet.
    """
    if not paper.updated or paper.updated.date() < followed.date():
        return False
    if before.facts:
        return not names.is_among(name, before.facts.authors)
    if listed is None or listed >= before.at:
        return False
    return any(_search_finds(name, author) for author in paper.authors)


def may_be_revised(before: Facts, paper: Paper, today: date) -> bool:
    """Whether a changed paper may have a new version, so that its versions must be fetched.

    The stream gives the date of the latest version but not its number, and two versions can share a
    date.
    """
    if _is_later(facts_of(paper), before):
        return True
    return paper.updated is not None and paper.updated.date() > today - RECENT


def is_revised(before: Facts, versions: Sequence[datetime]) -> bool:
    """Whether a paper with versions of these dates has more than it had before."""
    if before.version:
        return len(versions) > before.version
    if before.updated:
        earlier = [version for version in versions if version.date() < before.updated.date()]
        return len(versions) > len(earlier) + 1
    return False


def _stage(publication: Publication) -> Stage:
    """A bare "published version" does not say where, so it counts only as an acceptance."""
    if publication.status is Status.PUBLISHED and (publication.venue or publication.doi):
        return Stage.PUBLISHED
    if publication.status in (Status.ACCEPTED, Status.PUBLISHED):
        return Stage.ACCEPTED
    return Stage.PREPRINT


def _search_finds(name: str, author: str) -> bool:
    """Whether a paper that prints this author would be in the name's catalogue."""
    return names.compare(name, author) is names.Likeness.SAME and names.reaches(name, author)


def _is_later(facts: Facts, other: Facts) -> bool:
    if facts.version and other.version:
        return facts.version > other.version
    if facts.updated and other.updated:
        return facts.updated.date() > other.updated.date()
    return False
