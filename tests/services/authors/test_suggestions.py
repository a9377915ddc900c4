"""What one user or server follows or looks up changes nothing that is suggested elsewhere."""

import pytest

from bot.rules.people.authors import Author
from bot.services.authors.listings import Query
from bot.services.viewer import OPERATOR, Right, Viewer
from storage.models.destinations import Place
from tests.chat.conftest import ANNIKA, annikas_papers
from tests.rig import old
from tests.stage import open_stage

MISSPELT = "Anika Lindqvist"
KEEP_DAYS = 30
SERVER, OTHER_SERVER = 10, 20
USER, OTHER_USER = 1, 2


class Member(Viewer):
    def __init__(self, user, owner, right=Right.POST):
        super().__init__(user, owner, manages_server=False)
        self._right = right

    async def right_in(self, place):
        return self._right


@pytest.fixture
async def stage(tmp_path):
    others = [old(f"230{month}.00001", "Otto Zweig") for month in (1, 2, 3)]
    async with open_stage(tmp_path, annikas_papers() + others, keep_days=KEEP_DAYS) as stage:
        await stage.poll()
        yield stage


async def offers(stage, viewer):
    """Her name by autocomplete, her name for a slip, and a co-author's by autocomplete."""
    services = stage.services
    return (
        await services.autocomplete.author("annika", viewer),
        await services.suggestions.near(MISSPELT, viewer),
        await services.autocomplete.author("brandt, o", viewer),
    )


NOTHING = ([], [], [])
HER_NAME = ([ANNIKA], [ANNIKA], [])
HER_PAPERS = ([ANNIKA], [ANNIKA], ["Oskar Brandt"])


async def test_a_followed_name_is_offered_only_to_those_who_can_see_it_followed(stage):
    await stage.track(ANNIKA, Place(SERVER, 11))
    assert await offers(stage, Member(USER, SERVER)) == HER_NAME
    assert await offers(stage, Member(USER, SERVER, Right.NONE)) == NOTHING
    assert await offers(stage, Member(USER, OTHER_SERVER)) == NOTHING
    assert await offers(stage, OPERATOR) == HER_PAPERS


async def test_a_name_that_was_looked_up_is_offered_to_that_user_there_until_they_are_forgotten(
    stage,
):
    await stage.services.publications.best(Query(Author(ANNIKA)), Member(USER, SERVER))
    assert await offers(stage, Member(USER, SERVER)) == HER_NAME
    assert await offers(stage, Member(OTHER_USER, SERVER)) == NOTHING
    assert await offers(stage, Member(USER, OTHER_SERVER)) == NOTHING
    stage.services.suggestions.forget(USER)
    assert await offers(stage, Member(USER, SERVER)) == NOTHING


async def test_a_new_papers_authors_are_offered_to_all_until_only_a_follow_keeps_it(stage):
    await stage.track(ANNIKA, Place.dm(OTHER_USER))
    stage.rig.announce(ANNIKA, "Oskar Brandt")
    await stage.poll()
    assert await offers(stage, Member(USER, SERVER)) == HER_PAPERS
    stage.skip(days=KEEP_DAYS + 1)
    await stage.prune()
    assert await offers(stage, Member(USER, SERVER)) == NOTHING


async def test_a_followed_names_catalogue_does_not_raise_it_in_the_order(stage):
    stage.rig.announce("Otto Adler", "Otto Zweig")
    await stage.poll()
    await stage.track("Otto Zweig", Place.dm(OTHER_USER))
    offered = await stage.services.autocomplete.author("otto", Member(USER, SERVER))
    assert offered == ["Otto Adler", "Otto Zweig"]
