"""Citations, from the outbox to Discord."""

import re

import pytest

from bot.rules.people.authors import Author
from bot.services import clock
from bot.services.viewer import OPERATOR, Operator
from storage.delivery import alerts
from storage.models import ids
from storage.models.alerts import AlertList
from storage.models.citations import Citation, CitingPaper
from storage.models.destinations import DeliveryMode, Place, PlaceKind
from storage.models.subscriptions import Options
from storage.subscriptions import destinations, erasures, subscriptions
from tests.rig import old
from tests.services.delivery.conftest import NAME, waiting, waiting_count

OMAR = "Omar Sesay"
FOAM, LAVA, MIST = "2301.00001", "2302.00001", "2303.00001"
AUTHOR_OF = {FOAM: NAME, LAVA: NAME, MIST: OMAR}


@pytest.fixture
def papers():
    titles = {FOAM: "Parsing by foam", LAVA: "Tagging by lava", MIST: "Chunking by mist"}
    return [old(paper, AUTHOR_OF[paper], title=title) for paper, title in titles.items()]


@pytest.fixture(params=["channel"])
async def channel(stage, request):
    """The channel that is told of citations. `stage.place` becomes its place."""
    channel = stage.rig.channel
    if request.param == "forum":
        channel = stage.discord.add_channel("forum")
        stage.discord.require_tag(channel, "Papers")
        stage.place = Place(channel.guild, channel.id, PlaceKind.FORUM)
    elif request.param == "dm":
        channel = stage.discord.dm(stage.discord.users[0])
        stage.place = Place.dm(stage.discord.users[0])
    role = stage.discord.roles[stage.rig.channel.guild] if channel.guild else None
    for name in (NAME, OMAR):
        options = Options(ping=role, citations=True)
        await stage.services.tracking.track(OPERATOR, stage.place, Author(name), options)
    assert await stage.load_catalogues()
    return channel


everywhere = pytest.mark.parametrize("channel", ["channel", "forum", "dm"], indirect=True)


def citation(number, *cited, title=None, url=None, is_own=False):
    url = url or f"https://doi.org/10.1/{number}"
    citing = CitingPaper(number, title or f"Later work {number}", url, ("Mia Kent", "Li Na"), 2)
    return Citation(citing, tuple(ids.key_of(paper) for paper in cited or [FOAM]), is_own)


async def queue(stage, *citations):
    async with stage.db.transaction() as tx:
        followed = {
            each.subject: each.id for each in await subscriptions.at_place(tx, stage.place.id)
        }
        followers = {ids.key_of(paper): [followed[name]] for paper, name in AUTHOR_OF.items()}
        destination = await destinations.at_place(tx, stage.place.id)
        await alerts.add(tx, destination.id, citations, followers)


async def delivered(stage, channel):
    await stage.deliver()
    return stage.discord.messages(channel)


def named(messages):
    text = "".join(message.text for message in messages)
    return sorted(map(int, re.findall(r"doi\.org/10\.1/(\d+)#cites", text)))


def counted(messages):
    text = "".join(message.text for message in messages)
    return sum(int(count.replace(",", "")) for count in re.findall(r"And ([\d,]+) more", text))


@everywhere
async def test_a_days_citations_are_one_message_that_pings_nobody(stage, channel):
    await queue(stage, citation(1, FOAM, MIST, is_own=True), citation(2, LAVA), citation(3, LAVA))
    await stage.deliver()
    (message,) = await delivered(stage, channel)
    assert message.payload["embeds"][0]["title"] == "New citations: 3 citing papers"
    assert message.payload["embeds"][0]["description"].splitlines() == [
        f"**Citing “Parsing by foam” and “Chunking by mist”** by {NAME} and {OMAR}",
        "- [Later work 1](https://doi.org/10.1/1#cites) · Mia Kent et al. · *self-citation*",
        "",
        f"**Citing “Tagging by lava”** by {NAME}",
        "- [Later work 2](https://doi.org/10.1/2#cites) · Mia Kent et al.",
        "- [Later work 3](https://doi.org/10.1/3#cites) · Mia Kent et al.",
        "",
        "-# Citations from [Semantic Scholar](https://www.semanticscholar.org/?utm_source=api)",
    ]
    assert not message.pings
    assert await stage.db.read.value("SELECT count(*) FROM alerts") == 0


