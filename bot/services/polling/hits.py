"""Finding the followed people among the authors of papers.

The cost follows the authors and their hits, not the number of followers.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from more_itertools import chunked

from bot.rules import names
from bot.rules.names import Likeness
from storage import followers, subscriptions
from storage.followers import Followed
from storage.models.subscriptions import Subscription
from storage.session import Session

KEYS_AT_ONCE = 5000  # so that reading the followers never holds up the event loop
NAMES_AT_ONCE = 1000


class Hit(NamedTuple):
    """A followed name on a paper."""

    number: int  # of the paper's author list, among those searched
    printed: str
    same: bool  # otherwise the spelling is merely possible


class Named(NamedTuple):
    """A followed person whom some of the lists may name."""

    followed: Followed
    subscriptions: list[Subscription]
    hits: list[Hit]


async def find(db: Session, author_lists: Sequence[Sequence[str]]) -> AsyncIterator[list[Named]]:
    """The followed people whom these lists may name, some at a time, and those of a name together.

    A subscription may move to another person at any moment, as when a user chooses one. It keeps
    its name, so the names are found first, and then whoever follows them by that time.
    """
    lists_by_printed = await asyncio.to_thread(_lists_by_printed, author_lists)
    printed_by_name = await _printed_by_followed_name(db, lists_by_printed)
    for name_keys in chunked(sorted(printed_by_name), NAMES_AT_ONCE):
        everyone = await followers.of_names(db, name_keys)
        with_hits = await asyncio.to_thread(_compare, everyone, printed_by_name, lists_by_printed)
        wanted = [each for followed, _ in with_hits for each in followed.subscriptions]
        existing = await subscriptions.get(db, wanted)
        yield [
            Named(followed, [existing[s] for s in followed.subscriptions if s in existing], hits)
            for followed, hits in with_hits
        ]


def _lists_by_printed(author_lists: Sequence[Sequence[str]]) -> dict[str, list[int]]:
    lists_by_printed = defaultdict(list)
    for number, authors in enumerate(author_lists):
        for printed in authors:
            lists_by_printed[printed].append(number)
    return lists_by_printed


async def _printed_by_followed_name(db: Session, printed: Iterable[str]) -> dict[str, set[str]]:
    """For the key of each followed name, the printed names that are worth comparing with it."""
    printed_by_probe = await asyncio.to_thread(_printed_by_probe, printed)
    printed_by_name = defaultdict(set)
    for probes in chunked(printed_by_probe, KEYS_AT_ONCE):
        for probe, name_key in await followers.watching(db, probes):
            printed_by_name[name_key].update(printed_by_probe[probe])
    return printed_by_name


def _printed_by_probe(all_printed: Iterable[str]) -> dict[str, list[str]]:
    """The printed names, under each key by which their followers are filed."""
    printed_by_probe = defaultdict(list)
    for printed in all_printed:
        for probe in names.probe_keys(printed):
            printed_by_probe[probe].append(printed)
    return printed_by_probe


def _compare(
    everyone: Iterable[Followed],
    printed_by_name: Mapping[str, set[str]],
    lists_by_printed: Mapping[str, list[int]],
) -> list[tuple[Followed, list[Hit]]]:
    """Those of the people who have hits."""

    @cache
    def hits_of(name: str, name_key: str) -> list[Hit]:
        """One hit for each list. The same spelling wins over a merely possible one."""
        best: dict[int, Hit] = {}
        for printed in sorted(printed_by_name[name_key]):
            likeness = names.compare(name, printed)
            if likeness is Likeness.DIFFERENT:
                continue
            same = likeness is Likeness.SAME
            for number in lists_by_printed[printed]:
                if same or number not in best:
                    best[number] = Hit(number, printed, same)
        return sorted(best.values())

    found = ((each, hits_of(each.person.name, each.name_key)) for each in everyone)
    return [(followed, hits) for followed, hits in found if hits]
