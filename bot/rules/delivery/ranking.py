"""Which papers matter most to a destination, going by the subscriptions that matched them."""

from collections.abc import Sequence
from enum import IntEnum

from bot.rules.identity import ANSWERED
from bot.rules.people import following
from storage.models.matches import Kind
from storage.models.posts import Cause, Notice

_CONGRATULATED = (Kind.NEW, Kind.ADDED, Kind.PUBLICATION)


class Tier(IntEnum):
    """The parts of a list, a digest or /recent, in order."""

    MEMBERS = 1
    SEVERAL_PEOPLE = 2
    ONE_PERSON = 3
    TOPICS = 4
    SHARED_NAMES = 5  # by nobody but bearers of shared names for which no person is chosen
    UNWANTED = 6  # sent, and since then untracked or answered with Not them
    DOUBTS = 7


def tier(causes: Sequence[Cause]) -> Tier:
    sure = [cause for cause in causes if cause.sure]
    certain = [cause for cause in sure if not may_be_any_bearer(cause)]
    authors = {cause.printed for cause in certain if not cause.is_topic}
    if any(map(is_by_member, sure)):
        return Tier.MEMBERS
    if len(authors) > 1:
        return Tier.SEVERAL_PEOPLE
    if authors:
        return Tier.ONE_PERSON
    if certain:
        return Tier.TOPICS
    if sure:
        return Tier.SHARED_NAMES
    if any(cause.is_doubtful for cause in causes):
        return Tier.DOUBTS
    return Tier.UNWANTED


def is_by_member(cause: Cause) -> bool:
    return cause.sure and cause.has_member and not is_shared_name(cause)


def is_shared_name(cause: Cause) -> bool:
    """Whether several people bear the name, and nobody has said which is meant."""
    if not cause.unchosen:
        return False
    return following.is_known_shared(cause.subject, has_namesakes=cause.has_namesakes)


def may_be_any_bearer(cause: Cause) -> bool:
    """Whether only a shared name speaks for the paper, since nobody has answered Yes for it."""
    return is_shared_name(cause) and not cause.answer and cause.reason != ANSWERED


def shared_names(causes: Sequence[Cause]) -> Sequence[Cause]:
    """A paper's causes if all are shared names with no person chosen, and otherwise none."""
    if all(is_shared_name(cause) and not cause.answer for cause in causes):
        return causes
    return ()


def congratulated(notices: Sequence[Notice]) -> list[int]:
    """The subscriptions whose members have a new, accepted or published paper among these."""
    subscriptions = []
    for notice in notices:
        if notice.kind in _CONGRATULATED:
            subscriptions += [cause.subscription for cause in notice.causes if is_by_member(cause)]
    return list(dict.fromkeys(subscriptions))
