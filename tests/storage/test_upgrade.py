"""What a release stored opens whole, and goes on where it stopped."""

import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from bot.rules import names, words
from bot.services.viewer import OPERATOR
from storage import schema
from storage.database import open_database
from storage.models import ids
from storage.models.changes import Change, Record, Step
from storage.models.destinations import Place
from storage.models.people import Person
from storage.models.subscriptions import Options
from storage.papers import papers
from storage.subscriptions import changes
from tests.stage import open_stage

# At a release, add the digest of each new migration, and a dump of a database of that format.
RELEASED_MIGRATIONS = [
    "26a25540c7bd8e6de42bf05232e0989e9159bf0d035f27afb27f4160332e97e3",
    "a91a57a974e7bc2ecc5385bf41dc19b02659483265512e80766a5ed181989b1d",
    "9587661b38ead75a71ebdb175677f157472ac72865b72d1ed845199bcf492411",
    "f57e1861c3207e4de91cd4a0d359602fddb4431b3463156112e0befc2c3f94e9",
    "1064fa931a894834ecbbb718e7a2423e5d195932d9068b2be5763f861025a1ea",
    "40779c7120fb1c675dbec8a41e0f0536f1f6fe7456b8aec72156765e0cf57cc4",
    "e88b3084c6344f6bf1418c2fc17efaba9962bc2cd64eb9b698c0f5b9e303997d",
    "82df338f6ae958abafd8150add651497b925d186bb369498d770154421501f38",
    "f486dfa4718115cb4a3c05db60c9c5cc26d688476bd5015b40412e436fad23eb",
    "9de3d57d9f9addf857a19f2c3df6f6dde421e1eb9da051a1cf0e51bc99e4ebee",
]
RELEASED_RULES = (1, 1)  # the latest release's RULE_VERSION for names, and for words
# A migration may work these columns out anew.
DERIVED = {"accented_title", "accented_abstract", "expression", "copied_at"}
AS_RELEASED = {("subscriptions", "citations"): "ifnull(citations, 0)"}  # 0 meant unset
HERS = "2702.00025"  # waits in three channels, and has reached the forum and the DM
CITING = "2702.00900"  # in format 10, its alert waits in the digest's and the paused channel


@pytest.fixture(params=["format_1", "format_10"])
def dump(request):
    """Both dumps have the same places, people and papers."""
    return Path(__file__).with_name("released") / f"{request.param}.sql"


def restore(dump, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            f"PRAGMA journal_mode = WAL; BEGIN; {dump.read_text(encoding='utf-8')} COMMIT"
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
    kept = [AS_RELEASED.get((table, each), each) for each in wanted if each not in DERIVED]
    with closing(sqlite3.connect(path)) as connection:
        return set(connection.execute(f"SELECT {', '.join(kept)} FROM {table}"))


def test_no_released_migration_is_edited():
    digests = [sha256(script.encode()).hexdigest() for script in schema.migrations()]
    assert digests[: len(RELEASED_MIGRATIONS)] == RELEASED_MIGRATIONS


def test_each_migration_has_the_number_of_the_format_that_it_makes():
    numbers = sorted(int(path.name[:4]) for path in Path(schema.__file__).parent.glob("*/*.sql"))
    assert numbers == list(range(1, len(schema.migrations()) + 1))


def test_new_rules_for_names_or_words_come_with_a_new_format():
    """Otherwise a terminal command would rebuild the keys under an older bot that is running."""
    rules_changed = (names.RULE_VERSION, words.RULE_VERSION) != RELEASED_RULES
    assert not rules_changed or len(schema.migrations()) > len(RELEASED_MIGRATIONS)


async def test_every_row_comes_through(dump, tmp_path):
    original = restore(dump, tmp_path / "original.db")
    upgraded = restore(dump, tmp_path / "upgraded.db")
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


async def test_a_stored_no_to_citations_was_only_the_default(tmp_path):
    path = restore(Path(__file__).with_name("released") / "format_10.sql", tmp_path / "old.db")
    scripts = schema.migrations()
    last = next(n for n, script in enumerate(scripts) if "had_citations" in script)
    person = Person(1, 'Ada "citations":false', None)
    no, yes = (Record(person, {}, Options(citations=each)) for each in (False, True))
    change = Change(Place(1, 1), [Step(1, Place(1, 1), no, yes)], open_to_member=False)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript(";".join([*scripts[10:last], f"PRAGMA user_version = {last}"]))
        stored = TypeAdapter(Change).dump_json(change)
        connection.execute("INSERT INTO changes VALUES (1, 1, 0, ?)", [stored])
    async with open_database(path) as db:
        assert set(await db.read.column("SELECT citations FROM subscriptions")) == {None, 1}
        (step,) = (await changes.get(db.read, 1)).steps
    assert (step.before, step.after) == (Record(person, {}, Options()), yes)


@pytest.fixture
async def stage(dump, tmp_path):
    """The bot on the released database, whose channels the stand-in has under new ids."""
    async with open_stage(tmp_path) as stage:
        await stage.stop()
        for path in tmp_path.glob("byline.db*"):
            path.unlink()
        stage.digest, stage.paused, stage.maybe_sent = (
            stage.discord.add_channel() for _ in range(3)
        )
        channels = [
            stage.rig.channel,
            stage.digest,
            stage.paused,
            stage.maybe_sent,
            stage.discord.add_channel("forum"),
        ]
        with closing(sqlite3.connect(restore(dump, stage.rig.database))) as connection, connection:
            for destination, channel in enumerate(channels, 1):
                connection.execute(
                    "UPDATE destinations SET place = ? WHERE id = ?", (channel.id, destination)
                )
        stage.skip(days=1, hours=1)
        await stage.restart()
        yield stage


async def test_waiting_and_half_sent_posts_go_out_once(dump, stage):
    with_alert = [HERS, CITING] if dump.stem == "format_10" else [HERS]
    await stage.deliver()
    assert stage.rig.posted(stage.paused) == with_alert
    assert stage.rig.posted(stage.maybe_sent) == [HERS]
    assert stage.rig.posted(stage.digest) == []
    stage.skip(days=4)
    await stage.deliver()
    assert stage.rig.posted(stage.digest) == with_alert
    assert len(stage.discord.messages()) == 2 * len(with_alert) + 1


async def test_people_topics_and_answers_keep_their_meaning(stage):
    seen = await papers.get(
        stage.db.read, [ids.key_of(f"2702.000{number}") for number in range(21, 27)]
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
