"""What the processes at one gate tell each other: the last request's time and the cooldowns."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from bot.arxiv.cooldowns import Cooldown

LEDGER_BYTES = 4096
LOCK_SECONDS = 0.2  # an edit takes far less, so a process that holds it longer is suspended


class Ledger(BaseModel):
    last_request: float = 0
    rests: dict[str, Cooldown] = {}  # the cooldowns, by service

    def cooldown(self, service: str) -> Cooldown:
        return self.rests.get(service, Cooldown())


class LedgerFile:
    """A ledger in a file, or only in memory for as long as the file cannot be written.

    `files` is the one thread in which a gate's files are used.
    """

    def __init__(self, path: Path, files: Executor) -> None:
        self._path = path
        self._files = files
        self._lock = FileLock(f"{path}.edit.lock", timeout=LOCK_SECONDS)
        self._last_edit = Ledger()
        self._saved = True

    def read_now(self) -> Ledger:
        """Read on the calling thread, for code that cannot await. This blocks the event loop."""
        if self._saved:
            with suppress(OSError, ValidationError):
                return Ledger.model_validate_json(self._path.read_bytes())
        return self._last_edit

    async def read(self) -> Ledger:
        return await asyncio.wrap_future(self._files.submit(self.read_now))

    async def edit(self, change: Callable[[Ledger], None]) -> None:
        """The change is made even if the caller is cancelled meanwhile."""
        await asyncio.shield(asyncio.wrap_future(self._files.submit(self._edit, change)))

    def _edit(self, change: Callable[[Ledger], None]) -> None:
        with ExitStack() as stack:
            with suppress(OSError):
                stack.enter_context(self._lock)
            ledger = self.read_now()
            change(ledger)
            self._last_edit = ledger
            self._write(ledger)

    def _write(self, ledger: Ledger) -> None:
        self._saved = False
        with suppress(OSError):
            self._path.touch()
            # In place, because emptying a file makes its close wait for the disk.
            with self._path.open("r+b") as file:
                file.write(ledger.model_dump_json().encode().ljust(LEDGER_BYTES))
                file.truncate()
            self._saved = True
