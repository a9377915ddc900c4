"""Which citing papers are news, and to whom."""

import pytest

from bot.rules import names
from bot.services.citations.planning import Planner
from bot.services.viewer import Operator
from storage import authors, citations_watches, people
from storage.models import ids
from tests.chat.conftest import ANNIKA, LINGUIST_IDS, PHYSICIST_IDS, WEI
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
        papers = await citations_watches.watched(scene.stage.db.read, subscription.id)
        return {ids.id_of(paper) for paper in papers}

    async def disown(paper, *, instead_of):
        async with scene.stage.db.transaction() as tx:
            await people.unclaim(tx, subscription.author.id, [ids.key_of(instead_of)])
            await people.claim(tx, subscription.author.id, [ids.key_of(paper)], theirs=False)

    services = scene.stage.services
    planner = Planner(scene.stage.db, services.namesakes, services.figures)
    subscription = await scene.track(category="cs.DB")
    assert await watched() == set()
    await scene.track(category="cs.LG")
    assert await watched() == {FIRST, SECOND, THIRD}
    await disown(FIRST, instead_of=SECOND)
    assert await watched() == {SECOND, THIRD}
    await disown(SECOND, instead_of=FIRST)
    assert await watched() == {FIRST, THIRD}
    assert not await planner.update()
