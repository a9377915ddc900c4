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

    def newest(self, limit: int) -> list[int]:
        """The highest keys, the highest first."""
        rows = self._connection.execute(
            "SELECT key FROM papers INDEXED BY papers_listing ORDER BY key DESC LIMIT :limit",
            {"limit": limit},
        )
        return [key for (key,) in rows]


@contextmanager
def open_texts(path: Path) -> Iterator[Texts]:
    with translated(path), closing(sqlite3.connect(schema.address(path, "ro"), uri=True)) as db:
        yield Texts(db)
