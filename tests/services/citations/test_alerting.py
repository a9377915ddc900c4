"""Which citing papers are news, and to whom."""

import re

import pytest

from bot.rules import names
from bot.services.citations import pruning
from bot.services.citations.planning import Planner
from bot.services.viewer import Operator
from storage.citations import watches
from storage.models import ids
from storage.models.alerts import Alert
from storage.papers import authors
from storage.subscriptions import people
from tests.chat.conftest import ANNIKA, HER_TEAM, LINGUIST_IDS, PHYSICIST_IDS, WEI
from tests.services.citations.conftest import FIRST, SECOND, THIRD


@pytest.fixture
async def subscription(scene):
    """Annika is followed here, and the first reading is done."""
    subscription = await scene.track()
    await scene.refresh()
    return subscription


async def test_a_citing_paper_is_told_once_with_all_that_it_cites(scene, scholar, subscription):
    scholar.cite(
        THIRD, FIRST, title="Both", authors=["Petra Ullman", "A. Lindqvist"], ArXiv="2702.00900"
    )
    late = scholar.cite(SECOND, title="Found late", day="2019-01-01")
    scholar.cite(SECOND, title="No id")["paperId"] = None
    await scene.next_day()
    scholar.citing[FIRST].append(late)
    await scene.next_day()
    told = {citation["citing"]["title"]: citation for citation in await scene.queued()}
    assert sorted(await scene.titles()) == ["Both", "Found late"]
    assert told["Both"]["cited"] == [ids.key_of(FIRST), ids.key_of(THIRD)]
    assert told["Both"]["citing"]["url"] == "https://arxiv.org/abs/2702.00900"
    assert (told["Both"]["is_self_citation"], told["Found late"]["is_self_citation"]) == (
        True,
        False,
    )


@pytest.mark.parametrize("same_day", [True, False])
@pytest.mark.parametrize(
    "second",
    [
        {"title": "Renamed for the journal", "ArXiv": "2702.00900"},
        {"title": "Renamed for the journal", "DOI": "10.48550/arXiv.2702.00900"},
        {"title": "ON FOAM.", "authors": ["P. Ullman"], "DOI": "10.1234/foam"},
        {"title": "On foam", "authors": ["Ullman, Petra"]},
        {"title": "On foam", "authors": ["Petra Ullman Jr."]},
    ],
)
async def test_two_records_of_one_paper_are_one(scene, scholar, subscription, second, same_day):
    scholar.cite(FIRST, title="On foam", ArXiv="2702.00900")
    if not same_day:
        await scene.next_day()
    scholar.cite(FIRST, SECOND, **second)
    await scene.next_day()
    assert len(await scene.titles()) == 1


async def test_a_record_that_joins_two_known_ones_repeats_neither(scene, scholar):
    scholar.cite(FIRST, title="The preprint", ArXiv="2702.00900")
    await scene.track()
    await scene.refresh()
    scholar.cite(SECOND, title="The article", DOI="10.1234/foam")
    await scene.next_day()
    scholar.cite(FIRST, SECOND, THIRD, title="Merged", ArXiv="2702.00900", DOI="10.1234/foam")
    await scene.next_day()
    assert await scene.titles() == ["The article"]


async def test_a_new_citation_is_found_when_a_lost_one_hides_it_in_the_count(
    scene, scholar, subscription
):
    scholar.citing[FIRST].pop()
    scholar.cite(FIRST, title="Hidden")
    await scene.next_day()
    assert await scene.titles() == ["Hidden"]


async def test_a_later_subscriber_shares_the_requests_and_hears_only_what_follows(
    scene, scholar, subscription
):
    scholar.cite(FIRST, title="Before")
    alone = await scene.next_day()
    await scene.track(place=scene.elsewhere)
    assert await scene.refresh() == []
    scholar.cite(FIRST, title="After")
    assert len(await scene.next_day()) == len(alone)
    assert (await scene.titles(), await scene.titles(scene.elsewhere)) == (
        ["Before", "After"],
        ["After"],
    )


async def test_what_came_while_alerts_were_off_stays_silent(scene, scholar, subscription):
    await scene.track(citations=False)
    scholar.cite(FIRST, title="Meanwhile")
    await scene.next_day()
    await scene.track()
    await scene.refresh()
    scholar.cite(FIRST, title="Afterwards")
    await scene.next_day()
    assert await scene.titles() == ["Afterwards"]


async def test_a_shared_name_needs_a_chosen_person(scene, scholar):
    for paper in LINGUIST_IDS + PHYSICIST_IDS:
        scholar.know(paper, citations=1)
    await scene.track(WEI)
    await scene.track(WEI, scene.elsewhere, LINGUIST_IDS[0])
    await scene.refresh()
    scholar.cite(LINGUIST_IDS[2], title="On parsing")
    scholar.cite(PHYSICIST_IDS[0], title="On metals")
    await scene.next_day()
    assert (await scene.titles(), await scene.titles(scene.elsewhere)) == ([], ["On parsing"])


