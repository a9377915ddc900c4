"""Showing how far a long command has come."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from bot.cli import terminal
from bot.cli.console import console

LOG_SECONDS = 10


class Meter:
    """A bar on a terminal, and a line now and then in a log."""

    def __init__(self, bar: Progress) -> None:
        self._bar = bar
        self._task = bar.add_task("", total=None)
        self._logged_at = -math.inf

    def update(self, text: str, fraction: float = 0) -> None:
        if fraction:
            text = f"{text} ({fraction:.0%})"
            self._bar.update(self._task, completed=fraction, total=1)
        self._bar.update(self._task, description=text)
        if self._bar.disable and time.monotonic() - self._logged_at > LOG_SECONDS:
            self._logged_at = time.monotonic()
            terminal.note(text)


@contextmanager
def open_meter() -> Iterator[Meter]:
    stderr = console(stderr=True)
    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TimeElapsedColumn(),
        console=stderr,
        transient=True,
        redirect_stdout=console().is_terminal,  # results must still reach a pipe
        disable=not stderr.is_terminal,
    ) as bar:
        yield Meter(bar)
