"""Between storing a page and its events: what may happen meanwhile, and cross-lists."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.rules.people.authors import Author
from bot.rules.polling import audience
from bot.services import clock
from bot.services.papers import store
from bot.services.polling import announcing, hits
from bot.services.polling.judging import Judge
from bot.services.viewer import OPERATOR
from storage import schema
from storage.database import open_database
from storage.delivery import outbox
from storage.errors import StorageError
from storage.models import ids
from storage.models.destinations import Place
from storage.models.matches import Outcome
from storage.models.paper import Paper
from storage.models.subscriptions import Options
from storage.polling import followers, matches, occasions
from storage.subscriptions import destinations, erasures, people, subscriptions
from tests.stage import open_stage
from tests.storage.test_upgrade import restore

ANNIKA = "Annika Lindqvist"
OSKAR = "Oskar Brandt"
STRANGER = "Tove Falk"
RELEASED = Path(__file__).parents[2] / "storage" / "released"


@pytest.fixture
async def stage(tmp_path):
    async with open_stage(tmp_path) as stage:
        await stage.poll()
        yield stage


async def follow_author(stage, category):
    await stage.services.tracking.track(
        OPERATOR, stage.place, Author(ANNIKA), Options(category), clear=["category"]
    )


async def follow_topic(stage, category, expression='"problem"'):
    async with stage.db.transaction() as tx:
        destination = await destinations.ensure(tx, stage.place)
        topic = expression.strip('"')
        await subscriptions.add_topic(
            tx, destination.id, topic, expression, Options(category), clock.now()
        )


async def follow_category(stage, category):
    await follow_topic(stage, category, expression="")


async def poll_without_judging(stage, monkeypatch, writes=0):
    """Store the pages, and fail every write of judging after that many writes of matches."""
    add = matches.add
    allowed = iter(range(writes))

    async def fail(*arguments):
        raise StorageError("The disk is full.")

    async def add_or_fail(*arguments):
        await (fail if next(allowed, None) is None else add)(*arguments)

    with monkeypatch.context() as patched:
        patched.setattr(matches, "add", add_or_fail)
        patched.setattr(occasions, "remove", fail)
        assert not await stage.poll()


async def poll_with(stage, monkeypatch, action):
    """Poll, and run the action once the first person has been judged."""
    judge = Judge.papers
    actions = [action]

    async def judge_and_act(*arguments):
        judgements = await judge(*arguments)
        if actions:
            await asyncio.wait_for(
                actions.pop()(), 10
            )  # it would wait for ever under the write lock
        return judgements

    monkeypatch.setattr(Judge, "papers", judge_and_act)
    assert await stage.poll()
    assert not actions


# Between the two steps


async def test_what_a_crash_left_unjudged_is_posted_even_while_arxiv_is_down(stage, monkeypatch):
    await stage.track(ANNIKA)
    paper = stage.rig.announce(ANNIKA)
    await poll_without_judging(stage, monkeypatch)
    assert await stage.deliver() == []
    await stage.restart()
    stage.arxiv.down = True
    await stage.poll()
    assert await stage.deliver() == [paper]
    assert not await occasions.is_pending(stage.db.read, ids.key_of(paper))


async def test_a_half_written_batch_repeats_nothing_and_splits_no_post(stage, monkeypatch):
    monkeypatch.setattr(announcing, "MATCHES_AT_ONCE", 1)
    await stage.track(ANNIKA)
    await stage.track(OSKAR)
    announced = [stage.rig.announce(ANNIKA, OSKAR) for _ in range(3)]
    await poll_without_judging(stage, monkeypatch, writes=1)
    assert await stage.deliver() == announced[:1]
    assert len(await matches.of_papers(stage.db.read, [ids.key_of(announced[0])])) == 2
    await stage.poll()
    assert await stage.deliver() == announced


async def test_no_transaction_grows_with_the_number_of_places(stage, monkeypatch):
    monkeypatch.setattr(announcing, "MATCHES_AT_ONCE", 4)
    for number in range(1, 11):
        await stage.services.tracking.track(OPERATOR, Place(number, number), Author(ANNIKA))
    stage.rig.announce(ANNIKA)
    add = matches.add
    sizes = []

    async def count(tx, some, now):
        sizes.append(len(some))
        await add(tx, some, now)

    monkeypatch.setattr(matches, "add", count)
    await stage.poll()
    assert sizes == [4, 4, 2]
    assert len(await outbox.waiting_counts(stage.db.read)) == 10


async def test_people_who_are_compared_one_at_a_time_share_one_post(stage, monkeypatch):
    monkeypatch.setattr(hits, "PEOPLE_AT_ONCE", 1)
    for name in (ANNIKA, "Mia Kent", OSKAR, STRANGER):
        await stage.track(name)
    paper = stage.rig.announce(ANNIKA, "M. Kent", STRANGER)
    await stage.poll()
    stored = await matches.of_papers(stage.db.read, [ids.key_of(paper)])
    assert sorted(match.outcome for match in stored) == ["not", "theirs", "theirs"]
    assert await stage.deliver() == [paper]


async def test_an_answer_given_during_judging_wins(stage, monkeypatch):
    await stage.track(ANNIKA)
    key = ids.key_of(stage.rig.announce(ANNIKA))

    async def answer_not_them():
        (subscription,) = await subscriptions.at_place(stage.db.read, stage.place.id)
        async with stage.db.transaction() as tx:
            await people.claim(tx, subscription.person.id, [key], theirs=False)

    await poll_with(stage, monkeypatch, answer_not_them)
    assert await stage.deliver() == []
    assert [match.outcome for match in await matches.of_papers(stage.db.read, [key])] == [
        Outcome.NOT
    ]


async def test_an_author_untracked_during_judging_costs_the_others_nothing(stage, monkeypatch):
    await stage.track(ANNIKA)
    await stage.track(OSKAR)
    stage.rig.announce(ANNIKA)
    paper = stage.rig.announce(OSKAR)
    await poll_with(
        stage, monkeypatch, lambda: stage.services.tracking.untrack(OPERATOR, stage.place, ANNIKA)
    )
    assert await stage.deliver() == [paper]


def keep_moving_to_another_person(stage, monkeypatch):
    """After each read of a poll's followers, as a user who chooses and undoes might."""
    watching = followers.watching

    async def read_and_move(*arguments):
        everyone = await watching(*arguments)
        async with stage.db.transaction() as tx:
            (subscription,) = await subscriptions.at_place(tx, stage.place.id)
            other = await people.add(tx, stage.place.owner, ANNIKA, None, store.follow_keys(ANNIKA))
            await subscriptions.set_person(tx, subscription.id, other.id)
            unfollowed = await people.unfollowed(tx, stage.place.owner)
            await erasures.delete_people(tx, erasures.Erased(), unfollowed)
        return everyone

    monkeypatch.setattr(followers, "watching", read_and_move)


