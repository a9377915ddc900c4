"""Tuning the interpreter and the allocator, for the running bot and for a load."""

import ctypes
import gc
import platform
import sys
from functools import cache

from bot import caches

M_ARENA_MAX = -8  # from glibc's malloc.h


def tune() -> None:
    """Keep the event loop responsive while threads work, and keep those threads on one heap."""
    # After each call that waits, a thread needs Python's lock again. Each busy thread may keep it
    # this long, and the event loop makes dozens of such calls in one turn.
    sys.setswitchinterval(0.0005)
    gc.set_threshold(50_000)  # a poll makes a million objects, and hardly any are in a cycle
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
    caches.clear()
    sys._clear_type_cache()  # the names in it lie scattered too, and pin over a megabyte
    gc.collect()
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        return ctypes.CDLL(None)
    return None
