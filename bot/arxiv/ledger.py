"""What the processes at one gate tell each other: the last request's time and the cooldowns."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from bot.arxiv.cooldowns import Cooldown

LEDGER_BYTES = 4096
LOCK_SECONDS = 0.2  # an edit takes far less, so a longer wait means that its process is suspended


class Ledger(BaseModel):
    last_request: float = 0
    rests: dict[str, Cooldown] = {}  # by service


class LedgerFile:
    """A ledger in a file, or only in memory for as long as the file cannot be written."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = FileLock(f"{path}.edit.lock", timeout=LOCK_SECONDS)
        self._ledger = Ledger()
        self._saved = True

    def read(self) -> Ledger:
        if self._saved:
            with suppress(OSError, ValidationError):
                self._ledger = Ledger.model_validate_json(self._path.read_bytes())
        return self._ledger

    @contextmanager
    def edit(self) -> Iterator[Ledger]:
        with ExitStack() as stack:
            with suppress(OSError):
                stack.enter_context(self._lock)
            yield self.read()
            self._write()

    def _write(self) -> None:
        self._saved = False
        with suppress(OSError):
            self._path.touch()
            # In place, because emptying a file makes its close wait for the disk.
            with self._path.open("r+b") as file:
                file.write(self._ledger.model_dump_json().encode().ljust(LEDGER_BYTES))
                file.truncate()
            self._saved = True
