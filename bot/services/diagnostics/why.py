"""Why a paper was, or was not, posted in a place."""

from dataclasses import dataclass

from bot.rules import names
from bot.services import clock
from bot.services.papers.pruning import NOTES_KEPT
from storage import destinations, matches, outbox, reports, state, subscriptions
from storage.models.destinations import Destination, Place
from storage.models.matches import Kind, Match, Outcome
from storage.models.paper import Paper
from storage.models.posts import Event, EventStatus
from storage.models.subscriptions import Subscription
from storage.session import Session

_EVENTS = {
    Kind.NEW: "The announcement",
    Kind.ADDED: "The added author",
    Kind.VERSION: "A new version",
    Kind.PUBLICATION: "Its publication",
    Kind.WITHDRAWAL: "Its withdrawal",
}


@dataclass(frozen=True)
class Explanation:
    paper: Paper
    sentences: list[str]
    withheld: list[Subscription]  # for these it was judged someone else's, which a user may overrule


async def explain(db: Session, place: Place, paper: Paper) -> Explanation:
    following = {subscription.id: subscription for subscription in await subscriptions.at_place(db, place.id)}
    met = {m.subscription: m for m in await matches.of_papers(db, [paper.key]) if m.subscription in following}
    destination = await destinations.at_place(db, place.id)
    events = await outbox.events_of(db, destination.id, paper.key) if destination else []
    sentences = [_fate(event, destination) for event in events if destination] or ["It was not posted here."]
    sentences += [_verdict(following[subscription], match) for subscription, match in met.items()]
    if not met and not events:
        sentences.append(await _unmatched(db, paper, list(following.values())))
    elif not met:
        sentences.append("What it matched is no longer followed here.")
    withheld = [following[match.subscription] for match in met.values() if match.outcome is Outcome.NOT]
    return Explanation(paper, sentences, withheld)


def _fate(event: Event, destination: Destination) -> str:
    what = _EVENTS[event.kind]
    if event.status is EventStatus.SENT:
        return f"{what} was posted here on {event.at:%d %b %Y at %H:%M} UTC."
    if event.status is EventStatus.REJECTED:
        return f"{what} was not posted: Discord rejected it, even as plain text. Check this server's AutoMod rules."
    if destination.paused:
        return f"{what} is waiting, because {destination.paused}."
    return f"{what} is waiting for the next digest." if destination.digest_due else f"{what} is about to be posted."


def _verdict(subscription: Subscription, match: Match) -> str:
    subject, reason = subscription.subject, f" ({match.reason})" if match.reason else ""
    if match.outcome is Outcome.FILTERED:
        return f"It matches {subject}, but is outside the category chosen for that subscription."
    if not subscription.person:
        return f"It matches the topic {subject}."
    if match.outcome is Outcome.NOT:
        return f"Its author {match.printed} was judged not to be the {subject} followed here{reason}."
    if match.outcome is Outcome.UNSURE:
        return f"Its author {match.printed} is possibly the {subject} followed here{reason}."
    return f"{subject}, who is followed here, is an author{reason}."


async def _unmatched(db: Session, paper: Paper, following: list[Subscription]) -> str:
    if not following:
        return "Nothing is followed here. /tracked shows where something is."
    keys = {key for author in paper.authors for key in names.probe_keys(author)}
    near = (s for s in following if s.person and not keys.isdisjoint(names.watch_keys(s.subject)))
    found = [s for s in near if names.is_among(s.subject, paper.authors)]
    topical = await subscriptions.topics_matching(db, [paper.key])
    found += [subscription for subscription, _ in topical if subscription in following]
    if not found:
        return "None of its authors is followed here, and it matches no topic of this place."
    subjects = ", ".join(dict.fromkeys(subscription.subject for subscription in found))
    report = (await reports.get(db, [paper.key])).get(paper.key)
    if not report and paper.key > (await state.FLOOR.get(db) or 0):
        return f"It matches {subjects}, but no poll has reported it yet. /status shows how the polls are doing."
    if report and min(s.created_at for s in found) < report.at < clock.now() - NOTES_KEPT:
        return f"It matches {subjects}, but was held back. The reason is kept for only {NOTES_KEPT.days} days."
    return f"It was announced before this place followed {subjects}, and earlier papers are never replayed."
