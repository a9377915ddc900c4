"""The buttons that answer "Did you mean…?". The id of each ends in its name."""

from collections.abc import Sequence

import discord

from bot.chat import markdown
from bot.chat.cards.list_links import MAX_LINK
from bot.chat.command_links import clickable
from bot.chat.reply import AMBER, MAX_BUTTONS, MAX_CONTENT, Control, Reply, button
from bot.errors import MisspeltError

# What the name is for: a subscription that is to be replaced, or a command that is to be repeated.
REPLACE = "respell"
PAPERS = "meant-papers"
AUTHOR = "meant-author"
EXPORT = "meant-export"
TRACK = "meant-track"
UNTRACK = "meant-untrack"
PERSON = "meant-person"

MAX_ID = 100  # of a control, and of a value in a menu


def buttons(names: Sequence[str], *action: object) -> list[Control]:
    usable = [name for name in names if fits(*action, name)]
    return [name_button(name, *action) for name in usable[:MAX_BUTTONS]]


def name_button(name: str, *action: object) -> Control:
    return button(f"I meant {name}", *action, name)


def fits(*arguments: object) -> bool:
    return markdown.size(":".join(map(str, arguments))) <= MAX_ID


def name_in(arguments: Sequence[str]) -> str:
    """The name at the end of a control's id, which has been split at any colon in it."""
    return ":".join(arguments)


def refusal(error: MisspeltError, action: Sequence[object], link: str | None) -> Reply:
    """The error with its buttons. `link` holds the command's other options."""
    text = clickable(markdown.plain(str(error), MAX_CONTENT))
    embed = discord.Embed(description=text, colour=AMBER)
    if link and len(link) > MAX_LINK:  # a button would lose options
        return Reply([embed])
    if link:
        embed.title = markdown.plain(error.typed, 256)
        embed.url = link
    return Reply([embed], [buttons(error.suggestions, *action)])