async def test_a_paper_answered_with_not_them_stops_counting(scene, scholar, subscription):
    viewer = Operator()
    viewer.owner = scene.here.owner
    await scene.stage.services.feedback.answer(
        viewer, subscription.id, ids.key_of(FIRST), theirs=False
    )
    scholar.cite(FIRST, title="A namesake's")
    scholar.cite(SECOND, title="Hers")
    await scene.next_day()
    assert await scene.titles() == ["Hers"]


@pytest.mark.parametrize("options", [{"category": "hep-th"}, {"max_authors": 2}])
async def test_the_filters_of_a_subscription_apply_to_the_cited_papers(
    scene, scholar, subscription, options
):
    await scene.track(ANNIKA, scene.elsewhere, **options)
    await scene.refresh()
    scholar.cite(FIRST, title="New")
    await scene.next_day()
    assert (await scene.titles(), await scene.titles(scene.elsewhere)) == (["New"], [])


async def test_news_waits_for_the_end_of_the_refresh_and_survives_a_crash(
    scene, scholar, subscription
):
    scholar.cite(FIRST, title="New")
    scene.stage.skip(days=1)
    await scene.refresh_until_refused(answered=2)  # the counts, and the list that changed
    assert await scene.titles() == []
    assert [asked.papers for asked in await scene.refresh()] == [[SECOND]]
    assert await scene.titles() == ["New"]


@pytest.mark.parametrize(("name", "told"), [("T. K. Ashdown", ["Later"]), ("T. M. Ashdown", [])])
async def test_a_paper_adopted_for_another_middle_initial_does_not_count(
    scene, scholar, name, told
):
    paper = scene.stage.rig.announce("Thomas K. Ashdown")
    scholar.know(paper, citations=1)
    await scene.track("Thomas K. Ashdown", citations=False)
    await scene.stage.poll()
    await scene.track(name)
    async with scene.stage.db.transaction() as tx:
        await authors.attribute(tx, names.key(name), [ids.key_of(paper)])
    await scene.refresh()
    scholar.cite(paper, title="Later")
    await scene.next_day()
    assert await scene.titles() == told


async def test_a_running_bot_notices_changes_that_keep_every_count_and_length(scene):
    async def watched():
        await planner.update()
        papers = await watches.watched(scene.stage.db.read, subscription.id)
        return {ids.id_of(paper) for paper in papers}

    async def disown(paper, *, instead_of):
        async with scene.stage.db.transaction() as tx:
            await people.unclaim(tx, subscription.author.id, [ids.key_of(instead_of)])
            await people.claim(tx, subscription.author.id, [ids.key_of(paper)], theirs=False)

    services = scene.stage.services
    planner = Planner(scene.stage.db, services.namesakes, services.own_papers, services.stats)
    subscription = await scene.track(category="cs.DB")
    assert await watched() == set()
    await scene.track(category="cs.LG")
    assert await watched() == {FIRST, SECOND, THIRD}
    await disown(FIRST, instead_of=SECOND)
    assert await watched() == {SECOND, THIRD}
    await disown(SECOND, instead_of=FIRST)
    assert await watched() == {FIRST, THIRD}
    assert not await planner.update()


async def posted(scene):
    await scene.stage.deliver()
    return [message.text for message in scene.stage.discord.messages(scene.stage.rig.channel)]


def merge_in(scholar, paper, count):
    for number in range(count):
        scholar.cite(paper, title=f"Old work {number}", day="2024-06-01")


@pytest.mark.parametrize(("count", "named"), [(10, 10), (11, 0)])
async def test_over_ten_old_citing_papers_at_once_are_only_counted(
    scene, scholar, subscription, count, named
):
    merge_in(scholar, FIRST, count)
    await scene.next_day()
    (message,) = await posted(scene)
    assert message.count("Old work") == named
    assert ("Older citations" in message and "11 older citing papers" in message) == (not named)


async def test_a_merge_hides_no_recent_or_undated_paper_nor_another_papers_late_one(
    scene, scholar, subscription
):
    merge_in(scholar, FIRST, 150)
    scholar.cite(FIRST, title="Named: recent", day="2026-03-01")
    scholar.cite(FIRST, title="Named: undated", day=None)
    scholar.cite(FIRST, title="Named: of last year", day=None)["year"] = 2026
    scholar.cite(FIRST, title="Old work with only a year", day=None)["year"] = 2025
    scholar.cite(SECOND, title="Named: found late", day="2019-01-01")
    await scene.next_day()
    (message,) = await posted(scene)
    assert (message.count("Named"), message.count("Old work")) == (4, 0)
    assert "New citations: 4 citing papers" in message
    assert "151 older citing papers" in message


