"""The file itself: what is refused, migrated and copied."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.services.papers import store
from storage import schema, state
from storage.database import open_database
from storage.errors import StorageError, translated
from storage.locks import bot_is_running, sole_bot
from storage.models.paper import Paper
from storage.papers import papers


@pytest.fixture
async def path(tmp_path):
    """A database with the seed papers."""
    async with open_database(path := tmp_path / "odd name?#%" / "byline.db") as db:
        await store.prepare(db)
    return path


def execute(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def scribble(path):
    content = bytearray(path.read_bytes())
    content[8192:-8192] = b"\xa5" * (len(content) - 16384)
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (scribble, "damaged.*restore a backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged.*restore a backup"),
        (lambda path: path.write_text("A shopping list\n" * 100), "damaged.*restore a backup"),
        (lambda path: execute(path, "PRAGMA user_version = 999"), "newer Byline.*Upgrade"),
        (
            lambda path: execute(path, "PRAGMA application_id = 7"),
            "another program.*BYLINE_DATABASE",
        ),
    ],
    ids=["scribbled on", "cut short", "text", "newer", "foreign"],
)
async def test_a_file_that_cannot_be_trusted_is_refused_untouched(path, spoil, advice):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=advice) as refusal:
        async with open_database(path):
            pass
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == before


async def test_an_upgrade_is_preceded_by_one_copy(path, monkeypatch):
    released = schema.migrations()
    monkeypatch.setattr(
        schema, "migrations", lambda: [*released, "CREATE TABLE a (x)", "CREATE TABLE b (x)"]
    )
    async with open_database(path) as db:
        assert await papers.count(db.read) == 18
    assert execute(path, "PRAGMA user_version") == [(len(released) + 2,)]
    (copy,) = path.parent.glob("*.bak")
    assert copy.name == f"byline.db.v{len(released)}.bak"
    assert execute(copy, "PRAGMA user_version") == [(len(released),)]
    assert execute(copy, "SELECT name FROM sqlite_master WHERE name IN ('a', 'b')") == []


async def test_a_terminal_command_does_not_upgrade_under_a_running_bot(path, monkeypatch):
    released = schema.migrations()
    async with open_database(path, as_bot=True):
        monkeypatch.setattr(schema, "migrations", lambda: [*released, "CREATE TABLE a (x)"])
        with pytest.raises(StorageError, match=r"older Byline is running.*Restart the bot"):
            schema.prepare(path)
    assert execute(path, "PRAGMA user_version") == [(len(released),)]
    assert not list(path.parent.glob("*.bak"))
    async with open_database(path, as_bot=True):
        assert execute(path, "PRAGMA user_version") == [(len(released) + 1,)]


async def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    released = schema.migrations()
    monkeypatch.setattr(
        schema, "migrations", lambda: [*released, "DELETE FROM papers; DROP TABLE absent"]
    )
    with pytest.raises(sqlite3.OperationalError):
        schema.prepare(path)
    assert execute(path, "SELECT count(*), user_version FROM papers, pragma_user_version") == [
        (18, len(released))
    ]


async def test_a_new_database_leaves_no_copies(path):
    assert not list(path.parent.glob("*.bak"))
    assert execute(path, "PRAGMA journal_mode") == [("wal",)]


async def test_a_full_disk_loses_nothing_committed_and_work_resumes(path):
    bulky = [Paper(f"2401.{n:05}", "Title", ("Ada Brandt",), "word " * 2000) for n in range(1, 100)]
    async with open_database(path) as db:

        async def save(pages):
            async with db.transaction() as tx:
                await tx.run(f"PRAGMA max_page_count = {pages}")
                await state.POLL_PROBLEM.set(tx, "written with the papers")
                await store.save(tx, bulky)

        with pytest.raises(StorageError, match="Free some disk space"):
            await save(pages=1)
        assert (await papers.count(db.read), await state.POLL_PROBLEM.get(db.read)) == (18, None)
        await save(pages=100_000)
        assert await papers.count(db.read) == 18 + len(bulky)
    schema.verify(path)


async def test_a_folder_or_a_path_under_a_file_is_named(tmp_path):
    (tmp_path / "file").touch()
    causes = {
        tmp_path: "is a folder",
        tmp_path / "file" / "sub" / "byline.db": "file is a file",
        Path(":memory:"): "in memory",
    }
    for path, cause in causes.items():
        for as_bot in (False, True):
            with pytest.raises(StorageError, match=cause):
                async with open_database(path, as_bot=as_bot):
                    pass


@pytest.mark.parametrize(
    ("name", "closed", "cause"),
    [
        ("missing/byline.db", ".", "missing, which is missing and cannot be created"),
        ("byline.db", ".", "folder .* which is read-only"),
        ("byline.db", "byline.db", "byline.db is read-only"),
    ],
)
def test_a_missing_or_read_only_folder_is_named(tmp_path, monkeypatch, name, closed, cause):
    (tmp_path / "byline.db").touch()
    access = os.access

    def as_a_plain_user(place, mode):  # root may write anywhere, whatever chmod says
        return access(place, mode) and not (mode & os.W_OK and place == tmp_path / closed)

    monkeypatch.setattr(os, "access", as_a_plain_user)
    with pytest.raises(StorageError, match=cause), translated(tmp_path / name):
        raise PermissionError


async def test_only_one_bot_holds_a_database_under_any_name(path, tmp_path):
    (alias := tmp_path / "alias.db").symlink_to(path)
    with sole_bot(path):
        assert bot_is_running(alias)
        with pytest.raises(StorageError, match="already running"), sole_bot(alias):
            pass
    assert not bot_is_running(path)


async def test_a_link_into_a_missing_folder_is_named(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "unmounted" / "byline.db")
    with pytest.raises(StorageError, match="whose folder is missing"):
        async with open_database(tmp_path / "link"):
            pass
