"""Which subscriptions hear of an occasion, and with what outcome."""

from collections import defaultdict
from collections.abc import Iterable

from bot.rules.identity import Judgement, Verdict
from bot.rules.papers import subjects
from bot.rules.people import following
from storage.models.matches import Kind, Match, Outcome
from storage.models.occasions import Occasion, PendingOccasion
from storage.models.subscriptions import Follower

# These kinds first tell a place of a paper. The other kinds are updates.
INTRODUCTIONS = (Kind.NEW, Kind.ADDED)
MOST_DOUBTS = 10  # about one author of one paper, in one place


def concerns(pending: PendingOccasion, subscription: Follower) -> bool:
    """Whether the subscription is old enough to hear of the occasion, and wants its kind."""
    occasion = pending.occasion
    if subscription.id > pending.newest_subscription:
        return False
    if occasion.day and subscription.created_at.date() > occasion.day:
        return False
    if occasion.reported_at and subscription.created_at > occasion.reported_at:
        return False
    if occasion.former_categories is not None:
        wanted = subscription.options.category
        was_covered = subjects.covers(wanted, occasion.former_categories)
        return subjects.covers(wanted, occasion.categories) and not was_covered
    return occasion.kind in INTRODUCTIONS or subscription.updates


def outcome(verdict: Verdict, subscription: Follower, occasion: Occasion) -> Outcome:
    """The verdict, unless the subscription's options leave the paper out."""
    if verdict is Verdict.NOT:
        return Outcome.NOT
    return following.unless_filtered(Outcome(verdict), subscription.options, occasion)


def match(
    subscription: Follower,
    occasion: Occasion,
    printed: str,
    judgement: Judgement,
) -> Match:
    """The record of how the occasion met the subscription."""
    return Match(
        subscription=subscription.id,
        paper=occasion.paper,
        kind=occasion.kind,
        detail=occasion.detail,
        printed=printed,
        outcome=outcome(judgement.verdict, subscription, occasion),
        reason=judgement.reason,
        likelihood=judgement.likelihood,
    )


def worth_keeping(matches: Iterable[tuple[int, Match]]) -> list[Match]:
    """The matches to post or to offer for review. Each comes with its destination's id.

    The others are dropped, so that subscriptions that post nothing take no room on disk. A place
    may follow a thousand names that fit "Y. Wang". That author is one person, so only the likeliest
    of those doubtful matches are kept.
    """
    kept = []
    doubts = defaultdict(list)
    for destination, match in matches:
        if match.outcome is Outcome.THEIRS:
            kept.append(match)
        elif _is_doubt(match):
            doubts[destination, match.paper, match.kind, match.outcome, match.printed].append(match)
    for rivals in doubts.values():
        if len(rivals) > MOST_DOUBTS:
            rivals.sort(key=lambda match: -match.likelihood)
        kept += rivals[:MOST_DOUBTS]
    return kept


def _is_doubt(match: Match) -> bool:
    # A held-back paper is offered for review once, and not again for each of its updates.
    is_held_back = match.outcome is Outcome.NOT and match.kind in INTRODUCTIONS
    return is_held_back or match.outcome is Outcome.UNSURE
