"""Why a paper was, or was not, posted in a place."""

import asyncio
from dataclasses import dataclass
from datetime import date

from bot.rules import names
from bot.rules.papers import subjects
from bot.rules.people.following import admits, has_too_many, is_outside_tenure, tenure, verb
from bot.services import clock
from bot.services.papers.lookup import Lookup
from bot.services.papers.pruning import DOUBTS_KEPT
from bot.services.viewer import Right, Viewer
from storage import state
from storage.database import Database
from storage.delivery import outbox, prepared
from storage.models.destinations import Destination, DoubtfulMode, Place
from storage.models.matches import ACCEPTED, DEPOSITED, Kind, Match, Outcome
from storage.models.paper import Paper
from storage.models.picks import PICK, pick_url
from storage.models.posts import Event, EventStatus
from storage.models.subscriptions import Subscription
from storage.polling import matches, occasions, reports
from storage.session import Session
from storage.subscriptions import destinations, subscriptions, topics

_NOT_POSTED = "It was not posted here."
_EVENTS = {
    Kind.NEW: "The announcement",
    Kind.ADDED: "The added author",
    Kind.VERSION: "A new version",
    Kind.PUBLICATION: "Its publication",
    Kind.WITHDRAWAL: "Its withdrawal",
}
_PUBLICATIONS = {ACCEPTED: "Its acceptance", DEPOSITED: "An early DOI or reference"}


@dataclass(frozen=True)
class Explanation:
    paper: Paper
    sentences: list[str]
    # the subscriptions for which it was held back; a user may overrule that
    withheld: list[Subscription]


class Explainer:
    def __init__(self, db: Database, lookup: Lookup) -> None:
        self._db = db
        self._lookup = lookup

    async def explain(
        self,
        viewer: Viewer,
        paper_id: str,
        place: Place,
        enclosing: Place | None = None,
    ) -> Explanation:
        db = self._db.read
        place = await subscriptions.place_meant(db, place, enclosing)
        destination = await destinations.at_place(db, place.id)
        await viewer.require(destination.place if destination else place, Right.SEE)
        paper = await self._lookup.one(paper_id, viewer.user)
        if not destination:
            return Explanation(paper, [_NOT_POSTED, _nothing_followed(place)], [])
        return await _explain(db, destination, paper)


async def _explain(db: Session, destination: Destination, paper: Paper) -> Explanation:
    place = destination.place
    following = {s.id: s for s in await subscriptions.at_place(db, place.id)}
    all_matches = await matches.of_papers(db, [paper.key])
    met = {match.subscription: match for match in all_matches if match.subscription in following}
    events = await outbox.events_of(db, destination.id, paper.key)

    sentences = [_fate(event, destination) for event in events]
    if not events:
        is_pick = pick_url(paper.key) in await prepared.sent(db, destination.id, PICK)
        sentences.append("It was posted here only as a pick." if is_pick else _NOT_POSTED)
    sentences += [_verdict(following[match.subscription], match, paper) for match in met.values()]
    # A match that a filter leaves out is not stored, so those are worked out again.
    unmet = await _fitting(db, paper, [s for s in following.values() if s.id not in met])
    admitted = [s for s in unmet if admits(s.options, paper)]
    sentences += [_left_out(s, paper) for s in unmet if s not in admitted]
    if not met:
        if events:
            sentences.append(f"What it matched is no longer {verb(place)}ed here.")
        elif admitted:
            sentences.append(await _unrecorded(db, paper, admitted))
        elif not unmet:
            sentences.append(_no_match(place) if following else _nothing_followed(place))

    kept_out = {Outcome.NOT}
    if destination.preferences.doubtful is DoubtfulMode.REVIEW and not events:
        kept_out.add(Outcome.UNSURE)
        if any(match.outcome is Outcome.UNSURE for match in met.values()):
            sentences.append("Doubtful papers wait in /review here.")
    withheld = [
        following[match.subscription] for match in met.values() if match.outcome in kept_out
    ]
    return Explanation(paper, sentences, withheld)


def _nothing_followed(place: Place) -> str:
    return f"Nothing is {verb(place)}ed here. Start with /{verb(place)}, or see /tracked."


def _no_match(place: Place) -> str:
    return (
        f"None of its authors is {verb(place)}ed here, and it matches no topic. "
        f"/{verb(place)} adds an author, and /person another name of one."
    )


