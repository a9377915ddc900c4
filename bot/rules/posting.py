"""How the events that wait for a destination are divided into messages."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from hashlib import blake2b

from storage.models.destinations import DeliveryMode, Destination, PlaceKind
from storage.models.posts import Notice, Post, PostStyle

FLOOD = 10  # more papers than this go out as lists
LONGEST_LIST = 50
MOST_PINGS = 20


def plan(destination: Destination, waiting: Sequence[Notice], fits: Callable[[Post], bool]) -> list[Post]:
    """The messages to send next. Cards go one at a time, so that the rest can still join a list."""
    if destination.preferences.delivery is not DeliveryMode.INSTANT:
        return _pack(PostStyle.DIGEST, waiting, fits)
    if len(waiting) > FLOOD and destination.place.kind is not PlaceKind.FORUM:
        return _pack(PostStyle.LIST, waiting, fits)
    return [Post(PostStyle.CARD, (notice,), _pings([notice])) for notice in waiting[:1]]


def nonce(destination: Destination, post: Post) -> str:
    """The same for the same events in the same place, in any run. Discord's nonces span all channels."""
    content = " ".join([str(destination.place.id), *(notice.url for notice in post.notices)])
    return blake2b(content.encode(), digest_size=12).hexdigest()


def _pack(style: PostStyle, waiting: Sequence[Notice], fits: Callable[[Post], bool]) -> list[Post]:
    """Grouped by author, with topics and then the doubtful last. Only the first message pings."""
    left = sorted(waiting, key=lambda n: (not n.sure, not n.causes[0].printed, [c.subject.lower() for c in n.causes]))
    posts: list[Post] = []

    def first(count: int) -> Post:
        return Post(style, tuple(left[:count]), () if posts else _pings(waiting), len(waiting), continued=bool(posts))

    while left:
        counts = range(2, min(len(left), LONGEST_LIST) + 1)
        count = 1 + bisect_left(counts, True, key=lambda count: not fits(first(count)))
        posts.append(first(count))
        del left[:count]
    return posts


def _pings(notices: Sequence[Notice]) -> tuple[int, ...]:
    roles = (cause.ping for notice in notices for cause in notice.causes if cause.sure and cause.ping)
    return tuple(dict.fromkeys(roles))[:MOST_PINGS]
