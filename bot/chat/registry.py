"""Every command and control that the bot answers."""

from typing import Any, cast

from bot.chat.commands import (
    answers,
    author,
    cited_by,
    collaborations,
    export,
    follow,
    forget,
    group,
    paper,
    papers,
    person,
    picks,
    possible,
    reading,
    recent,
    review,
    search,
    settings,
    spelling,
    status,
    topic,
    track,
    tracked,
    watchlist,
    why,
)
from bot.chat.commands import help as help_command
from bot.chat.context import Commands, Controls, Interaction
from bot.errors import UserError

MODULES = (
    papers,
    author,
    export,
    group,
    paper,
    cited_by,
    search,
    recent,
    picks,
    track,
    follow,
    collaborations,
    tracked,
    person,
    review,
    topic,
    watchlist,
    reading,
    settings,
    forget,
    status,
    why,
    help_command,
    answers,
    possible,
    spelling,
)

COMMANDS: Commands = [command for module in MODULES for command in module.COMMANDS]

# By the action that starts a control's custom id. Old messages carry these for ever,
# so none may be renamed or change its arguments.
CONTROLS: Controls = {
    action: handler for module in MODULES for action, handler in module.CONTROLS.items()
}


async def operate(interaction: Interaction) -> None:
    """Call a control's handler with the arguments in its id, and then a menu's chosen values."""
    data = cast(dict[str, Any], interaction.data)
    parts = [data["custom_id"], *data.get("values", ())]
    action, *arguments = ":".join(parts).split(":")
    # Ids must be unique within a message, so a second menu's action ends in "+".
    handler = CONTROLS.get(action.rstrip("+"))
    if not handler:
        raise UserError("That control is from another version of Byline. Run the command again.")
    await handler(interaction, *arguments)
