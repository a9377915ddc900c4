"""A message before it is sent, and the controls on it.

A control's id is an action and its arguments, "page:3". `registry.CONTROLS` maps actions to handlers, so a button
needs nothing in memory and works after a restart.
"""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.chat.markdown import clipped

TEAL, AMBER, SLATE = 0x2A9D8F, 0xE9A23B, 0x7D8CA3  # arXiv's terms keep its red out
MAX_CONTENT = 2000
MAX_OPTIONS, MAX_BUTTONS = 25, 5  # in a menu; in a row

Control = ui.Button[ui.View] | ui.Select[ui.View]


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes
    description: str | None = None


@dataclass(frozen=True)
class Reply:
    embeds: Sequence[discord.Embed] = ()
    rows: Sequence[Sequence[Control]] = ()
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
        return [discord.File(io.BytesIO(a.content), a.name, description=a.description) for a in self.attachments]


def note(markdown: str, *rows: Sequence[Control], colour: int = TEAL) -> Reply:
    return Reply([discord.Embed(description=markdown, colour=colour)], rows)


def button(label: str, *action: object, style: ButtonStyle = ButtonStyle.secondary, enabled: bool = True) -> Control:
    return ui.Button(label=clipped(label, 80), custom_id=":".join(map(str, action)), style=style, disabled=not enabled)


def menu(placeholder: str, options: Iterable[tuple[object, str, str]], *action: object) -> list[Control]:
    """A row with a menu of (value, label, description), or an empty row."""
    choices = [
        discord.SelectOption(value=str(value), label=clipped(label, 100) or "…", description=clipped(text, 100) or None)
        for value, label, text in options
    ]
    custom_id = ":".join(map(str, action))
    return [ui.Select(placeholder=placeholder, options=choices[:MAX_OPTIONS], custom_id=custom_id)] if choices else []


@dataclass(frozen=True)
class Pager:
    """One page of a list that may have shrunk since its buttons were made."""

    total: int
    size: int
    wanted: int

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // self.size))

    @property
    def number(self) -> int:
        return min(max(self.wanted, 0), self.pages - 1)

    @property
    def shown(self) -> slice:
        return slice(self.number * self.size, (self.number + 1) * self.size)

    @property
    def position(self) -> str:
        return f"Page {self.number + 1} of {self.pages:,}" if self.pages > 1 else ""

    def buttons(self, *action: object) -> list[Control]:
        if self.pages == 1:
            return []
        return [
            button("Previous", *action, self.number - 1, enabled=self.number > 0),
            button("Next", *action, self.number + 1, style=ButtonStyle.primary, enabled=self.number < self.pages - 1),
        ]
