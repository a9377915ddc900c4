"""What is asked of Semantic Scholar, and what happens when it fails."""

import re
from itertools import cycle

from pydantic import SecretStr

from bot.services.citations import pruning
from bot.services.papers.stats import StatsLookup
from storage.models import ids
from tests.chat.commands.test_status import status
from tests.chat.conftest import (
    ANNIKA,
    LINGUIST_IDS,
    PHYSICIST_IDS,
    WEI,
    annikas_papers,
    query,
    two_wei_wangs,
)
from tests.rig import eventually, open_rig
from tests.services.citations.conftest import FIRST, SECOND, THIRD

TABLES = ("figures", "citing_lists", "citing_papers", "citing_marks", "citation_links")
PERSONAL_TABLES = ("citation_watches", "citations_told")


async def sizes(scene, tables):
    return [await scene.stage.db.read.value(f"SELECT count(*) FROM {table}") for table in tables]


async def test_figures_are_read_once_a_day_and_unknown_is_not_zero(scene, scholar):
    await scene.track(citations=False)
    await scene.track(WEI, paper=LINGUIST_IDS[0], citations=False)
    (asked,) = await scene.refresh()
    assert sorted(asked.papers) == sorted([FIRST, SECOND, THIRD, *LINGUIST_IDS])
    assert await scene.counts(FIRST, THIRD, LINGUIST_IDS[0]) == {FIRST: 3, THIRD: 0}
    scholar.cite(FIRST, title="New")
    assert await scene.refresh() == []
    assert len(await scene.next_day()) == 1
    assert await scene.counts(FIRST) == {FIRST: 4}


async def test_the_most_cited_come_first_and_the_unknown_last(scene):
    await scene.track(citations=False)
    await scene.refresh()
    keys = [ids.key_of(paper) for paper in ("2501.00001", THIRD, "2001.00001", SECOND, FIRST)]
    ordered = await scene.stage.services.stats.most_cited_first(keys)
    assert list(map(ids.id_of, ordered)) == [FIRST, SECOND, THIRD, "2501.00001", "2001.00001"]


async def test_a_paper_that_was_only_looked_at_is_read_once(scene):
    assert await scene.counts(FIRST) == {}
    await scene.refresh()
    assert await scene.next_day() == []
    assert await scene.counts(FIRST) == {FIRST: 3}
    assert await StatsLookup(scene.stage.db, enabled=False).of([ids.key_of(FIRST)]) == {}


async def test_nine_refusals_in_ten_only_delay_it(scene, scholar):
    statuses = cycle([429] * 9 + [None])
    scholar.fault = lambda papers: next(statuses)
    await scene.track()
    assert (len(await scene.refresh()), len(scholar.requests)) == (2, 20)
    assert await scene.counts(FIRST) == {FIRST: 3}
    assert (await scene.stage.services.stats.status()).problem == ""


async def test_a_record_that_fails_its_batch_holds_up_no_other(scene, scholar):
    await scene.track()
    await scene.refresh()
    scholar.cite(FIRST, title="New")
    scholar.cite(SECOND, title="Delayed")
    scholar.fault = lambda papers: 500 if SECOND in papers else None
    await scene.next_day()
    assert await scene.titles() == ["New"]
    scholar.fault = lambda papers: None
    await scene.next_day()
    assert await scene.titles() == ["New", "Delayed"]


async def test_a_reply_that_would_be_too_large_is_fetched_in_pieces(scene, scholar):
    scholar.know(FIRST, citations=400)
    scholar.most_rows = 200
    await scene.track()
    await scene.refresh()
    scholar.cite(FIRST, title="Deep", day="2019-01-01")
    await scene.next_day()
    assert await scene.titles() == ["Deep"]


async def test_a_list_longer_than_the_service_shows_comes_last_and_resumes(scene, scholar):
    scholar.know(FIRST, citations=10_500)
    await scene.track()
    await scene.refresh_until_refused(answered=6)
    assert [asked.offset for asked in scholar.answered] == [None, None, 0, 1000, 2000, 3000]
    assert [asked.offset for asked in await scene.refresh()] == list(range(4000, 10_000, 1000))

    scholar.cite(FIRST, title="New")
    assert [asked.offset for asked in await scene.next_day() if FIRST in asked.papers] == [None, 0]

    del scholar.citing[FIRST][:300]  # merged away, so that older ones come into view
    await scene.next_day()
    assert await scene.titles() == ["New"]


async def test_what_nobody_follows_is_pruned_and_erasure_leaves_nothing(scene, scholar):
    await scene.track()
    await scene.refresh()
    scholar.cite(FIRST, title="New")
    await scene.next_day()
    scene.stage.skip(days=40)
    followed = await sizes(scene, TABLES + PERSONAL_TABLES)
    await pruning.prune(scene.stage.db)
    assert await sizes(scene, TABLES + PERSONAL_TABLES) == followed
    assert all(followed)

    await scene.stage.services.erasure.remove_owner(scene.here.owner)
    assert not any(await sizes(scene, PERSONAL_TABLES))
    await pruning.prune(scene.stage.db)
    assert not any(await sizes(scene, TABLES))


async def test_the_running_bot_reads_a_followed_or_looked_up_author_at_once(tmp_path, scholar):
    def asked():
        return {paper for request in scholar.requests for paper in request.papers}

    async with open_rig(tmp_path, annikas_papers() + two_wei_wangs()) as rig:
        rig.options |= scholar.options
        async with rig.running():
            await rig.discord.slash("track", author=ANNIKA, admin=True)
            await eventually(lambda: asked() >= {FIRST, SECOND, THIRD})
            assert (await rig.cli("papers", WEI)).status == 0
            await eventually(lambda: asked() >= {*LINGUIST_IDS, *PHYSICIST_IDS})


async def test_status_and_the_doctor_give_the_age_and_the_cause_but_never_the_key(
    tmp_path, scholar, caplog
):
    caplog.set_level("DEBUG")
    async with open_rig(tmp_path, annikas_papers() + two_wei_wangs()) as rig:
        rig.options |= scholar.options | {"semantic_scholar_key": SecretStr("hush-hush")}
        async with rig.running():
            await rig.discord.slash("track", author=ANNIKA, admin=True)
            await eventually(lambda: query(rig, "SELECT 1 FROM figures WHERE citations = 3"))
            scholar.fault = lambda papers: 403
            await rig.discord.slash("track", author=WEI, admin=True)
            await eventually(
                lambda: query(rig, "SELECT 1 FROM state WHERE name = 'scholar_problem'")
            )
            card = await status(rig)
            terminal = await rig.cli("status")
            doctor = await rig.cli("doctor")
    for shown in (card, terminal.out, doctor.out):
        assert "Figures for 3 papers, the latest read " in shown
        assert "7 papers still to refresh. Semantic Scholar is not answering (HTTP 403)." in shown
    assert terminal.status == 0
    assert re.search(
        "FAIL +Citations: .* within the last hour.* BYLINE_SEMANTIC_SCHOLAR_KEY", doctor.out
    )
    assert scholar.keys == {"hush-hush"}
    assert "hush-hush" not in caplog.text + card
