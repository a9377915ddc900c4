"""Long queues, lists of several messages, and doubts that wait for their poll."""

import asyncio
from unittest.mock import patch

import pytest

from bot.rules.delivery.posting import MAX_LIST_LENGTH
from bot.rules.people.authors import Author
from bot.services import clock
from bot.services.viewer import OPERATOR
from storage import state
from storage.delivery import causes, messages, outbox
from storage.models import ids
from storage.models.destinations import DeliveryMode, Place, PlaceKind
from storage.models.matches import Kind, Match, Outcome
from storage.models.posts import PaperPost, PostStyle
from storage.models.subscriptions import Options
from storage.polling import matches
from storage.subscriptions import destinations, subscriptions
from tests.rig import linked
from tests.services.delivery.conftest import NAME, waiting, waiting_count


async def events_read_by(work):
    """How many events delivery weighs during that work."""
    with patch.object(causes, "of_waiting", wraps=causes.of_waiting) as of_waiting:
        await work
    return sum(len(call.args[1]) for call in of_waiting.call_args_list)


async def test_a_forums_backlog_is_not_read_whole_for_each_post(stage):
    forum = stage.discord.add_channel("forum")
    await stage.track("Oskar Brandt", Place(forum.guild, forum.id, PlaceKind.FORUM))
    announced = [stage.rig.announce("Oskar Brandt") for _ in range(120)]
    await stage.poll()
    assert await events_read_by(stage.deliver()) <= 30 * len(announced)
    assert stage.rig.posted(forum) == announced


async def test_a_retry_for_closed_dms_plans_nothing_again_and_all_is_kept(stage):
    user = stage.discord.users[0]
    await stage.track("Oskar Brandt", Place.dm(user))
    stage.discord.forbid(stage.discord.dm(user))
    announced = [stage.rig.announce("Oskar Brandt") for _ in range(120)]
    await stage.poll()
    await stage.deliver()
    stage.skip(days=400)
    await stage.prune()
    assert (
        await events_read_by(stage.deliver()) == MAX_LIST_LENGTH
    )  # only those of the frozen message
    stage.discord.allow(stage.discord.dm(user))
    await stage.deliver()
    assert stage.rig.posted(stage.discord.dm(user)) == announced


async def test_a_digest_cut_off_by_a_crash_goes_on_without_a_second_ping_or_later_papers(stage):
    role = stage.discord.roles[stage.place.owner]
    await stage.services.tracking.track(OPERATOR, stage.place, Author(NAME), Options(ping=role))
    await stage.track(NAME, delivery=DeliveryMode.DAILY)
    announced = await waiting(stage, 110)
    stage.skip(days=1)
    crash = asyncio.Event()
    stage.discord.on_message = lambda _: crash.set()
    assert await stage.until(crash, stage.deliver())
    await waiting(stage)
    assert await stage.deliver() == announced
    first, *others = stage.rig.posts()
    assert "Digest: 110 papers" in first.text
    assert first.pings
    assert all("continued" in post.text and not post.pings for post in others)
    assert await waiting_count(stage) == 1


async def test_a_long_digest_is_ranked_as_a_whole(stage):
    await stage.track("Aaron Brandt", delivery=DeliveryMode.DAILY)
    hers = await waiting(stage, outbox.PAGE + 30)
    his = stage.rig.announce("Aaron Brandt")
    await stage.poll()
    stage.skip(days=1)
    assert await stage.deliver() == [his, *hers]


async def test_untracking_empties_a_queue_longer_than_a_page(stage):
    await stage.track(NAME, delivery=DeliveryMode.DAILY)
    await waiting(stage, outbox.PAGE + 30)
    await stage.services.tracking.untrack(OPERATOR, stage.place, NAME)
    stage.skip(days=1)
    assert await stage.deliver() == []
    assert await outbox.waiting_counts(stage.db.read) == {}


@pytest.mark.parametrize("poll_ends", [True, False])
async def test_doubts_wait_for_the_end_of_their_poll_or_a_quarter_of_an_hour(stage, poll_ends):
    sure, *doubtful = [stage.rig.announce("Oskar Brandt") for _ in range(3)]
    await stage.poll()
    (subscription,) = await subscriptions.at_place(stage.db.read, stage.place.id)
    for paper in (*doubtful, sure):
        outcome = Outcome.THEIRS if paper == sure else Outcome.UNSURE
        async with stage.db.transaction() as tx:
            await matches.add(
                tx,
                [Match(subscription.id, ids.key_of(paper), Kind.NEW, "", NAME, outcome)],
                clock.now(),
            )
        await stage.deliver()
    assert stage.rig.posted() == [sure]
    if poll_ends:
        async with stage.db.transaction() as tx:
            await state.POLL_ENDED.set(tx, clock.now())
    else:
        stage.skip(minutes=15)
    await stage.deliver()
    assert [linked(post) for post in stage.rig.posts()] == [[sure], doubtful]


async def freeze_as_released(stage, announced):
    """A digest of two messages, frozen at once and with the fields that format 1 had."""
    destination = await destinations.at_place(stage.db.read, stage.place.id)
    events = await outbox.waiting(stage.db.read, destination.id, None, len(announced))
    for number, notice in enumerate(
        await outbox.notices(stage.db.read, [event.id for event in events])
    ):
        async with stage.db.transaction() as tx:
            post = PaperPost(
                PostStyle.DIGEST, (notice,), total=len(announced), continued=number > 0
            )
            message = await messages.add(tx, destination.id, f"nonce{number}", post)
            await outbox.attach(tx, post.events, message)
            for field in ("unchosen", "has_namesakes", "category", "answer"):
                path = f"$.notices[0].causes[0].{field}"
                await tx.run(
                    "UPDATE messages SET contents = json_remove(contents, :path)", path=path
                )


@pytest.mark.parametrize("closed_at_first", [False, True])
async def test_a_digest_frozen_whole_by_the_release_goes_out_once(stage, closed_at_first):
    await stage.track(NAME, delivery=DeliveryMode.WEEKLY)
    announced = await waiting(stage, 2)
    await freeze_as_released(stage, announced)
    if closed_at_first:
        stage.discord.forbid(stage.rig.channel)
        assert await stage.deliver() == []
        stage.discord.allow(stage.rig.channel)
    assert await stage.deliver() == announced
    assert await waiting_count(stage) == 0


async def test_a_frozen_list_that_no_longer_fits_one_message_is_divided_again(stage):
    announced = await waiting(stage, 50, title="A title of some length " * 5)
    destination = await destinations.at_place(stage.db.read, stage.place.id)
    events = [event.id for event in await outbox.waiting(stage.db.read, destination.id, None, 50)]
    post = PaperPost(PostStyle.LIST, tuple(await outbox.notices(stage.db.read, events)), total=50)
    async with stage.db.transaction() as tx:
        await outbox.attach(tx, events, await messages.add(tx, destination.id, "nonce", post))
    assert await stage.deliver() == announced
    assert len(stage.rig.posts()) > 1
