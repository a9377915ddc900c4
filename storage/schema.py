"""Checking, migrating and copying the database file. All of it blocks, so callers use a thread."""

import json
import sqlite3
import time
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from filelock import FileLock

from storage.errors import RESTORE, StorageError, translated

APPLICATION_ID = 0x42594C4E
CHECKED_BYTES = 200_000_000  # a larger file would take too long at each start; `byline doctor` checks any size


def address(path: Path, mode: str) -> str:
    return f"{path.absolute().as_uri()}?mode={mode}"


def migrations() -> list[str]:
    scripts = sorted((files("storage") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


def prepare(path: Path) -> None:
    """Bring the file to the newest schema, with a copy before each step."""
    if sqlite3.sqlite_version_info < (3, 38):
        raise StorageError(f"Byline needs SQLite 3.38 or newer, and this Python has {sqlite3.sqlite_version}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    steps = migrations()
    with FileLock(f"{path}.migration.lock"):
        version = _inspect(path, len(steps)) if path.exists() else 0
        for done, script in enumerate(steps[version:], version):
            if version:
                copy(path, path.with_name(f"{path.name}.v{done}.bak"))
            with closing(sqlite3.connect(path, isolation_level=None)) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
                connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {done + 1}; COMMIT")


def _inspect(path: Path, newest: int) -> int:
    with closing(sqlite3.connect(address(path, "ro"), uri=True)) as connection:
        version, application, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
    if version > newest:
        raise StorageError(
            f"The database {path} was written by a newer Byline (format {version}; this one reads up to {newest}). "
            "Upgrade Byline, or restore a backup made by this version."
        )
    if (tables or version) and application != APPLICATION_ID:
        raise StorageError(f"The database {path} belongs to another program. Set BYLINE_DATABASE to another path.")
    if path.stat().st_size <= CHECKED_BYTES:
        verify(path)
    return int(version)


def verify(path: Path) -> None:
    """Read the whole file, and raise if any of it is damaged."""
    with translated(path), closing(sqlite3.connect(address(path, "ro"), uri=True)) as connection:
        (result,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if result != "ok":
        raise StorageError(f"The database {path} is damaged ({result.splitlines()[-1]}). {RESTORE}")


def is_backup(path: Path) -> bool:
    """Whether this is an empty file, or a copy that no bot has gone on from."""
    try:
        with closing(sqlite3.connect(f"{address(path, 'ro')}&immutable=1", uri=True)) as connection:
            stamped = connection.execute("SELECT 1 FROM state WHERE name = 'copied_at'").fetchone()
    except sqlite3.Error:
        return path.is_file() and not path.stat().st_size
    return bool(stamped) and not Path(f"{path}-wal").exists()


def copy(path: Path, target: Path) -> None:
    """Write a consistent copy, even while the bot runs. It appears under its name only once it is whole."""
    partial = target.with_name(f"{target.name}.partial")
    started = time.time()
    with translated(target):
        try:
            partial.unlink(missing_ok=True)
            with (
                closing(sqlite3.connect(address(path, "ro"), uri=True)) as source,
                closing(sqlite3.connect(partial)) as duplicate,
            ):
                source.backup(duplicate)
                _stamp(duplicate, started)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _stamp(duplicate: sqlite3.Connection, now: float) -> None:
    """Whatever this copy has yet to post, the original may post first."""
    with duplicate:
        duplicate.execute("INSERT OR IGNORE INTO state VALUES ('copied_at', :now)", {"now": json.dumps(now)})
        duplicate.execute(
            "UPDATE events SET doubt_since = coalesce(doubt_since, :now) WHERE status = 'waiting'", {"now": now}
        )
        duplicate.execute("UPDATE messages SET attempted_at = coalesce(attempted_at, :now)", {"now": now})