@pytest.mark.parametrize("count", [61, 1500])
async def test_a_flood_takes_two_messages_and_counts_the_rest(stage, channel, count):
    await queue(stage, *(citation(number) for number in range(count)))
    messages = await delivered(stage, channel)
    assert len(messages) == 2
    assert named(messages) == list(range(count - counted(messages)))
    assert await stage.db.read.value("SELECT count(*) FROM alerts") == 0
    await queue(stage, citation(count))
    assert "1 citing paper" in (await delivered(stage, channel))[2].text


@pytest.mark.parametrize("with_paper", [False, True])
async def test_citations_wait_for_the_digest_even_if_it_is_empty(stage, channel, with_paper):
    await stage.services.preferences.configure(stage.place, delivery=DeliveryMode.WEEKLY)
    await waiting(stage, int(with_paper))
    await queue(stage, citation(1))
    assert await delivered(stage, channel) == []
    stage.skip(days=7)
    await stage.deliver()
    await queue(stage, citation(2))
    messages = await delivered(stage, channel)
    assert (len(messages), named(messages[-1:])) == (1 + with_paper, [1])


async def test_days_in_a_closed_channel_come_together(stage, channel):
    stage.discord.forbid(channel)
    for number in range(3):
        await queue(stage, citation(number))
        await stage.deliver()
    assert await waiting_count(stage) == 3
    stage.discord.allow(channel)
    (message,) = await delivered(stage, channel)
    assert named([message]) == [0, 1, 2]


async def test_untracking_and_not_them_withdraw_what_waits(stage, channel):
    stage.discord.forbid(channel)
    await queue(stage, citation(1, MIST), citation(2, FOAM, MIST), citation(3, LAVA))
    await stage.deliver()
    await stage.services.tracking.untrack(OPERATOR, stage.place, OMAR)
    (hers,) = await subscriptions.at_place(stage.db.read, stage.place.id)
    await stage.services.feedback.answer(admin(stage), hers.id, ids.key_of(LAVA), theirs=False)
    stage.discord.allow(channel)
    (message,) = await delivered(stage, channel)
    assert named([message]) == [2]
    assert "mist" not in message.text


def admin(stage):
    operator = Operator()
    operator.owner = stage.place.owner
    return operator


async def test_turning_citations_off_withdraws_all(stage, channel):
    await queue(stage, citation(1))
    await stage.services.tracking.track(OPERATOR, stage.place, Author(NAME), clear=["citations"])
    assert await delivered(stage, channel) == []
    assert await waiting_count(stage) == 0


@everywhere
@pytest.mark.parametrize("count", [2, 300])
async def test_a_message_whose_answer_was_lost_is_not_repeated(stage, channel, count):
    await queue(stage, *(citation(number) for number in range(count)))
    stage.discord.fail_next("lost", 2)
    for _ in range(3):
        await stage.deliver()
        stage.discord.forget_nonces()
        await stage.restart()
    messages = stage.discord.messages(channel)
    assert len(messages) == (1 if count == 2 else 2)
    assert named(messages) == list(range(count - counted(messages)))
    assert await waiting_count(stage) == 0


@everywhere
@pytest.mark.parametrize("count", [2, 300])
async def test_a_restored_backup_tells_only_what_its_original_did_not(stage, channel, count):
    stage.back_up()
    citations = [citation(number) for number in range(count)]
    await queue(stage, *citations)
    before = len(await delivered(stage, channel))
    await stage.restore()
    await stage.poll()  # after which new papers are no longer in doubt
    await queue(stage, *citations, citation(999))
    (message,) = (await delivered(stage, channel))[before:]
    assert (named([message]), counted([message])) == ([999], 0)


async def test_a_paper_told_as_citing_is_still_announced_by_a_restored_backup(stage, channel):
    stage.back_up()
    paper = stage.rig.announce(NAME)
    await queue(stage, citation(1, url=f"https://arxiv.org/abs/{paper}"))
    await stage.deliver()
    await stage.restore()
    await stage.poll()
    _, announcement = await delivered(stage, channel)
    assert "New paper by" in announcement.text


async def test_an_announced_paper_is_still_told_as_citing_after_a_failure(stage, channel):
    (paper,) = await waiting(stage)
    await stage.deliver()
    await queue(stage, citation(1, url=f"https://arxiv.org/abs/{paper}"))
    stage.discord.fail_next(503)
    await stage.deliver()
    _, alert = await delivered(stage, channel)
    assert f"{paper}#cites" in alert.text


