"""For someone whose papers name only a collaboration, Byline suggests following it."""

import pytest

from bot.services.authors import collaborations
from storage.models.paper import Paper
from tests.chat.conftest import WEI, confirmed, labels, listing, settled, track
from tests.rig import old

LYRA = "Lyra Collaboration"
INES = "Ines Roca"
ORCID = "0000-0002-1825-0097"


@pytest.fixture
def papers():
    return [
        old("2402.00001", LYRA, owners=[INES, WEI]),
        old("2401.00001", "The Lyra Collaboration", owners=[INES]),
        old("2312.00001", "Vela Collaboration", owners=[INES]),
        *(old(f"2311.{number:05}", WEI, "Omar Sesay") for number in range(1, 12)),
    ]


async def test_track_offers_the_collaboration_for_the_same_channel(rig):
    other = rig.discord.add_channel()
    async with rig.running():
        reply = await track(rig, INES, channel_=other)
    assert f"2 papers signed only by {LYRA}" in reply.text
    assert "spelling" not in reply.text
    async with rig.running():
        tracked = await rig.discord.click(reply, f"Track {LYRA}", admin=True, until=confirmed)
        assert f"Now tracking **{LYRA}** in <#{other.id}>" in tracked.text
        paper = rig.announce(LYRA)
        await settled(rig)
    assert rig.posted(other) == [paper]


async def test_an_empty_list_offers_it_here_to_a_manager_and_by_dm_to_anyone(bot):
    reply = await listing(bot, INES)
    assert f"2 papers signed only by {LYRA}" in reply.text
    assert "You cannot" in (await bot.discord.click(reply, f"Track {LYRA} here")).text
    tracked = await bot.discord.click(reply, f"Track {LYRA} here", admin=True, until=confirmed)
    assert f"Now tracking **{LYRA}** in <#{bot.channel.id}>" in tracked.text
    followed = await bot.discord.click(reply, f"Follow {LYRA} by DM", until=confirmed)
    assert f"Now following **{LYRA}** by DM" in followed.text
    assert "signed only by" not in followed.text


async def test_one_paper_among_many_counts_only_if_the_persons_own_page_lists_it(bot):
    assert LYRA not in (await listing(bot, WEI)).text
    assert LYRA not in (await track(bot, WEI, paper="2311.00001")).text
    refusal = await track(bot, "Omar Sesay", paper="2402.00001")
    assert f"give {LYRA} as the author" in refusal.text
    bot.arxiv.claim(ORCID, WEI, ["2402.00001", "2311.00001"])
    assert f"Track {LYRA}" in labels(await track(bot, ORCID))
    assert f"Track {LYRA} here" in labels(await listing(bot, ORCID))


@pytest.mark.parametrize(
    ("authors", "signer"),
    [
        ((LYRA, ":", "Vela Collaboration"), LYRA),
        (("On behalf of the Lyra Collaboration",), LYRA),
        ((LYRA, INES), ""),
        (("Omar Sesay for the Lyra Collaboration",), ""),
        ((), ""),
    ],
)
def test_a_paper_has_a_signer_only_if_it_names_no_person(authors, signer):
    assert collaborations.signer(Paper("2401.00001", "A search", authors)) == signer


async def test_a_collaboration_that_is_followed_there_is_not_offered_again(bot):
    await track(bot, LYRA)
    for reply in (await track(bot, INES), await listing(bot, INES)):
        assert f"{LYRA}, whose papers are posted here too" in reply.text
        assert not any(LYRA in label for label in labels(reply))
    assert f"Track {LYRA}" in labels(await track(bot, INES, channel_=bot.discord.add_channel()))
