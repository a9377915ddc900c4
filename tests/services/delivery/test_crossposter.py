"""Publishing posts to the servers that follow an announcement channel."""

import asyncio

import pytest

from storage.delivery import crossposts
from storage.models.destinations import Place
from tests.rig import eventually
from tests.services.delivery.conftest import NAME, waiting


@pytest.fixture
async def news(stage):
    channel = stage.discord.add_channel("news")
    await stage.track(NAME, Place(channel.guild, channel.id), publish=True)
    return channel


def published(stage, news):
    return [post.published for post in stage.rig.posts(news)]


@pytest.mark.parametrize("fault", [503, "lost"])
async def test_publishing_survives_a_failure_and_a_restart_and_repeats_no_post(stage, news, fault):
    await waiting(stage, 2)
    stage.discord.fail_next(fault, route="crosspost")
    await stage.deliver()
    await stage.deliver()
    await stage.restart()
    await stage.deliver()
    assert published(stage, news) == [True, True]
    assert await crossposts.destinations_with_work(stage.db.read) == []


async def test_a_post_found_in_the_history_after_a_lost_reply_is_published_too(stage, news):
    await waiting(stage)
    stage.discord.fail_next("lost", route=f"POST /channels/{news.id}/messages$")
    for _ in range(3):
        await stage.deliver()
    assert published(stage, news) == [True]


async def test_the_limit_on_publishing_delays_no_post(stage, news):
    await waiting(stage)
    await stage.deliver()
    stage.discord.fail_next(429, 10_000, route="crosspost")
    announced = await waiting(stage, 3)
    delivering = asyncio.create_task(stage.deliver())
    await eventually(lambda: stage.rig.posted(news)[1:] == announced)
    assert not any(published(stage, news))
    stage.discord.clear_faults()
    await delivering
    await stage.deliver()
    assert published(stage, news) == [True] * 4


async def test_a_deleted_post_is_passed_over_and_turning_it_off_empties_the_queue(stage, news):
    await waiting(stage, 2)
    await stage.deliver()
    stage.discord.delete_message(stage.rig.posts(news)[0])
    await stage.deliver()
    await waiting(stage)
    await stage.deliver()
    await stage.track(NAME, Place(news.guild, news.id), publish=False)
    await stage.deliver()
    assert published(stage, news) == [True, False]
    assert await crossposts.destinations_with_work(stage.db.read) == []
