"""Texts that arXiv's records settle, whether they are typed or imported."""

import pytest

from bot.services.authors import ambiguity
from tests.chat.conftest import listing, query
from tests.rig import linked, old

GIVEN_NAMES = ["Wei", "Yan", "Hao", "Jun"]
MAUSAMS, GABRIELS = "2401.00001", "2401.00002"


@pytest.fixture
def papers():
    return [
        old(MAUSAMS, "Mausam", "Ada Brandt"),
        old(GABRIELS, "Gabriel José García Márquez"),
        old("2401.00003", "Omar Sesay"),
        old("2401.00004", "LHCb collaboration", "R. Okonkwo"),
        old("2401.00005", "Wang", "Nora Quist"),
        old("2401.00006", "Ida K. Holm", "Prathosh AP"),
        old("2001.00001", "Suyash"),
        *(old(f"2301.{number:05}", f"{GIVEN_NAMES[number % 4]} Wang") for number in range(1, 700)),
        *(old(f"2302.{number:05}", "Suyash Raghunathan") for number in range(1, 120)),
    ]


def searches(bot):
    return [request for request in bot.arxiv.requests if request.path.startswith("/api")]


@pytest.mark.parametrize("command", ["papers", "author", "track", "follow"])
async def test_a_family_name_alone_asks_for_a_given_name(bot, command):
    reply = await bot.discord.slash(command, author="Wang", admin=True)
    assert "Add a given name, as in" in reply.text
    assert len(searches(bot)) == 1
    assert not query(bot, "SELECT * FROM subscriptions")


async def test_an_imported_family_name_is_not_downloaded(bot):
    await bot.discord.slash(
        "watchlist import",
        admin=True,
        file=("group.csv", b"name\nWang\nOmar Sesay\n"),
        until=lambda report: "Loading" not in report.text,
    )
    assert not query(bot, "SELECT * FROM names WHERE printed = 'Wei Wang'")


async def test_real_names_of_one_word_work(bot):
    assert linked(await listing(bot, "Mausam")) == [MAUSAMS]
    assert linked(await listing(bot, "Suyash")) == ["2001.00001"]
    asked = len(searches(bot))
    assert linked(await listing(bot, "mausam")) == [MAUSAMS]
    assert len(searches(bot)) == asked


async def test_a_collaborations_short_name_suggests_it_before_any_paper_is_stored(bot):
    assert "Did you mean LHCb collaboration?" in (await listing(bot, "LHCb")).text


async def test_records_tell_one_person_from_two_round_a_comma(bot):
    assert linked(await listing(bot, "García Márquez, Gabriel José")) == [GABRIELS]
    refusal = await bot.discord.slash("track", author="Ada Brandt, Omar Sesay", admin=True)
    assert "one at a time, such as Ada Brandt" in refusal.text
    assert not query(bot, "SELECT * FROM subscriptions")


@pytest.mark.parametrize(
    ("typed", "tracked"),
    [("Holm IK", "I. K. Holm"), ("Prathosh AP", "Prathosh AP"), ("Meilin XU", "Meilin XU")],
)
async def test_records_tell_initials_at_the_end_from_a_family_name(bot, typed, tracked):
    await bot.discord.slash("track", author=typed, admin=True)
    assert query(bot, "SELECT name FROM people") == [(tracked,)]


TEXTS = {
    "Ada Brandt, MIT": "Ada Brandt",
    "Suyash Raghunathan, Uppsala": "Suyash Raghunathan",
    "Omar Sesay, New Haven": "Omar Sesay",
    "García Márquez, Gabriel José": "Gabriel José García Márquez",
    "Nora Quist MD": "Nora Quist",
    "Prathosh AP": "Prathosh AP",
    "Mausam": "Mausam",
    "holm_i": "I. Holm",
}


@pytest.mark.parametrize("way", ["typed", "imported"])
async def test_a_text_means_the_same_typed_and_imported(bot, way):
    if way == "typed":
        for text in TEXTS:
            await bot.discord.slash("track", author=text, admin=True)
    else:
        file = ("list.txt", "\n".join([*TEXTS, "Wang"]).encode())
        await bot.discord.slash("watchlist import", file=file, admin=True)
    assert query(bot, "SELECT name FROM people ORDER BY id") == [(name,) for name in TEXTS.values()]


async def test_a_long_file_gets_few_requests_and_a_note_on_what_they_left_open(bot, monkeypatch):
    monkeypatch.setattr(ambiguity, "MAX_REQUESTS", 2)
    people = [f"Nora Qui{a}{b}st" for a in "abcdefghij" for b in "abcdefghijklmno"]
    file = ("list.txt", "".join(f"{name}, Uppsala\n" for name in people).encode())
    report = await bot.discord.slash("watchlist import", file=file, admin=True)
    assert "arXiv could not be asked about" in report.text
    assert sum("uppsala" in str(request.query) for request in searches(bot)) == 2
    assert query(bot, "SELECT name FROM people ORDER BY id") == [(name,) for name in people]


async def test_a_newcomer_can_be_given_with_a_comma(bot):
    reply = await bot.discord.slash("track", author="Ortega Ruiz, Mei Lin", admin=True)
    assert "Mei Lin Ortega Ruiz" in reply.text
    assert query(bot, "SELECT name FROM people") == [("Mei Lin Ortega Ruiz",)]


async def test_a_comma_that_arxiv_cannot_settle_is_refused_with_both_readings(bot):
    bot.arxiv.fail_next("500", 100, path="/api")
    refusal = await bot.discord.slash("track", author="Ortega Ruiz, Mei Lin", admin=True)
    assert "such as Mei Lin Ortega Ruiz or Ortega Ruiz" in refusal.text
    assert not query(bot, "SELECT * FROM subscriptions")
