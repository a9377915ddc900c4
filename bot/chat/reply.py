"""A message before it is sent, and the controls on it.

A control's id is an action and its arguments, "page:3". `registry.CONTROLS` maps actions to
handlers, so a button needs nothing in memory and works after a restart.
"""

import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.chat.markdown import clipped
from bot.rules.listing import Pager

# None of these is red, because arXiv's terms forbid using its colour.
TEAL = 0x2A9D8F
AMBER = 0xE9A23B
SLATE = 0x7D8CA3

# https://discord.com/developers/docs/resources/message#create-message
MAX_CONTENT = 2000
MAX_EMBED_TEXT = 6000  # across all embeds of a message
# https://discord.com/developers/docs/components/reference
MAX_OPTIONS = 25  # in a menu
MAX_BUTTONS = 5  # in a row
_MAX_BUTTON_LABEL = 80
_MAX_OPTION_TEXT = 100
_MAX_PLACEHOLDER = 150

Control = ui.Button[ui.View] | ui.Select[ui.View]
MenuOption = tuple[object, str, str]  # value, label and description


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes
    description: str | None = None


@dataclass(frozen=True)
class Reply:
    embeds: Sequence[discord.Embed] = ()
    rows: Sequence[Sequence[Control]] = ()  # empty ones are left out
    content: str | None = None
    attachments: Sequence[Attachment] = ()

    def arguments(self) -> dict[str, Any]:
        """The keywords that all of discord.py's ways to send or edit have in common."""
        view = ui.View(timeout=None)
        for number, row in enumerate(filter(None, self.rows)):
            for control in row:
                control.row = number
                view.add_item(control)
        view.stop()  # or discord.py would keep it in memory, waiting for clicks
        return {"content": self.content, "embeds": list(self.embeds), "view": view}

    def files(self) -> list[discord.File]:
        return [
            discord.File(io.BytesIO(file.content), file.name, description=file.description)
            for file in self.attachments
        ]


def note(markdown: str, *rows: Sequence[Control], colour: int = TEAL) -> Reply:
    """A reply of one untitled embed."""
    return Reply([discord.Embed(description=markdown, colour=colour)], rows)


def add_fields(embed: discord.Embed, fields: Mapping[str, str]) -> None:
    """Add a field for each value that is not empty, one below the other."""
    for name, value in fields.items():
        if value:
            embed.add_field(name=name, value=value, inline=False)


def button(
    label: str,
    *action: object,
    style: ButtonStyle = ButtonStyle.secondary,
    enabled: bool = True,
) -> Control:
    return ui.Button(
        label=clipped(label, _MAX_BUTTON_LABEL),
        custom_id=_custom_id(action),
        style=style,
        disabled=not enabled,
    )


def menu(
    placeholder: str,
    options: Iterable[MenuOption],
    *action: object,
    several: bool = False,
) -> list[Control]:
    """A row with a menu of the first options, or an empty row if there are none."""
    shown = [_select_option(*option) for option in options][:MAX_OPTIONS]
    if not shown:
        return []
    select = ui.Select[ui.View](
        placeholder=clipped(placeholder, _MAX_PLACEHOLDER),
        options=shown,
        custom_id=_custom_id(action),
        max_values=len(shown) if several else 1,
    )
    return [select]


def _custom_id(action: Iterable[object]) -> str:
    return ":".join(map(str, action))


def _select_option(value: object, label: str, description: str) -> discord.SelectOption:
    return discord.SelectOption(
        value=str(value),
        label=clipped(label, _MAX_OPTION_TEXT) or "…",
        description=clipped(description, _MAX_OPTION_TEXT) or None,
    )


def page_buttons(pager: Pager, *action: object) -> list[Control]:
    """Previous and Next, whose ids end in the page's number; none if there is only one page."""
    if pager.pages == 1:
        return []
    has_next = pager.number < pager.pages - 1
    return [
        button("Previous", *action, pager.number - 1, enabled=pager.number > 0),
        button("Next", *action, pager.number + 1, style=ButtonStyle.primary, enabled=has_next),
    ]
