"""The button "Cited by"."""

import pytest

from tests.chat.conftest import ANNIKA
from tests.rig import old
from tests.standins.scholar import ScholarStandIn

FOAM = "2401.00007"


@pytest.fixture
def papers():
    return [old(FOAM, ANNIKA)]


def saying(text):
    return lambda message: text in message.text


async def test_the_list_loads_pages_and_outlasts_a_restart(rig):
    async with ScholarStandIn() as scholar:
        scholar.know(FOAM, citations=11)
        scholar.cite(FOAM, title="*Foam* @everyone", authors=["A. Lindqvist", "P. Ullman"])
        scholar.fault = lambda papers: 429
        rig.options |= scholar.options | {"semantic_scholar_delay_seconds": 60}
        async with rig.running():
            card = await rig.discord.slash("paper", id=FOAM)
            loading = await rig.discord.click(card, "Cited by", until=saying("Loading"))
        scholar.fault = lambda papers: None
        rig.options |= scholar.options
        async with rig.running():
            first = await rig.discord.click(loading, "Try again", until=saying("Page 1 of 2"))
            second = await rig.discord.click(first, "Next", until=saying("Page 2 of 2"))
    assert first.ephemeral
    for fact in (r"\*Foam\*", "A. Lindqvist et al. · 2026 · *self-citation*", "[Semantic Scholar]"):
        assert fact in first.text
    assert "@everyone" not in first.text
    assert (first.text.count("Earlier work"), second.text.count("Earlier work")) == (9, 2)

    rig.options["citations"] = False
    async with rig.running():
        assert "BYLINE\\_CITATIONS" in (await rig.discord.click(card, "Cited by")).text
        card = await rig.discord.slash("paper", id=FOAM)
    assert "Cited by" not in [each["label"] for each in card.buttons]
