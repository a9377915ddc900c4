"""`byline backup`."""

from pathlib import Path

from bot.cli import terminal
from bot.services.diagnostics.backup import BackupTargetError, back_up
from config.settings import Settings


async def run(settings: Settings, destination: Path) -> None:
    try:
        copy = await back_up(settings.database, destination)
    except BackupTargetError as error:
        raise terminal.UsageError(error) from error
    print(copy)
