"""Saying which person of a name is meant."""

import pytest

from tests.chat.conftest import (
    KAGOME,
    LINGUIST_IDS,
    LINGUISTS,
    PARSING,
    PHYSICIST_IDS,
    PHYSICISTS,
    WEI,
    has_people,
    labels,
    listing,
    loaded,
    menu,
    pick,
    post_of,
    query,
    settled,
    track,
    two_wei_wangs,
)
from tests.rig import eventually, linked

ORCID = "0000-0002-1825-0097"


@pytest.fixture
def papers():
    return two_wei_wangs()


async def one_paper_each(rig):
    found = rig.announce(WEI, *LINGUISTS, **PARSING), rig.announce(WEI, *PHYSICISTS, **KAGOME)
    await settled(rig)
    return found


async def test_a_bare_name_announces_every_namesake(bot):
    reply = await track(bot, WEI, until=has_people)
    assert "all of them are announced" in reply.text
    new = await one_paper_each(bot)
    assert bot.posted() == list(new)


async def test_a_paper_says_who_is_meant(bot):
    reply = await track(bot, WEI, paper=f"https://arxiv.org/pdf/{PHYSICIST_IDS[1]}v1")
    assert "3 papers" in reply.text
    _, physics = await one_paper_each(bot)
    assert bot.posted() == [physics]
    assert labels(post_of(bot, physics)) == ["Abstract", "Save", "BibTeX", "Similar", "Not them"]


async def test_a_paper_that_cannot_be_theirs_is_refused(bot):
    assert "is not an author of" in (await track(bot, "Ada Aalto", paper=LINGUIST_IDS[0])).text
    assert "arXiv has no paper" in (await track(bot, WEI, paper="2401.99999")).text
    assert "not an arXiv id" in (await track(bot, WEI, paper="the kagome one")).text
    assert "Nothing yet" in (await bot.discord.slash("tracked")).text


async def test_the_menu_describes_each_person_and_narrows_the_subscription(bot):
    role = bot.discord.roles[bot.channel.guild]
    reply = await track(bot, WEI, ping=role, until=has_people)
    first, _, everyone = menu(reply, "choose")
    assert everyone["label"] == "Everyone of this name"
    for fact in ("cs.CL", "4 papers", LINGUISTS[0], PARSING["title"]):
        assert fact in f"{first['label']} {first['description']}"
    assert "Manage Channels" in (await pick(bot, reply, "cs.CL", admin=False)).text
    assert f"{WEI} (cs.CL, with {LINGUISTS[-1]})" in (await pick(bot, reply, "cs.CL")).text
    parsing, _ = await one_paper_each(bot)
    assert bot.posted() == [parsing]
    assert post_of(bot, parsing).pings == {f"<@&{role}>"}


async def test_a_pick_covers_the_older_coauthors_of_a_long_career(bot):
    early, late = (
        ("Bartholomew Ferreira", "Solveig Nakashima"),
        ("Ottoline Przybylski", "Evander Castellanos"),
    )
    career = [early] * 4 + [(*early, *late)] + [late] * 22
    for number, team in enumerate(career, 1):
        bot.announce(
            WEI, *team, title=f"Moduli of curves of genus {number}", categories=["math.AG"]
        )
    await settled(bot)
    assert "27 papers" in (await pick(bot, await track(bot, WEI, until=has_people), "math.AG")).text
    reunion = bot.announce(WEI, *early, title="Counting sheaves", categories=["math.CO"])
    await one_paper_each(bot)
    assert bot.posted() == [reunion]
    assert "Possibly" not in post_of(bot, reunion).text


async def test_a_list_can_show_and_track_one_person(bot):
    everyone = await listing(bot, WEI, until=has_people)
    physicist = await pick(bot, everyone, "cond-mat")
    assert linked(physicist) == PHYSICIST_IDS
    await bot.discord.click(physicist, "Track here", admin=True)
    _, physics = await one_paper_each(bot)
    assert bot.posted() == [physics]
    assert linked(await listing(bot, f"{WEI} (author of {LINGUIST_IDS[2]})"))[1:] == LINGUIST_IDS


