"""A sent post shows an answer that was given anywhere else."""

import asyncio
import re
from copy import deepcopy

import pytest

from bot.rules.people.authors import Author
from bot.services.viewer import OPERATOR
from storage.delivery import redraws
from storage.models import ids
from storage.models.destinations import Place, PlaceKind
from storage.models.subscriptions import Options
from storage.subscriptions import people, subscriptions
from tests.rig import eventually
from tests.services.delivery.conftest import NAME, waiting

EDIT = r"PATCH /channels/\d+/messages/"


async def subscription_at(stage, place=None):
    (subscription,) = await subscriptions.at_place(stage.db.read, (place or stage.place).id)
    return subscription


async def answer(stage, paper, theirs, place=None):
    subscription = await subscription_at(stage, place)
    viewer = OPERATOR.within(subscription.place.owner)
    await stage.services.feedback.answer(viewer, subscription.id, ids.key_of(paper), theirs=theirs)


async def sent(stage, count=1):
    papers = await waiting(stage, count)
    await stage.deliver()
    return papers


def links(post):
    return set(re.findall(r"https://arxiv[^\s\"')]+", str(post.payload)))


def edits(stage):
    return sum(request.startswith("PATCH") for request, _ in stage.discord.requests)


async def is_queue_empty(stage):
    return not await redraws.destinations_with_work(stage.db.read)


async def test_each_channel_and_forum_of_the_server_shows_the_answer_and_its_undo(stage):
    channel, forum = stage.discord.add_channel("text"), stage.discord.add_channel("forum")
    await stage.track(NAME, Place(channel.guild, channel.id))
    await stage.track(NAME, Place(forum.guild, forum.id, PlaceKind.FORUM))
    (paper,) = await sent(stage)
    (thread,) = stage.discord.threads(forum)
    posts = [post for place in (None, channel, thread) for post in stage.rig.posts(place)]
    before = [(post.text, links(post)) for post in posts]

    await answer(stage, paper, False)
    await stage.deliver()
    assert [f"Not by {NAME}" in post.text for post in posts] == [True] * 3
    assert [links(post) for post in posts] == [linked for _, linked in before]

    await answer(stage, paper, None)
    assert await stage.deliver() == [paper]
    assert [(post.text, links(post)) for post in posts] == before


async def test_a_dm_is_redrawn_by_its_own_user_and_not_by_a_server(stage):
    dm = Place.dm(4242)
    await stage.track(NAME, dm)
    (paper,) = await sent(stage)
    (post,) = stage.rig.posts(stage.discord.dm(dm.id))
    await answer(stage, paper, False)
    await stage.deliver()
    assert "Not by" not in post.text
    await answer(stage, paper, False, dm)
    await stage.deliver()
    assert "Not by" in post.text


async def test_a_bulk_answer_edits_a_list_once_and_keeps_its_links(stage):
    papers = await sent(stage, 12)
    (post,) = stage.rig.posts()
    before = links(post)
    person = (await subscription_at(stage)).author
    async with stage.db.transaction() as tx:
        await people.claim(tx, person.id, map(ids.key_of, papers), theirs=False)
    await stage.deliver()
    assert post.text.count("- ❌") == 12
    assert (links(post), edits(stage)) == (before, 1)


async def test_a_subscription_that_moves_to_a_person_with_other_answers_is_redrawn(stage):
    (paper,) = await sent(stage)
    subscription = await subscription_at(stage)
    async with stage.db.transaction() as tx:
        other = await people.copy(tx, subscription.author.id)
        await people.claim(tx, other, [ids.key_of(paper)], theirs=False)
        await subscriptions.set_person(tx, subscription.id, other)
    await stage.deliver()
    assert "Not by" in stage.rig.posts()[0].text


