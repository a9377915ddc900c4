"""Taking in a page of reported records: what is new, what changed, and what is worth keeping."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b

from bot.arxiv.records import Record
from bot.rules import changes, stream
from bot.services import clock
from bot.services.papers import store
from bot.services.polling import matching
from bot.services.polling.matching import Hit, Occasion
from storage import papers, reports, state
from storage.models import ids
from storage.models.matches import Kind
from storage.models.paper import Paper, Source
from storage.models.reports import Baseline, Facts, Report
from storage.session import Session


async def take_stream(tx: Session, records: Sequence[Record], floor: int) -> bool:
    """Take in a page of the stream. Return False if it held nothing that needed writing."""
    hashes = await asyncio.to_thread(lambda: {record.paper.key: (_hash(record), record) for record in records})
    seen = await papers.stream_hashes(tx, list(hashes))
    changed = {key: record for key, (digest, record) in hashes.items() if seen.get(key) != digest}
    if not changed:
        return False
    reported = await reports.get(tx, list(changed))
    new = {key for key in changed if stream.is_new(key, floor, reported.get(key), by_stream=True)}
    hits = await matching.find_hits(tx, {key: record.paper for key, record in changed.items()})
    # A bulk re-stamp must not fill the disk, so an old record is kept only if somebody has a use for it.
    oldest = 0 if await state.HARVEST.get(tx) else ids.month_start(clock.now().date(), -1)
    kept = {key: r for key, r in changed.items() if key > oldest or key in new or key in seen or key in hits}
    if not kept:
        return False
    stored = await papers.get(tx, [key for key in kept if key in seen])
    baselines = await reports.take_baselines(tx, list(stored))
    merged = await store.write(tx, stored, [record.paper for record in kept.values()])
    await papers.set_stream_hashes(tx, {key: hashes[key][0] for key in kept})
    await reports.add(tx, list(new), clock.now(), by_stream=True)

    occasions = [_debut(merged[key], kept[key], reported.get(key)) for key in new]
    before = {key: baselines.get(key) or _baseline(stored.get(key)) for key in hits.keys() - new}
    # That a paper was absent until a look-up tells who was added. For other changes, the look-up's record counts.
    former = {key: facts for key in before if (facts := before[key].facts or _baseline(stored.get(key)).facts)}
    for key, baseline in before.items():
        occasions += _developments(merged[key], kept[key], baseline, former.get(key))
    await matching.announce(tx, occasions, hits)
    await _queue_rechecks(tx, former, kept, hits)
    return True


async def take_fallback(tx: Session, records: Sequence[Record], floor: int | None) -> None:
    """Take in the new papers that reached us by another way than the stream, which will match them again.

    Until the floor is known, arXiv's own word for what is new has to do.
    """
    offered = {record.paper.key: record for record in records if floor or record.listed_as_new}
    reported = await reports.get(tx, list(offered))
    new = {key: r for key, r in offered.items() if stream.is_new(key, floor or 0, reported.get(key), by_stream=False)}
    merged = await store.write(tx, await papers.get(tx, new), [record.paper for record in new.values()])
    await reports.add(tx, list(new), clock.now(), by_stream=False)
    occasions = [_debut(merged[key], record, None) for key, record in new.items()]
    await matching.announce(tx, occasions, await matching.find_hits(tx, merged))


async def take_recheck(tx: Session, key: int, before: Facts, record: Record | None) -> None:
    """Take in the list of versions that settles whether a changed paper was revised."""
    await reports.finish_recheck(tx, key)
    if not record:
        return
    merged = await store.save(tx, [record.paper])
    if changes.is_revised(before, record.versions):
        kind = Kind.WITHDRAWAL if record.withdrawn else Kind.VERSION
        occasion = Occasion(merged[key], kind, str(len(record.versions)), record.stamp)
        await matching.announce(tx, [occasion], await matching.find_hits(tx, merged))


def _hash(record: Record) -> int:
    paper = record.paper
    texts = (
        paper.title,
        paper.abstract,
        paper.comment,
        paper.journal_ref,
        paper.doi,
        *paper.authors,
        *paper.categories,
    )
    content = "\n".join((str(record.stamp), str(paper.updated), *texts))
    return int.from_bytes(blake2b(content.encode(), digest_size=7).digest())


def _debut(paper: Paper, record: Record, report: Report | None) -> Occasion:
    return Occasion(paper, Kind.NEW, day=record.stamp, reported_at=report.at if report else None)


def _baseline(stored: Paper | None) -> Baseline:
    return Baseline(Facts.of(stored) if stored and stored.source > Source.SEED else None, clock.now())


def _developments(paper: Paper, record: Record, before: Baseline, former: Facts | None) -> Iterator[Occasion]:
    if paper.updated:
        yield Occasion(paper, Kind.ADDED, f"{paper.updated:%Y%m%d}", record.stamp, before=before)
    if former and Facts.of(paper).in_print > former.in_print:
        yield Occasion(paper, Kind.PUBLICATION, day=record.stamp)


async def _queue_rechecks(
    tx: Session, former: Mapping[int, Facts], records: Mapping[int, Record], hits: Mapping[int, list[Hit]]
) -> None:
    """Telling a new version costs a request, so it is spent only where somebody wants updates."""
    today = clock.now().date()
    suspects = {key: f for key, f in former.items() if changes.may_be_revised(f, records[key].paper, today)}
    following = await matching.followers(tx, (hit for key in suspects for hit in hits[key]))
    keen = {person for person, found in following.items() if any(subscription.updates for subscription in found)}
    wanted = {key: facts for key, facts in suspects.items() if any(hit.person in keen for hit in hits[key])}
    await reports.queue_rechecks(tx, wanted, clock.now())
