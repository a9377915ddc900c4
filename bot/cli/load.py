"""`byline load` and `byline mirror`."""

import gc
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from bot import wiring
from bot.arxiv.errors import ArxivError
from bot.cli import terminal
from bot.errors import UserError
from bot.rules.wording import counted
from bot.services.papers import mirror, snapshot
from config.settings import Settings
from storage.database import Database

BAD_LINES_SHOWN = 100  # for each file
LOG_SECONDS = 10


async def load(settings: Settings, files: list[Path], whole: bool) -> None:
    if missing := [str(path) for path in files if not path.exists()]:
        raise terminal.UsageError(f"There is no file {', '.join(missing)}.")
    gc.set_threshold(100_000)  # millions of records come and go, and none is in a cycle
    async with wiring.open_core(settings) as core:
        await core.db.tune_for_bulk()
        ends = [await _load_file(core.db, path) for path in files]
        if None in ends:
            sys.exit(1)
        if whole:
            await core.services.loader.declare_whole(max(filter(None, ends)))
            terminal.note("Now run “byline mirror”, which fetches only what changed since the snapshot.")


async def _load_file(db: Database, path: Path) -> date | None:
    """Return the newest day of change in the file, or None if it could not be read."""
    good, bad, newest = 0, 0, date.min

    def report(step: snapshot.Step) -> None:
        nonlocal good, bad, newest
        for record in step.bad[: max(BAD_LINES_SHOWN - bad, 0)]:
            terminal.note(f"{path}, line {record.line}: {record.reason}")
        good, bad, newest = good + step.papers, bad + len(step.bad), step.done.newest
        update(f"{path.name}: {counted(step.done.records, 'record')}", step.fraction)

    try:
        with _progress() as update:
            await snapshot.Loader(db).load(path, report)
    except UserError as error:
        terminal.note(f"{error} Stored before that point: {counted(good, 'paper')}." if good else str(error))
        return None
    print(f"{path}: loaded {counted(good, 'paper')}" + (f", skipped {counted(bad, 'bad record')}." if bad else "."))
    return newest if good or not bad else None


async def harvest(settings: Settings) -> None:
    async with wiring.open_core(settings) as core:
        try:
            with _progress() as update:
                total = await mirror.Mirror(core.db, core.arxiv).harvest(
                    lambda size, day: update(f"{size:,} records, up to those changed on {day}", None)
                )
        except ArxivError as error:
            raise UserError(f"{error} Run “byline mirror” again later; it goes on from here.") from error
    print(f"Harvested {counted(total, 'record')}. The index is whole.")


@contextmanager
def _progress() -> Iterator[Callable[[str, float | None], None]]:
    """A bar on a terminal, and a line now and then in a log."""
    console, logged = terminal.console(stderr=True), -float("inf")
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=None)

        def update(text: str, fraction: float | None) -> None:
            nonlocal logged
            text += f" ({fraction:.0%})" if fraction else ""
            bar.update(task, description=text, completed=fraction, total=1 if fraction else None)
            if not console.is_terminal and time.monotonic() - logged > LOG_SECONDS:
                logged = time.monotonic()
                terminal.note(text)

        yield update