def _fate(event: Event, destination: Destination) -> str:
    what = _PUBLICATIONS.get(event.detail) or _EVENTS[event.kind]
    if event.status is EventStatus.SENT:
        return f"{what} was posted here on {event.at:%d %b %Y at %H:%M} UTC."
    if event.status is EventStatus.REJECTED:
        return (
            f"{what} was not posted: Discord rejected it, even as plain text. "
            "Check this server's AutoMod rules."
        )
    if destination.paused:
        return f"{what} is waiting, because {destination.paused}."
    if destination.digest_due:
        return f"{what} is waiting for the next digest."
    return f"{what} is about to be posted."


def _verdict(subscription: Subscription, match: Match, paper: Paper) -> str:
    subject = _subject(subscription)
    here = f"{verb(subscription.place)}ed here"
    reason = f" ({match.reason})" if match.reason else ""
    if match.outcome is Outcome.FILTERED:
        return _left_out(subscription, paper)
    if not subscription.person:
        return f"It matches the topic {subject}."
    if match.outcome is Outcome.NOT:
        return f"Its author {match.printed} was judged not to be the {subject} {here}{reason}."
    if match.outcome is Outcome.UNSURE:
        return f"Its author {match.printed} is possibly the {subject} {here}{reason}."
    return f"{subject}, who is {here}, is an author{reason}."


def _left_out(subscription: Subscription, paper: Paper) -> str:
    subject = _subject(subscription)
    if has_too_many(subscription.options, paper.authors):
        limit = f"max_authors is {subscription.options.max_authors:,} for that subscription"
        return f"It matches {subject}, but has {len(paper.authors):,} authors, and {limit}."
    if is_outside_tenure(subscription.options, paper.submitted):
        dates = f"only their papers of this time count here: {tenure(subscription.options)}"
        return (
            f"It matches {subject}, but was submitted on {paper.submitted:%d %b %Y}, and {dates}."
        )
    if subjects.covers(subscription.options.category, paper.categories):
        return f"It matches {subject}, but a filter that has changed since left it out."
    return f"It matches {subject}, but is outside the category chosen for that subscription."


def _subject(subscription: Subscription) -> str:
    """A topic without words is its category."""
    return subscription.subject or subscription.options.category


async def _unrecorded(db: Session, paper: Paper, fitting: list[Subscription]) -> str:
    """Why no match is on record with these subscriptions, though they would take the paper now."""
    matched = ", ".join(dict.fromkeys(map(_subject, fitting)))
    if await occasions.is_pending(db, paper.key):
        return f"It matches {matched}. It has just arrived, and is being weighed."
    report = (await reports.get(db, [paper.key])).get(paper.key)
    if not report and paper.key > (await state.FLOOR.get(db) or 0):
        return (
            f"It matches {matched}, but no poll has reported it yet. "
            "/status shows how the polls are doing."
        )
    followed_since = min(subscription.created_at for subscription in fitting)
    if not report or followed_since > report.at or followed_since.date() > (report.day or date.max):
        return (
            f"It was announced before {matched} was {verb(fitting[0].place)}ed here, "
            "and earlier papers are never replayed."
        )
    if report.at < clock.now() - DOUBTS_KEPT:
        return (
            f"It matches {matched}, but was held back. "
            f"The reason is kept for only {DOUBTS_KEPT.days} days."
        )
    return (
        f"It matches {matched} now, but was left out when it was announced. "
        "A filter or the paper has changed since."
    )


async def _fitting(db: Session, paper: Paper, following: list[Subscription]) -> list[Subscription]:
    """Those of one place's subscriptions whose name or topic the paper has, filters aside."""
    if not following:
        return []
    naming = await asyncio.to_thread(_naming_an_author, paper, following)
    return naming + await _on_topic(db, paper, following)


def _naming_an_author(paper: Paper, following: list[Subscription]) -> list[Subscription]:
    # Comparing names is slow, so keys rule most of them out first.
    probes = {key for author in paper.authors for key in names.probe_keys(author)}

    def is_author(name: str) -> bool:
        return not probes.isdisjoint(names.watch_keys(name)) and names.is_among(name, paper.authors)

    return [each for each in following if each.person and any(map(is_author, each.person.names))]


async def _on_topic(db: Session, paper: Paper, following: list[Subscription]) -> list[Subscription]:
    with_words = await topics.matching_at(db, following[0].place.id, paper.key)
    return [
        topic
        for topic in following
        if topic.id in with_words
        and (topic.subject or subjects.covers(topic.options.category, paper.categories))
    ]
