"""/settings and /forget."""

from discord import ButtonStyle, app_commands

from bot.chat import options
from bot.chat.cards import settings as cards
from bot.chat.context import Interaction, defer, defer_in_place, edit_reply
from bot.chat.reply import button, note
from bot.rules import digests
from bot.services.subscriptions import erasure
from storage.models.destinations import DeliveryMode


async def _complete_zone(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return options.choices(digests.complete_zone(typed))


@app_commands.command()
@app_commands.default_permissions(manage_channels=True)
@app_commands.describe(
    delivery="Each paper at once, or a digest",
    at="The digest's time of day, as HH:MM",
    weekday="The weekly digest's day",
    timezone="The time zone of that time; type a city",
    updates="Also post new versions, journal references, DOIs and withdrawals",
    channel=options.CHANNEL,
)
@app_commands.choices(
    delivery=[app_commands.Choice(name=mode.value, value=mode.value) for mode in DeliveryMode],
    weekday=[app_commands.Choice(name=day, value=day.lower()) for day in digests.WEEKDAYS],
)
@app_commands.autocomplete(timezone=_complete_zone)
async def settings(
    interaction: Interaction,
    delivery: str | None = None,
    at: options.Text | None = None,
    weekday: str | None = None,
    timezone: options.Text | None = None,
    updates: bool | None = None,
    channel: options.Channel | None = None,
) -> None:
    """Show or change how papers are delivered here."""
    changes = {
        "delivery": delivery and DeliveryMode(delivery),
        "at": at and digests.parse_time(at),
        "weekday": weekday and digests.WEEKDAYS.index(weekday.capitalize()),
        "timezone": timezone and digests.parse_zone(timezone),
        "updates": updates,
    }
    place, given = options.own_place(interaction, channel), {k: v for k, v in changes.items() if v is not None}
    await defer(interaction)
    preferences, due = await interaction.client.services.tracking.configure(place, **given)
    await edit_reply(interaction, cards.card(place, preferences, due))


@app_commands.command()
async def forget(interaction: Interaction) -> None:
    """Erase all that Byline stores about you."""
    await defer(interaction)
    text = "This erases your follows, answers and settings, and the record of papers sent to you. It cannot be undone."
    await edit_reply(interaction, note(text, [button("Delete", "forget", style=ButtonStyle.danger)]))


async def erase(interaction: Interaction) -> None:
    await defer_in_place(interaction)
    await erasure.remove_owner(interaction.client.services.db, interaction.user.id)
    await edit_reply(interaction, note("Done. Byline stores nothing about you."))
