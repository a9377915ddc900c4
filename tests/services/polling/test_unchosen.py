"""What is posted for a name before anyone has chosen one of its bearers."""

import pytest

from bot.rules.people.authors import Author
from bot.services.viewer import OPERATOR
from storage.models.destinations import DeliveryMode, DoubtfulMode, Place
from storage.models.ids import key_of
from storage.models.subscriptions import Options
from tests.chat.conftest import (
    ANNIKA,
    HER_TEAM,
    KAGOME,
    LINGUISTS,
    PARSING,
    PHYSICISTS,
    WEI,
    post_of,
    two_wei_wangs,
)
from tests.rig import linked, old
from tests.stage import open_stage

MEMBER = 123456789012345678
STRANGERS = ("Zbigniew Okonkwo", "Henrietta Vasquez")


@pytest.fixture
async def stage(tmp_path):
    hers = [old("2301.00303", ANNIKA, *HER_TEAM, **PARSING)]
    async with open_stage(tmp_path, two_wei_wangs() + hers) as stage:
        await stage.poll()
        stage.leader = OPERATOR.within(stage.place.owner)
        yield stage


async def tracked(stage, name, **options):
    tracking = stage.services.tracking
    done = await tracking.track(OPERATOR, stage.place, Author(name), Options(**options))
    await stage.load_catalogues()
    return done.subscription


def by_linguist(stage):
    """A paper without the linguist whom the tests follow as a colleague."""
    return stage.rig.announce(WEI, *LINGUISTS[1:], **PARSING)


def by_physicist(stage):
    return stage.rig.announce(WEI, *PHYSICISTS[1:], **KAGOME)


async def sent(stage):
    await stage.poll()
    return await stage.deliver()


async def with_cards(stage):
    """Which of the two Wei Wangs get a card for a new paper. Both papers must be posted."""
    papers = {by_linguist(stage): "linguist", by_physicist(stage): "physicist"}
    await sent(stage)
    return {who for paper, who in papers.items() if "New paper" in post_of(stage.rig, paper).text}


async def test_other_bearers_share_one_list_without_a_ping_after_the_cards(stage):
    await tracked(stage, LINGUISTS[0])
    await tracked(stage, WEI, ping=77)
    others = [by_physicist(stage) for _ in range(3)]
    ours = by_linguist(stage)
    await sent(stage)
    card, quiet = stage.rig.posts()
    assert (linked(card), linked(quiet)) == ([ours], others)
    assert "<@&77>" in card.text
    assert "<@&77>" not in quiet.text


async def test_the_cards_follow_changes_of_the_list(stage):
    await tracked(stage, WEI)
    assert await with_cards(stage) == {"linguist", "physicist"}
    await tracked(stage, LINGUISTS[0])
    assert await with_cards(stage) == {"linguist"}
    await tracked(stage, PHYSICISTS[0])
    assert await with_cards(stage) == {"linguist", "physicist"}
    await stage.services.tracking.untrack(OPERATOR, stage.place, LINGUISTS[0])
    assert await with_cards(stage) == {"physicist"}


async def test_another_channels_list_points_to_nobody(stage):
    await stage.track(LINGUISTS[0], Place(stage.place.owner, stage.discord.add_channel().id))
    await tracked(stage, WEI)
    assert await with_cards(stage) == {"linguist", "physicist"}


async def test_everyone_of_this_name_keeps_cards_for_all(stage):
    await tracked(stage, LINGUISTS[0])
    name = await tracked(stage, WEI)
    await stage.services.choices.choose(stage.leader, name.id, None)
    assert await with_cards(stage) == {"linguist", "physicist"}


async def test_yes_brings_cards_for_that_bearer_too(stage):
    await tracked(stage, LINGUISTS[0])
    name = await tracked(stage, WEI)
    paper = by_physicist(stage)
    await sent(stage)
    assert f"the one who writes with {LINGUISTS[0]}" in post_of(stage.rig, paper).text
    await stage.services.feedback.answer(stage.leader, name.id, key_of(paper), theirs=True)
    assert await with_cards(stage) == {"linguist", "physicist"}


async def test_not_them_for_the_colleagues_bearer_brings_back_the_others_cards(stage):
    await tracked(stage, LINGUISTS[0])
    name = await tracked(stage, WEI)
    denied = by_linguist(stage)
    await sent(stage)
    await stage.services.feedback.answer(stage.leader, name.id, key_of(denied), theirs=False)
    paper = by_physicist(stage)
    await sent(stage)
    assert "New paper" in post_of(stage.rig, paper).text


async def test_other_bearers_wait_in_review_where_doubtful_papers_do(stage):
    await tracked(stage, LINGUISTS[0])
    await stage.track(WEI, doubtful=DoubtfulMode.REVIEW)
    other, ours = by_physicist(stage), by_linguist(stage)
    assert await sent(stage) == [ours]
    questions = await stage.services.review.questions(OPERATOR, str(stage.place.id))
    assert [question.paper.id for question in questions.waiting] == [other]


async def test_a_digest_has_sure_papers_then_the_likely_bearers_and_then_the_others(stage):
    await tracked(stage, LINGUISTS[0])
    await tracked(stage, "Zoe Kettering")
    await stage.track(WEI, delivery=DeliveryMode.DAILY)
    papers = [by_physicist(stage), by_linguist(stage), stage.rig.announce("Zoe Kettering")]
    await stage.poll()
    stage.skip(days=1)
    assert await stage.deliver() == papers[::-1]


async def is_congratulated(stage, *coauthors, **fields):
    paper = stage.rig.announce(ANNIKA, *coauthors, **fields)
    await sent(stage)
    return "congratulations" in post_of(stage.rig, paper).text


async def test_a_stranger_in_another_archive_never_congratulates_a_member(stage):
    await tracked(stage, ANNIKA, member=MEMBER)
    for _ in range(3):  # soon the stranger has more papers than she has
        assert not await is_congratulated(stage, *PHYSICISTS, **KAGOME)
    assert await is_congratulated(stage, *STRANGERS, **PARSING)


async def test_a_member_is_congratulated_in_another_archive_with_their_team_or_after_yes(stage):
    name = await tracked(stage, ANNIKA, member=MEMBER)
    assert await is_congratulated(stage, *HER_TEAM, categories=["math.AG"])
    first = stage.rig.announce(ANNIKA, *PHYSICISTS, **KAGOME)
    await sent(stage)
    await stage.services.feedback.answer(stage.leader, name.id, key_of(first), theirs=True)
    assert await is_congratulated(stage, *STRANGERS, **KAGOME)
