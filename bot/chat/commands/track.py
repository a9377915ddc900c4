"""/track and /untrack for a channel; /follow and /unfollow for one's own DMs."""

import asyncio
from collections.abc import Sequence

import discord
from discord import app_commands

from bot.chat import markdown, options, permissions
from bot.chat.cards import lists
from bot.chat.cards import tracking as cards
from bot.chat.context import Commands, Controls, Interaction, defer, defer_in_place, edit_reply, follow_up, owner_of
from bot.chat.reply import note
from bot.chat.sender import DiscordSender
from bot.errors import UserError
from bot.rules.authors import Author
from bot.rules.wording import capitalised
from bot.services.authors.publications import Listing, Query
from bot.services.delivery.sender import ClosedError, SendError
from bot.services.subscriptions import feedback
from bot.services.subscriptions.tracking import Tracked
from storage import destinations
from storage.models.destinations import Place
from storage.models.subscriptions import Options, Subscription

PATIENCE_SECONDS = 2  # for arXiv, before confirming without it
GREETING = (
    "New papers by the authors you follow will arrive here. /settings here picks a digest, and /forget stops all."
)


@app_commands.command()
@app_commands.allowed_contexts(guilds=True, dms=False)
@app_commands.default_permissions(manage_channels=True)
@app_commands.describe(
    author=options.AUTHOR, channel=options.CHANNEL, paper=options.PAPER, category=options.CATEGORY, ping=options.PING
)
@app_commands.autocomplete(author=options.complete_author, category=options.complete_category)
async def track(
    interaction: Interaction,
    author: options.Text,
    channel: options.Channel | None = None,
    paper: options.Text | None = None,
    category: options.Text | None = None,
    ping: discord.Role | None = None,
) -> None:
    """Announce an author's new papers in a channel."""
    place = options.open_place(interaction, channel)
    chosen = options.subscription_options(interaction, category, ping, channel)
    await defer(interaction)
    meant = await interaction.client.services.namesakes.resolve(author, paper, interaction.user.id)
    await _track(interaction, place, meant, chosen, permissions.warnings(interaction, channel, ping))


@app_commands.command()
@app_commands.describe(author=options.AUTHOR, paper=options.PAPER, category=options.CATEGORY)
@app_commands.autocomplete(author=options.complete_author, category=options.complete_category)
async def follow(
    interaction: Interaction,
    author: options.Text,
    paper: options.Text | None = None,
    category: options.Text | None = None,
) -> None:
    """Get an author's new papers by DM."""
    chosen = options.subscription_options(interaction, category)
    await defer(interaction)
    meant = await interaction.client.services.namesakes.resolve(author, paper, interaction.user.id)
    await _track(interaction, Place.dm(interaction.user.id), meant, chosen, await greet(interaction))


async def track_shown(interaction: Interaction) -> None:
    options.require_manager(interaction, options.place(interaction))
    place = options.open_place(interaction)
    await defer(interaction)
    await _track_shown(interaction, place, permissions.warnings(interaction))


async def follow_shown(interaction: Interaction) -> None:
    await defer(interaction)
    await _track_shown(interaction, Place.dm(interaction.user.id), await greet(interaction))


async def _track_shown(interaction: Interaction, place: Place, warnings: list[str]) -> None:
    query, namesakes = lists.query_of(interaction.message), interaction.client.services.namesakes
    author = await namesakes.chosen(query.author, place.owner) if query.author.anchor else query.author
    remarks = ["The list's filters do not carry over."] * bool(query.filters)
    await _track(interaction, place, author, None, warnings + remarks)


async def choose_person(interaction: Interaction, subscription: str, key: str) -> None:
    services = interaction.client.services
    await defer_in_place(interaction)
    found = await feedback.subscription_of(
        services.db.read, int(subscription), {owner_of(interaction), interaction.user.id}
    )
    options.require_manager(interaction, found.place)
    picked = await services.namesakes.chosen(Author(found.subject, (int(key),)), found.place.owner)
    await _track(interaction, found.place, picked, found.options, [])


async def greet(interaction: Interaction) -> list[str]:
    """Only a real message shows whether a user's DMs are open. Returns the warning if they are not."""
    known = await destinations.at_place(interaction.client.services.db.read, interaction.user.id)
    if known and known.dm_channel and not known.paused:
        return []
    try:
        channel = await DiscordSender(interaction.client).tell(interaction.user.id, GREETING)
    except ClosedError as error:
        return [f"{capitalised(str(error))}. Papers wait until then."]
    except SendError:
        return []
    await interaction.client.services.tracking.note_dm(interaction.user.id, channel)
    return []


