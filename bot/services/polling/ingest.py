"""Storing reported records, and queueing what is new or changed about them for judging."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from more_itertools import constrained_batches

from bot.arxiv.records import Record
from bot.rules.polling import changes, stream
from bot.services import clock
from bot.services.papers import store
from bot.services.polling import hits
from bot.services.polling.pacing import PacedWriter
from storage import state
from storage.database import Database
from storage.fingerprints import fingerprint
from storage.models import ids
from storage.models.matches import ACCEPTED, PUBLISHED, Kind
from storage.models.occasions import Occasion
from storage.models.paper import Paper, Source
from storage.models.reports import Baseline, Facts, Report, Stage
from storage.papers import papers
from storage.polling import matches, occasions, reports
from storage.session import Session

# The bounds of one transaction. A collaboration's paper has thousands of authors to index.
RECORDS_AT_ONCE = 650  # half a page
AUTHORS_AT_ONCE = 6000


@dataclass
class _Arrival:
    """A record that the stream has not sent in this form before."""

    record: Record
    fingerprint: int
    report: Report | None
    is_new: bool
    is_stored: bool
    is_followed: bool = False  # not worked out for a new paper
    wants_updates: bool = False  # some follower does

    @property
    def key(self) -> int:
        return self.record.paper.key


async def take_page(db: Database, records: Sequence[Record], floor: int) -> bool:
    """Take in a page of the stream. Return False if it held nothing that needed writing.

    Each record commits with its occasions. Taking a page in again changes nothing, so the caller
    may move its cursor afterwards.
    """
    writer = PacedWriter(db)
    wrote = False
    for some in slices(records):
        if arrivals := await _arrivals(db.read, some, floor):
            async with writer.transaction() as tx:
                await _store_arrivals(tx, arrivals)
            wrote = True
    return wrote


async def take_feed(db: Database, records: Sequence[Record]) -> None:
    """Take in the new papers of a daily feed. The stream will match them again.

    Until the floor is known, arXiv's own word for what is new has to do.
    """
    floor = await state.FLOOR.get(db.read)
    if floor is None:
        records = [record for record in records if record.listed_as_new]
    writer = PacedWriter(db)
    for some in slices(records):
        async with writer.transaction() as tx:
            await _store_from_feed(tx, some, floor or 0)


async def take_recheck(db: Database, key: int, before: Facts, record: Record | None) -> None:
    """Take in the list of versions that settles whether a changed paper was revised."""
    async with db.transaction() as tx:
        await reports.finish_recheck(tx, key)
        if not record:
            return
        merged = await store.save(tx, [record.paper])
        if changes.is_revised(before, record.versions):
            kind = Kind.WITHDRAWAL if record.withdrawn else Kind.VERSION
            revision = _occasion(merged[key], kind, record)
            await occasions.add(tx, [replace(revision, detail=str(len(record.versions)))])


def slices(records: Sequence[Record]) -> Iterator[tuple[Record, ...]]:
    """The records in slices that can each be written in a short transaction."""
    return constrained_batches(
        records,
        max_size=AUTHORS_AT_ONCE,
        max_count=RECORDS_AT_ONCE,
        get_len=lambda record: len(record.paper.authors),
        strict=False,
    )


async def _arrivals(db: Session, records: Sequence[Record], floor: int) -> list[_Arrival]:
    """The changed records that are worth keeping.

    This needs no lock, because only the poller writes reports and hashes.
    """
    by_key = {record.paper.key: record for record in records}
    fingerprints = await asyncio.to_thread(
        lambda: {key: _fingerprint(by_key[key]) for key in by_key}
    )
    seen = await papers.stream_hashes(db, list(by_key))
    changed = [key for key in by_key if seen.get(key) != fingerprints[key]]
    if not changed:
        return []
    reported = await reports.get(db, changed)
    arrivals = []
    for key in changed:
        report = reported.get(key)
        is_new = stream.is_new(key, floor, report, by_stream=True)
        arrivals.append(_Arrival(by_key[key], fingerprints[key], report, is_new, key in seen))
    await _mark_followed(db, [arrival for arrival in arrivals if not arrival.is_new])
    if await state.HARVEST.get(db):  # a full index stays full
        return arrivals
    return [arrival for arrival in arrivals if _is_worth_keeping(arrival)]


def _fingerprint(record: Record) -> int:
    """These are stored, so after a change to this function every record is taken in again."""
    paper = record.paper
    dates = (str(record.stamp), str(paper.updated))
    texts = (paper.title, paper.abstract, paper.comment, paper.journal_ref, paper.doi)
    return fingerprint("\n".join((*dates, *texts, *paper.authors, *paper.categories)))


async def _mark_followed(db: Session, arrivals: Sequence[_Arrival]) -> None:
    author_lists = [arrival.record.paper.authors for arrival in arrivals]
    async for found in hits.find(db, author_lists):
        for followed, their_hits in found:
            wants_updates = any(follower.updates for follower in followed.followers)
            for hit in their_hits:
                arrivals[hit.number].is_followed = True
                arrivals[hit.number].wants_updates |= wants_updates


def _is_worth_keeping(arrival: _Arrival) -> bool:
    """A bulk re-stamp must not fill the disk, so an old record is kept only if it has a use."""
    if arrival.is_new or arrival.is_stored or arrival.is_followed:
        return True
    if arrival.report and _is_cross_listed(arrival.record, arrival.report):
        return True
    return arrival.key > ids.month_start(clock.now().date(), -1)


async def _store_arrivals(tx: Session, arrivals: Sequence[_Arrival]) -> None:
    stored = await papers.get(tx, [arrival.key for arrival in arrivals])
    baselines = await reports.take_baselines(tx, list(stored))
    merged = await store.write(tx, stored, [arrival.record.paper for arrival in arrivals])
    await papers.set_stream_hashes(tx, {arrival.key: arrival.fingerprint for arrival in arrivals})
    news = _News()
    for arrival in arrivals:
        key = arrival.key
        if arrival.is_new:
            news.add_new_paper(arrival, merged[key])
            continue
        if arrival.is_followed:
            news.add_updates(arrival, merged[key], stored.get(key), baselines.get(key))
        news.add_cross_list(arrival, merged[key], stored.get(key))
    await _leave_versions_to_acceptances(tx, news)
    await reports.put(tx, news.reports)
    await reports.queue_rechecks(tx, news.rechecks, clock.now())
    await occasions.add(tx, news.occasions)


class _News:
    """What some records of the stream have to tell."""

    def __init__(self) -> None:
        self.occasions: list[Occasion] = []
        self.reports: dict[int, Report] = {}
        self.rechecks: dict[int, Facts] = {}

    def add_new_paper(self, arrival: _Arrival, paper: Paper) -> None:
        occasion = _occasion(paper, Kind.NEW, arrival.record)
        heard_at = clock.now()
        if arrival.report:  # the feeds came first
            heard_at = arrival.report.at
            occasion = replace(occasion, reported_at=heard_at)
        self.occasions.append(occasion)
        self.reports[paper.key] = Report(
            heard_at,
            by_stream=True,
            day=arrival.record.stamp,
            categories=paper.categories,
        )

    def add_updates(
        self,
        arrival: _Arrival,
        paper: Paper,
        stored: Paper | None,
        baseline: Baseline | None,
    ) -> None:
        """Note added authors, acceptance and publication, and queue the check for a new version."""
        stored_facts = None
        if stored and stored.source > Source.SEED:
            stored_facts = changes.facts_of(stored)
        before = baseline or Baseline(stored_facts, clock.now())
        if paper.updated and (not before.facts or before.facts.authors != paper.authors):
            addition = _occasion(paper, Kind.ADDED, arrival.record)
            detail = f"{paper.updated:%Y%m%d}"
            self.occasions.append(replace(addition, detail=detail, before=before))
        # A baseline without facts means that a look-up stored the paper first. That matters only
        # for added authors. For a publication or a new version, compare with what the look-up
        # stored.
        former = before.facts or stored_facts
        if not former:
            return
        if stage := changes.progress(former, changes.facts_of(paper)):
            publication = _occasion(paper, Kind.PUBLICATION, arrival.record)
            detail = ACCEPTED if stage is Stage.ACCEPTED else PUBLISHED
            self.occasions.append(replace(publication, detail=detail))
        # Telling a new version costs a request, so it is spent only where somebody wants updates.
        today = clock.now().date()
        if arrival.wants_updates and changes.may_be_revised(former, arrival.record.paper, today):
            self.rechecks[paper.key] = former

    def add_cross_list(self, arrival: _Arrival, paper: Paper, stored: Paper | None) -> None:
        report = arrival.report
        if report and report.categories is None and stored:  # reported before they were kept
            report = replace(report, categories=stored.categories)
        if not report or not report.categories or not _is_cross_listed(arrival.record, report):
            return
        categories = arrival.record.paper.categories
        cross_list = Occasion(
            paper.key,
            Kind.NEW,
            paper.authors,
            categories,
            day=report.day,
            reported_at=report.at,
            former_categories=report.categories,
            submitted=paper.submitted,
        )
        self.occasions.append(cross_list)
        all_categories = tuple(dict.fromkeys(report.categories + categories))
        self.reports[paper.key] = replace(report, categories=all_categories)


async def _leave_versions_to_acceptances(tx: Session, news: _News) -> None:
    """Authors change their comment by sending a new version, and one post tells of both.

    An acceptance is posted only once, so a version that brings it back still needs its own post.
    """
    for occasion in news.occasions:
        if occasion.detail == ACCEPTED and not await matches.has_acceptance(tx, occasion.paper):
            news.rechecks.pop(occasion.paper, None)


async def _store_from_feed(tx: Session, records: Sequence[Record], floor: int) -> None:
    offered = {record.paper.key: record for record in records}
    reported = await reports.get(tx, offered)
    new = [key for key in offered if stream.is_new(key, floor, reported.get(key), by_stream=False)]
    stored = await papers.get(tx, new)
    merged = await store.write(tx, stored, [offered[key].paper for key in new])
    await reports.put(tx, dict.fromkeys(new, Report(clock.now(), by_stream=False)))
    await occasions.add(tx, [_occasion(merged[key], Kind.NEW, offered[key]) for key in new])


def _is_cross_listed(record: Record, report: Report) -> bool:
    day = record.stamp or clock.now().date()
    return changes.is_cross_listed(report, record.paper.categories, day)


def _occasion(paper: Paper, kind: Kind, record: Record) -> Occasion:
    return Occasion(
        paper.key,
        kind,
        paper.authors,
        paper.categories,
        day=record.stamp,
        submitted=paper.submitted,
    )
