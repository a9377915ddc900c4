"""Failures of the database, in words for its operator."""

import os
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
    """Turn troubles with the file or the disk into StorageError. Faults in our SQL pass through."""
    try:
        yield
    except sqlite3.Error as error:
        problem = _sqlite_problem(path, error)
        if not problem:
            raise
        raise StorageError(f"The database {path} {problem}") from error
    except OSError as error:
        problem = _path_problem(path) or f"cannot be used: {error}."
        raise StorageError(f"The database {path} {problem}") from error


def refuse_folder(path: Path) -> None:
    """Raise if the path names no file. SQLite would report a folder as a fault of the disk."""
    if str(path) == ":memory:":
        raise StorageError("The database cannot be kept in memory. Set BYLINE_DATABASE to a file.")
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where it may not look)
        raise StorageError(
            f"The database {path} is a folder, not a file. Docker makes one when it mounts a file "
            "that does not exist yet. "
            f"Set BYLINE_DATABASE to a file, such as {path / 'byline.db'}.",
        )


def _sqlite_problem(path: Path, error: sqlite3.Error) -> str:
    """The cause and its remedy, or "" if neither the file nor the disk is at fault."""
    # The low byte is the primary code: https://www.sqlite.org/rescode.html
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return f"is damaged ({error}). {RESTORE}"
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return _path_problem(path) or (
                f"cannot be written ({error}). Free some disk space; nothing already saved is lost."
            )
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return _path_problem(path) or (
                f"cannot be opened for writing ({error}). Check the path and its permissions."
            )
        case sqlite3.SQLITE_BUSY:
            return "is locked by another program. Try again when that has finished."
    return ""


def _path_problem(path: Path) -> str:
    """Why no database can be written at this path, or ""."""
    folder = path.absolute().parent
    nearest = next(place for place in (folder, *folder.parents) if os.access(place, os.F_OK))
    if not nearest.is_dir():
        return f"cannot be created, because {nearest} is a file, not a folder."
    if nearest != folder:
        return (
            f"is in the folder {folder}, which is missing and cannot be created in {nearest}. "
            "Create or mount it, and let this user write there."
        )
    if not os.access(folder, os.W_OK | os.X_OK):
        return (
            f"is in the folder {folder}, which is read-only for this user. "
            "Let this user write there."
        )
    if path.is_symlink() and not path.resolve().parent.exists():
        return f"is a link to {path.readlink()}, whose folder is missing. Create or mount it."
    if path.exists() and not os.access(path, os.W_OK):
        return "is read-only for this user. Change the file's owner or permissions."
    return ""
