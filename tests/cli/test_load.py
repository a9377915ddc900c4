"""`byline load` and `byline mirror`."""

import gzip
import json
from random import Random
from types import SimpleNamespace

import pytest

from bot import wiring
from bot.services.papers import pruning, snapshot
from storage import state
from storage.papers import papers as stored_papers
from tests.rig import FIRST_IDS, eventually, old

ANNIKA, SEEDS = "Annika Lindqvist", 18


@pytest.fixture
def papers():
    return [old(f"24{month:02}.00007", ANNIKA) for month in range(1, 10)]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


async def listed(rig, *options):
    return [
        paper["id"]
        for paper in json.loads((await rig.cli("papers", ANNIKA, "--format", "json", *options)).out)
    ]


async def test_bad_lines_are_reported_by_number_and_the_rest_is_kept_for_good(rig, papers):
    (file := rig.folder / "papers.jsonl").write_text(
        lines(papers[:2]) + "{broken\n" + lines(papers[2:])
    )
    result = await rig.cli("load", file)
    assert result.status == 0
    assert "loaded 9 papers, skipped 1 bad record" in result.out
    assert "line 3" in result.err
    async with wiring.open_core(rig.settings) as core:
        await pruning.prune(core.db, keep_days=-1)  # as if every paper were old
        assert await stored_papers.count(core.db.read) == SEEDS + 9
        assert await state.POSITION.get(core.db.read) is None


async def test_an_export_loads_again(rig):
    exported = (await rig.cli("papers", ANNIKA, "--format", "json")).out
    (file := rig.folder / "export.json").write_text(exported)
    rig.options["database"] = rig.folder / "other.db"
    await rig.cli("load", file)
    assert (await rig.cli("papers", ANNIKA, "--format", "json", "--offline")).out == exported


async def test_a_file_that_breaks_off_fails_and_keeps_what_it_says_it_kept(rig):
    chance = Random(1)
    records = [
        old(f"2301.{n:05}", ANNIKA, abstract=chance.randbytes(500).hex()) for n in range(1, 3000)
    ]
    packed = gzip.compress(lines(records).encode())
    (file := rig.folder / "cut.gz").write_bytes(packed[: len(packed) * 3 // 4])
    result, kept = await rig.cli("load", file), len(await listed(rig, "--offline"))
    assert result.status == 1
    assert kept > 1000
    assert f"Stored before that point: {kept:,} papers" in result.err


async def test_an_interrupted_load_goes_on_where_it_stopped(rig, papers, monkeypatch):
    monkeypatch.setattr(snapshot, "BATCH_RECORDS", 2)
    monkeypatch.setattr(snapshot, "TRANSACTION_SECONDS", 0)
    (file := rig.folder / "papers.jsonl").write_text(lines(papers))
    steps = []

    def interrupt(load, bad):
        if load.done.records > 4:
            raise InterruptedError

    def observer(batch_stored):
        return SimpleNamespace(batch_stored=batch_stored, file_ended=lambda load: None)

    async with wiring.open_core(rig.settings) as core:
        with pytest.raises(InterruptedError):
            await core.services.loader.load([file], observer(interrupt))
        assert await core.services.loader.load(
            [file], observer(lambda load, bad: steps.append(load.done.records))
        )
        assert steps == [6, 8, 9]
        assert await stored_papers.count(core.db.read) == SEEDS + 9


async def test_beside_the_bot_a_load_announces_nothing_and_hides_nothing_from_the_poll(bot):
    await bot.discord.slash("track", author=ANNIKA, admin=True)
    upcoming = old(f"{bot.arxiv.today:%y%m}.{FIRST_IDS + 1:05}", ANNIKA)
    (file := bot.folder / "papers.jsonl").write_text(lines([upcoming]))
    assert (await bot.cli("load", file)).status == 0
    await bot.polls(1)
    assert bot.posted() == []
    bot.announce(ANNIKA)
    await eventually(bot.posts)
    assert bot.posted() == [upcoming["id"]]


async def test_a_mirror_resumes_and_then_answers_without_arxiv(rig, papers):
    rig.options["retry_seconds"], rig.arxiv.oai_page_size = 0.001, 5
    rig.arxiv.fail_next(500, 10, when=lambda query: "resumptionToken" in query)
    broken = await rig.cli("mirror")
    assert broken.status == 1
    assert "goes on from here" in broken.err
    assert f"Harvested {len(papers) + FIRST_IDS - 5} records" in (await rig.cli("mirror")).out
    asked = len(rig.arxiv.requests)
    assert await listed(rig) == [paper["id"] for paper in reversed(papers)]
    assert len(rig.arxiv.requests) == asked


async def test_a_small_file_is_not_taken_for_all_of_arxiv(rig, papers):
    (file := rig.folder / "sample.jsonl").write_text(
        lines([papers[0] | {"update_date": "2026-01-01"}])
    )
    result = await rig.cli("load", "--whole", file)
    assert result.status == 1
    assert "not arXiv's whole snapshot" in result.err


async def test_after_a_whole_snapshot_the_mirror_fetches_only_what_changed(rig, monkeypatch):
    monkeypatch.setattr(snapshot, "FEWEST_IN_WHOLE", SEEDS)
    async with wiring.open_core(rig.settings) as core:
        await core.services.loader.declare_whole(rig.arxiv.today)
    assert f"Harvested {FIRST_IDS} records" in (await rig.cli("mirror")).out
