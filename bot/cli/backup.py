"""`byline backup`."""

import asyncio
from pathlib import Path

from bot.cli import terminal
from bot.cli.status import existing
from config.settings import Settings
from storage import schema


async def backup(settings: Settings, path: Path) -> None:
    source = existing(settings.database)
    target = _target(source, path)
    await asyncio.to_thread(schema.copy, source, target)
    print(target)


def _target(source: Path, path: Path) -> Path:
    target = path / source.name if path.is_dir() else path
    if target.resolve() in (source.resolve(), *(Path(f"{source.resolve()}-{end}") for end in ("wal", "shm"))):
        raise terminal.UsageError(f"{target} is the database itself. Give another path.")
    if not target.parent.is_dir():
        raise terminal.UsageError(f"The folder {target.parent} does not exist.")
    if target.exists() and not schema.is_backup(target):
        raise terminal.UsageError(f"{target} exists, and is not an earlier backup. Give another path.")
    return target
