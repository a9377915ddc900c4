"""The menus under a list, which open or save any of its papers."""

from collections.abc import Iterator, Sequence

import discord

from bot.chat.reply import MAX_OPTIONS, Control, MenuOption, menu
from bot.rules import tex
from storage.models import ids
from storage.models.paper import Paper

OPEN = "open"
SAVE = "save"


def option(key: int, paper: Paper | None) -> MenuOption:
    """A paper in a menu. One that is no longer stored goes by its id."""
    paper_id = f"arXiv:{ids.id_of(key)}"
    if not paper:
        return key, paper_id, ""
    return key, tex.readable(paper.title), paper_id


def to_open(options: Sequence[MenuOption]) -> list[list[Control]]:
    return rows("Open…", options, OPEN)


def to_save(options: Sequence[MenuOption]) -> list[list[Control]]:
    return rows("Save to the reading list…", options, SAVE)


def rows(placeholder: str, options: Sequence[MenuOption], action: str) -> list[list[Control]]:
    """A row with a menu, a second if it has too many options, or none if it has none."""
    first = menu(placeholder, options[:MAX_OPTIONS], action)
    second = menu(f"{placeholder} (more)", options[MAX_OPTIONS:], f"{action}+")
    return [row for row in (first, second) if row]


def offered_on(message: discord.Message) -> list[MenuOption]:
    """The papers that a sent list offers to open, so that an edit can offer them again."""
    return [(each.value, each.label, each.description or "") for each in options_on(message, OPEN)]


def options_on(message: discord.Message, action: str) -> Iterator[discord.SelectOption]:
    """The options of all the message's menus that have this action."""
    for control in controls_on(message):
        if isinstance(control, discord.SelectMenu):
            own_action, *_ = control.custom_id.split(":")
            if own_action.rstrip("+") == action:
                yield from control.options


def controls_on(message: discord.Message) -> Iterator[discord.Button | discord.SelectMenu]:
    for row in message.components:
        if not isinstance(row, discord.ActionRow):
            continue
        for control in row.children:
            if isinstance(control, discord.Button | discord.SelectMenu):
                yield control
