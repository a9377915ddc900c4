"""/settings."""

from discord import app_commands

from bot.chat import options
from bot.chat.cards import settings as cards
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply
from bot.rules import digests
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


COMMANDS: Commands = [settings]
CONTROLS: Controls = {}