async def test_the_post_of_the_paper_that_chose_a_person_still_offers_not_them(stage):
    (paper,) = await sent(stage)
    await stage.services.tracking.track(OPERATOR, stage.place, Author(NAME, (ids.key_of(paper),)))
    await stage.deliver()
    (post,) = stage.rig.posts()
    assert "✅" in post.text
    assert post.buttons[-1]["label"] == "Not them"


async def test_an_edit_keeps_the_mention_of_a_role_and_notifies_nobody(stage):
    role = stage.discord.roles[stage.place.owner]
    subscription = await subscription_at(stage)
    async with stage.db.transaction() as tx:
        await subscriptions.set_options(tx, subscription.id, Options(ping=role))
    (paper,) = await sent(stage)
    await answer(stage, paper, True)
    await stage.deliver()
    (post,) = stage.rig.posts()
    assert post.body.startswith(f"<@&{role}>\n-# ✅")
    assert not post.notifies(f"<@&{role}>")


@pytest.mark.parametrize("fault", [503, "lost"])
async def test_an_edit_survives_an_outage_and_a_restart(stage, fault):
    (paper,) = await sent(stage)
    await answer(stage, paper, False)
    stage.discord.fail_next(fault, route=EDIT)
    await stage.deliver()
    assert not await is_queue_empty(stage)
    await stage.restart()
    assert await stage.deliver() == [paper]
    assert "Not by" in stage.rig.posts()[0].text
    assert await is_queue_empty(stage)


async def test_an_edit_that_waits_delays_no_post_and_misses_no_later_answer(stage):
    (first,) = await sent(stage)
    await answer(stage, first, False)
    stage.discord.fail_next(429, 10_000, route=EDIT)
    (second,) = await waiting(stage, authors=[NAME, "Bo Other"], title="Another team")
    delivering = asyncio.create_task(stage.deliver())
    await eventually(lambda: edits(stage) and stage.rig.posted() == [first, second])
    await answer(stage, first, True)
    stage.discord.clear_faults()
    await delivering
    await stage.deliver()
    assert "✅" in stage.rig.posts()[0].text


async def test_an_answer_given_while_the_post_is_on_its_way_shows_too(stage):
    (paper,) = await waiting(stage)
    stage.discord.fail_next("lost", route=f"POST /channels/{stage.place.id}/messages$")
    await stage.deliver()
    await answer(stage, paper, False)
    await stage.deliver()
    assert await stage.deliver() == [paper]
    assert "Not by" in stage.rig.posts()[0].text


@pytest.mark.parametrize("obstacle", ["deleted", "hidden", "no history", "archived", "no id"])
async def test_a_post_that_cannot_be_edited_is_given_up_quietly(stage, caplog, obstacle):
    thread = stage.discord.add_channel("thread", parent=stage.rig.channel)
    await stage.track(NAME, Place(thread.guild, thread.id))
    (paper,) = await sent(stage)
    (post,) = stage.rig.posts(thread)
    before = deepcopy(post.payload)
    if obstacle == "deleted":
        stage.discord.delete_message(post)
    elif obstacle == "hidden":
        stage.discord.forbid(thread.parent, "view_channel")
    elif obstacle == "no history":
        stage.discord.forbid(thread.parent, "read_message_history")
    elif obstacle == "archived":
        stage.discord.archive(thread)
    else:
        async with stage.db.transaction() as tx:
            await tx.run("UPDATE events SET post = NULL WHERE post = :post", post=post.id)
    await answer(stage, paper, False)
    await stage.deliver()
    assert post.payload == before
    assert await is_queue_empty(stage)
    assert not [record for record in caplog.records if record.levelname in ("WARNING", "ERROR")]


async def test_a_post_in_plain_form_keeps_its_link(stage):
    (paper,) = await waiting(stage)
    stage.discord.fail_next(400, route=f"POST /channels/{stage.place.id}/messages$")
    await stage.deliver()
    await answer(stage, paper, False)
    assert await stage.deliver() == [paper]
    assert not stage.rig.posts()[0].payload.get("embeds")
    assert await is_queue_empty(stage)
