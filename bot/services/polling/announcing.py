"""From the queue of occasions into the outbox.

Judging holds no lock, and its results are written in transactions of a bounded size. A batch of
occasions leaves the queue with its last events. After a crash it is judged again, and the events
that exist already are not made twice.
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from itertools import groupby

from bot.rules import audience
from bot.rules.identity import ANSWERED, Judgement, Verdict
from bot.services import clock
from bot.services.polling.judging import Judge
from bot.services.polling.matching import Finding, Matcher
from bot.services.polling.pacing import PacedWriter
from storage import authors, matches, occasions, state
from storage.database import Database
from storage.models.matches import Kind, Match
from storage.session import Session

OCCASIONS_AT_ONCE = 2000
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
        person_changes = await state.PERSON_CHANGES.get(db.read)
        last_findings = await _record_all_but_last(writer, Matcher(db.read, judge, batch))
        async with writer.transaction() as tx:
            await _record(tx, last_findings)
            # A subscription that moved to another person meanwhile may have been passed over.
            if await state.PERSON_CHANGES.get(tx) == person_changes:
                await occasions.remove(tx, [pending.id for pending in batch])


async def _record_all_but_last(writer: PacedWriter, matcher: Matcher) -> list[Finding]:
    """Write the findings in full transactions, and return those that are left for the last."""
    unwritten: list[Finding] = []
    async for findings in _by_post(matcher):
        if len(unwritten) >= MATCHES_AT_ONCE:
            async with writer.transaction() as tx:
                await _record(tx, unwritten)
            unwritten = []
        unwritten += findings
    await _attribute(writer, matcher.attributions)
    return unwritten


async def _by_post(matcher: Matcher) -> AsyncIterator[list[Finding]]:
    """The findings of one paper for one destination at a time.

    They must commit together, or a post could go out with only some of its names and pings.
    """
    async for findings in matcher.by_destination():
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
    recorded: list[Match] = []
    for subscription, occasion, printed, judged in findings:
        answer = answers.get((subscription.id, occasion.paper))
        judgement = judged if answer is None else _ANSWERS[answer]
        # Only a paper that was held back is worth a second look, not each update to it.
        if judgement.verdict is not Verdict.NOT or occasion.kind in audience.INTRODUCTIONS:
            recorded.append(audience.match(subscription, occasion, printed, judgement))
    await matches.add(tx, recorded, clock.now())


async def _attribute(writer: PacedWriter, attributions: Mapping[str, list[int]]) -> None:
    name_keys = list(attributions)
    for start in range(0, len(name_keys), NAMES_AT_ONCE):
        async with writer.transaction() as tx:
            for name_key in name_keys[start : start + NAMES_AT_ONCE]:
                await authors.attribute(tx, name_key, attributions[name_key])
