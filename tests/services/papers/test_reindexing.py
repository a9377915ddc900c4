"""A released database's index and topics, renewed by today's rules."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.rules import words
from bot.services.papers import reindexing
from storage.database import open_database
from storage.papers import search
from storage.subscriptions import topics
from tests.storage.test_upgrade import restore

RELEASED = Path(__file__).parents[2] / "storage" / "released"
OLD_TOPICS = {  # as the release stored them
    "quasar -lensing": '("lensing" OR "lensings") AND ("quasar" OR "quasars")',
    "quasar NOT lensing": '("lensing" OR "lensings") AND ("not" OR "nots") AND ("quasar" OR "quasars")',
    "-lensing": '("lensing" OR "lensings")',
    "au:Quist": '("au") AND ("quist" OR "quists")',
}
ADD_TOPIC = """
    INSERT INTO subscriptions (destination, topic, expression, category, created_at)
    VALUES (1, ?, ?, '', 0)
"""
TITLES = {1: "Quasar winds in MoS$_2$", 2: r"Quasar \textbf{L}ensing", 3: "X-ray MoS₂", 4: "Plain"}


@pytest.fixture
def released(tmp_path, monkeypatch):
    monkeypatch.setattr(reindexing, "PAPERS_AT_ONCE", 2)
    path = restore(RELEASED / "format_1.sql", tmp_path / "released.db")
    with closing(sqlite3.connect(path)) as connection, connection:
        for key, title in TITLES.items():
            connection.execute(
                """
                INSERT INTO papers (key, submitted, source, stored_at, pinned, categories, title, authors,
                                    abstract, comment, journal_ref, doi)
                VALUES (?, 0, 1, 0, 1, '', ?, '[]', 'A set-up for CMS.', '', '', '')
                """,
                (key, title),
            )
        connection.execute("INSERT INTO search (search) VALUES ('rebuild')")
        connection.executemany(ADD_TOPIC, OLD_TOPICS.items())
    return path


async def assert_renewed(db):
    async with db.transaction() as tx:
        await tx.run("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)")
    assert sorted(await search.best(db.read, words.expression("MoS2 setup"))) == [1, 3]
    stored = await db.read.all("SELECT topic, expression FROM subscriptions WHERE person IS NULL")
    hits = {
        topic: await topics.papers_matching(db.read, expression, TITLES)
        for topic, expression in stored
    }
    assert hits == {
        '"dark matter" halo': [],
        "quasar lensing": [2],
        "quasar not lensing": [],
        "lensing": [2],
        "au Quist": [],
    }


async def test_papers_and_topics_are_read_anew_once(released, caplog):
    async with open_database(released) as db:
        await reindexing.renew(db)
        await assert_renewed(db)
        assert "Updating the search index: 0 of" in caplog.text
        caplog.clear()
        await reindexing.renew(db)
        assert not caplog.text


async def test_an_interrupted_renewal_goes_on_where_it_stopped(released, caplog):
    async with open_database(released) as db:
        renewal = asyncio.create_task(reindexing.renew(db))
        while not await reindexing.RENEWAL.get(db.read):
            pass
        renewal.cancel()
        await asyncio.wait([renewal])
        reached = await reindexing.RENEWAL.get(db.read)
        assert not reached.finished
    async with open_database(released) as db:
        await reindexing.renew(db)
        await assert_renewed(db)
    assert f"Updating the search index: {reached.papers} of" in caplog.text


async def test_two_processes_can_renew_at_once(released):
    async with open_database(released) as one, open_database(released) as other:
        await asyncio.gather(reindexing.renew(one), reindexing.renew(other))
        await assert_renewed(one)


async def test_a_later_rule_renews_again(released, monkeypatch):
    async with open_database(released) as db:
        await reindexing.renew(db)
        async with db.transaction() as tx:
            await tx.run("UPDATE subscriptions SET expression = id WHERE person IS NULL")
        monkeypatch.setattr(words, "RULE_VERSION", words.RULE_VERSION + 1)
        await reindexing.renew(db)
        await assert_renewed(db)


async def test_of_topics_that_had_operators_only_those_that_are_no_query_are_reworded(tmp_path):
    stored = {  # as the release stored them, with a space to keep equal expressions apart
        "quasar -lensing": words.expression("quasar -lensing"),
        "NOT gate": words.expression("not gate"),
        "lensing": words.expression("lensing"),
        "-lensing": words.expression("lensing") + " ",
    }
    path = restore(RELEASED / "format_10.sql", tmp_path / "released.db")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany(ADD_TOPIC, stored.items())
    async with open_database(path) as db:
        await reindexing.renew(db)
        rows = await db.read.all("SELECT topic, expression FROM subscriptions WHERE id > 7")
    assert dict(rows) == {
        "quasar -lensing": stored["quasar -lensing"],
        "not gate": stored["NOT gate"],
        "lensing": stored["lensing"],
        "-lensing": stored["lensing"],  # its new text is taken
    }


async def test_a_topic_that_is_added_after_the_upgrade_keeps_its_operators(released):
    async with open_database(released) as db:
        await reindexing.renew(db)
        async with db.transaction() as tx:
            await tx.run("UPDATE subscriptions SET topic = 'dark -halo' WHERE id = 2")
        await reindexing.renew(db)
        assert await db.read.value("SELECT topic FROM subscriptions WHERE id = 2") == "dark -halo"
