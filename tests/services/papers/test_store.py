"""What the index keeps, forgets and rebuilds."""

from dataclasses import replace

import pytest

from bot.rules import names
from bot.rules.papers import subjects
from bot.rules.people.authors import Author
from bot.services.authors.listings import Query
from bot.services.papers import pruning, store
from bot.services.viewer import OPERATOR
from storage import state
from storage.models import ids
from storage.models.cursors import Harvest, Position
from storage.models.ids import key_of
from storage.models.paper import Paper
from storage.models.subscriptions import Options
from storage.papers import papers, search
from tests.rig import old
from tests.stage import START, open_stage

ANNIKA, HER_OLD_PAPER = "Annika Lindqvist", "2401.00007"


@pytest.fixture
async def stage(tmp_path):
    async with open_stage(
        tmp_path, [old(HER_OLD_PAPER, ANNIKA), old("2402.00007", "Tove Falk")]
    ) as stage:
        assert await stage.poll()
        await stage.track(ANNIKA)
        yield stage


async def stored(stage, *paper_ids):
    return [
        paper.id for paper in (await papers.get(stage.db.read, map(ids.key_of, paper_ids))).values()
    ]


async def test_only_old_unused_papers_are_pruned(stage):
    hers, strangers = (
        stage.rig.announce(ANNIKA),
        stage.rig.announce("Oskar Brandt", title="Zeolites"),
    )
    await stage.poll()
    await stage.services.publications.best(Query(Author("Tove Falk")), OPERATOR)
    everything = [HER_OLD_PAPER, hers, store.seed_papers()[0].id, "2402.00007", strangers]
    stage.skip(days=29)
    await stage.prune()
    assert await stored(stage, *everything) == everything
    stage.skip(days=2)
    await stage.prune()
    assert await stored(stage, *everything) == everything[:3]
    assert await search.best(stage.db.read, "zeolites") == []
    assert await papers.count(stage.db.read) == await stage.db.read.value(
        "SELECT count(*) FROM papers"
    )
    assert (
        await stage.services.publications.stored(Query(Author("Tove Falk")), OPERATOR)
    ).count == "at least 0 papers"


async def test_a_pruned_paper_that_arxiv_sends_again_is_not_posted_again(stage):
    await stage.services.topics.add(stage.place, "zeolites", Options())
    paper = stage.rig.announce("Oskar Brandt", title="Zeolites")
    await stage.poll()
    assert await stage.deliver() == [paper]
    stage.skip(days=31)
    await stage.prune()
    assert not await stored(stage, paper)
    stage.arxiv.touch(paper, comment="12 pages")
    await stage.poll()
    assert await stored(stage, paper)
    assert await stage.deliver() == [paper]


@pytest.mark.parametrize("reason", ["keep all", "full index"])
async def test_nothing_is_pruned_where_all_is_wanted(stage, reason):
    before = await papers.count(stage.db.read)
    if reason == "full index":
        async with stage.db.transaction() as tx:
            await state.HARVEST.set(tx, Harvest(Position(START.date())))
    stage.skip(days=400)
    await pruning.prune(stage.db, 0 if reason == "keep all" else 30)
    assert await papers.count(stage.db.read) == before


async def test_keys_that_another_name_rule_wrote_are_rebuilt(stage):
    async with stage.db.transaction() as tx:
        await tx.run("UPDATE names SET key = upper(key), family_key = upper(family_key)")
        await tx.run("UPDATE people SET name_key = upper(name_key)")
        await tx.run("UPDATE watch_keys SET key = upper(key)")
        await state.NAME_RULE.set(tx, names.RULE_VERSION - 1)
    assert not await store.keys_of(stage.db.read, ANNIKA)
    await stage.restart()
    assert await store.keys_of(stage.db.read, ANNIKA) == [ids.key_of(HER_OLD_PAPER)]
    assert await store.people_named(stage.db.read, stage.place.owner, ANNIKA)
    new = stage.rig.announce(ANNIKA)
    await stage.poll()
    assert await stage.deliver() == [new]


async def test_words_are_found_though_their_accents_are_in_tex(stage):
    paper = Paper("2301.00001", r"On K\"{a}hler metrics", ("Ada Brandt",), r"After Erd\H{o}s.")
    for title, found in ((paper.title, [paper.key]), ("On metrics", [])):
        async with stage.db.transaction() as tx:
            await store.save(tx, [replace(paper, title=title)])
            await tx.run("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)")
        assert [
            hit.key for hit in (await stage.services.search.page("Kähler erdos")).papers
        ] == found
        assert (await stage.services.lookup.stored([paper.key]))[0].title == title


async def test_a_category_means_the_same_in_a_list_as_in_a_subscription(stage):
    codes = [
        "cs.SY",
        "eess.SY",
        "math-ph",
        "math.MP",
        "cmp-lg",
        "cs.CL",
        "astro-ph",
        "astro-ph.GA",
        "cs.NEW",
    ]
    hers = [
        Paper(f"2301.{n:05}", "Title", ("Ada Brandt",), categories=(code,))
        for n, code in enumerate(codes, 1)
    ]
    async with stage.db.transaction() as tx:
        await store.save(tx, hers)
    for wanted in map(subjects.parse, [*codes[:-1], "cs", "math", "eess"]):
        covered = {paper.key for paper in hers if subjects.covers(wanted, paper.categories)}
        assert set(await store.keys_of(stage.db.read, "Ada Brandt", wanted)) == covered


async def test_why_admits_that_an_old_reason_is_gone(stage):
    manager = OPERATOR.within(stage.place.owner)
    tracked = await stage.services.tracking.track(manager, stage.place, Author(ANNIKA))
    paper = stage.rig.announce(ANNIKA)
    await stage.poll()
    await stage.services.feedback.answer(
        manager, tracked.subscription.id, key_of(paper), theirs=False
    )
    stage.skip(days=181)
    await stage.prune()
    explanation = await stage.services.explainer.explain(OPERATOR, paper, stage.place)
    assert "held back" in explanation.sentences[-1]
