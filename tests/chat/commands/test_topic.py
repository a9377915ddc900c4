"""/topic."""

from tests.chat.conftest import ANNIKA, post_of, settled, track


async def add(rig, query, **options):
    return (await rig.discord.slash("topic add", query=query, admin=True, **options)).text


async def test_a_topic_needs_all_its_words_and_phrases_and_its_category(bot):
    await add(bot, '"dark matter" halo', category="ASTRO-PH")
    wanted = bot.announce(
        "Ada Aalto", title="Dark matter", abstract="In halos.", categories=["hep-ph", "astro-ph.CO"]
    )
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
    assert "Still tracking" in await add(bot, "Limbs, axolotl", ping=role)
    new = bot.announce("Ada Aalto", title="Axolotl limbs")
    await settled(bot)
    assert post_of(bot, new).pings == {f"<@&{role}>"}


async def test_a_removed_topic_is_no_longer_announced(bot):
    await add(bot, "axolotl limb")
    assert (
        "not tracked in this channel"
        in (await bot.discord.slash("topic remove", query="axolotl", admin=True)).text
    )
    assert (
        "No longer"
        in (await bot.discord.slash("topic remove", query="LIMB axolotl", admin=True)).text
    )
    bot.announce("Ada Aalto", title="Axolotl limbs")
    await settled(bot)
    assert bot.posts() == []


async def remove(rig, **options):
    return (await rig.discord.slash("topic remove", admin=True, **options)).text


async def test_the_reply_says_how_the_query_was_read(bot):
    assert "(“magnon” or “phonon”) and “gas”, but not “ice”" in await add(
        bot, "magnon OR phonon gas -ice"
    )
    assert "only excludes" in await add(bot, "-ice")
    assert "`category` option" in (await add(bot, "cat:cs.CL")).replace("\\", "")
    wanted = bot.announce("Ada Aalto", title="A phonon gas")
    bot.announce("Ada Aalto", title="A magnon gas in ice")
    await settled(bot)
    assert bot.posted() == [wanted]


async def test_a_whole_category_is_followed_and_removed(bot):
    for _ in range(7):
        bot.announce("Ada Aalto", categories=["astro-ph.HE"])
    await settled(bot)
    assert "needs a" in (await bot.discord.slash("topic add", admin=True)).text
    reply = (await bot.discord.slash("topic add", category="astro-ph.HE", admin=True)).text
    assert "all of" in reply
    assert "about 1 paper a day" in reply
    await add(bot, "axolotl", category="astro-ph.HE")
    wanted = bot.announce("Ada Aalto", categories=["gr-qc", "astro-ph.HE"])
    bot.announce("Ada Aalto", categories=["astro-ph.GA"])
    await settled(bot)
    assert "“”" not in post_of(bot, wanted).text
    assert "axolotl" not in await remove(bot, category="astro-ph.HE")
    bot.announce("Ada Aalto", categories=["astro-ph.HE"])
    await settled(bot)
    assert bot.posted() == [wanted]


async def test_a_query_is_removed_in_one_category_or_in_all(bot):
    for category in ("math", "cs.CL", "cs.LG"):
        await add(bot, "axolotl", category=category)
    assert (await remove(bot, query="axolotl", category="math")).count("No longer") == 1
    assert (await remove(bot, query="axolotls")).count("No longer") == 2


async def test_an_exported_topic_that_is_no_query_now_is_imported_and_removed(bot):
    exported = b'name,topic,papers,not_papers,category,ping\n,NOT gate,,,,\n,"[""""]",,,math.CO,\n'
    await bot.discord.slash("watchlist import", file=("list.csv", exported), admin=True)
    wanted = [
        bot.announce("Ada Aalto", title="A NOT gate"),
        bot.announce("Ada Aalto", categories=["math.CO"]),
    ]
    await settled(bot)
    assert sorted(bot.posted()) == wanted
    assert "No longer" in await remove(bot, query="not gate")


async def test_the_categories_of_a_topic_are_offered_for_removal(bot):
    await bot.discord.slash("topic add", category="math.CO", admin=True)
    await add(bot, "axolotl", category="cs.CL")
    whole = await bot.discord.autocomplete("topic remove", admin=True, category="")
    narrowed = await bot.discord.autocomplete(
        "topic remove", admin=True, query="axolotl", category=""
    )
    assert [choice["value"] for choice in whole + narrowed] == ["math.CO", "cs.CL"]


async def test_two_exported_topics_that_now_mean_the_same_both_come_back(bot):
    exported = b"name,topic,papers,not_papers,category,ping\n,supernova,,,,\n,supernovae,,,,\n"
    for _ in range(2):
        await bot.discord.slash("watchlist import", file=("list.csv", exported), admin=True)
    assert (await bot.discord.slash("tracked")).text.count("supernova") == 2
    assert (await remove(bot, query="supernova")).count("No longer") == 1
    assert "Still tracking" in await add(bot, "supernovas")
