"""A 400 that does not say whether the paper or the channel is refused."""

import pytest

from storage.models.destinations import DeliveryMode
from tests.services.delivery.conftest import NAME, health, waiting, waiting_count


@pytest.mark.parametrize("delivery", [DeliveryMode.INSTANT, DeliveryMode.DAILY])
@pytest.mark.parametrize(
    ("count", "refused"), [(3, [0]), (5, [0, 1, 2]), (14, [13]), (60, [0, 31])]
)
async def test_refused_papers_hold_up_no_other(stage, delivery, count, refused):
    await stage.track(NAME, delivery=delivery)
    announced = await waiting(stage, count)
    stage.discord.unexplained_words.update(announced[number] for number in refused)
    stage.skip(days=1)
    assert await stage.deliver() == [
        paper for paper in announced if paper not in stage.discord.unexplained_words
    ]
    assert await waiting_count(stage) == 0


@pytest.mark.parametrize("delivery", [DeliveryMode.INSTANT, DeliveryMode.DAILY])
@pytest.mark.parametrize("count", [1, 3, 30])
async def test_a_channel_that_refuses_everything_is_paused_and_loses_nothing(
    stage, delivery, count
):
    await stage.track(NAME, delivery=delivery)
    announced = await waiting(stage, count)
    stage.discord.unexplained_words.add("arxiv")
    stage.skip(days=1)
    for _ in range(3):
        assert await stage.deliver() == []
    assert ["400" in place.paused for place in (await health(stage)).paused] == [True]
    assert sum(status == 400 for _, status in stage.discord.requests) <= 3 * 30
    stage.discord.unexplained_words.clear()
    assert await stage.deliver() == announced
    assert all(post.payload["embeds"] for post in stage.rig.posts())


async def test_a_lone_refused_paper_is_given_up_once_another_gets_through(stage):
    stage.discord.unexplained_words.update(await waiting(stage))
    await stage.deliver()
    assert await waiting_count(stage) == 1
    later = await waiting(stage)
    assert await stage.deliver() == later
    assert await waiting_count(stage) == 0
