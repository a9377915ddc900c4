"""Checking, migrating and copying the database file. All of it blocks, so callers use a thread."""

import json
import sqlite3
import time
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from filelock import FileLock

from storage.errors import RESTORE, StorageError, translated
from storage.locks import bot_is_running

APPLICATION_ID = 0x42594C4E
OLDEST_SQLITE = (3, 38)  # for the ->> operator
# A larger file would take too long to check at each start. `byline doctor` checks any size.
CHECKED_BYTES = 200_000_000


def address(path: Path, mode: str) -> str:
    """The URI that opens the file read-only ("ro") or for writing ("rw"), and never creates it."""
    return f"{path.absolute().as_uri()}?mode={mode}"


def migrations() -> list[str]:
    """The scripts in order. A database's format is the number of them that it has been through."""
    scripts = sorted((files("storage") / "migrations").iterdir(), key=lambda script: script.name)
    return [
        script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")
    ]


def prepare(path: Path, *, as_bot: bool = False) -> None:
    """Bring the file to the newest format. An older one is copied first.

    Between installing and restarting, the bot that is running is still the older release. It could
    not use the new format, so a terminal command leaves the file alone.
    """
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageError(
            f"Byline needs SQLite 3.38 or newer, and this Python has {sqlite3.sqlite_version}."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    scripts = migrations()
    with FileLock(f"{path}.migration.lock"):
        version = _checked_version(path, len(scripts)) if path.exists() else 0
        if 0 < version < len(scripts):
            if not as_bot and bot_is_running(path):
                raise StorageError(
                    f"An older Byline is running on {path}, so this one has not upgraded the file. "
                    "Restart the bot, and try again."
                )
            copy(path, path.with_name(f"{path.name}.v{version}.bak"))
        for reached, script in enumerate(scripts[version:], version + 1):
            with closing(sqlite3.connect(path, isolation_level=None)) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
                connection.executescript(
                    f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {reached}; COMMIT"
                )


def _checked_version(path: Path, newest: int) -> int:
    """The file's format, unless it is newer than ours, foreign or damaged."""
    with closing(sqlite3.connect(address(path, "ro"), uri=True)) as connection:
        version, application, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, "
            "pragma_application_id"
        ).fetchone()
    if version > newest:
        raise StorageError(
            f"The database {path} was written by a newer Byline (format {version}; "
            f"this one reads up to {newest}). "
            "Upgrade Byline, or restore a backup made by this version."
        )
    if (tables or version) and application != APPLICATION_ID:
        raise StorageError(
            f"The database {path} belongs to another program. Set BYLINE_DATABASE to another path."
        )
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
    """Whether this is an empty file, or a backup that no bot has been run on."""
    try:
        with closing(sqlite3.connect(f"{address(path, 'ro')}&immutable=1", uri=True)) as connection:
            stamped = connection.execute("SELECT 1 FROM state WHERE name = 'copied_at'").fetchone()
    except sqlite3.Error:
        return path.is_file() and not path.stat().st_size
    return bool(stamped) and not Path(f"{path}-wal").exists()


def copy(path: Path, target: Path) -> None:
    """Write a consistent copy, even while the bot runs. It gets its name only once it is whole."""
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
    """Mark the copy as a backup, and all that waits in it as maybe sent.

    The original goes on posting, so after a restore the channel's history is checked first.
    """
    with duplicate:
        duplicate.execute(
            "INSERT OR IGNORE INTO state VALUES ('copied_at', :now)", {"now": json.dumps(now)}
        )
        duplicate.execute(
            "UPDATE events SET doubt_since = coalesce(doubt_since, :now) WHERE status = 'waiting'",
            {"now": now},
        )
        duplicate.execute(
            "UPDATE messages SET attempted_at = coalesce(attempted_at, :now)", {"now": now}
        )
