"""Tuning the interpreter and the allocator, for the running bot and for a load."""

import ctypes
import gc
import platform
import sys
from functools import cache

from bot.rules.identity import bylines, counts
from bot.rules.names import parsed
from storage.models import ids

M_ARENA_MAX = -8  # from glibc's malloc.h

# They speed up a day's work. Their entries then lie scattered among its garbage, where a few
# megabytes of them keep Python from giving back twenty.
_DAY_CACHES = (bylines.signer, counts._bundled, parsed.parse, ids.key_of)


def tune() -> None:
    """Keep the event loop responsive while threads work, and keep those threads on one heap."""
    sys.setswitchinterval(0.001)
    gc.freeze()  # a full collection then skips all that the imports made
    if glibc := _glibc():
        glibc.mallopt(M_ARENA_MAX, 1)


def tune_for_load() -> None:
    """Favour the speed of a snapshot's load, in a process that does nothing else."""
    gc.set_threshold(100_000)  # millions of records come and go, and none is in a cycle
    # The thread that runs SQLite waits this long for the parser, after every statement.
    sys.setswitchinterval(0.0002)


def release_memory() -> None:
    """Give back the memory that a day's pages took, which Python and glibc would keep."""
    for cached in _DAY_CACHES:
        cached.cache_clear()
    gc.collect()
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        return ctypes.CDLL(None)
    return None
