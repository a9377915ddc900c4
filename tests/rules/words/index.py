"""A real FTS5 index of a few texts."""

import sqlite3
from contextlib import closing

from bot.rules import words
from storage import schema

(CREATE_INDEX,) = [
    s for s in schema.migrations()[0].split(";") if "CREATE VIRTUAL TABLE search" in s
]


def matching(expression, papers):
    """The positions of the (title, abstract) pairs that match."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(CREATE_INDEX)
        for position, (title, abstract) in enumerate(papers):
            row = (position, "".join(words.indexed(title)), "".join(words.indexed(abstract)))
            db.execute("INSERT INTO search (rowid, title, abstract) VALUES (?, ?, ?)", row)
        return {
            key
            for (key,) in db.execute("SELECT rowid FROM search WHERE search MATCH ?", [expression])
        }


def matches(query, text):
    """Whether the text matches, which must not depend on whether it is a title or an abstract."""
    hits = matching(words.expression(query), [(text, ""), ("", text)])
    assert len(hits) != 1
    return bool(hits)
