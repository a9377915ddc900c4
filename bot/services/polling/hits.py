"""Finding the followed names among the authors of papers."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from bot.rules import names
from bot.rules.names import Likeness
from storage import people
from storage.models.people import Person
from storage.session import Session

KEYS_AT_ONCE = 5000  # so that reading the followers never holds up the event loop


class Hit(NamedTuple):
    """A followed name on a paper."""

    person: Person
    printed: str
    same: bool  # otherwise the spelling is merely possible


async def find(db: Session, author_lists: Sequence[Sequence[str]]) -> list[list[Hit]]:
    """For each list of authors, one hit for each followed person whom it may name.

    The cost follows the authors and their hits, not the number of followers.
    """
    printed_by_key = await asyncio.to_thread(_probe_keys, author_lists)
    keys = list(printed_by_key)
    watchers = []
    for start in range(0, len(keys), KEYS_AT_ONCE):
        watchers += await people.watching(db, keys[start : start + KEYS_AT_ONCE])
    hits_by_printed = await asyncio.to_thread(_compare, printed_by_key, watchers)
    return [_best_hits(authors, hits_by_printed) for authors in author_lists]


def _probe_keys(author_lists: Iterable[Sequence[str]]) -> dict[str, list[str]]:
    """The printed names, under each key by which their followers are filed."""
    printed_by_key = defaultdict(list)
    for printed in set().union(*author_lists):
        for key in names.probe_keys(printed):
            printed_by_key[key].append(printed)
    return printed_by_key


def _compare(
    printed_by_key: Mapping[str, list[str]],
    watchers: Iterable[tuple[str, Person]],
) -> dict[str, dict[int, Hit]]:
    """The hits of each printed name, by the id of the person."""
    # Going key by key keeps the names that are compared in the parser's cache.
    compare = cache(names.compare)
    hits_by_printed: dict[str, dict[int, Hit]] = defaultdict(dict)
    for key, person in watchers:
        for printed in printed_by_key[key]:
            likeness = compare(person.name, printed)
            if likeness is not Likeness.DIFFERENT:
                same = likeness is Likeness.SAME
                hits_by_printed[printed][person.id] = Hit(person, printed, same)
    return hits_by_printed


def _best_hits(authors: Sequence[str], hits_by_printed: Mapping[str, dict[int, Hit]]) -> list[Hit]:
    """One hit for each person. The same spelling wins over a merely possible one."""
    best: dict[int, Hit] = {}
    for printed in authors:
        for person, hit in hits_by_printed.get(printed, {}).items():
            if hit.same or person not in best:
                best[person] = hit
    return list(best.values())
