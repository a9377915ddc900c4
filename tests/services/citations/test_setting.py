"""One setting turns alerts on for all who are followed in a place."""

import pytest

from bot.services.citations import pruning
from bot.services.viewer import OPERATOR
from tests.chat.conftest import ANNIKA
from tests.services.citations.conftest import FIRST
from tests.services.citations.test_alerting import announced_and_cited, posted


async def set_for_all(scene, is_on, place=None):
    await scene.stage.services.preferences.configure(place or scene.here, citations=is_on)


async def told_next(scene, place=None):
    """All that the place has been told, once a further paper has cited hers."""
    await scene.next_day()
    scene.scholar.cite(FIRST, title="Afterwards")
    await scene.next_day()
    return await scene.titles(place)


@pytest.mark.parametrize(
    ("for_all", "own", "is_told"),
    [(True, None, True), (True, False, False), (False, True, True), (False, None, False)],
)
async def test_a_persons_own_option_comes_before_the_setting(scene, for_all, own, is_told):
    await set_for_all(scene, for_all)
    await scene.track(citations=own)
    assert await told_next(scene) == ["Afterwards"] * is_told
    assert len(await posted(scene)) == is_told


async def test_the_setting_of_a_dm_holds_there_alone(scene):
    await scene.track(citations=None)
    await scene.track(place=scene.elsewhere, citations=None)
    await set_for_all(scene, True, scene.elsewhere)
    assert await told_next(scene, scene.elsewhere) == ["Afterwards"]
    assert await scene.titles() == []


async def test_turning_it_on_tells_no_earlier_citation(scene):
    await scene.track(citations=None)
    await announced_and_cited(scene)
    await set_for_all(scene, True)
    assert await told_next(scene) == ["Afterwards"]


async def test_clearing_a_no_tells_no_earlier_citation(scene):
    await set_for_all(scene, True)
    await scene.track(citations=False)
    await announced_and_cited(scene)
    await scene.track(citations=None)
    assert await told_next(scene) == ["Afterwards"]


@pytest.mark.parametrize(("before", "after"), [(None, True), (True, None)])
async def test_a_change_that_leaves_alerts_on_misses_none(scene, before, after):
    await set_for_all(scene, True)
    await scene.track(citations=before)
    await announced_and_cited(scene)
    await scene.track(citations=after)
    assert await told_next(scene) == ["The very first", "Afterwards"]


async def test_turning_it_off_withdraws_what_waits_and_keeps_the_interval_silent(scene, scholar):
    await set_for_all(scene, True)
    await scene.track(citations=None)
    await told_next(scene)
    await set_for_all(scene, False)
    assert await posted(scene) == []
    scholar.cite(FIRST, title="Meanwhile")
    await scene.next_day()
    await set_for_all(scene, True)
    await scene.next_day()
    assert await posted(scene) == []


async def test_undoing_a_removal_tells_no_earlier_citation(scene):
    await set_for_all(scene, True)
    await scene.track(citations=None)
    await announced_and_cited(scene)
    services = scene.stage.services
    viewer = OPERATOR.within(scene.here.owner)
    untracked = await services.tracking.untrack(viewer, scene.here, ANNIKA)
    await pruning.prune(scene.stage.db)
    await services.undoing.undo(viewer, untracked.change)
    assert await told_next(scene) == ["Afterwards"]
