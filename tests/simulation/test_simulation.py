"""A short run of the simulation."""

from tests.simulation import citations
from tests.simulation.days import simulate


async def test_through_bad_days_nothing_is_missed_repeated_or_unwanted(tmp_path):
    model = await simulate(tmp_path, days=12, seed=1)
    assert {kind: found for kind, found in model.faults.items() if found} == {}
    assert model.counts["posts owed"] > 80
    assert model.counts["posts of picks"] > 20
    for hardship in ("flaky long runs", "restores", "choices made and undone"):
        assert model.counts[hardship], hardship


async def test_through_refusals_and_outages_no_citation_is_missed_or_repeated(tmp_path):
    model = await citations.simulate(tmp_path, days=30, seed=1)
    assert not any(model.faults.values()), model.faults
    assert model.counts["citations owed"] > 600
    assert model.counts["requests met with 429"] > 150
    for event in ("merges", "brief zeros", "changed links", "restores"):
        assert model.counts[event], event
