"""Meetings, from planning them to their one reminder. The stage starts on Tuesday 23 February 2027."""

from datetime import UTC, date, datetime, time

import icalendar
import pytest

from bot.errors import UserError
from bot.services import clock
from bot.services.papers import pruning
from bot.services.subscriptions.meetings import PlanRequest
from bot.services.viewer import OPERATOR, Right, Viewer
from storage.models.destinations import DeliveryMode, Place, PlaceKind
from tests.rig import old
from tests.services.delivery.conftest import NAME, health, waiting, waiting_count
from tests.services.delivery.test_picks import somewhere

PAPER, OTHER = "2301.00001", "2301.00002"
ADA, MIA, OMAR = 700000000000000001, 700000000000000002, 700000000000000003


@pytest.fixture
def papers():
    return [old(PAPER, NAME, title="Foam; the jackpot, $\\alpha$"), old(OTHER, NAME)]


class Member(Viewer):
    def __init__(self, place, user=ADA, right=Right.SEE):
        super().__init__(user, place.owner, manages_server=False)
        self.right = right

    async def right_in(self, place):
        return self.right


def manager(place):
    return Member(place, place.id if place.kind is PlaceKind.DM else ADA, Right.POST)


async def plan(stage, when="friday 14:00", presenter=None, place=None, by=None, paper=PAPER):
    place = place or stage.place
    request = PlanRequest(paper, when, place, presenter)
    return await stage.services.meetings.plan(by or manager(place), request)


async def at(stage, day, hour):
    """All that has been posted once that hour of a day in February has come."""
    stage.clock.move_to(datetime(2027, 2, day, hour, tzinfo=UTC))
    return await stage.deliver()


async def act(stage, action):
    services, arguments = stage.services, (manager(stage.place), PAPER, stage.place)
    if action == "cancel":
        return await services.meetings.cancel(*arguments)
    return await getattr(services.reading, action)(*arguments)


async def freeze(stage):
    """Leave the reminder frozen, after an attempt that got no answer and did not arrive."""
    stage.discord.fail_next(503, 50)
    assert await stage.deliver() == []
    stage.discord.clear_faults()
    assert await stage.db.read.value("SELECT count(*) FROM messages") == 1


async def test_it_comes_a_day_ahead_past_a_digest_and_pings_only_the_presenter(stage):
    await stage.services.preferences.configure(stage.place, delivery=DeliveryMode.WEEKLY)
    await waiting(stage)
    await plan(stage, presenter=MIA)
    assert await at(stage, 25, 13) == []
    await stage.restart()
    assert await at(stage, 25, 14) == [PAPER]
    assert await at(stage, 26, 13) == [PAPER]
    (post,) = stage.rig.posts()
    assert post.pings == {f"<@{MIA}>"}
    assert post.payload["embeds"][0]["url"].endswith(f"{PAPER}#meeting-20270226T1400Z")
    assert (await stage.services.sent_posts.recent(OPERATOR, stage.place, 7)).papers == []


@pytest.mark.parametrize("kind", PlaceKind)
async def test_a_meeting_that_is_soon_is_recalled_at_once_and_not_again_after_a_restore(
    stage, kind
):
    place, channel = somewhere(stage, kind)
    await plan(stage, "today 15:00", place=place)
    stage.back_up()
    await stage.deliver()
    assert stage.rig.posted(channel) == [PAPER]
    await stage.restore()
    await stage.deliver()
    assert stage.rig.posted(channel) == [PAPER]


@pytest.mark.parametrize("stored", [True, False])
async def test_one_that_got_no_answer_arrives_once_though_it_is_planned_again(stage, stored):
    await plan(stage, "today 15:00")
    stage.discord.fail_next(503, 50, stored=stored)
    await stage.deliver()
    stage.discord.clear_faults()
    stage.discord.forget_nonces()
    stage.skip(minutes=5)
    await stage.restart()
    stage.discord.forbid(stage.rig.channel, "read_message_history")
    await plan(stage, "today 15:00", MIA)
    assert await stage.deliver() == [PAPER] * stored
    stage.discord.allow(stage.rig.channel)
    assert await stage.deliver() == [PAPER]


async def test_each_move_is_recalled_even_back_to_an_earlier_time(stage):
    for count, when in enumerate(("today 15:00", "today 16:00", "today 15:00"), 1):
        await plan(stage, when)
        assert await stage.deliver() == [PAPER] * count
    assert (await plan(stage, "today 15:00")).reminder_due is None
    assert await stage.deliver() == [PAPER] * 3


