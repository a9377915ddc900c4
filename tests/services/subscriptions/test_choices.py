"""Choices and answers in a server of several channels, and on messages that have gone stale."""

from contextlib import asynccontextmanager

import pytest

from bot.errors import UserError
from bot.rules.people.authors import Author
from bot.services.subscriptions import subscribing, watchlists
from bot.services.viewer import OPERATOR, Right, Viewer
from storage.models.destinations import Place
from storage.models.ids import key_of
from storage.models.subscriptions import Options
from storage.subscriptions import people, subscriptions
from tests.chat.conftest import (
    ANNIKA,
    KAGOME,
    LINGUIST_IDS,
    LINGUISTS,
    PARSING,
    PHYSICIST_IDS,
    PHYSICISTS,
    WEI,
    two_wei_wangs,
)
from tests.rig import old
from tests.stage import open_stage

LINGUIST = key_of(LINGUIST_IDS[0])
PHYSICIST = key_of(PHYSICIST_IDS[0])
MEMBER = 123456789012345678


class Manager(Viewer):
    def __init__(self, rights):
        super().__init__(1, next(iter(rights)).owner, manages_server=False)
        self._rights = rights

    async def right_in(self, place):
        return self._rights.get(place, Right.SEE)


@pytest.fixture
async def stage(tmp_path):
    annikas = [old(f"230{month}.00303", ANNIKA, *LINGUISTS, **PARSING) for month in (1, 2, 3)]
    annikas += [old(f"230{month}.00404", ANNIKA, *PHYSICISTS, **KAGOME) for month in (1, 2, 3)]
    muellers = [old("2301.00505", "Jürgen Müllerschön")]
    async with open_stage(tmp_path, two_wei_wangs() + annikas + muellers) as stage:
        stage.other = Place(stage.place.owner, stage.discord.add_channel().id)
        stage.leader = Manager({stage.place: Right.POST, stage.other: Right.POST})
        stage.leader.manages_server = True
        yield stage


async def tracked(stage, place, name, *papers, options=None, viewer=None):
    author = Author(name, papers)
    done = await stage.services.tracking.track(viewer or stage.leader, place, author, options)
    await stage.load_catalogues()
    return done.subscription


async def answers_at(stage, place):
    (subscription,) = await subscriptions.at_place(stage.db.read, place.id)
    return (await people.claims(stage.db.read, [subscription.author.id]))[subscription.author.id]


def importing(stage, text, viewer=None):
    viewer = viewer or stage.leader
    return stage.services.watchlists.import_file(viewer, stage.place, text.encode(), "list", ())


async def test_a_second_person_of_a_name_keeps_the_filters_but_is_not_the_member(stage):
    options = Options(max_authors=9, member=MEMBER)
    name = await tracked(stage, stage.place, WEI, options=options)
    choose = stage.services.choices.choose
    assert (await choose(stage.leader, name.id, LINGUIST)).options == options
    assert (await choose(stage.leader, name.id, PHYSICIST)).options == Options(max_authors=9)
    assert (await choose(stage.leader, name.id, LINGUIST)).options == options


async def test_adding_a_second_person_needs_the_right_to_post(stage):
    first = await tracked(stage, stage.place, WEI, LINGUIST)
    with pytest.raises(UserError, match="cannot post"):
        await stage.services.choices.choose(
            Manager({stage.place: Right.CHANGE}), first.id, PHYSICIST
        )


async def test_undo_never_leaves_a_name_beside_one_of_its_people(stage):
    name = await tracked(stage, stage.place, WEI)
    for key in (LINGUIST, PHYSICIST):
        await stage.services.choices.choose(stage.leader, name.id, key)
    with pytest.raises(UserError, match="Another Wei Wang"):
        await stage.services.choices.undo(stage.leader, name.id)


async def test_undo_brings_no_answer_from_another_channel(stage):
    ours = await tracked(stage, stage.place, WEI)
    theirs = await tracked(stage, stage.other, WEI)
    await stage.services.choices.choose(stage.leader, ours.id, LINGUIST)
    local = Manager({stage.other: Right.POST})
    await stage.services.feedback.answer(local, theirs.id, LINGUIST, theirs=False)
    await stage.services.choices.undo(stage.leader, ours.id)
    assert await answers_at(stage, stage.place) == {}
    assert await answers_at(stage, stage.other) == {LINGUIST: False}


async def test_another_channels_answers_do_not_decide_who_is_tracked(stage):
    await tracked(stage, stage.other, WEI, PHYSICIST)
    local = Manager({stage.place: Right.POST})
    await tracked(stage, stage.place, WEI, PHYSICIST, LINGUIST, viewer=local)
    assert (await tracked(stage, stage.other, WEI, LINGUIST)).author.anchor == LINGUIST


