"""Servers share one cache of a fixed size."""

import random

from bot.services.authors.fair_cache import FairCache

VALUE = "x" * 100_000
ROOM = 100  # values
SMALL, LARGE = 1, 2  # servers


def new_cache():
    random.seed(0)
    return FairCache((ROOM + 1) * len(VALUE))


def misses(cache, owner, keys):
    """Go through the keys, and put in those that are missing."""
    count = 0
    for key in keys:
        if cache.get(str(key), owner) != VALUE:
            cache.put(str(key), VALUE, owner)
            count += 1
    return count


def test_one_server_may_fill_it_and_no_more_is_kept():
    cache = new_cache()
    assert [misses(cache, LARGE, range(ROOM)) for _ in range(2)] == [ROOM, 0]
    misses(cache, LARGE, range(5 * ROOM))
    assert sum(cache.get(str(key), LARGE) == VALUE for key in range(5 * ROOM)) == ROOM


def test_a_list_that_is_a_little_too_long_is_mostly_remembered():
    cache = new_cache()
    *_, last = [misses(cache, LARGE, range(ROOM + 10)) for _ in range(5)]
    assert last < ROOM / 3


def test_a_server_reads_anothers_entries_and_keeps_them_when_that_one_floods_the_cache():
    cache = new_cache()
    misses(cache, LARGE, range(ROOM // 4))
    assert misses(cache, SMALL, range(ROOM // 4)) == 0
    misses(cache, LARGE, range(10 * ROOM))
    assert misses(cache, SMALL, range(ROOM // 4)) == 0


def test_a_newer_value_is_read_by_all():
    cache = new_cache()
    cache.put("name", "old", SMALL)
    cache.put("name", "new", LARGE)
    assert cache.get("name", SMALL) == "new"
