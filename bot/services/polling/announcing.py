"""From the queue of occasions into the outbox.

Judging holds no lock, and its results are written in transactions of a bounded size. A batch of
occasions leaves the queue after its last events. If a crash comes first it is judged again, and the
events that exist already are not made twice.
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from itertools import groupby

from more_itertools import chunked

from bot.rules.identity import ANSWERED, Judgement, Verdict
from bot.rules.polling import audience
from bot.services import clock
from bot.services.polling.judging import Judge
from bot.services.polling.matching import Finding, Matcher
from bot.services.polling.pacing import PacedWriter, prefetched
from storage.database import Database
from storage.models.matches import Kind
from storage.papers import authors
from storage.polling import matches, occasions
from storage.session import Session

OCCASIONS_AT_ONCE = 5000  # a whole day, so that each followed name is read and compared once
MATCHES_AT_ONCE = 2000
NAMES_AT_ONCE = 100

_ANSWERS = {
    True: Judgement(Verdict.THEIRS, ANSWERED, likelihood=1),
    False: Judgement(Verdict.NOT, ANSWERED, likelihood=0),
}


async def announce_pending(db: Database) -> None:
    """Judge every queued occasion, and give each destination the events that it wants."""
    judge = Judge(db.read)
    writer = PacedWriter(db)
    while batch := await occasions.oldest(db.read, OCCASIONS_AT_ONCE):
        matcher = Matcher(db.read, judge, batch)
        async with prefetched(_in_transactions(matcher)) as parts:
            async for findings in parts:
                async with writer.transaction() as tx:
                    await _record(tx, findings)
        await _attribute(writer, matcher.attributions)
        async with writer.transaction() as tx:
            await occasions.remove(tx, [pending.id for pending in batch])


async def _in_transactions(matcher: Matcher) -> AsyncIterator[list[Finding]]:
    """As many findings at a time as one transaction may write."""
    unwritten: list[Finding] = []
    async for findings in _by_post(matcher):
        unwritten += findings
        if len(unwritten) >= MATCHES_AT_ONCE:
            yield unwritten
            unwritten = []
    if unwritten:
        yield unwritten


async def _by_post(matcher: Matcher) -> AsyncIterator[list[Finding]]:
    """The findings for one paper at a time.

    Those of one destination must commit together, or a post could go out with only some of its
    names and pings.
    """
    async for findings in matcher.findings():
        findings.sort(key=_posting_order)
        for _, of_paper in groupby(findings, key=lambda finding: finding.occasion.paper):
            yield list(of_paper)


def _posting_order(finding: Finding) -> tuple[int, bool]:
    """By paper, with its announcement ahead of its updates."""
    return finding.occasion.paper, finding.occasion.kind is not Kind.NEW


async def _record(tx: Session, findings: Sequence[Finding]) -> None:
    """Write the matches and their events. An answer given while they were judged overrules."""
    named = {finding.occasion.paper for finding in findings if finding.printed}
    answers = await matches.answers(tx, named)
    met = []
    for subscription, occasion, printed, judged in findings:
        answer = answers.get((subscription.id, occasion.paper))
        judgement = judged if answer is None else _ANSWERS[answer]
        match = audience.match(subscription, occasion, printed, judgement)
        met.append((subscription.destination, match))
    await matches.add(tx, audience.worth_keeping(met), clock.now())


async def _attribute(writer: PacedWriter, attributions: Mapping[str, list[int]]) -> None:
    for some in chunked(attributions.items(), NAMES_AT_ONCE):
        async with writer.transaction() as tx:
            for name_key, papers in some:
                await authors.attribute(tx, name_key, papers)
