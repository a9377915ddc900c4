"""/topic."""

from tests.chat.conftest import ANNIKA, post_of, settled, track


async def add(rig, query, **options):
    return (await rig.discord.slash("topic add", query=query, admin=True, **options)).text


async def test_a_topic_needs_all_its_words_and_phrases_and_its_category(bot):
    await add(bot, '"dark matter" halo', category="ASTRO-PH")
    wanted = bot.announce("Ada Aalto", title="Dark matter", abstract="In halos.", categories=["hep-ph", "astro-ph.CO"])
    bot.announce("Ada Aalto", title="Dark halo matter", categories=["astro-ph.CO"])
    bot.announce("Ada Aalto", title="Dark matter", categories=["astro-ph.CO"])
    elsewhere = bot.announce("Ada Aalto", title="A dark matter halo", categories=["hep-ph"])
    await settled(bot)
    assert bot.posted() == [wanted]
    assert "outside the category" in (await bot.discord.slash("why", paper=elsewhere)).text
    assert '"dark matter" halo' in (await bot.discord.slash("tracked")).text


async def test_adding_says_how_busy_a_topic_is_and_replays_nothing(bot):
    for _ in range(14):
        bot.announce("Ada Aalto", title="Axolotl limbs")
    await settled(bot)
    assert "7 days, that would have matched about 2 papers a day" in await add(bot, "axolotl")
    assert "about 2" not in await add(bot, "axolotl", category="math")
    assert "no word" in await add(bot, "?*")
    await settled(bot)
    assert bot.posts() == []


async def test_a_paper_that_matches_an_author_and_topics_is_one_post(bot):
    await track(bot, ANNIKA)
    await add(bot, "axolotl")
    await add(bot, "limb")
    new = bot.announce(ANNIKA, title="Axolotl limbs")
    await settled(bot)
    for cause in (ANNIKA, "“axolotl”", "“limb”"):
        assert cause in post_of(bot, new).text


async def test_adding_a_topic_again_changes_its_ping(bot):
    role = bot.discord.roles[bot.channel.guild]
    await add(bot, "axolotl limb")
    assert "Already" in await add(bot, "Limbs, axolotl", ping=role)
    new = bot.announce("Ada Aalto", title="Axolotl limbs")
    await settled(bot)
    assert post_of(bot, new).pings == {f"<@&{role}>"}


async def test_a_removed_topic_is_no_longer_announced(bot):
    await add(bot, "axolotl limb")
    assert "not followed" in (await bot.discord.slash("topic remove", query="axolotl", admin=True)).text
    assert "No longer" in (await bot.discord.slash("topic remove", query="LIMB axolotl", admin=True)).text
    bot.announce("Ada Aalto", title="Axolotl limbs")
    await settled(bot)
    assert bot.posts() == []