async def test_a_subscription_that_keeps_changing_person_misses_nothing_and_stops_no_poll(
    stage, monkeypatch
):
    await stage.track(ANNIKA, updates=True)
    paper = stage.rig.announce(ANNIKA)
    keep_moving_to_another_person(stage, monkeypatch)
    assert await asyncio.wait_for(stage.poll(), 20)
    assert await stage.deliver() == [paper]
    stage.skip(days=2)
    stage.arxiv.revise(paper)
    assert await asyncio.wait_for(stage.poll(), 20)
    assert await stage.deliver() == [paper, paper]


async def test_a_subscription_made_after_the_page_was_stored_is_not_told(stage, monkeypatch):
    await stage.track(ANNIKA)
    stage.rig.announce(OSKAR)
    await poll_without_judging(stage, monkeypatch)
    await stage.track(OSKAR)
    await stage.poll()
    assert await stage.deliver() == []


async def test_an_author_whom_a_look_up_adds_before_judging_is_told_once(stage, monkeypatch):
    await stage.track(ANNIKA)
    paper = stage.rig.announce(STRANGER)
    await poll_without_judging(stage, monkeypatch)
    stage.skip(days=2)
    stage.arxiv.revise(paper, authors=[STRANGER, ANNIKA])
    async with stage.db.transaction() as tx:
        await store.save(
            tx, [Paper(paper, "Notes", (STRANGER, ANNIKA), updated=clock.now(), version=2)]
        )
    await stage.poll()
    assert await stage.deliver() == [paper]


