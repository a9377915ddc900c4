"""/tracked."""

import discord
from discord import app_commands

from bot.chat.cards import tracking as cards
from bot.chat.context import Commands, Controls, Interaction, defer, defer_in_place, edit_reply, owner_of
from bot.services.subscriptions import feedback
from storage import subscriptions
from storage.models.destinations import Place
from storage.models.subscriptions import Subscription


@app_commands.command()
async def tracked(interaction: Interaction) -> None:
    """List what this server follows, by channel. In a DM, list what you follow."""
    await defer(interaction)
    await _show(interaction, "server" if interaction.guild_id else "own", 0)


async def turn_page(interaction: Interaction, scope: str, number: str) -> None:
    await defer_in_place(interaction)
    await _show(interaction, scope, int(number))


async def show_withheld(interaction: Interaction, scope: str) -> None:
    await defer(interaction)
    db, following = interaction.client.services.db.read, await _following(interaction, scope)
    await edit_reply(interaction, cards.withheld(await feedback.withheld(db, following, cards.WITHHELD_SHOWN)))


async def _show(interaction: Interaction, scope: str, number: int) -> None:
    following = await _following(interaction, scope)
    withheld = await feedback.withheld(interaction.client.services.db.read, following, 1)
    await edit_reply(interaction, cards.overview(following, number, scope, withheld=bool(withheld)))


async def _following(interaction: Interaction, scope: str) -> list[Subscription]:
    owner = owner_of(interaction) if scope == "server" else interaction.user.id
    found = await subscriptions.of_owner(interaction.client.services.db.read, owner)
    hidden = {place for place in {subscription.place for subscription in found} if _is_hidden(interaction, place)}
    return [subscription for subscription in found if subscription.place not in hidden]


def _is_hidden(interaction: Interaction, place: Place) -> bool:
    """What a private channel follows is as private as its posts."""
    if not interaction.guild or not isinstance(interaction.user, discord.Member) or place.id == interaction.channel_id:
        return False
    found = interaction.guild.get_channel_or_thread(place.id)
    channel = found.parent if isinstance(found, discord.Thread) else found
    return channel is not None and not channel.permissions_for(interaction.user).view_channel


COMMANDS: Commands = [tracked]
CONTROLS: Controls = {"tracked": turn_page, "withheld": show_withheld}
