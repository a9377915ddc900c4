"""`byline load`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from bot import runtime, wiring
from bot.cli import terminal
from bot.cli.progress import Meter, open_meter
from bot.formats.snapshot import BadRecord
from bot.rules.text.wording import counted
from bot.services.papers.snapshot import FileLoad
from config.settings import Settings

BAD_LINES_SHOWN = 100  # for each file


async def run(settings: Settings, files: list[Path], whole: bool) -> None:
    missing = [str(path) for path in files if not path.exists()]
    if missing:
        raise terminal.UsageError(f"There is no file {', '.join(missing)}.")
    runtime.tune_for_load()
    async with wiring.open_services(settings) as services:
        with open_meter() as meter:
            all_read = await services.loader.load(files, LoadPrinter(meter), whole=whole)
    if not all_read:
        sys.exit(1)
    if whole:
        terminal.note(
            "Now run “byline mirror”, which fetches only what changed since the snapshot.",
        )


class LoadPrinter:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter

    def batch_stored(self, load: FileLoad, bad: Sequence[BadRecord]) -> None:
        earlier = load.skipped - len(bad)
        for record in bad[: max(BAD_LINES_SHOWN - earlier, 0)]:
            terminal.note(f"{load.path}, {record.place}: {record.reason}")
        self._meter.update(
            f"{load.path.name}: {counted(load.done.records, 'record')}",
            load.fraction,
        )

    def file_ended(self, load: FileLoad) -> None:
        papers = counted(load.papers, "paper")
        if load.error and load.papers:
            terminal.note(f"{load.error} Stored before that point: {papers}.")
        elif load.error:
            terminal.note(load.error)
        elif load.skipped:
            print(f"{load.path}: loaded {papers}, skipped {counted(load.skipped, 'bad record')}.")
        else:
            print(f"{load.path}: loaded {papers}.")
