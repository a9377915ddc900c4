"""The least that any program would do: parse records, and store them with a full-text index."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from operator import itemgetter
from pathlib import Path

from lxml import etree

INDEX = """
    INSERT INTO search (rowid, title, abstract)
    SELECT rowid, title, abstract FROM papers WHERE rowid > ?
"""

Row = tuple[str, str, str, str, str]


def store(path: Path, batches: Iterable[list[Row]]) -> None:
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            """
            PRAGMA journal_mode = WAL;
            CREATE TABLE papers (id TEXT UNIQUE, title, abstract, authors, categories);
            CREATE VIRTUAL TABLE search USING fts5(title, abstract, content = papers);
            """
        )
        for rows in batches:
            with db:
                (last,) = db.execute("SELECT coalesce(max(rowid), 0) FROM papers").fetchone()
                db.executemany("INSERT INTO papers VALUES (?, ?, ?, ?, ?)", rows)
                db.execute(INDEX, [last])


def oai_rows(page: bytes) -> list[Row]:
    rows = []
    for record in etree.fromstring(page).iter("{*}arXiv"):
        authors = []
        for author in record.iter("{*}author"):
            authors.append(f"{author.findtext('{*}forenames')} {author.findtext('{*}keyname')}")
        row = (
            record.findtext("{*}id", ""),
            record.findtext("{*}title", ""),
            record.findtext("{*}abstract", ""),
            ", ".join(authors),
            record.findtext("{*}categories", ""),
        )
        rows.append(row)
    return rows


def snapshot_rows(path: Path) -> Iterator[list[Row]]:
    fields = itemgetter("id", "title", "abstract", "authors", "categories")
    with path.open(encoding="utf-8") as lines:
        while records := list(map(json.loads, islice(lines, 5000))):
            yield [fields(record) for record in records]