async def test_tracking_by_a_paper_says_yes_only_where_its_giver_may_post(stage):
    await tracked(stage, stage.other, WEI, LINGUIST)
    muted = Manager({stage.place: Right.POST, stage.other: Right.CHANGE})
    await tracked(stage, stage.place, WEI, LINGUIST, PHYSICIST, viewer=muted)
    assert await answers_at(stage, stage.other) == {LINGUIST: True}


async def test_accept_passes_over_a_name_that_was_untracked_since(stage):
    gone = await tracked(stage, stage.place, ANNIKA)
    kept = await tracked(stage, stage.place, WEI)
    await stage.services.tracking.untrack(OPERATOR, stage.place, ANNIKA)
    picks = {gone.id: key_of("2301.00303"), kept.id: LINGUIST}
    names = await stage.services.review.settle(stage.leader, str(stage.place.id), picks)
    assert [subscription.author.anchor for subscription in names.settled] == [LINGUIST]


async def test_a_refused_press_answers_for_none_of_its_papers(stage):
    ours = await tracked(stage, stage.place, WEI)
    theirs = await tracked(stage, stage.other, WEI)
    pairs = [(ours.id, LINGUIST), (theirs.id, PHYSICIST)]
    with pytest.raises(UserError, match="cannot change"):
        await stage.services.review.answer(
            Manager({stage.place: Right.POST}), "server", pairs, theirs=False
        )
    assert await answers_at(stage, stage.place) == {}


async def test_a_doubt_that_a_choice_calls_theirs_still_waits_to_be_posted(stage):
    await stage.track(WEI, doubtful="review")
    await stage.poll()
    paper = stage.rig.announce("W. Wang", "Zbigniew Okonkwo", **PARSING)
    await stage.poll()
    await tracked(stage, stage.place, WEI, key_of(paper))
    scope = str(stage.place.id)
    (question,) = (await stage.services.review.questions(stage.leader, scope)).waiting
    pairs = [(question.subscription.id, question.paper.key)]
    assert not (await stage.services.review.answer(stage.leader, scope, pairs, theirs=True)).waiting
    assert await stage.deliver() == [paper]


@pytest.mark.parametrize("loaded_by", ["the backlog", "a look-up"])
async def test_a_shared_name_that_loads_late_congratulates_nobody(stage, loaded_by):
    await stage.services.tracking.track(
        OPERATOR, stage.place, Author(ANNIKA), Options(member=MEMBER)
    )
    if loaded_by == "a look-up":
        await stage.core.backfill.load(ANNIKA, 1).over.wait()
    await stage.load_catalogues()
    await stage.poll()
    paper = stage.rig.announce(ANNIKA, *PHYSICISTS, **KAGOME)
    await stage.poll()
    assert await stage.deliver() == [paper]
    assert not stage.rig.posts()[0].pings


async def test_an_import_sees_the_catalogue_of_a_name_followed_in_another_spelling(
    stage, monkeypatch
):
    monkeypatch.setattr(watchlists, "WATCH_SECONDS", 0.5)
    await tracked(stage, stage.place, "Jürgen Müllerschön")
    *_, report = [
        report async for report in importing(stage, "Juergen Muellerschoen\nJurgen Mullerschon")
    ]
    assert report.present
    assert not set(report.present) & set(report.loading)


def many_names(count):
    return "\n".join(
        f"Nora Qui{chr(97 + number // 26)}{chr(97 + number % 26)}st" for number in range(count)
    )


async def test_a_long_import_takes_the_write_lock_for_a_few_lines_at_a_time(stage, monkeypatch):
    counts = [0]
    transaction = stage.db.transaction

    @asynccontextmanager
    async def counting():
        async with transaction() as tx:
            yield tx
            counts.append(await subscriptions.count(tx, None))

    monkeypatch.setattr(stage.db, "transaction", counting)
    await anext(importing(stage, many_names(120)))
    assert counts == [0, 50, 100, 120]


async def test_a_long_import_over_the_limit_changes_nothing_and_one_at_it_repeats(
    stage, monkeypatch
):
    monkeypatch.setattr(subscribing, "MAX_PER_SERVER", 120)
    with pytest.raises(UserError, match="120 authors and topics"):
        await anext(importing(stage, many_names(121)))
    assert await subscriptions.count(stage.db.read, None) == 0
    await anext(importing(stage, many_names(120)))
    assert len((await anext(importing(stage, many_names(120)))).present) == 120


async def test_a_file_without_the_newer_columns_leaves_their_options(stage):
    await tracked(stage, stage.place, WEI, options=Options("math", None, MEMBER, 9, citations=True))
    released = (
        f'"name","topic","papers","not_papers","category","ping"\n"{WEI}","","","","cs.CL",""\n'
    )
    await anext(importing(stage, released))
    (subscription,) = await subscriptions.at_place(stage.db.read, stage.place.id)
    assert subscription.options == Options("cs.CL", None, MEMBER, 9, citations=True)
