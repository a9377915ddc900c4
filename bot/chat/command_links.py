"""Commands that a reader can click: "/track" becomes "</track:1234>".

Discord draws these in a message's content and in an embed's description and fields, but not in a
title or a footer: https://discord.com/developers/docs/reference#message-formatting
"""

import re
from collections.abc import Iterable

from discord.app_commands import AppCommand, AppCommandGroup

# A command, perhaps with a subcommand. The slash of a link or of "hep-th/9711200" starts none.
_COMMAND = re.compile(r"(?<![^\s(])/(?P<first>[a-z]+)(?P<second> [a-z]+)?\b")

# By a command's full name. Discord gives out the ids, so this is empty until the bot logs in.
_mentions: dict[str, str] = {}


def learn(registered: Iterable[AppCommand]) -> None:
    _mentions.clear()
    for command in registered:
        subcommands = [each for each in command.options if isinstance(each, AppCommandGroup)]
        _mentions.update({each.qualified_name: each.mention for each in subcommands})
        if not subcommands:
            _mentions[command.name] = command.mention


def clickable(markdown: str) -> str:
    """The text with a link for each command that it names. Each adds about 22 characters."""
    return _COMMAND.sub(_link, markdown)


def _link(match: re.Match[str]) -> str:
    first, second = match["first"], match["second"] or ""
    if first + second in _mentions:
        return _mentions[first + second]
    return _mentions.get(first, f"/{first}") + second