async def test_a_backup_made_before_judging_repeats_nothing(stage, monkeypatch, tmp_path):
    await stage.track(ANNIKA)
    paper = stage.rig.announce(ANNIKA)
    await poll_without_judging(stage, monkeypatch)
    schema.copy(stage.rig.database, tmp_path / "backup.db")
    await stage.poll()
    assert await stage.deliver() == [paper]
    await stage.stop()
    shutil.copy(tmp_path / "backup.db", stage.rig.database)
    stage.discord.forget_nonces()
    await stage.restart()
    await poll_without_judging(stage, monkeypatch)
    await stage.poll()
    assert await stage.deliver() == [paper]


# What is stored when nothing is posted


async def why(stage, paper):
    explanation = await stage.services.explainer.explain(OPERATOR, paper, stage.place)
    return " ".join(explanation.sentences)


@pytest.mark.parametrize("follow", [follow_author, follow_topic])
async def test_a_paper_outside_the_category_stores_no_match_and_is_explained(stage, follow):
    await follow(stage, "q-fin.TR")
    paper = stage.rig.announce(ANNIKA)
    await stage.poll()
    assert await matches.of_papers(stage.db.read, [ids.key_of(paper)]) == []
    assert (await why(stage, paper)).endswith("outside the category chosen for that subscription.")


async def test_a_paper_that_one_subscription_posts_is_explained_for_another_too(stage):
    await follow_author(stage, "")
    await follow_topic(stage, "q-fin.TR")
    paper = stage.rig.announce(ANNIKA)
    await stage.poll()
    explained = await why(stage, paper)
    assert f"{ANNIKA}, who is tracked here" in explained
    assert "It matches problem, but is outside the category" in explained


async def test_a_paper_that_a_former_filter_left_out_is_explained(stage):
    await follow_author(stage, "q-fin.TR")
    paper = stage.rig.announce(ANNIKA)
    await stage.poll()
    await follow_author(stage, "")
    assert "A filter or the paper has changed since" in await why(stage, paper)


async def test_an_upgrade_deletes_only_what_topics_filtered_out(tmp_path):
    path = restore(RELEASED / "format_10.sql", tmp_path / "released.db")
    with closing(sqlite3.connect(path)) as released, released:
        released.execute("""
            INSERT INTO matches (subscription, paper, kind, detail, printed, outcome, reason, at)
            SELECT id, 1, 'new', '', iif(person, 'A. Brandt', ''), 'filtered', '', 0
            FROM subscriptions
        """)
        (authors, topics) = released.execute(
            "SELECT count(person), count(topic) FROM subscriptions"
        ).fetchone()
    async with open_database(path) as db:
        left = await matches.of_papers(db.read, [1])
    assert topics
    assert [match.printed for match in left] == ["A. Brandt"] * authors


async def test_only_the_likeliest_of_many_names_that_fit_one_author_are_kept(stage, monkeypatch):
    monkeypatch.setattr(audience, "MOST_DOUBTS", 2)
    stage.rig.announce("Yun Wang", OSKAR, categories=["math.AG"])
    await stage.poll()
    for given in ("Yan", "Yi", "Yong", "Yun"):
        await stage.track(f"{given} Wang")
    elsewhere = Place(1, 1)
    await stage.track("Yan Wang", elsewhere)
    paper = stage.rig.announce("Y. Wang", STRANGER, categories=["math.AG"])
    await stage.poll()
    stored = await matches.of_papers(stage.db.read, [ids.key_of(paper)])
    kept = await subscriptions.get(stage.db.read, [match.subscription for match in stored])
    assert sorted(each.place.id for each in kept.values()) == [1, stage.place.id, stage.place.id]
    assert "Yun Wang" in [each.subject for each in kept.values()]


