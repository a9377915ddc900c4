"""Which papers are a person's, and which may be."""

import pytest

from bot.rules.people.authors import Author
from bot.services.authors.group import GroupQuery
from bot.services.authors.listings import Query, query_for
from bot.services.subscriptions.corrections import Correction
from bot.services.viewer import OPERATOR, Right, Viewer
from storage.models import ids
from tests.chat.conftest import (
    KAGOME,
    LINGUIST_IDS,
    PARSING,
    PHYSICIST_IDS,
    PHYSICISTS,
    WEI,
    two_wei_wangs,
)
from tests.rig import old
from tests.stage import open_stage

MARY = "Mary Smith"
IN_FULL = ["2402.00001", "2401.00001"]
WITH_INITIALS = ["2304.00001", "2303.00001", "2302.00001"]
TEAMS = [("H. Nakagawa", "P. Okonkwo"), ("Z. Kettering", "L. Marchetti"), ("B. Adler", "T. Quist")]
AS_HOLM = "2201.00001"
PAPERS = [
    *(old(paper_id, MARY, "Ada Brandt", **PARSING) for paper_id in IN_FULL),
    *(
        old(paper_id, "M. Smith", *team, **PARSING)
        for paper_id, team in zip(WITH_INITIALS, TEAMS, strict=True)
    ),
    old("2301.00001", "M. Smith", "Ilse Varga", **KAGOME),
    old(AS_HOLM, "Mary Holmqvist", "Ada Brandt", **PARSING),
    *two_wei_wangs(),
]


class Outsider(Viewer):
    async def right_in(self, place):
        return Right.NONE


@pytest.fixture
async def stage(tmp_path):
    async with open_stage(tmp_path, PAPERS) as stage:
        yield stage


async def follow(stage, name, *papers):
    author = Author(name, tuple(map(ids.key_of, papers)))
    tracked = await stage.services.tracking.track(OPERATOR, stage.place, author)
    assert await stage.load_catalogues()
    return tracked.subscription


async def correct(stage, subscription, **options):
    manager = OPERATOR.within(stage.place.owner)
    await stage.services.records.correct(manager, subscription, Correction.parse(**options))
    assert await stage.load_catalogues()


def sorted_ids(listing):
    return list(map(ids.id_of, listing.keys)), list(map(ids.id_of, listing.doubtful))


async def group(stage):
    return sorted_ids(await stage.services.group_lists.whole(OPERATOR, GroupQuery(stage.place.id)))


async def test_initials_in_their_field_are_fetched_in_the_background_and_outlast_pruning(stage):
    await follow(stage, MARY)
    assert await group(stage) == (IN_FULL, WITH_INITIALS)
    stage.skip(days=stage.rig.settings.keep_days + 1)
    await stage.prune()
    assert await group(stage) == (IN_FULL, WITH_INITIALS)


async def test_yes_teaches_a_spelling(stage):
    mary = await follow(stage, MARY, IN_FULL[0])
    await correct(stage, mary, add=" ".join(WITH_INITIALS[:2]))
    assert await group(stage) == ([*IN_FULL, *WITH_INITIALS], [])


async def test_not_them_puts_that_teams_other_papers_in_doubt_under_a_shared_name(stage):
    wei = await follow(stage, WEI)
    await correct(stage, wei, remove=PHYSICIST_IDS[0])
    assert await group(stage) == (LINGUIST_IDS, PHYSICIST_IDS[1:])


async def test_a_paper_posted_as_possibly_theirs_is_counted_and_not_listed(stage):
    await follow(stage, "Mary Holmqvist")
    await stage.poll()
    assert await group(stage) == ([AS_HOLM], [])
    new = stage.rig.announce("M. Holmqvist", *PHYSICISTS, **PARSING)
    await stage.poll()
    assert await stage.deliver() == [new]
    assert await group(stage) == ([AS_HOLM], [new])


async def test_other_names_count_everywhere_and_dates_only_for_the_group(stage):
    mary = await follow(stage, MARY)
    await correct(stage, mary, also="Mary Holmqvist", left="2023-03")
    assert await group(stage) == ([AS_HOLM], WITH_INITIALS[1:])
    publications = stage.services.publications
    typed = Query(Author("Mary Holmqvist"))
    listing = await publications.best(
        await publications.as_meant_in(stage.place, None, typed, OPERATOR), OPERATOR
    )
    assert sorted_ids(listing) == ([*IN_FULL, AS_HOLM], WITH_INITIALS)
    assert listing.meaning == f"This is the Mary Holmqvist tracked here, who also signs as {MARY}."


async def test_the_answers_of_a_hidden_channel_do_not_show(stage):
    wei = await follow(stage, WEI, LINGUIST_IDS[0])
    await correct(stage, wei, remove=LINGUIST_IDS[1])
    outsider = Outsider(1, stage.place.owner, manages_server=False)
    listing = await stage.services.publications.best(query_for(wei), outsider)
    assert (sorted_ids(listing)[0], listing.meaning) == (LINGUIST_IDS, "")


async def test_many_names_share_their_searches_under_initials(tmp_path):
    given = ("Ada", "Bruno", "Clara", "Dmitri", "Elena", "Farid")
    people = [f"{first} {last}" for first in given for last in ("Holmqvist", "Kasparavicius")]
    papers = [old(f"2401.{number:05}", name) for number, name in enumerate(people, 1)]
    async with open_stage(tmp_path, papers) as stage:
        for name in people:
            await stage.services.tracking.track(OPERATOR, stage.place, Author(name))
        assert await stage.load_catalogues()
        assert sum("search_query" in request.query for request in stage.arxiv.requests) == 2


async def test_a_catalogue_from_before_the_search_for_initials_is_read_again(stage):
    await follow(stage, MARY)
    async with stage.db.transaction() as tx:
        await tx.run("UPDATE catalogues SET with_spellings = 0")
        keys = list(map(ids.key_of, WITH_INITIALS))
        await tx.run("DELETE FROM papers WHERE key IN (SELECT value FROM json_each(:k))", k=keys)
    listing = await stage.services.group_lists.whole(OPERATOR, GroupQuery(stage.place.id))
    assert (listing.loading, listing.doubtful) == ([MARY], {})
    stage.skip(minutes=1)
    assert await stage.load_catalogues()
    assert await group(stage) == (IN_FULL, WITH_INITIALS)
