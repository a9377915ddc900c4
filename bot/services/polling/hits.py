"""Finding the followed people among the authors of papers.

The cost follows the authors and their hits, not the number of followers.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from more_itertools import chunked

from bot.rules import names
from bot.rules.names import Likeness
from storage.polling import followers
from storage.polling.followers import Followed
from storage.session import Session

PEOPLE_AT_ONCE = 1000


class Hit(NamedTuple):
    """A followed name on a paper."""

    number: int  # of the paper's author list, among those searched
    printed: str
    same: bool  # otherwise the spelling is merely possible


Named = tuple[Followed, list[Hit]]


async def find(db: Session, author_lists: Sequence[Sequence[str]]) -> AsyncIterator[list[Named]]:
    """The people whom these lists may name, some at a time, and those of one name together."""
    index = await asyncio.to_thread(_Index, author_lists)
    everyone = await followers.watching(db, index.keys)
    named: list[Named] = []
    for some in chunked(everyone, PEOPLE_AT_ONCE):
        # The next names are compared while the caller waits for the database.
        comparing = asyncio.get_running_loop().run_in_executor(None, index.named, some)
        if named:
            yield named
        named = await comparing
    del index  # so that judging reuses its memory, since Python keeps much of a peak
    if named:
        yield named


class _Index:
    """The printed names of some author lists.

    Most entries have one item. They share its tuple, since a list each would take megabytes.
    """

    def __init__(self, author_lists: Sequence[Sequence[str]]) -> None:
        self._lists_by_printed: dict[str, tuple[int, ...]] = defaultdict(tuple)
        for number, authors in enumerate(author_lists):
            this_list = (number,)
            for printed in authors:
                self._lists_by_printed[printed] += this_list
        # Under each key by which their followers are filed.
        self._printed_by_key: dict[str, tuple[str, ...]] = defaultdict(tuple)
        for printed in self._lists_by_printed:
            this_name = (printed,)
            for key in names.probe_keys(printed):
                self._printed_by_key[key] += this_name
        self.keys = sorted(self._printed_by_key)  # SQLite looks them up faster in order

    def named(self, everyone: Iterable[Followed]) -> list[Named]:
        """Those of the people who have hits, once under each of their names that has any."""
        named: list[Named] = []
        hits_by_name: dict[str, list[Hit]] = {}
        for followed in everyone:
            for name in followed.person.names:
                if name not in hits_by_name:
                    hits_by_name[name] = self._hits(name, followed.keys)
            if followed.person.other_names:
                named += _by_name(followed, hits_by_name)
            elif hits := hits_by_name[followed.person.name]:
                named.append((followed, hits))
        return named

    def _hits(self, name: str, keys: Iterable[str]) -> list[Hit]:
        """One hit for each list. The same spelling wins over a merely possible one."""
        best: dict[int, Hit] = {}
        for printed in sorted({printed for key in keys for printed in self._printed_by_key[key]}):
            likeness = names.compare(name, printed)
            if likeness is Likeness.DIFFERENT:
                continue
            same = likeness is Likeness.SAME
            for number in self._lists_by_printed[printed]:
                if same or number not in best:
                    best[number] = Hit(number, printed, same)
        return sorted(best.values())


def _by_name(followed: Followed, hits_by_name: Mapping[str, list[Hit]]) -> Iterator[Named]:
    """A person of several names under each. A list counts for the name that fits it best."""
    own = {name: hits_by_name[name] for name in followed.person.names}
    best: dict[int, str] = {}
    for same in (True, False):
        for name, hits in own.items():
            best = {hit.number: name for hit in hits if hit.same is same} | best
    for name, hits in own.items():
        if won := [hit for hit in hits if best[hit.number] == name]:
            person = followed.person.under(name)
            yield followed._replace(person=person, name_key=names.key(name)), won