# Categories


async def test_a_topic_without_words_follows_its_whole_category(stage):
    await follow_category(stage, "astro-ph")
    outside = stage.rig.announce(STRANGER)
    inside = stage.rig.announce(STRANGER, categories=["gr-qc", "astro-ph.HE"])
    await stage.poll()
    assert await stage.deliver() == [inside]
    assert await matches.of_papers(stage.db.read, [ids.key_of(outside)]) == []


async def announce_and_wait(stage, *authors, days=1):
    paper = stage.rig.announce(*authors, categories=["hep-th"])
    await stage.poll()
    stage.skip(days=days)
    return paper


async def cross_list(stage, paper, category="cs.CL"):
    stage.arxiv.cross_list(paper, category)
    assert await stage.poll()
    return await stage.deliver()


@pytest.mark.parametrize("follow", [follow_author, follow_topic, follow_category])
async def test_a_paper_cross_listed_into_a_followed_category_is_posted_once(stage, follow):
    await follow(stage, "cs")
    paper = await announce_and_wait(stage, ANNIKA)
    assert await cross_list(stage, paper, "math.CO") == []
    assert await cross_list(stage, paper, "cs.CL") == [paper]
    assert await cross_list(stage, paper, "cs.LG") == [paper]


@pytest.mark.parametrize(("days", "posts"), [(31, 1), (32, 0)])
async def test_a_cross_list_counts_for_a_month_even_if_the_paper_was_pruned(stage, days, posts):
    stage.rig.options["keep_days"] = 7
    await follow_category(stage, "cs.CL")
    paper = await announce_and_wait(stage, STRANGER, days=days)
    await stage.prune()
    assert await cross_list(stage, paper) == [paper] * posts


@pytest.mark.parametrize("heard_first", [True, False], ids=["heard of at once", "heard of late"])
async def test_a_cross_list_is_not_for_a_subscription_made_after_the_announcement(
    stage, heard_first
):
    paper = stage.rig.announce(ANNIKA, categories=["hep-th"])
    if heard_first:
        await stage.poll()
    else:
        stage.skip(days=1)
    await follow_author(stage, "cs.CL")
    await stage.poll()
    assert await cross_list(stage, paper) == []


async def test_a_cross_list_is_not_posted_again_where_the_paper_was_announced(stage):
    await follow_author(stage, "")
    await follow_category(stage, "cs.CL")
    paper = await announce_and_wait(stage, ANNIKA)
    assert await stage.deliver() == [paper]
    assert await cross_list(stage, paper) == [paper]


@pytest.mark.parametrize("poll_between", [True, False], ids=["earlier", "at the same time"])
async def test_a_cross_list_is_not_posted_where_the_paper_came_for_an_added_author(
    stage, poll_between
):
    await follow_author(stage, "")
    await follow_category(stage, "cs.CL")
    paper = await announce_and_wait(stage, STRANGER, days=2)
    stage.arxiv.revise(paper, authors=[STRANGER, ANNIKA])
    if poll_between:
        await stage.poll()
    assert await cross_list(stage, paper) == [paper]


async def test_a_cross_list_that_a_look_up_saw_first_is_still_posted(stage):
    await follow_author(stage, "cs.CL")
    paper = await announce_and_wait(stage, ANNIKA)
    stage.arxiv.cross_list(paper, "cs.CL")
    assert await stage.load_catalogues()
    await stage.poll()
    assert await stage.deliver() == [paper]


async def test_a_paper_reported_in_format_1_has_its_cross_list_posted(stage):
    await follow_author(stage, "cs.CL")
    paper = await announce_and_wait(stage, ANNIKA)
    async with stage.db.transaction() as tx:
        await tx.run("UPDATE reported SET day = NULL, categories = NULL")
    assert await cross_list(stage, paper) == [paper]
