"""/follow and /unfollow: as /track and /untrack, for one's own DMs."""

from typing import Literal

from discord import app_commands

from bot.chat import access, options
from bot.chat.cards import tracking as cards
from bot.chat.command_links import clickable
from bot.chat.commands import track
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply
from bot.chat.sender import DiscordSender
from bot.rules.text.wording import capitalised
from bot.services.delivery.sender import ClosedError, SendError
from storage.models.destinations import Place


@app_commands.command()
@app_commands.describe(
    author=options.AUTHOR,
    paper=options.PAPER,
    category=options.CATEGORY,
    max_authors=options.MAX_AUTHORS,
    citations=options.CITATIONS,
    clear=options.CLEAR,
)
@app_commands.autocomplete(
    author=options.complete_author, paper=options.complete_paper, category=options.complete_category
)
async def follow(
    interaction: Interaction,
    author: options.Text,
    paper: options.Text | None = None,
    category: options.Text | None = None,
    max_authors: options.AuthorCount | None = None,
    citations: bool | None = None,
    clear: Literal["category", "max_authors", "citations"] | None = None,
) -> None:
    """Get an author's new papers by DM."""
    chosen = options.subscription_options(interaction, category)
    chosen = options.of_author(chosen, max_authors, citations)
    place = Place.dm(interaction.user.id)
    await defer(interaction)
    states = interaction.client.services.confirmations.track_typed(
        access.viewer(interaction),
        place,
        author,
        paper,
        chosen,
        [clear] if clear else [],
    )
    with track.offering_to_track(place, author, chosen):
        first = await anext(states)  # before greeting, so that a refused name sends no DM
    warnings = await greet(interaction)
    await edit_reply(interaction, cards.confirmation(first, warnings))
    await track.confirm(interaction, states, warnings)


async def follow_listed(interaction: Interaction) -> None:
    await defer(interaction)
    await track.track_listed(interaction, Place.dm(interaction.user.id), await greet(interaction))


async def greet(interaction: Interaction) -> list[str]:
    """Send a user's first DM, and return a warning if their DMs are closed."""
    try:
        await interaction.client.services.greeter.greet(
            interaction.user.id,
            lambda user, text: DiscordSender(interaction.client).tell(user, clickable(text)),
        )
    except ClosedError as error:
        return [f"{capitalised(str(error))}. Papers wait until then."]
    except SendError:
        pass  # the first paper will show whether their DMs are open
    return []


async def _complete_followed(
    interaction: Interaction,
    typed: str,
) -> list[app_commands.Choice[str]]:
    labels = await interaction.client.services.autocomplete.followed(
        typed[: options.MAX_TEXT],
        access.viewer(interaction),
        Place.dm(interaction.user.id),
    )
    return options.choices(labels)


@app_commands.command()
@app_commands.describe(author="An author you follow")
@app_commands.autocomplete(author=_complete_followed)
async def unfollow(interaction: Interaction, author: options.Text) -> None:
    """Stop getting an author's papers by DM."""
    await defer(interaction)
    await track.remove(interaction, Place.dm(interaction.user.id), author)


COMMANDS: Commands = [follow, unfollow]
CONTROLS: Controls = {"follow": follow_listed}
