"""/help."""

import re

from tests.chat.conftest import menu


async def test_help_opens_with_the_first_steps_and_has_the_rest_behind_a_menu(bot):
    chat = bot.discord
    start = await chat.slash("help")
    assert re.findall(r"</([a-z ]+):\d+>", start.text)[:3] == [
        "track",
        "watchlist import",
        "papers",
    ]
    assert "Thank you to arXiv for use of its open access interoperability." in start.text
    for option in menu(start, "help"):
        page = await chat.select(start, option["value"])
        assert option["label"] in page.text
        assert not re.search(r"(?<!<)/[a-z]", page.text), "a command that cannot be clicked"
    assert "never your user name" in page.text
    assert "/track" not in (await chat.slash("help", channel=chat.dm(chat.users[0]))).text