async def test_a_presenter_who_is_named_after_the_reminder_gets_one_of_their_own(stage):
    for presenter in (MIA, OMAR, OMAR, None, ADA):  # Ada is the one who plans
        await plan(stage, "today 15:00", presenter)
        await stage.deliver()
    assert [post.pings for post in stage.rig.posts()] == [{f"<@{MIA}>"}, {f"<@{OMAR}>"}]


async def test_planning_the_same_time_again_keeps_a_new_presenters_waiting_reminder(stage):
    await plan(stage, "today 15:00", MIA)
    await stage.deliver()
    await plan(stage, "today 15:00", OMAR)
    await plan(stage, "today 15:00")
    await stage.deliver()
    assert [post.pings for post in stage.rig.posts()] == [{f"<@{MIA}>"}, {f"<@{OMAR}>"}]


async def test_that_a_reminder_was_sent_is_forgotten_after_two_months(stage):
    await plan(stage, "today 15:00")
    await stage.deliver()
    for days, kept in ((2, 1), (60, 0)):
        stage.skip(days=days)
        await pruning.prune(stage.db, keep_days=0)
        assert await stage.db.read.value("SELECT count(*) FROM sent_links") == kept
    assert await stage.deliver() == [PAPER]


async def test_only_the_latest_plan_is_recalled(stage):
    elsewhere, channel = somewhere(stage, PlaceKind.CHANNEL)
    await plan(stage, "today 15:00", MIA)
    await freeze(stage)
    await plan(stage, "thursday 15:00")
    await plan(stage, "friday 14:00", place=elsewhere)
    assert await at(stage, 25, 14) == []
    (post,) = stage.rig.posts(channel)
    assert post.pings == {f"<@{MIA}>"}


@pytest.mark.parametrize("frozen", [False, True])
@pytest.mark.parametrize("action", ["cancel", "mark_read", "withdraw"])
async def test_none_comes_for_a_paper_that_is_cancelled_done_or_removed(stage, action, frozen):
    await plan(stage, "today 15:00")
    if frozen:
        await freeze(stage)
    await act(stage, action)
    assert await stage.deliver() == []
    assert await waiting_count(stage) == 0


async def test_undoing_done_brings_the_reminder_back_and_proposing_again_does_not(stage):
    await plan(stage, "today 15:00")
    await act(stage, "mark_read")
    await act(stage, "put_back")
    assert await stage.deliver() == [PAPER]
    await plan(stage)
    await act(stage, "mark_read")
    await stage.services.reading.save(manager(stage.place), PAPER)
    assert await at(stage, 26, 1) == [PAPER]


@pytest.mark.parametrize(("hour", "posted"), [(14, [PAPER]), (15, [])])
async def test_a_closed_channel_gets_it_only_before_the_meeting(stage, hour, posted):
    place, channel = somewhere(stage, PlaceKind.CHANNEL)
    await plan(stage, "today 15:00", place=place)
    stage.discord.forbid(channel)
    await stage.deliver()
    assert [each.place for each in (await health(stage)).waiting if each.paused] == [place]
    stage.discord.allow(channel)
    await at(stage, 23, hour)
    assert stage.rig.posted(channel) == posted


async def test_a_frozen_one_is_dropped_once_the_meeting_has_begun(stage):
    await plan(stage, "today 15:00")
    await freeze(stage)
    assert await at(stage, 23, 15) == []


async def test_a_day_is_recalled_at_the_digests_time_in_the_zone_that_the_place_has_then(stage):
    configure = stage.services.preferences.configure
    await plan(stage, "friday")
    await plan(stage, "saturday 20:00", paper=OTHER)
    await configure(stage.place, timezone="America/New_York", at=time(8))
    assert await at(stage, 25, 12) == []
    assert await at(stage, 25, 13) == [PAPER]
    assert "Fri 26 Feb 2027" in stage.rig.posts()[0].text
    await configure(stage.place, timezone="America/Los_Angeles")
    assert await at(stage, 26, 19) == [PAPER]
    assert await at(stage, 26, 20) == [PAPER, OTHER]


async def test_a_thread_takes_the_zone_of_its_channel(stage):
    await stage.services.preferences.configure(stage.place, timezone="Asia/Tokyo")
    thread = stage.discord.add_channel("thread", parent=stage.rig.channel)
    request = PlanRequest(PAPER, "friday 14:00", Place(thread.guild, thread.id), None, stage.place)
    await stage.services.meetings.plan(manager(stage.place), request)
    assert await at(stage, 25, 4) == []
    await at(stage, 25, 5)
    assert stage.rig.posted(thread) == [PAPER]


