"""What a release stored opens whole, and goes on where it stopped."""

import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from bot.services.viewer import OPERATOR
from storage import papers, schema
from storage.database import open_database
from storage.models import ids
from tests.stage import open_stage

DUMP = Path(__file__).with_name("released") / "format_1.sql"
# Add a migration's digest when it is released, with a dump of a database of that format.
RELEASED_MIGRATIONS = ["26a25540c7bd8e6de42bf05232e0989e9159bf0d035f27afb27f4160332e97e3"]
DERIVED = {
    "accented_title",
    "accented_abstract",
    "expression",
}  # columns that a migration may work out anew
HERS = "2702.00025"  # waits in three channels, and has reached the forum and the DM


def restore(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            f"PRAGMA journal_mode = WAL; BEGIN; {DUMP.read_text(encoding='utf-8')} COMMIT"
        )
    return path


def columns(path):
    """The columns of each ordinary table."""
    with closing(sqlite3.connect(path)) as connection:
        tables = connection.execute(
            "SELECT name FROM pragma_table_list WHERE type = 'table' AND schema = 'main'"
        )
        return {
            table: [column for _, column, *_ in connection.execute(f"PRAGMA table_info({table})")]
            for (table,) in tables.fetchall()
            if not table.startswith("sqlite_")
        }


def rows(path, table, wanted):
    with closing(sqlite3.connect(path)) as connection:
        return set(
            connection.execute(
                f"SELECT {', '.join(c for c in wanted if c not in DERIVED)} FROM {table}"
            )
        )


def test_no_released_migration_is_edited():
    digests = [sha256(script.encode()).hexdigest() for script in schema.migrations()]
    assert digests[: len(RELEASED_MIGRATIONS)] == RELEASED_MIGRATIONS


async def test_every_row_of_format_1_comes_through(tmp_path):
    original, upgraded = restore(tmp_path / "original.db"), restore(tmp_path / "upgraded.db")
    async with open_database(upgraded) as db:
        assert await db.read.value("PRAGMA user_version") == len(schema.migrations())
        assert await db.read.all("PRAGMA foreign_key_check") == []
    schema.verify(upgraded)
    for table, released in columns(original).items():
        before = rows(original, table, released)
        assert before, f"the dump has no row in {table}"
        assert before <= rows(upgraded, table, released), table
    # Buttons on old messages carry ids, so none may be given out again.
    assert rows(original, "sqlite_sequence", ["name", "seq"]) <= rows(
        upgraded, "sqlite_sequence", ["name", "seq"]
    )


@pytest.fixture
async def stage(tmp_path):
    """The bot on the released database, whose channels the stand-in has under new ids."""
    async with open_stage(tmp_path) as stage:
        await stage.stop()
        for path in tmp_path.glob("byline.db*"):
            path.unlink()
        stage.digest, stage.paused, stage.in_doubt = (stage.discord.add_channel() for _ in range(3))
        channels = [
            stage.rig.channel,
            stage.digest,
            stage.paused,
            stage.in_doubt,
            stage.discord.add_channel("forum"),
        ]
        with closing(sqlite3.connect(restore(stage.rig.database))) as connection, connection:
            for destination, channel in enumerate(channels, 1):
                connection.execute(
                    "UPDATE destinations SET place = ? WHERE id = ?", (channel.id, destination)
                )
        stage.skip(hours=1)
        await stage.restart()
        yield stage


async def test_waiting_and_in_doubt_posts_go_out_once(stage):
    await stage.deliver()
    assert [stage.rig.posted(channel) for channel in (stage.paused, stage.in_doubt)] == [
        [HERS],
        [HERS],
    ]
    assert stage.rig.posted(stage.digest) == []
    stage.skip(days=4)
    await stage.deliver()
    assert stage.rig.posted(stage.digest) == [HERS]
    assert len(stage.discord.messages()) == 3


async def test_people_topics_and_answers_keep_their_meaning(stage):
    seen = await papers.get(
        stage.db.read, [ids.key_of(f"2702.000{number}") for number in range(21, 26)]
    )
    for paper in seen.values():  # arXiv still has them
        stage.rig.announce(
            *paper.authors, title=paper.title, abstract=paper.abstract, categories=paper.categories
        )
    parsing = {
        "title": "Dependency parsing with multilingual language models",
        "categories": ["cs.CL"],
    }
    his = stage.rig.announce("Wei Wang", "Marisol Quintanilla", "Tobias Achterberg", **parsing)
    stage.rig.announce(
        "Wei Wang", "Zbigniew Okonkwo", "Henrietta Vasquez", **parsing
    )  # answered with Not them
    on_topic = stage.rig.announce(
        "Ivan Quist", title="Two dark matter halos", categories=["astro-ph.CO"]
    )
    assert await stage.poll()
    assert sorted(await stage.deliver()) == [his, on_topic]
    held_back = await stage.services.review.questions(OPERATOR, str(stage.place.id))
    assert "2702.00023" in [question.paper.id for question in held_back.waiting]
