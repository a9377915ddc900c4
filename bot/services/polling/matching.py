"""How a batch of occasions meets the subscriptions. It only reads, so it needs no lock."""

import asyncio
from array import array
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.rules import audience, changes, names, subjects
from bot.rules.identity import Judgement, Verdict
from bot.services.papers import completeness
from bot.services.polling import hits
from bot.services.polling.hits import Hit
from bot.services.polling.judging import Judge
from storage import matches, papers, people, prefixes, subscriptions, topics
from storage.models.matches import Kind
from storage.models.occasions import Occasion, PendingOccasion
from storage.models.paper import Paper
from storage.models.people import Person
from storage.models.subscriptions import Subscription
from storage.session import Session

PEOPLE_AT_ONCE = 1000
ON_TOPIC = Judgement(Verdict.THEIRS, "")


class Finding(NamedTuple):
    """A judged match that has yet to be recorded."""

    subscription: Subscription
    occasion: Occasion
    printed: str  # the author as the paper spells them; "" for a topic
    judgement: Judgement


class _Candidate(NamedTuple):
    """An occasion on which a paper has a name like a followed person's."""

    pending: PendingOccasion
    paper: Paper
    hit: Hit


class Matcher:
    """For one batch of occasions."""

    def __init__(self, db: Session, judge: Judge, batch: Sequence[PendingOccasion]) -> None:
        self._db = db
        self._judge = judge
        self._batch = batch
        self._new: dict[int, list[PendingOccasion]] = defaultdict(list)
        for pending in batch:
            if pending.occasion.kind is Kind.NEW:
                self._new[pending.occasion.paper].append(pending)
        self._papers_by_expression: dict[str, Sequence[int]] = {}
        # By name key, the papers that co-authors confirmed under a merely possible spelling.
        self.attributions: dict[str, list[int]] = defaultdict(list)

    async def by_destination(self) -> AsyncIterator[list[Finding]]:
        """Each destination's findings in turn, so that broad topics are never all in memory."""
        author_findings = await self._author_findings()
        expressions = await topics.expressions(self._db)
        starred = set(filter(prefixes.of, expressions.values()))  # these share their main cost
        self._papers_by_expression = await prefixes.matching(self._db, starred, self._new.keys())
        followed_topics = defaultdict(list)
        for subscription in (await subscriptions.get(self._db, expressions)).values():
            followed_topics[subscription.destination].append(subscription)
        for destination in sorted(author_findings.keys() | followed_topics.keys()):
            findings = author_findings.pop(destination, [])
            for subscription in followed_topics[destination]:
                findings += await self._topic_findings(subscription, expressions[subscription.id])
            yield await self._without_repeats(destination, findings)

    async def _author_findings(self) -> dict[int, list[Finding]]:
        """The findings for followed people, by destination."""
        candidates = await self._candidates()
        # Those of one name come together, since they share the judge's work on it.
        everyone = sorted(candidates, key=lambda person: person.name)
        findings = defaultdict(list)
        for start in range(0, len(everyone), PEOPLE_AT_ONCE):
            some = everyone[start : start + PEOPLE_AT_ONCE]
            for finding in await self._judge_people(some, candidates):
                findings[finding.subscription.destination].append(finding)
        return findings

    async def _candidates(self) -> dict[Person, list[_Candidate]]:
        author_lists = [pending.occasion.authors for pending in self._batch]
        hit_lists = await hits.find(self._db, author_lists)
        with_hits = [pair for pair in zip(self._batch, hit_lists, strict=True) if pair[1]]
        stored = await papers.get(self._db, {pending.occasion.paper for pending, _ in with_hits})
        candidates = defaultdict(list)
        for pending, paper_hits in with_hits:
            occasion = pending.occasion
            paper = stored[occasion.paper]
            paper = replace(paper, authors=occasion.authors, categories=occasion.categories)
            for hit in paper_hits:
                candidates[hit.person].append(_Candidate(pending, paper, hit))
        return candidates

    async def _judge_people(
        self,
        some: Sequence[Person],
        candidates: Mapping[Person, list[_Candidate]],
    ) -> list[Finding]:
        person_ids = [person.id for person in some]
        claims = await people.claims(self._db, person_ids)
        followers = defaultdict(list)
        for subscription in await subscriptions.to_people(self._db, person_ids):
            assert subscription.person
            followers[subscription.person.id].append(subscription)
        await self._judge.prepare(some)
        findings = []
        for person in some:
            findings += await self._judge_person(
                person,
                claims[person.id],
                candidates[person],
                followers[person.id],
            )
        return findings

    async def _judge_person(
        self,
        person: Person,
        claims: Mapping[int, bool],
        candidates: Iterable[_Candidate],
        followers: Sequence[Subscription],
    ) -> list[Finding]:
        wanted = []
        for candidate in candidates:
            if recipients := await self._recipients(candidate, followers):
                wanted.append((candidate, recipients))
        cases = [(candidate.paper, candidate.hit.same) for candidate, _ in wanted]
        judgements = await self._judge.papers(person, claims, cases)
        findings = []
        for (candidate, recipients), judgement in zip(wanted, judgements, strict=True):
            occasion = candidate.pending.occasion
            # Answers are private to their server, so what rests on them is not shared.
            if judgement.verdict is Verdict.THEIRS and not candidate.hit.same and not claims:
                self.attributions[names.key(person.name)].append(occasion.paper)
            for subscription in recipients:
                findings.append(Finding(subscription, occasion, candidate.hit.printed, judgement))
        return findings

    async def _recipients(
        self,
        candidate: _Candidate,
        followers: Sequence[Subscription],
    ) -> list[Subscription]:
        pending, paper, hit = candidate
        recipients = [follower for follower in followers if audience.concerns(pending, follower)]
        before = pending.occasion.before
        if not before or not recipients:
            return recipients
        name = hit.person.name
        listed = None
        if not before.facts:
            listed = await completeness.listed_since(self._db, name)
        return [
            recipient
            for recipient in recipients
            if changes.was_added(name, paper, before, recipient.created_at, listed)
        ]

    async def _topic_findings(self, subscription: Subscription, expression: str) -> list[Finding]:
        if expression not in self._papers_by_expression:
            keys = await topics.papers_matching(self._db, expression, self._new.keys())
            self._papers_by_expression[expression] = array("q", keys)
        await asyncio.sleep(0)  # with its papers cached, nothing else here lets commands run
        findings = []
        for key in self._papers_by_expression[expression]:
            for pending in self._new[key]:
                if _is_for_topic(pending, subscription, expression):
                    findings.append(Finding(subscription, pending.occasion, "", ON_TOPIC))
        return findings

    async def _without_repeats(self, destination: int, findings: list[Finding]) -> list[Finding]:
        """Leave out the cross-lists of papers that come to this place for an added author.

        A cross-list and the announcement itself are one event, so those cannot both be posted.
        """
        cross_listed = {f.occasion.paper for f in findings if f.occasion.is_cross_list}
        if not cross_listed:
            return findings
        added = await matches.posted_as_added(self._db, destination, cross_listed)
        added.update(finding.occasion.paper for finding in findings if _posts_as_added(finding))
        return [f for f in findings if not (f.occasion.is_cross_list and f.occasion.paper in added)]


def _is_for_topic(pending: PendingOccasion, subscription: Subscription, expression: str) -> bool:
    """Whether to record the match. That of a topic with words is kept even if it is filtered."""
    if not audience.concerns(pending, subscription):
        return False
    if expression:
        return True
    return subjects.covers(subscription.options.category, pending.occasion.categories)


def _posts_as_added(finding: Finding) -> bool:
    if finding.occasion.kind is not Kind.ADDED:
        return False
    verdict = finding.judgement.verdict
    return audience.outcome(verdict, finding.subscription, finding.occasion).is_posted
