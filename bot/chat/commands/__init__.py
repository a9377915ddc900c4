"""Slash commands and the handlers of buttons and menus. Each reads its input, calls a service and replies."""

from typing import Any, cast

from discord import app_commands

from bot.chat.commands import answers, library, lists, settings, status, topic, tracked, tracking, watchlist
from bot.chat.context import Handler, Interaction
from bot.errors import UserError

COMMANDS: list[app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu] = [
    *(lists.papers, lists.profile, lists.export, library.paper, library.search, library.show_linked),
    *(tracking.track, tracking.untrack, tracking.follow, tracking.unfollow, tracked.tracked),
    *(topic.group, watchlist.group, settings.settings, settings.forget, status.status, status.why, status.guide),
]

# Old messages carry these actions for ever, so none may be renamed or change its arguments.
CONTROLS: dict[str, Handler] = {
    "page": lists.turn_page,
    "person": lists.show_person,
    "profile": lists.profile_person,
    "export": lists.export_shown,
    "open": library.open_paper,
    "cite": library.cite,
    "found": library.turn_page,
    "ask": library.ask_arxiv,
    "track": tracking.track_shown,
    "follow": tracking.follow_shown,
    "choose": tracking.choose_person,
    "tracked": tracked.turn_page,
    "withheld": tracked.show_withheld,
    "yes": answers.confirm,
    "no": answers.deny,
    "forget": settings.erase,
}


async def operate(interaction: Interaction) -> None:
    data = cast(dict[str, Any], interaction.data)
    action, *arguments = ":".join([data["custom_id"], *data.get("values", ())]).split(":")
    if not (handler := CONTROLS.get(action.rstrip("+"))):  # ids must be unique, so a second menu's ends in "+"
        raise UserError("That control is from another version of Byline. Run the command again.")
    await handler(interaction, *arguments)
