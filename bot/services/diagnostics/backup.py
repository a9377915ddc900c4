"""Copying the database.

These functions take a path and never open the database as the other services do, because that
would migrate it, and a backup is most wanted just before an upgrade.
"""

import asyncio
from pathlib import Path

from bot.errors import OperatorError
from storage import schema
from storage.errors import refuse_folder


class BackupTargetError(OperatorError):
    """A backup may not be written to that path."""


async def back_up(database: Path, destination: Path) -> Path:
    """Write a consistent copy to a file or into a folder, and return the copy's path."""
    require_database(database)
    target = _target(database, destination)
    await asyncio.to_thread(schema.copy, database, target)
    return target


def require_database(path: Path) -> None:
    """Raise unless the file exists, for the commands that should not create an empty one."""
    refuse_folder(path)
    try:
        path.stat()
    except OSError as error:
        raise OperatorError(
            f"There is no database at {path} ({error.strerror}). “byline run” creates it; "
            "BYLINE_DATABASE moves it.",
        ) from None


def _target(database: Path, destination: Path) -> Path:
    target = destination
    if destination.is_dir():
        target = destination / database.name
    own_files = [Path(f"{database.resolve()}{ending}") for ending in ("", "-wal", "-shm")]
    if target.resolve() in own_files:
        raise BackupTargetError(f"{target} is the database itself. Give another path.")
    if not target.parent.is_dir():
        raise BackupTargetError(f"The folder {target.parent} does not exist.")
    if target.exists() and not schema.is_backup(target):
        raise BackupTargetError(
            f"{target} exists, and is not an earlier backup. Give another path.",
        )
    return target
