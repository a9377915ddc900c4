"""Failures of the database, in words for its operator."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.errors import OperatorError

RESTORE = "Move it aside, then restore a backup or start afresh."


class StorageError(OperatorError):
    """The message names the file, the cause and the remedy."""


@contextmanager
def translated(path: Path) -> Iterator[None]:
    """Turn troubles with the file or the disk into StorageError. Faults in our own SQL pass through."""
    try:
        yield
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                problem = f"is damaged ({error}). {RESTORE}"
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                problem = f"cannot be written ({error}). Free some disk space; nothing already saved is lost."
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                problem = f"cannot be opened for writing ({error}). Check the path and its permissions."
            case sqlite3.SQLITE_BUSY:
                problem = "is locked by another program. Try again when that has finished."
            case _:
                raise
        raise StorageError(f"The database {path} {problem}") from error
    except OSError as error:
        raise StorageError(f"The database {path} cannot be used: {error}.") from error
