"""Caches that speed up one spell of work, such as a poll, and are emptied after it.

Their entries lie scattered among that work's garbage, where a few megabytes of them would keep
Python from giving back twenty.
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