@pytest.mark.parametrize(
    ("claimed", "typed"), [(ORCID, f"https://orcid.org/{ORCID}"), ("wang_w_7", "wang_w_7")]
)
async def test_an_orcid_or_author_id_says_who_is_meant(bot, claimed, typed):
    assert f"no author page for {claimed}" in (await track(bot, typed)).text.replace("\\", "")
    bot.arxiv.claim(claimed, WEI, PHYSICIST_IDS[1:])
    assert f"Now tracking **{WEI}" in (await track(bot, typed)).text
    _, physics = await one_paper_each(bot)
    assert bot.posted() == [physics]
    assert "No longer" in (await bot.discord.slash("untrack", author=typed, admin=True)).text


async def test_an_orcid_lists_the_papers_of_all_their_teams(bot):
    bot.arxiv.claim(ORCID, WEI, LINGUIST_IDS + PHYSICIST_IDS)
    first = await listing(bot, ORCID)
    assert (
        linked(first) + linked(await bot.discord.click(first, "Next"))
        == LINGUIST_IDS + PHYSICIST_IDS
    )
    tracked = await bot.discord.click(first, "Track here", admin=True, until=loaded)
    assert "7 papers" in tracked.text
    assert f"arXiv's page for {ORCID}" in tracked.text


async def test_one_channel_follows_two_people_of_one_name(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    assert "Now tracking" in (await track(bot, WEI, paper=PHYSICIST_IDS[0])).text
    assert "Still tracking" in (await track(bot, WEI, paper=PHYSICIST_IDS[2])).text
    both = await one_paper_each(bot)
    assert bot.posted() == list(both)
    overview = await bot.discord.slash("tracked")
    assert overview.text.count(WEI) == 2
    assert "Papers held back" not in labels(overview)

    choices = await bot.discord.autocomplete("untrack", author="wei", admin=True)
    (linguist,) = [choice["value"] for choice in choices if LINGUIST_IDS[0] in choice["value"]]
    await bot.discord.slash("untrack", author=linguist, admin=True)
    _, physics = await one_paper_each(bot)
    assert bot.posted() == [*both, physics]


async def test_the_bare_name_again_widens_nothing_and_offers_the_others(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    again = await track(bot, WEI, until=has_people)
    parsing, _ = await one_paper_each(bot)
    assert bot.posted() == [parsing]
    assert "Now tracking" in (await pick(bot, again, "cond-mat")).text
    assert (await bot.discord.slash("untrack", author=WEI, admin=True)).text.count("No longer") == 2


async def test_nothing_is_held_back_before_the_catalogue_has_loaded(bot):
    await bot.discord.slash("paper", id=LINGUIST_IDS[0])
    bot.arxiv.fail_next("500", 10_000, path="/api")
    await track(bot, WEI, paper=LINGUIST_IDS[0], until=lambda m: "tracking" in m.text)
    physics = bot.announce(WEI, *PHYSICISTS, **KAGOME)
    await eventually(bot.posts)
    assert "Possibly" in post_of(bot, physics).text


async def test_a_wrong_paper_is_refused_in_a_label_too(bot):
    reply = await bot.discord.slash(
        "track", author=f"Tove Falk (author of {LINGUIST_IDS[0]})", admin=True
    )
    assert "is not an author of" in reply.text


async def test_a_wrong_paper_given_while_arxiv_was_down_holds_nothing_back(bot):
    bot.arxiv.down = True
    await track(bot, "Lei Zhang", paper=PHYSICIST_IDS[0])
    bot.arxiv.down = False
    await eventually(lambda: query(bot, "SELECT 1 FROM claims JOIN papers ON key = paper"))
    new = bot.announce("Lei Zhang", *LINGUISTS, **PARSING)
    await settled(bot)
    assert "does not name them" in post_of(bot, new).text


async def test_the_choice_of_person_follows_the_filters(bot):
    await listing(bot, WEI, until=has_people)
    filtered = await listing(bot, WEI, category="cs.CL")
    await bot.polls(1)
    assert not has_people(bot.discord.message(filtered.id))
