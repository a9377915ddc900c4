"""/settings."""

import discord
from discord import app_commands

from bot.chat import access, options
from bot.chat.cards import settings as cards
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply
from bot.errors import UserError
from bot.rules.delivery import digests, zones
from bot.services.subscriptions import autocomplete
from storage.models.destinations import DeliveryMode, DoubtfulMode, PicksMode, Place

_WEEKDAYS = [day.lower() for day in digests.WEEKDAYS]


async def _complete_zone(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    labels = zones.complete(typed[: options.MAX_TEXT])
    offered = [app_commands.Choice(name=label, value=zone) for zone, label in labels.items()]
    return offered[: autocomplete.CHOICES]


@app_commands.command()
@app_commands.default_permissions(manage_channels=True)
@app_commands.describe(
    delivery="Each paper at once, or a digest",
    at="The time of day for digests and picks, as HH:MM",
    weekday="The day for weekly digests and picks",
    timezone="The time zone of that time; type a city",
    updates="Also post new versions, acceptances, publications and withdrawals",
    doubtful="Post papers that may be a namesake's as “Possibly”, or leave them to /review",
    publish="In an announcement channel, pass posts on to the servers that follow it",
    picks="Post up to five papers that fit the interests here, by authors outside your list",
    citations="Tell of new papers that cite any of your authors here, present or future",
    channel=options.CHANNEL,
)
@app_commands.choices(
    delivery=[app_commands.Choice(name=mode.value, value=mode.value) for mode in DeliveryMode],
    weekday=[app_commands.Choice(name=day.capitalize(), value=day) for day in _WEEKDAYS],
    doubtful=[app_commands.Choice(name=mode.value, value=mode.value) for mode in DoubtfulMode],
    picks=[app_commands.Choice(name=mode.value, value=mode.value) for mode in PicksMode],
)
@app_commands.autocomplete(timezone=_complete_zone)
async def settings(
    interaction: Interaction,
    delivery: str | None = None,
    at: options.Text | None = None,
    weekday: str | None = None,
    timezone: options.Text | None = None,
    updates: bool | None = None,
    doubtful: str | None = None,
    publish: bool | None = None,
    picks: str | None = None,
    citations: bool | None = None,
    channel: options.Channel | None = None,
) -> None:
    """Show or change how papers are delivered here."""
    changes = _schedule_changes(delivery, at, weekday, timezone)
    switches = {"updates": updates, "publish": publish, "citations": citations}
    changes |= {name: is_on for name, is_on in switches.items() if is_on is not None}
    if doubtful:
        changes["doubtful"] = DoubtfulMode(doubtful)
    if picks:
        changes["picks"] = PicksMode(picks)

    if citations or (picks and picks != PicksMode.OFF):  # these cause posts, as tracking does
        place = await access.postable(interaction, channel)
    else:
        place = await access.changeable(interaction, channel)
    target = channel or interaction.channel
    can_publish = target is not None and target.type is discord.ChannelType.news
    if publish and not can_publish:
        raise UserError(
            "Only an announcement channel can publish its posts. "
            "Turn on Announcement Channel under Edit Channel, or choose another channel.",
        )
    if citations:
        interaction.client.services.stats.require("citations:True")
    await defer(interaction)
    await configure(interaction, place, changes, can_publish=can_publish)


async def configure(
    interaction: Interaction, place: Place, changes: dict[str, object], *, can_publish: bool = False
) -> None:
    """Change those fields of the place's `Preferences`, and show them all."""
    services = interaction.client.services
    preferences, due = await services.preferences.configure(place, **changes)
    card = cards.card(
        place, preferences, due, can_publish=can_publish, has_citations=services.stats.enabled
    )
    await edit_reply(interaction, card)


def _schedule_changes(
    delivery: str | None,
    at: str | None,
    weekday: str | None,
    timezone: str | None,
) -> dict[str, object]:
    """The options that were given, as fields of `Preferences`."""
    changes: dict[str, object] = {}
    if delivery:
        changes["delivery"] = DeliveryMode(delivery)
    if at:
        changes["at"] = digests.parse_time(at)
    if weekday:
        changes["weekday"] = _WEEKDAYS.index(weekday)
    if timezone:
        changes["timezone"] = zones.parse(timezone)
    return changes


COMMANDS: Commands = [settings]
CONTROLS: Controls = {}
