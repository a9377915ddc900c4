"""Changes to known papers: which are news, whatever else looked at the paper first."""

import json
import re
from dataclasses import replace

import pytest

from bot.rules import names
from bot.services.papers import store
from storage import schema
from storage.models import ids
from storage.papers import papers
from tests.rig import old
from tests.stage import open_stage

ANNIKA = "Annika Lindqvist"
REVISED_LATELY, WITH_DOI, PLAIN, UNFINDABLE = "2401.00007", "2402.00007", "2403.00007", "2404.00007"


@pytest.fixture
async def stage(tmp_path):
    catalogue = [
        old(REVISED_LATELY, ANNIKA, version=2, updated="2027-02-05T12:00:00Z"),
        old(WITH_DOI, ANNIKA, doi="10.1000/x"),
        old(PLAIN, ANNIKA),
        old(UNFINDABLE, "Annika Lind Qvist"),
    ]
    async with open_stage(tmp_path, catalogue) as stage:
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


async def headlines_after(stage, paper_id, *edits):
    for edit in edits:
        stage.arxiv.touch(paper_id, **edit)
        await stage.poll()
        await stage.deliver()
    return re.findall(
        r"(\w+|\(v\d\)): a paper by", "\n".join(post.text for post in stage.rig.posts())
    )


async def test_an_acceptance_is_posted_once_and_leaves_the_publication_its_post(stage):
    assert await headlines_after(
        stage,
        PLAIN,
        {"comment": "Submitted to ACL 2027", "doi": "10.5281/zenodo.1"},
        {"comment": "Accepted at ACL 2027"},
        {"comment": "Typos mended"},
        {"comment": "To appear at ACL 2027"},
        {"doi": "10.1000/y"},
    ) == ["Accepted", "Published"]


async def test_a_version_that_brings_the_acceptance_is_one_post_and_later_ones_are_posted(stage):
    for comment in ("Accepted at ACL 2027", "Typos mended", "To appear at ACL 2027"):
        stage.arxiv.revise(PLAIN, comment=comment)
        await stage.poll()
        await stage.deliver()
        headlines = await headlines_after(stage, PLAIN, {"title": comment})
        stage.skip(days=1)
    assert headlines == ["Accepted", "(v3)", "(v4)"]
    assert "Latest version" in stage.rig.posts()[0].text


async def test_a_restored_backup_does_not_repeat_an_acceptance(stage):
    stage.back_up()
    stage.arxiv.revise(PLAIN, comment="Accepted at ACL 2027")
    await stage.poll()
    await stage.deliver()
    await stage.restore()
    assert await headlines_after(stage, PLAIN, {}, {"doi": "10.1000/y"}) == [
        "Accepted",
        "Published",
    ]


async def test_a_look_up_does_not_hide_an_acceptance(stage):
    (paper,) = (await papers.get(stage.db.read, [ids.key_of(PLAIN)])).values()
    async with stage.db.transaction() as tx:
        await store.save(tx, [replace(paper, comment="Accepted at ACL 2027")])
    assert await headlines_after(stage, PLAIN, {"comment": "Accepted at ACL 2027"}) == ["Accepted"]


async def test_facts_from_before_an_upgrade_make_no_acceptance_news(stage):
    async with stage.db.transaction() as tx:
        facts = json.dumps([[ANNIKA], None, 1, 0])
        await tx.run(
            "INSERT INTO baselines VALUES (:key, 0, :facts)", key=ids.key_of(PLAIN), facts=facts
        )
    assert await headlines_after(stage, PLAIN, {"comment": "Accepted at ACL 2024"}) == []


@pytest.mark.parametrize(
    "deposit",
    [
        "doi = '10.5281/zenodo.1'",
        "doi = '', journal_ref = 'IACR Cryptol. ePrint Arch. 2024: 7'",
        "doi = '10.2139/ssrn.7', journal_ref = 'SSRN Electronic Journal (2024)'",
    ],
)
async def test_a_post_that_a_repository_used_up_is_made_after_an_upgrade(stage, deposit):
    await headlines_after(stage, PLAIN, {"doi": "10.1000/y"})
    await headlines_after(stage, REVISED_LATELY, {"doi": "10.1000/z"})
    (migration,) = [script for script in schema.migrations() if "deposited" in script]
    async with stage.db.transaction() as tx:
        await tx.run(f"UPDATE papers SET {deposit} WHERE doi = '10.1000/y'")
        for statement in migration[migration.index("CREATE TEMP") :].split(";")[:-1]:
            await tx.run(statement)
    stage.discord.forget_nonces()  # as Discord does after some minutes
    for paper_id in (PLAIN, REVISED_LATELY):
        await headlines_after(stage, paper_id, {"journal_ref": "J. Lens 1"})
    assert stage.rig.posted() == [PLAIN, REVISED_LATELY, PLAIN]
