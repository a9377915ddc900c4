"""A cache of a fixed size that servers share, and from which none can push the others out."""

import math
import pickle
from dataclasses import dataclass
from typing import Generic, TypeVar, cast
from weakref import WeakValueDictionary

from cachetools import RRCache

T = TypeVar("T")

ENTRY_OVERHEAD = 600  # bytes, for its key and its place in the tables


@dataclass
class _Entry:
    pickled: bytes  # a pickle takes a fifth of the objects' memory, and its size is known


def _size(entry: _Entry) -> int:
    return len(entry.pickled) + ENTRY_OVERHEAD


class FairCache(Generic[T]):
    """Each server or user holds the entries that it has used, and anyone may read them.

    When the cache is full, whoever holds most gives up an entry. That entry is chosen at random,
    not by age: /review goes through a server's names in the same order each time, so the oldest
    entry is the very one that it needs next.
    """

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._entries = WeakValueDictionary[str, _Entry]()
        self._held: dict[int, RRCache[str, _Entry]] = {}  # by owner

    def get(self, key: str, owner: int) -> T | None:
        entry = self._entries.get(key)
        if not entry:
            return None
        if owner not in self._held or self._held[owner].get(key) is not entry:
            self._hold(key, entry, owner)
        return cast(T, pickle.loads(entry.pickled))

    def put(self, key: str, value: T, owner: int) -> None:
        entry = self._entries[key] = _Entry(pickle.dumps(value))
        self._hold(key, entry, owner)

    def _hold(self, key: str, entry: _Entry, owner: int) -> None:
        held = self._held.setdefault(owner, RRCache(math.inf, getsizeof=_size))
        held[key] = entry
        while sum(each.currsize for each in self._held.values()) > self._max_bytes:
            greediest = max(self._held, key=lambda each: self._held[each].currsize)
            self._held[greediest].popitem()
            if not self._held[greediest]:
                del self._held[greediest]
