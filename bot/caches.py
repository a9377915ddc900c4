"""Caches that speed up one job, such as a poll, and are emptied after it.

Python gives memory back only in whole blocks. The entries lie scattered among the job's garbage, so
a few megabytes of them would keep twenty in use.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

_clearers: list[Callable[[], None]] = []


def cached_until_idle(maxsize: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `functools.lru_cache`, but `clear` empties it."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        cached = lru_cache(maxsize)(function)
        _clearers.append(cached.cache_clear)
        return cast("Callable[P, T]", cached)

    return decorate


def clear() -> None:
    for clear_one in _clearers:
        clear_one()
