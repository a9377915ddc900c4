"""Papers' texts for the child process that scores them, which has no event loop."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage import schema
from storage.errors import translated
from storage.models.paper import Text


class Texts:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def get(self, keys: Iterable[int]) -> list[Text]:
        """Those of the papers that are stored, in the order asked for."""
        rows = self._connection.execute(
            """
            SELECT papers.key, title, abstract, categories FROM json_each(:keys) AS wanted
            CROSS JOIN papers ON papers.key = wanted.value
            """,
            {"keys": json.dumps(list(keys))},
        )
        return [Text(*row) for row in rows]

    def count(self) -> int:
        return int(self._connection.execute("SELECT papers FROM totals").fetchone()[0])

    def newest(self, limit: int) -> list[int]:
        """The highest keys, the highest first."""
        return self._keys(
            "SELECT key FROM papers INDEXED BY papers_listing ORDER BY key DESC LIMIT :limit",
            limit=limit,
        )

    def reported(self, keys: list[int]) -> list[int]:
        """Those of the papers that a poll found to be new, whoever wrote them."""
        return self._keys(
            "SELECT value FROM json_each(:keys) CROSS JOIN reported ON paper = value",
            keys=json.dumps(keys),
        )

    def with_any(self, words: Iterable[str], limit: int) -> list[int]:
        """The newest papers that have one of these words, which hold only letters and digits."""
        # One row of JSON is several times quicker than a row for each paper.
        rows = self._connection.execute(
            """
            SELECT json_group_array(rowid) FROM (
                SELECT rowid FROM search WHERE search MATCH :expression
                ORDER BY rowid DESC LIMIT :limit)
            """,
            {"expression": " OR ".join(f'"{word}"' for word in words), "limit": limit},
        )
        return list(json.loads(rows.fetchone()[0]))

    def _keys(self, sql: str, **parameters: object) -> list[int]:
        return [key for (key,) in self._connection.execute(sql, parameters)]


@contextmanager
def open_texts(path: Path) -> Iterator[Texts]:
    with translated(path), closing(sqlite3.connect(schema.address(path, "ro"), uri=True)) as db:
        yield Texts(db)
