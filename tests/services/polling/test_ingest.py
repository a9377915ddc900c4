"""Changes to known papers: which are news, whatever else looked at the paper first."""

import pytest

from bot.rules import names
from tests.rig import old
from tests.stage import open_stage

ANNIKA = "Annika Lindqvist"
REVISED_LATELY, WITH_DOI, PLAIN, UNFINDABLE = "2401.00007", "2402.00007", "2403.00007", "2404.00007"


@pytest.fixture
async def stage(tmp_path):
    papers = [
        old(REVISED_LATELY, ANNIKA, version=2, updated="2027-02-05T12:00:00Z"),
        old(WITH_DOI, ANNIKA, doi="10.1000/x"),
        old(PLAIN, ANNIKA),
        old(UNFINDABLE, "Annika Lind Qvist"),
    ]
    async with open_stage(tmp_path, papers) as stage:
        await stage.poll()
        stage.skip(hours=21)
        await stage.track(ANNIKA, updates=True)
        stage.skip(hours=5)
        yield stage


async def test_a_paper_withdrawn_hours_after_its_catalogue_loaded_is_posted(stage):
    stage.arxiv.withdraw(REVISED_LATELY)
    await stage.poll()
    assert await stage.deliver() == [REVISED_LATELY]


async def test_publication_is_posted_once_whichever_half_comes_first(stage):
    stage.arxiv.touch(WITH_DOI, journal_ref="J. Lens 1")
    stage.arxiv.touch(PLAIN, journal_ref="J. Lens 2")
    await stage.poll()
    assert await stage.deliver() == [WITH_DOI, PLAIN]
    stage.arxiv.touch(PLAIN, doi="10.1000/y")
    await stage.poll()
    assert await stage.deliver() == [WITH_DOI, PLAIN]


async def test_a_late_check_for_versions_does_not_swallow_a_publication(stage):
    stage.arxiv.revise(PLAIN)
    stage.arxiv.fail_next(503, when=lambda query: query.get("verb") == "GetRecord")
    await stage.poll()
    stage.arxiv.touch(PLAIN, journal_ref="J. Lens 1")
    stage.arxiv.hidden.add(PLAIN)
    await stage.poll()
    stage.arxiv.hidden.clear()
    await stage.poll()
    await stage.deliver()
    assert ["Published" in post.text for post in stage.rig.posts()] == [False, True]


async def test_absence_from_a_catalogue_proves_nothing_for_a_spelling_that_the_search_misses(stage):
    assert names.compare(ANNIKA, "Annika Lind Qvist") is names.Likeness.SAME
    stage.skip(days=3)
    stage.arxiv.revise(UNFINDABLE)
    await stage.poll()
    assert await stage.deliver() == []
