"""Taking turns at arXiv: within this process by priority, and with other processes through files."""

import asyncio
import heapq
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from enum import IntEnum
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

LEDGER_BYTES = 4096


class Priority(IntEnum):
    PERSON = 0  # someone is waiting for this answer
    POLL = 1
    BACKGROUND = 2


class Rest(BaseModel):
    """A service's failures in a row, and the wait that they earned."""

    failures: int = 0
    until: float = 0
    cause: str = ""


class Ledger(BaseModel):
    last_request: float = 0
    rests: dict[str, Rest] = {}


class Turns:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._file_locks = FileLock(f"{path}.next", blocking=False), FileLock(f"{path}.lock", blocking=False)
        self._waiting: list[tuple[Priority, int, asyncio.Event]] = []
        self._tickets = count()
        self._busy = False
        self._ledger = Ledger()

    @asynccontextmanager
    async def take(self, priority: Priority) -> AsyncIterator[None]:
        # Whoever waits holds the first lock, so a process with endless work cannot keep the second to itself.
        turnstile, line = self._file_locks
        async with self._in_process(priority):
            async with _held(turnstile):
                await _acquire(line)
            try:
                yield
            finally:
                line.release()

    def is_outranked(self, priority: Priority) -> bool:
        return bool(self._waiting) and self._waiting[0][0] < priority

    def read(self) -> Ledger:
        with suppress(OSError, ValidationError):
            shared = Ledger.model_validate_json(self._path.read_bytes())
            if shared.last_request > self._ledger.last_request:
                self._ledger = shared
        return self._ledger

    def write(self) -> None:
        with suppress(OSError):  # on a full disk, this process still keeps its own pace
            self._path.touch()
            with self._path.open("r+b") as file:  # in place: emptying a file makes its close wait for the disk
                file.write(self._ledger.model_dump_json().encode().ljust(LEDGER_BYTES))
                file.truncate()

    @asynccontextmanager
    async def _in_process(self, priority: Priority) -> AsyncIterator[None]:
        called = asyncio.Event()
        ticket = (priority, next(self._tickets), called)
        heapq.heappush(self._waiting, ticket)
        self._call_next()
        try:
            await called.wait()
            yield
        finally:
            if called.is_set():
                self._busy = False
            else:
                self._waiting.remove(ticket)
                heapq.heapify(self._waiting)
            self._call_next()

    def _call_next(self) -> None:
        if self._waiting and not self._busy:
            self._busy = True
            heapq.heappop(self._waiting)[2].set()


async def _acquire(lock: FileLock) -> None:
    while True:
        with suppress(Timeout):
            lock.acquire()
            return
        await asyncio.sleep(0.02)


@asynccontextmanager
async def _held(lock: FileLock) -> AsyncIterator[None]:
    await _acquire(lock)
    try:
        yield
    finally:
        lock.release()
