"""How a place's papers are delivered."""

from datetime import datetime

import discord

from bot.chat import markdown
from bot.chat.cards.tracking import where
from bot.chat.reply import TEAL, Reply
from bot.rules import digests
from storage.models.destinations import DeliveryMode, Place, Preferences


def card(place: Place, chosen: Preferences, due: datetime | None) -> Reply:
    zone = " UTC" if chosen.timezone == "UTC" else f", {markdown.escape(chosen.timezone)} time"
    time = f"at {chosen.at:%H:%M}{zone}"
    delivery = {
        DeliveryMode.INSTANT: "Instant: each paper is posted when it appears.",
        DeliveryMode.DAILY: f"A daily digest {time}.",
        DeliveryMode.WEEKLY: f"A weekly digest on {digests.WEEKDAYS[chosen.weekday]} {time}.",
    }[chosen.delivery]
    if due:
        delivery += f"\nThe next is {markdown.moment(due)}, unless it is empty."
    else:
        delivery += f"\n-# A digest would come {time}."
    updates = f"{'On' if chosen.updates else 'Off'}: new versions, journal references, DOIs and withdrawals."
    embed = discord.Embed(title="Settings", description=f"For papers {where(place)}.", colour=TEAL)
    embed.add_field(name="Delivery", value=delivery, inline=False)
    return Reply([embed.add_field(name="Updates", value=updates, inline=False)])
