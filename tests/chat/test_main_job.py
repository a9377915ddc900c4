"""List, track, poll and announce, through the real client."""

import pytest

from tests.rig import eventually, linked, old

NAME = "Annika Lindqvist"


@pytest.fixture
def papers():
    return [old(f"24{month:02}.00007", NAME, "Oskar Brandt") for month in range(1, 8)]


async def test_an_author_is_listed_tracked_and_announced_once(rig, papers):
    async with rig.running():
        listing = await rig.discord.slash(
            "papers", author=NAME, until=lambda m: "Asking" not in m.text
        )
        second = await rig.discord.click(listing, "Next")
        assert linked(listing) + linked(second) == [paper["id"] for paper in reversed(papers)]

        await rig.discord.slash(
            "track", author=NAME, admin=True, until=lambda m: "7 papers" in m.text
        )
        first = rig.announce("Oskar Brandt", NAME)
        rig.announce("Oskar Brandt")
        await eventually(rig.posts)
        assert f"**{NAME}**" in rig.posts()[0].text

    rig.arxiv.revise(first)
    while_down = rig.announce(NAME)
    async with rig.running():
        await eventually(lambda: while_down in rig.posted())
        await rig.polls()
    assert rig.posted() == [first, while_down]
