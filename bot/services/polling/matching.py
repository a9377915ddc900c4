"""From papers to the subscriptions that want them, and on into the outbox."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache

from bot.rules import changes, names, subjects
from bot.rules.identity import Judgement, Verdict
from bot.rules.names import Likeness
from bot.services import clock
from bot.services.papers import completeness
from bot.services.polling.judging import Judge
from storage import authors, matches, people, subscriptions
from storage.models.matches import Kind, Match, Outcome
from storage.models.paper import Paper
from storage.models.people import Person
from storage.models.reports import Baseline
from storage.models.subscriptions import Subscription
from storage.session import Session


@dataclass(frozen=True)
class Hit:
    """A followed name on a paper."""

    person: Person
    printed: str
    same: bool  # otherwise the spelling is merely possible


@dataclass(frozen=True)
class Occasion:
    """Something happened to a paper that its followers may want to hear of."""

    paper: Paper
    kind: Kind
    detail: str = ""
    day: date | None = None  # when arXiv published it, if known
    reported_at: datetime | None = None  # when the feeds reported it, if they came first
    before: Baseline | None = None  # for ADDED: what was known of the paper

    def concerns(self, subscription: Subscription) -> bool:
        """A subscription is told of nothing that happened before it was made."""
        made = subscription.created_at
        if (self.day and made.date() > self.day) or (self.reported_at and made > self.reported_at):
            return False
        return self.kind in (Kind.NEW, Kind.ADDED) or subscription.updates


async def find_hits(db: Session, arrivals: Mapping[int, Paper]) -> dict[int, list[Hit]]:
    """The followed names on each paper that has any. The cost follows the papers, not the number of followers."""
    probes = await asyncio.to_thread(_probes, arrivals.values())
    watchers = await people.watching(db, probes)
    return await asyncio.to_thread(_hits, arrivals, probes, watchers) if watchers else {}


def _probes(arrivals: Iterable[Paper]) -> dict[str, list[str]]:
    probes = defaultdict(list)
    for printed in {author for paper in arrivals for author in paper.authors}:
        for key in names.probe_keys(printed):
            probes[key].append(printed)
    return probes


def _hits(
    arrivals: Mapping[int, Paper], probes: Mapping[str, list[str]], watchers: list[tuple[str, Person]]
) -> dict[int, list[Hit]]:
    # Key by key, so that the names being compared are still in the parser's cache, and each pair only once.
    compare, by_name = cache(names.compare), defaultdict(set)
    for watched, person in watchers:
        for printed in probes[watched]:
            if (likeness := compare(person.name, printed)) is not Likeness.DIFFERENT:
                by_name[printed].add(Hit(person, printed, likeness is Likeness.SAME))
    found = {}
    for key, paper in arrivals.items():
        if hits := [hit for author in paper.authors for hit in by_name.get(author, ())]:
            found[key] = list({hit.person: hit for hit in sorted(hits, key=lambda hit: hit.same)}.values())
    return found


async def followers(db: Session, hits: Iterable[Hit]) -> dict[Person | None, list[Subscription]]:
    found = defaultdict(list)
    for subscription in await subscriptions.to_people(db, {hit.person.id for hit in hits}):
        found[subscription.person].append(subscription)
    return found


async def announce(tx: Session, occasions: Sequence[Occasion], hits: Mapping[int, list[Hit]]) -> None:
    """Record how each occasion meets each subscription. The papers must be stored."""
    by_person = defaultdict(list)
    for occasion in occasions:
        for hit in hits.get(occasion.paper.key, ()):
            by_person[hit.person].append((occasion, hit))
    following = await followers(tx, (found[0][1] for found in by_person.values()))
    claims = await people.claims(tx, (person.id for person in by_person))
    found = await _topic_matches(tx, occasions)
    judge = Judge(tx)
    for person, met in by_person.items():
        found += await _author_matches(tx, judge, person, claims[person.id], met, following[person])
    await matches.add(tx, found, clock.now())


async def _topic_matches(tx: Session, occasions: Sequence[Occasion]) -> list[Match]:
    new = {occasion.paper.key: occasion for occasion in occasions if occasion.kind is Kind.NEW}
    return [
        _match(subscription, new[key], "", Judgement(Verdict.THEIRS, ""))
        for subscription, key in await subscriptions.topics_matching(tx, list(new))
        if new[key].concerns(subscription)
    ]


async def _author_matches(
    tx: Session,
    judge: Judge,
    person: Person,
    claims: Mapping[int, bool],
    met: list[tuple[Occasion, Hit]],
    following: list[Subscription],
) -> list[Match]:
    wanted = [(o, hit, told) for o, hit in met if (told := await _audience(tx, person, o, following))]
    judgements = await judge.papers(person, claims, [(occasion.paper, hit.same) for occasion, hit, _ in wanted])
    found = []
    for (occasion, hit, told), judgement in zip(wanted, judgements, strict=True):
        key = occasion.paper.key
        if judgement.verdict is Verdict.THEIRS and not hit.same and not claims:  # answers are private
            await authors.attribute(tx, names.key(person.name), [key])
        if judgement.verdict is not Verdict.NOT or occasion.kind in (Kind.NEW, Kind.ADDED):
            found += [_match(s, occasion, hit.printed, judgement) for s in told]
    return found


async def _audience(
    db: Session, person: Person, occasion: Occasion, following: list[Subscription]
) -> list[Subscription]:
    told = [subscription for subscription in following if occasion.concerns(subscription)]
    if not (before := occasion.before):
        return told
    listed = None if before.facts else await completeness.listed_since(db, person.name)
    return [s for s in told if changes.was_added(person.name, occasion.paper, before, s.created_at, listed)]


def _match(subscription: Subscription, occasion: Occasion, printed: str, judgement: Judgement) -> Match:
    outcome = Outcome(judgement.verdict)
    if outcome is not Outcome.NOT and not subjects.covers(subscription.options.category, occasion.paper.categories):
        outcome = Outcome.FILTERED
    return Match(
        subscription.id,
        occasion.paper.key,
        occasion.kind,
        occasion.detail,
        printed,
        outcome,
        judgement.reason,
        judgement.likelihood,
    )