async def _track(
    interaction: Interaction, place: Place, author: Author, chosen: Options | None, warnings: Sequence[str]
) -> None:
    """Save first. Whatever arXiv then says only changes the reply."""
    services = interaction.client.services
    tracked = await services.tracking.track(place, author, chosen)
    person = tracked.subscription.person
    assert person
    query = Query(Author(person.name, (person.anchor,) if person.anchor else ()))
    listings = services.publications.stream(query, place.owner, interaction.user.id)
    first = asyncio.ensure_future(anext(listings))
    try:
        if not (await asyncio.wait([first], timeout=PATIENCE_SECONDS))[0]:
            await edit_reply(interaction, cards.confirmation(tracked, "Looking up their papers on arXiv…", warnings))
        await _confirm(interaction, tracked, await first, warnings)
        async for listing in listings:
            await _confirm(interaction, tracked, listing, warnings)
    except UserError as error:
        problem = f"{markdown.escape(str(error))} The name is not checked yet, but its new papers will be announced."
        await edit_reply(interaction, cards.confirmation(tracked, "", [*warnings, problem]))
    finally:
        first.cancel()
        await asyncio.gather(first, return_exceptions=True)
    if person.anchor and not author.papers:
        await _offer_others(interaction, tracked.subscription)


async def _offer_others(interaction: Interaction, subscription: Subscription) -> None:
    """The bare name of a chosen person changes nobody, so the user may be after a namesake."""
    groups = await interaction.client.services.namesakes.groups(subscription.subject)
    if choice := lists.people_menu(groups, "choose", subscription.id):
        await follow_up(interaction, note("To add another person of this name, pick them.", choice))


async def _confirm(interaction: Interaction, tracked: Tracked, listing: Listing, warnings: Sequence[str]) -> None:
    services, author = interaction.client.services, listing.query.author
    if not listing.keys:
        guess = lists.did_you_mean(await services.publications.suggestions(author.name)) or "Check the spelling."
        problem = f"arXiv lists no papers under this name, but any that comes will be announced. {guess}"
        await edit_reply(interaction, cards.confirmation(tracked, "", [*warnings, problem]))
        return
    news = cards.record(listing, (await services.lookup.stored(listing.keys[:1]))[0])
    warnings = [*warnings, markdown.escape(listing.problem)] if listing.problem else warnings
    await edit_reply(interaction, cards.confirmation(tracked, news, warnings))
    if not (listing.loading or author.papers) and len(groups := await services.namesakes.groups(author.name)) > 1:
        await edit_reply(interaction, cards.confirmation(tracked, news, warnings, groups))


async def _complete_tracked(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return options.choices(
        await interaction.client.services.autocomplete.followed(typed[:200], options.place_so_far(interaction))
    )


async def _complete_followed(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return options.choices(await interaction.client.services.autocomplete.followed(typed[:200], interaction.user.id))


@app_commands.command()
@app_commands.allowed_contexts(guilds=True, dms=False)
@app_commands.default_permissions(manage_channels=True)
@app_commands.describe(author="A tracked author", channel=options.CHANNEL)
@app_commands.autocomplete(author=_complete_tracked)
async def untrack(interaction: Interaction, author: options.Text, channel: options.Channel | None = None) -> None:
    """Stop announcing an author's papers in a channel."""
    await _untrack(interaction, options.own_place(interaction, channel), author)


@app_commands.command()
@app_commands.describe(author="An author you follow")
@app_commands.autocomplete(author=_complete_followed)
async def unfollow(interaction: Interaction, author: options.Text) -> None:
    """Stop getting an author's papers by DM."""
    await _untrack(interaction, Place.dm(interaction.user.id), author)


async def _untrack(interaction: Interaction, place: Place, typed: str) -> None:
    services = interaction.client.services
    await defer(interaction)
    author = await services.namesakes.read(typed, interaction.user.id)
    await edit_reply(interaction, cards.removal(await services.tracking.untrack(place, author)))


COMMANDS: Commands = [track, untrack, follow, unfollow]
CONTROLS: Controls = {"track": track_shown, "follow": follow_shown, "choose": choose_person}
