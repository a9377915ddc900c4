"""The child's functions, called in this process, and the cache that they share."""

import subprocess
import sys
from datetime import timedelta

import pytest

from bot.rules.picks.background import Background
from bot.rules.picks.model import Interests, Known, Unwanted
from bot.services import clock
from bot.services.papers import store
from bot.services.picks import cache, scoring
from storage.database import open_database
from storage.models.paper import Paper
from tests.subjects import on


@pytest.fixture
async def db(tmp_path):
    async with open_database(tmp_path / "byline.db") as db:
        await save(db, "2301", "parsing", 5)
        await save(db, "2302", "pulsars", 5)
        yield db


@pytest.fixture
def builds(monkeypatch):
    """The sample of each background that is built."""
    samples = []
    build = Background.of
    monkeypatch.setattr(Background, "of", lambda sample: samples.append(sample) or build(sample))
    return samples


async def save(db, month, subject, count=1):
    papers = [
        Paper(f"{month}.{n + 1:05}", authors=("Ada Brandt",), **on(subject, n))
        for n in range(count)
    ]
    async with db.transaction() as tx:
        await store.save(tx, papers)
    return [paper.key for paper in papers]


def liking(*keys, unwanted=()):
    return Interests(
        tuple(Known(key, "ada") for key in keys), tuple(Unwanted(key, "omar") for key in unwanted)
    )


def prepare_in_a_new_process(db, **later):
    cache._in_memory.clear()
    scoring.prepare(db.path, clock.now() + timedelta(**later))


def cache_file(db):
    return db.path.with_name("byline.db.picks")


async def test_known_unwanted_and_missing_papers_are_not_picked(db):
    known, unwanted, wanted = keys = await save(db, "2401", "kagome", 3)
    interests = liking(known, 7, unwanted=[unwanted, 8])
    (pick,) = scoring.pick(db.path, clock.now(), interests, [*keys, wanted, 9], 5)
    assert (pick.key, pick.like) == (wanted, known)
    assert scoring.explain(db.path, clock.now(), interests, wanted) == pick
    assert scoring.explain(db.path, clock.now(), interests, 9) is None
    assert scoring.pick(db.path, clock.now(), liking(7), keys, 5) == []
    assert scoring.similar(db.path, clock.now(), 7, 5) == []


async def test_a_paper_that_was_just_stored_or_changed_is_read_anew(db, builds):
    (known,) = await save(db, "2401", "kagome")
    (changed,) = await save(db, "2402", "pulsars")
    prepare_in_a_new_process(db)
    await save(db, "2402", "kagome")
    (new,) = await save(db, "2403", "kagome")
    picks = scoring.pick(db.path, clock.now(), liking(known), [changed, new], 5)
    assert {pick.key for pick in picks if pick.passes} == {changed, new}
    assert {pick.key for pick in scoring.similar(db.path, clock.now(), known, 2)} == {changed, new}
    assert len(builds) == 1


async def test_similar_finds_a_paper_older_than_all_that_are_cached(db, monkeypatch):
    monkeypatch.setattr(cache, "NEWEST", 5)
    monkeypatch.setattr(scoring, "COMPARED", 2)
    (old,) = await save(db, "0801", "kagome")
    (new,) = await save(db, "2401", "kagome")
    assert scoring.similar(db.path, clock.now(), new, 1)[0].key == old


async def test_the_background_is_rebuilt_daily_and_when_the_papers_have_doubled(db, builds):
    prepare_in_a_new_process(db)
    await save(db, "2401", "kagome", 9)
    prepare_in_a_new_process(db, hours=23)
    assert len(builds) == 1
    await save(db, "2402", "kagome")
    prepare_in_a_new_process(db)
    assert len(builds) == 2
    prepare_in_a_new_process(db, hours=25)
    assert len(builds) == 3


async def test_the_background_is_of_polled_papers_once_there_are_enough(db, builds, monkeypatch):
    monkeypatch.setattr(cache, "FEW", 3)
    prepare_in_a_new_process(db)
    polled = await save(db, "2401", "kagome", 3)
    async with db.transaction() as tx:
        await tx.run(
            "INSERT INTO reported (paper, at, by_stream) SELECT value, 0, 1 FROM json_each(:keys)",
            keys=polled,
        )
    prepare_in_a_new_process(db)
    assert sorted(text.key for text in builds[1]) == polled


async def test_the_cache_holds_the_newest_papers_whatever_anyone_likes(db, builds, monkeypatch):
    monkeypatch.setattr(cache, "NEWEST", 3)
    monkeypatch.setattr(cache, "FEW", 2)
    (liked,) = await save(db, "0801", "kagome")
    prepare_in_a_new_process(db)
    newest = await save(db, "2401", "kagome", 3)
    scoring.pick(db.path, clock.now(), liking(liked), newest, 5)
    assert sorted(cache._read(cache_file(db)).keys) == newest
    assert len(builds) == 1


@pytest.mark.parametrize("remembered", [0, 100])
async def test_an_older_paper_scores_the_same_for_a_second_place_until_it_changes(
    db, monkeypatch, remembered
):
    monkeypatch.setattr(cache, "NEWEST", 5)
    monkeypatch.setattr(cache, "REMEMBERED", remembered)
    known = await save(db, "0801", "kagome", 2)
    (new,) = await save(db, "2401", "kagome")

    def score(*keys):
        return scoring.explain(db.path, clock.now(), liking(*keys), new).score

    first = score(known[0])
    score(*known)
    assert score(known[0]) == pytest.approx(first)
    await save(db, "0801", "pulsars")
    assert score(known[0]) < first / 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda whole: whole[:-99],
        lambda whole: whole[:9000] + b"x" * 99 + whole[9099:],
    ],
    ids=["empty", "cut off", "overwritten"],
)
async def test_a_damaged_cache_is_made_again(db, builds, damage):
    prepare_in_a_new_process(db)
    cache_file(db).write_bytes(damage(cache_file(db).read_bytes()))
    prepare_in_a_new_process(db)
    prepare_in_a_new_process(db)
    assert len(builds) == 2


async def test_picks_work_where_the_cache_cannot_be_written(db, caplog):
    cache_file(db).mkdir()
    known, wanted = await save(db, "2401", "kagome", 2)
    assert scoring.pick(db.path, clock.now(), liking(known), [wanted], 5)[0].key == wanted
    assert "cannot be written" in caplog.text
    assert not list(db.path.parent.glob("*.part"))


def test_the_bot_itself_does_not_import_numpy():
    program = "import sys, bot.app, bot.cli.main, bot.services.picks.scorer; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
