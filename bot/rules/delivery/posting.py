"""How the events that wait for a destination are divided into messages."""

import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from hashlib import blake2b

from bot.rules.delivery import ranking
from bot.rules.delivery.ranking import Tier
from storage.models.destinations import DeliveryMode, Destination, PlaceKind
from storage.models.messages import Post
from storage.models.posts import Cause, Event, Notice, PaperPost, PostStyle

MAX_CARDS = 10  # more sure papers than this go out as lists
MAX_LIST_LENGTH = 50
MAX_PINGS = 20
MAX_GATHERING = timedelta(minutes=15)  # the longest that a doubtful paper waits for its poll to end
# Discord remembers a nonce for "a few minutes":
# https://discord.com/developers/docs/resources/message#create-message
NONCE_LIFETIME = timedelta(minutes=2)
DISCORD_EPOCH = datetime(2015, 1, 1, tzinfo=UTC)
SUBJECTS_IN_RANK = 3  # only so many count for sorting, since a paper may match a hundred topics


@dataclass(frozen=True, slots=True)
class Candidate:
    """What planning needs to know of a waiting event. It is small, so a backlog fits in memory."""

    event: int
    tier: Tier
    subjects: str  # the names or topics by which it is sorted within its tier
    pings: tuple[int, ...]
    is_gathering: bool  # its poll is still running, and may bring more doubtful papers


@dataclass(frozen=True)
class Batch:
    """Events that go out as one card, list or digest, in their order."""

    style: PostStyle
    events: list[int]
    pings: tuple[int, ...]


def gathered_until(poll_ended: datetime | None, now: datetime) -> datetime:
    """Doubtful papers from before this time may be posted. Later ones wait for their poll."""
    overdue = now - MAX_GATHERING
    return max(poll_ended or overdue, overdue)


def candidate(event: Event, causes: Sequence[Cause], gathered: datetime) -> Candidate:
    leading = sorted(causes, key=lambda cause: (not cause.sure, ranking.may_be_any_bearer(cause)))
    subjects = [cause.subject.lower() or cause.category for cause in leading[:SUBJECTS_IN_RANK]]
    return Candidate(
        event=event.id,
        tier=ranking.tier(causes),
        subjects=sys.intern("\n".join(subjects)),
        pings=_distinct_pings(cause.ping for cause in causes if cause.sure),
        is_gathering=event.at > gathered,
    )


def next_batch(destination: Destination, candidates: Sequence[Candidate]) -> Batch | None:
    """What to send next. Cards go one at a time, so that the rest can still join a list."""
    sure = [each for each in candidates if each.tier is not Tier.DOUBTS]
    doubts = [each for each in candidates if each.tier is Tier.DOUBTS]
    if series := destination.series:
        by_style = {PostStyle.DIGEST: candidates, PostStyle.LIST: sure, PostStyle.DOUBTS: doubts}
        in_series = [each for each in by_style[series.style] if each.event <= series.last_event]
        return _batch(series.style, in_series)
    if destination.preferences.delivery is not DeliveryMode.INSTANT:
        return _batch(PostStyle.DIGEST, candidates)

    doubts_are_due = not all(each.is_gathering for each in doubts)
    is_forum = destination.place.kind is PlaceKind.FORUM
    if len(sure) > MAX_CARDS and not is_forum:
        return _batch(PostStyle.LIST, sure)
    # In a forum, the waiting events are read from the start for each card. Doubtful papers that
    # piled up there would be read again every time, so many of them go out before the sure ones.
    if doubts_are_due and (not sure or (is_forum and len(doubts) > MAX_CARDS)):
        style = PostStyle.DOUBTS if len(doubts) > 1 else PostStyle.CARD
        return _batch(style, doubts)
    return _batch(PostStyle.CARD, sure[:1])


def decides_alone(destination: Destination, first: Sequence[Candidate]) -> bool:
    """Whether the first few candidates are enough for `next_batch`, however many follow."""
    if destination.place.kind is not PlaceKind.FORUM or destination.series:
        return False
    batch = next_batch(destination, first)
    if not batch or batch.style is not PostStyle.CARD:
        return False
    return any(each.tier is not Tier.DOUBTS for each in first)


def first_post(
    batch: Batch,
    notices: Sequence[Notice],
    fits: Callable[[PaperPost], bool],
    *,
    continued: bool,
) -> PaperPost:
    """As many of the batch's first notices as one message holds. Only a first message pings."""
    pings = () if continued else batch.pings
    total = len(batch.events)
    whole = PaperPost(batch.style, tuple(notices), pings=pings, total=total, continued=continued)
    if len(notices) == 1 or fits(whole):
        return whole

    def shortened(length: int) -> PaperPost:
        return replace(whole, notices=whole.notices[:length])

    lengths = range(2, len(notices))
    longest = 1 + bisect_left(lengths, True, key=lambda length: not fits(shortened(length)))
    return shortened(longest)


def nonce(destination: Destination, post: Post) -> str:
    """A nonce that is the same for the same events in the same place, even after a restart.

    It includes the place, because Discord compares nonces across all channels.
    """
    content = " ".join([str(destination.place.id), *post.links])
    return blake2b(content.encode(), digest_size=12).hexdigest()


def nonce_holds(destination: Destination, attempted_at: datetime, now: datetime) -> bool:
    """Whether Discord would still recognise a repeat of that attempt. A forum takes no nonce."""
    return destination.place.kind is not PlaceKind.FORUM and now - attempted_at < NONCE_LIFETIME


def posted_at(message: int) -> datetime:
    """The time in a message's id: https://discord.com/developers/docs/reference#snowflakes."""
    return DISCORD_EPOCH + timedelta(milliseconds=message >> 22)


def _batch(style: PostStyle, candidates: Sequence[Candidate]) -> Batch | None:
    if not candidates:
        return None
    ranked = sorted(candidates, key=lambda each: (each.tier, each.subjects))
    pings = _distinct_pings(role for each in candidates for role in each.pings)
    return Batch(style, [each.event for each in ranked], pings)


def _distinct_pings(roles: Iterable[int | None]) -> tuple[int, ...]:
    distinct = dict.fromkeys(role for role in roles if role)
    return tuple(distinct)[:MAX_PINGS]