async def test_rejected_text_is_left_out_and_the_links_stay(stage, channel):
    stage.discord.blocked_words.add("jackpot")
    await queue(stage, citation(1, title="The jackpot problem"), citation(2))
    (message,) = await delivered(stage, channel)
    assert named([message]) == [1, 2]
    assert FOAM in message.text


async def test_alerts_refused_for_no_reason_wait_until_a_paper_gets_through(stage, channel):
    stage.discord.unexplained_words.add("doi.org")
    await queue(stage, citation(1))
    await stage.deliver()
    assert await waiting_count(stage) == 1
    announced = await waiting(stage)
    assert await stage.deliver() == announced
    assert await waiting_count(stage) == 0


@pytest.mark.parametrize(("refused", "told"), [(1, [2]), (2, [1])])
async def test_one_refused_link_loses_no_other_citation(stage, channel, refused, told):
    stage.discord.blocked_words.add("jackpot")
    citations = [citation(number) for number in range(1, 5)]
    citations[refused - 1] = citation(refused, url="https://doi.org/10.1/jackpot")
    await queue(stage, *citations)
    messages = await delivered(stage, channel)
    assert (len(messages), named(messages), counted(messages)) == (1, told, 1 + refused)
    assert await waiting_count(stage) == 0


async def test_a_place_that_refuses_every_link_is_not_asked_for_each(stage, channel, caplog):
    stage.discord.blocked_words.add("doi.org")
    await queue(stage, *(citation(number) for number in range(200)))
    assert await delivered(stage, channel) == []
    assert await waiting_count(stage) == 0
    assert re.findall(r"given up for \d+: (\d+)", caplog.text) == ["1", "1", "198"]


async def test_citations_wait_for_the_next_digest_after_quiet_weeks(stage, channel):
    await stage.services.preferences.configure(stage.place, delivery=DeliveryMode.WEEKLY)
    stage.skip(days=15)
    await stage.deliver()
    await queue(stage, citation(1))
    assert await delivered(stage, channel) == []
    await stage.services.preferences.configure(stage.place, delivery=DeliveryMode.INSTANT)
    assert named(await delivered(stage, channel)) == [1]


@pytest.mark.parametrize("arrived", [True, False])
async def test_without_history_or_nonce_an_alert_waits_and_later_ones_go_on(
    stage, channel, arrived
):
    stage.discord.forbid(channel, "read_message_history")
    await queue(stage, citation(1))
    stage.discord.fail_next(503, stored=arrived)
    await stage.deliver()
    stage.skip(minutes=5)
    stage.discord.forget_nonces()
    await queue(stage, citation(2))
    assert named(await delivered(stage, channel)) == ([1, 2] if arrived else [2])
    assert await waiting_count(stage) == 1
    stage.discord.allow(channel)
    assert named(await delivered(stage, channel)) == [1, 2]
    assert await waiting_count(stage) == 0


async def test_a_restored_bot_without_the_history_holds_the_alerts_of_its_first_week(
    stage, channel
):
    await stage.poll()
    stage.back_up()
    await queue(stage, citation(1))
    await stage.deliver()
    stage.discord.forbid(channel, "read_message_history")
    await stage.restore()
    await stage.poll()
    await queue(stage, citation(1), citation(2))
    await stage.deliver()
    stage.skip(days=9)
    await queue(stage, citation(3))
    assert named(await delivered(stage, channel)) == [1, 3]
    stage.discord.allow(channel)
    assert named(await delivered(stage, channel)) == [1, 2, 3]


async def test_alerts_are_not_queued_again_for_a_place_that_is_being_erased(stage, channel):
    await queue(stage, citation(1))
    destination = (await destinations.at_place(stage.db.read, stage.place.id)).id
    due = (await alerts.queue(stage.db.read, destination)).due
    async with stage.db.transaction(cascades=False) as tx:
        await alerts.set_aside(tx, destination, AlertList((), due), clock.now())
        await erasures.delete_destinations(tx, erasures.Erased(), [destination])
    async with stage.db.transaction() as tx:
        await alerts.requeue_set_aside(tx, destination)
    assert await stage.db.read.value("SELECT count(*) FROM alerts") == 0