async def test_a_count_of_older_papers_whose_answer_was_lost_is_not_repeated(
    scene, scholar, subscription
):
    merge_in(scholar, FIRST, 20)
    await scene.next_day()
    scene.stage.discord.fail_next("lost")
    await scene.stage.deliver()
    scene.stage.discord.forget_nonces()
    await scene.stage.restart()
    assert len(await posted(scene)) == 1


@pytest.mark.parametrize("had_alerts", [True, False])
async def test_a_count_that_drops_to_zero_and_returns_is_no_news(scene, scholar, had_alerts):
    await scene.track(citations=had_alerts)
    await scene.refresh()
    scene.stage.skip(days=10)
    scholar.zeroed.add(FIRST)
    await scene.track()
    await scene.next_day()
    assert await scene.counts(FIRST) == {FIRST: 3}
    scholar.zeroed.clear()
    await scene.next_day()
    scholar.cite(FIRST, title="New")
    await scene.next_day()
    assert await scene.titles() == ["New"]


async def test_a_false_zero_at_the_first_fetch_names_no_old_paper_as_new(scene, scholar):
    merge_in(scholar, THIRD, 3)
    scholar.zeroed.add(THIRD)
    await scene.track()
    await scene.refresh()
    scholar.zeroed.clear()
    scholar.cite(THIRD, title="Truly new")
    await scene.next_day()
    (message,) = await posted(scene)
    assert "Truly new" in message
    assert "Old work" not in message
    assert "3 older citing papers" in message


async def test_a_zero_that_lasts_a_week_is_believed(scene, scholar, subscription):
    scholar.zeroed.add(FIRST)
    for _ in range(9):
        await scene.next_day()
    assert await scene.counts(FIRST) == {FIRST: 0}


async def announced_and_cited(scene):
    """Annika announces a paper, which has a citation by the time that the service knows it."""
    paper = scene.stage.rig.announce(ANNIKA, *HER_TEAM)
    await scene.stage.poll()
    scene.scholar.know(paper)
    scene.scholar.cite(paper, title="The very first")


async def test_the_first_citations_of_a_new_paper_are_told_to_earlier_followers_only(
    scene, subscription
):
    await announced_and_cited(scene)
    await scene.track(place=scene.elsewhere)
    await scene.next_day()
    assert (await scene.titles(), await scene.titles(scene.elsewhere)) == (["The very first"], [])


async def test_first_citations_from_before_alerts_were_turned_on_stay_silent(scene):
    await scene.track(citations=False)
    await announced_and_cited(scene)
    await scene.track()
    await scene.next_day()
    assert await scene.titles() == []


async def test_first_citations_are_not_told_again_when_a_paper_counts_again(scene, subscription):
    await announced_and_cited(scene)
    await scene.next_day()
    await scene.track(category="hep-th")
    await scene.refresh()
    await pruning.prune(scene.stage.db)
    await scene.track()
    await scene.next_day()
    assert await scene.titles() == ["The very first"]


@pytest.mark.parametrize(
    ("change", "by_first_release"),
    [
        ({"externalIds": {"DOI": "10.1234/foam"}, "title": "Renamed"}, True),
        ({"externalIds": {"ArXiv": "2702.00900"}, "title": "Renamed"}, False),
        ({"externalIds": {"DOI": "10.1234/foam"}, "paperId": "f" * 40}, False),
    ],
)
async def test_a_restored_backup_knows_a_citing_paper_whose_link_has_changed(
    scene, scholar, subscription, monkeypatch, change, by_first_release
):
    scene.stage.back_up()
    record = scholar.cite(FIRST, title="On foam")
    await scene.next_day()
    with monkeypatch.context() as patch:
        if by_first_release:  # its links carried no mark of the title
            patch.setattr(Alert, "url", property(lambda alert: f"{alert.citing.url}#cites"))
        await posted(scene)
    record.update(change)
    scholar.cite(FIRST, title="Since then")
    await scene.stage.restore()
    await scene.next_day()
    _, after = await posted(scene)
    assert "1 citing paper" in after
    assert "Since then" in after


async def test_a_restored_backup_counts_only_the_older_papers_that_its_original_did_not(
    scene, scholar, subscription
):
    scene.stage.back_up()
    merge_in(scholar, FIRST, 20)
    await scene.next_day()
    await posted(scene)
    await scene.stage.restore()
    for count in (21, 40):
        merge_in(scholar, FIRST, count)  # a title that comes again is the same paper
        await scene.next_day()
        messages = await posted(scene)
    assert re.findall(r"(\d+) older citing", "".join(messages)) == ["20", "1", "19"]


async def test_a_backup_made_just_after_a_restore_repeats_no_alert_of_the_first_original(
    scene, scholar, subscription
):
    scene.stage.back_up()
    scholar.cite(FIRST, title="On foam")
    await scene.next_day()
    await posted(scene)
    await scene.stage.restore()
    await scene.stage.poll()
    scene.stage.skip(hours=1)
    scene.stage.back_up()
    await scene.stage.restore()
    await scene.next_day()
    assert len(await posted(scene)) == 1