async def test_a_forgotten_presenter_is_not_stored_or_pinged_and_the_meeting_stays(stage):
    await plan(stage, "today 15:00", ADA)
    await freeze(stage)
    await stage.services.erasure.remove_owner(ADA)
    for table in ("messages", "prepared_posts", "meetings", "readings", "votes"):
        rows = await stage.db.read.all(f"SELECT * FROM {table}")
        assert str(ADA) not in str([tuple(row) for row in rows])
    assert await stage.deliver() == [PAPER]
    assert "<@" not in stage.rig.posts()[0].text


async def test_a_meeting_outlives_its_channel_but_not_its_server(stage):
    await plan(stage)
    await stage.services.erasure.remove_place(stage.place.id)
    assert await at(stage, 26, 1) == []
    assert (await stage.services.meetings.calendar(manager(stage.place)))[1] == 1
    await stage.services.erasure.remove_owner(stage.place.owner)
    assert await stage.db.read.value("SELECT count(*) FROM meetings") == 0


async def test_a_rejected_one_goes_out_plain_and_is_never_published(stage):
    await stage.services.preferences.configure(stage.place, publish=True)
    stage.discord.blocked_words.add("jackpot")
    await plan(stage, "today 15:00", MIA)
    assert await stage.deliver() == [PAPER]
    assert stage.rig.posts()[0].pings == {f"<@{MIA}>"}
    assert await stage.db.read.value("SELECT count(*) FROM crossposts") == 0


async def test_who_may_plan_cancel_and_name_a_presenter(stage):
    mia, omar = Member(stage.place, MIA), Member(stage.place, OMAR)
    with pytest.raises(UserError, match="name someone else"):
        await plan(stage, presenter=OMAR, by=mia)
    assert (await stage.services.reading.page(mia, 0, done=False)).entries == []
    await plan(stage, presenter=MIA, by=mia)
    with pytest.raises(UserError, match="cannot plan"):
        await plan(stage, presenter=OMAR, by=omar)
    with pytest.raises(UserError, match="cannot cancel"):
        await stage.services.meetings.cancel(omar, PAPER, stage.place)
    await plan(stage, presenter=OMAR)
    assert (await plan(stage, "monday", by=omar)).meeting.presenter == OMAR
    assert (await stage.services.meetings.cancel(omar, PAPER, stage.place)).saved.meeting is None
    with pytest.raises(UserError, match="your own"):
        await plan(stage, presenter=OMAR, place=Place.dm(MIA))


async def test_a_mere_voter_cannot_cancel_by_taking_the_last_vote_back(stage):
    await plan(stage)
    voter = Member(stage.place, OMAR)
    await stage.services.reading.save(voter, PAPER)
    await act(stage, "withdraw")
    assert (await stage.services.reading.withdraw(voter, PAPER, stage.place)).saved.meeting
    assert (await act(stage, "cancel")).saved is None


async def test_a_meeting_leads_the_list_until_its_day_is_over(stage):
    async def first():
        page = await stage.services.reading.page(manager(stage.place), 0, done=False)
        return page.entries[0][1].id

    await stage.services.reading.save(manager(stage.place), OTHER)
    stage.skip(minutes=1)
    await plan(stage, "today 15:00")
    stage.skip(hours=20)
    assert await first() == PAPER
    stage.skip(hours=4)
    assert await first() == OTHER


async def test_the_calendar_keeps_a_moved_meetings_uid_and_raises_its_sequence(stage):
    async def event():
        content, _ = await stage.services.meetings.calendar(manager(stage.place))
        (only,) = icalendar.Calendar.from_ical(content).walk("VEVENT")
        return only

    await plan(stage)
    before = await event()
    assert before["summary"] == "Journal club: Foam; the jackpot, α"
    assert before.decoded("dtstart") == datetime(2027, 2, 26, 14, tzinfo=UTC) > clock.now()
    stage.skip(minutes=1)
    await act(stage, "cancel")
    await plan(stage, "3 March")
    after = await event()
    assert (after.decoded("dtstart"), after.decoded("dtend")) == (
        date(2027, 3, 3),
        date(2027, 3, 4),
    )
    assert after["uid"] == before["uid"]
    assert after["sequence"] > before["sequence"]
