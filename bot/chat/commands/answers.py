"""The Yes, Not them and Undo controls."""

import logging

import discord

from bot.chat import access
from bot.chat.cards import answers as cards
from bot.chat.cards import paper_posts
from bot.chat.context import Commands, Controls, Interaction, defer_in_place, edit_reply
from bot.chat.sender import is_command_reply

log = logging.getLogger(__name__)


async def confirm(interaction: Interaction, subscription: str, key: str) -> None:
    await _answer(interaction, int(subscription), int(key), theirs=True)


async def deny(interaction: Interaction, subscription: str, key: str) -> None:
    await _answer(interaction, int(subscription), int(key), theirs=False)


async def undo(interaction: Interaction, subscription: str, key: str) -> None:
    await _answer(interaction, int(subscription), int(key), theirs=None)


async def _answer(
    interaction: Interaction,
    subscription_id: int,
    key: int,
    *,
    theirs: bool | None,
) -> None:
    """An answer on a post changes the post, for all to see. Any other is confirmed in private."""
    post = _post_of(interaction)
    if post:
        await interaction.response.defer()
    else:
        await defer_in_place(interaction)
    feedback = interaction.client.services.feedback
    viewer = access.viewer(interaction)
    subscription = await feedback.answer(viewer, subscription_id, key, theirs=theirs)
    receipt = cards.receipt(subscription, key, theirs=theirs)
    if not post:
        await edit_reply(interaction, receipt)
    elif not await _redraw(interaction, post):
        await interaction.followup.send(**receipt.arguments(), ephemeral=True)


def _post_of(interaction: Interaction) -> discord.Message | None:
    """The message that holds the control, unless it is a reply to a command."""
    message = interaction.message
    return None if not message or is_command_reply(message) else message


async def _redraw(interaction: Interaction, post: discord.Message) -> bool:
    """Return False if Discord refuses the edit, as it may in a locked thread."""
    papers = await interaction.client.services.sent_posts.read(cards.questions_on(post))
    try:
        await interaction.edit_original_response(
            **paper_posts.answered(post, papers).arguments(),
            allowed_mentions=discord.AllowedMentions.none(),
        )
    except discord.HTTPException as error:
        log.warning("An answer was saved, but its post could not be changed: %s", error.text)
        return False
    return True


COMMANDS: Commands = []
CONTROLS: Controls = {cards.YES: confirm, cards.NO: deny, cards.UNDO: undo}
