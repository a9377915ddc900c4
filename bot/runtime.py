"""Tuning the interpreter and the allocator for a process that runs for months."""

import ctypes
import gc
import platform
import sys

M_ARENA_MAX = -8  # from glibc's malloc.h


def tune() -> None:
    """Keep the event loop responsive while threads work, and keep those threads on one heap."""
    sys.setswitchinterval(0.001)
    gc.freeze()  # a full collection then skips all that the imports made
    if glibc := _glibc():
        glibc.mallopt(M_ARENA_MAX, 1)


def release_memory() -> None:
    """Give back the tens of megabytes that a day's pages took, which glibc would keep."""
    if glibc := _glibc():
        glibc.malloc_trim(0)


def _glibc() -> ctypes.CDLL | None:
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        return ctypes.CDLL(None)
    return None
