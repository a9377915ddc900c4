"""Caches that end with a spell of work."""

from bot import runtime
from bot.caches import cached_until_idle


def test_releasing_memory_empties_them():
    @cached_until_idle(maxsize=1)
    def fresh():
        return object()

    first = fresh()
    assert fresh() is first
    runtime.release_memory()
    assert fresh() is not first
