"""`byline status`."""

import sys
from datetime import datetime
from pathlib import Path

from bot.cli import terminal
from bot.errors import OperatorError
from bot.services.diagnostics import status as health
from config.settings import Settings
from storage.database import bot_is_running, open_database
from storage.models.destinations import PlaceKind


async def status(settings: Settings) -> None:
    async with open_database(existing(settings.database)) as db:
        found = await health.Monitor(db).read(None)
    running = bot_is_running(settings.database)
    lines = {
        "Bot": f"running. {found.summary}" if running else "not running",
        "Database": f"{settings.database} ({found.papers:,} papers, {found.subscriptions:,} subscriptions)",
        "Last good poll": _moment(found.good_poll) if found.good_poll else "none yet",
        "Last failure": found.problem,
        "Newest paper seen": f"{found.newest[0]}, at {_moment(found.newest[1])}" if found.newest else "none yet",
        "Next announcement": f"{_moment(found.next_announcement)} (weekends are quiet)",
        "Waiting posts": f"{sum(found.waiting.values()):,}",
    }
    for label, value in lines.items():
        if value:
            print(f"{label + ':':19}{terminal.inert(value)}")
    for destination in found.paused:
        place = destination.place
        print(f"{'Paused:':19}{'user' if place.kind is PlaceKind.DM else 'channel'} {place.id}: {destination.paused}")
    sys.exit(1 if found.overdue else 0)


def existing(path: Path) -> Path:
    if not path.exists():
        raise OperatorError(f"There is no database at {path}. “byline run” creates it; BYLINE_DATABASE moves it.")
    return path


def _moment(when: datetime) -> str:
    return f"{when.astimezone():%a %d %b %Y %H:%M %Z}"
