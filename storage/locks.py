"""File locks, through which the bot and the terminal commands learn of one another."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from storage.errors import StorageError, translated


class WriteAlarm:
    """Remembers that a write has failed, without writing anything.

    Other processes learn of it through a file lock, which takes no room on a full disk.
    """

    def __init__(self, path: Path) -> None:
        self.problem = ""  # for the operator only, since it names the file
        self._path = path
        self._lock = FileLock(f"{path.resolve()}.failing.lock", blocking=False)

    def set(self, problem: str) -> None:
        self.problem = problem
        with suppress(OSError):
            self._lock.acquire()

    def clear(self) -> None:
        self.problem = ""
        self._lock.release(force=True)

    def is_set_elsewhere(self) -> bool:
        """Whether another process is failing to write."""
        with translated(self._path):
            return _is_taken(self._lock)


@contextmanager
def sole_bot(path: Path) -> Iterator[None]:
    """Hold the lock that only one bot can have. The system frees it however the process ends."""
    lock = _bot_lock(path)
    with translated(path):
        try:
            lock.acquire(timeout=1, blocking=True)  # `bot_is_running` holds it for an instant
        except Timeout:
            raise StorageError(
                f"Byline is already running on {path}. Stop that one first.",
            ) from None
    try:
        yield
    finally:
        lock.release()


def bot_is_running(path: Path) -> bool:
    with translated(path):
        return _is_taken(_bot_lock(path))


def _bot_lock(path: Path) -> FileLock:
    return FileLock(f"{path.resolve()}.lock", blocking=False)


def _is_taken(lock: FileLock) -> bool:
    try:
        with lock:
            return False
    except Timeout:
        return True
