"""A connection that takes named parameters as keywords."""

import asyncio
import json
import sqlite3
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Any

import aiosqlite
from more_itertools import chunked

from storage.errors import translated

# At most this many queries wait at a connection. With more, all their callers would wake at once,
# and stall the event loop.
QUEUED = 4
# There are few sizes, because each is a prepared statement that stays in memory.
ROWS_AT_ONCE = (256, 32, 4, 1)


class Session:
    """Datetimes are passed as seconds, and collections as JSON for `json_each`.

    Many rows go in with one statement. SQLite then works without Python's lock, which it would
    otherwise have to win back for every row while another thread parses.
    """

    def __init__(self, connection: aiosqlite.Connection, path: Path) -> None:
        self._connection = connection
        self._path = path
        self._queued = asyncio.Semaphore(QUEUED)

    async def all(self, sql: str, /, **parameters: object) -> list[sqlite3.Row]:
        bound = {name: _bound(value) for name, value in parameters.items()}
        async with self._queued:
            with translated(self._path):
                return list(await self._connection.execute_fetchall(sql, bound))

    async def column(self, sql: str, /, **parameters: object) -> list[Any]:
        return [row[0] for row in await self.all(sql, **parameters)]

    async def value(self, sql: str, /, **parameters: object) -> Any:
        """The first column of the first row, or None."""
        return next(iter(await self.column(sql, **parameters)), None)

    async def run(self, sql: str, /, **parameters: object) -> None:
        await self.all(sql, **parameters)

    async def insert(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        """Run a statement in which {rows} follows VALUES. For wide rows, this beats JSON."""
        for size in ROWS_AT_ONCE:
            filled = len(rows) - len(rows) % size
            if not filled:
                continue
            row_marks = ",".join("?" * len(rows[0]))
            statement = sql.format(rows=",".join([f"({row_marks})"] * size))
            values = [list(chain(*some)) for some in chunked(rows[:filled], size)]
            with translated(self._path):
                await self._connection.executemany(statement, values)
            rows = rows[filled:]


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def optional_moment(seconds: float | None) -> datetime | None:
    if seconds is None:
        return None
    return moment(seconds)


def _bound(value: object) -> object:
    if isinstance(value, datetime):
        return value.timestamp()
    if isinstance(value, list | tuple | set | frozenset):
        return json.dumps(list(value), ensure_ascii=False)
    return value
