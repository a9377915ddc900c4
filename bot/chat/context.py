"""What every command and control works with: the services, and ways to answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.chat import markdown
from bot.chat.cards import spelling
from bot.chat.command_links import clickable
from bot.chat.reply import AMBER, MAX_CONTENT, Reply, note
from bot.errors import MisspeltError, OperatorError, UserError
from bot.services.bundle import Services
from bot.services.subscriptions import removals

log = logging.getLogger(__name__)

STARTS_AT_ONCE = 16
UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
# The codes for a reply whose channel or message is deleted, or whose interaction has expired:
# https://discord.com/developers/docs/topics/opcodes-and-status-codes#json
_REPLY_GONE = {10003, 10008, 10015, 10062, 50027}


class Client(discord.AutoShardedClient):
    def __init__(self, services: Services, **options: Any) -> None:
        super().__init__(**options)
        self.services = services
        self.archived_threads: dict[int, discord.Thread] = {}  # those that `access` has fetched
        self._admitted: set[asyncio.Task[Any]] = set()
        self._admitting = True
        self._turnstile = asyncio.Semaphore(STARTS_AT_ONCE)

    @property
    def owner_id(self) -> int:
        """The user who owns the application, or who owns the team that does."""
        assert self.application, "it is fetched at login"
        team = self.application.team
        if team and team.owner_id:
            return team.owner_id
        return self.application.owner.id

    def admit(self) -> bool:
        """Whether the calling handler may run. If so, `close` will cancel it and wait for it.

        Left to discord.py, a handler could outlive the client and use the closed database.
        """
        if self._admitting and (task := asyncio.current_task()):
            self._admitted.add(task)
            task.add_done_callback(self._admitted.discard)
        return self._admitting

    async def admit_in_turn(self) -> bool:
        """Admit a command, a few at a time, so that a burst does not hold up the event loop."""
        removals.begin_command()
        async with self._turnstile:
            await asyncio.sleep(0)
        return self.admit()

    async def close(self) -> None:
        self._admitting = False
        for task in self._admitted:
            task.cancel()
        await asyncio.gather(*self._admitted, return_exceptions=True)
        await super().close()


Interaction = discord.Interaction[Client]
# A control's handler takes the interaction, the arguments in its id, and a menu's values.
Handler = Callable[..., Awaitable[None]]
Commands = list[app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu]
Controls = dict[str, Handler]


def owner_of(interaction: Interaction) -> int:
    """The id of the server where the interaction happened, or in a DM the user's."""
    return interaction.guild_id or interaction.user.id


async def defer(interaction: Interaction, *, private: bool = True) -> None:
    """Acknowledge at once, with a new message that `edit_reply` fills.

    Whether it is private cannot change later.
    """
    await interaction.response.defer(ephemeral=private, thinking=True)
    interaction.extras["placeholder"] = True


async def defer_in_place(interaction: Interaction) -> None:
    """Acknowledge a control, so that `edit_reply` replaces its message if that is private.

    A public message stays as it is, since others may be reading it. The reply is then a new,
    private message.
    """
    if interaction.message and interaction.message.flags.ephemeral:
        await interaction.response.defer()
    else:
        await defer(interaction)


async def defer_to_correct(interaction: Interaction) -> None:
    """As `defer_in_place`, but whoever asked for a public message may replace it."""
    origin = interaction.message.interaction_metadata if interaction.message else None
    if origin and origin.user.id == interaction.user.id:
        await interaction.response.defer()
    else:
        await defer_in_place(interaction)


async def edit_reply(interaction: Interaction, reply: Reply) -> None:
    await interaction.edit_original_response(**reply.arguments(), attachments=reply.files())
    interaction.extras.pop("placeholder", None)


async def follow_up(interaction: Interaction, reply: Reply) -> None:
    """A further message, as private as the first."""
    private = (await interaction.original_response()).flags.ephemeral
    await interaction.followup.send(**reply.arguments(), files=reply.files(), ephemeral=private)


class _AnsweredError(UserError):
    """A refusal that has a reply of its own."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


@contextmanager
def offering_spellings(*action: object, link: str | None = None) -> Iterator[None]:
    """If the block refuses a misspelt name, offer a button with this action for each suggestion."""
    try:
        yield
    except MisspeltError as error:
        if not error.suggestions:
            raise
        raise _AnsweredError(spelling.refusal(error, action, link)) from error


async def report(interaction: Interaction, error: Exception) -> None:
    """Tell the user why their command or control failed. All errors end up here."""
    cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
    if isinstance(cause, discord.HTTPException) and cause.code in _REPLY_GONE:
        log.info("A reply had nowhere to go: %s.", cause.text)
    elif isinstance(cause, _AnsweredError):
        await _refuse_with(interaction, cause.reply)
    else:
        await refuse(interaction, clickable(markdown.plain(_for_the_user(cause), MAX_CONTENT)))


async def refuse(interaction: Interaction, reason: str) -> None:
    """Give the reason, which is markdown."""
    await _refuse_with(interaction, note(reason, colour=AMBER))


async def _refuse_with(interaction: Interaction, reply: Reply) -> None:
    """Reply in whichever way the interaction still allows."""
    with suppress(*UNDELIVERED):  # the interaction may have expired
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        elif not interaction.response.is_done():
            await interaction.response.send_message(**reply.arguments(), ephemeral=True)
        elif "placeholder" in interaction.extras:
            await edit_reply(interaction, reply)
        else:
            await interaction.followup.send(**reply.arguments(), ephemeral=True)


def _for_the_user(error: Exception) -> str:
    """What the user may read about a failure. The rest is logged for the operator."""
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return "Discord has an old version of this command. Reload Discord, and try again."
    if isinstance(error, OperatorError):
        log.error("%s", error)
        return (
            "Byline cannot do that just now: its disk may be full, or its memory. "
            "Its log tells its operator more."
        )
    if isinstance(error, discord.DiscordServerError | aiohttp.ClientError | ConnectionError):
        # The error's text may hold the reply's token.
        log.warning("A reply did not reach Discord: %s.", type(error).__name__)
        return "Discord failed while Byline was answering. Try again."
    log.error("An interaction failed.", exc_info=error)
    return (
        "Something went wrong inside Byline. Try again; its log has the details for its operator."
    )
