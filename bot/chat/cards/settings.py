"""How a place's papers are delivered."""

from datetime import datetime

import discord

from bot.chat import markdown
from bot.chat.cards.tracking import where
from bot.chat.command_links import clickable
from bot.chat.reply import TEAL, Reply, add_fields
from bot.rules.delivery import digests
from storage.models.destinations import DeliveryMode, DoubtfulMode, PicksMode, Place, Preferences

_UPDATES = {
    True: "On: new versions, acceptances, publications and withdrawals.",
    False: "Off: new versions, acceptances, publications and withdrawals.",
}
_DOUBTFUL = {
    DoubtfulMode.POST: "Posted as “Possibly”, with no ping.",
    DoubtfulMode.REVIEW: "Not posted. They wait in /review.",
}
_PUBLISH = {
    True: "On: posts also reach the servers that follow this channel, about ten an hour.",
    False: "Off: posts stay in this server.",
}
_CITATIONS = {
    True: "On for all your authors here, present and future, except people with "
    "`citations:False`. Only new citations are posted.\n"
    "-# A shared name gets none until a person is chosen in /review.",
    False: "Off, except for people with `citations:True`.",
}
_NO_CITATIONS = {
    True: "On, but none is posted until whoever runs this bot sets `BYLINE_CITATIONS=true`.",
    False: "Off. They need `BYLINE_CITATIONS=true`, which whoever runs this bot can set.",
}


def card(
    place: Place,
    preferences: Preferences,
    due: datetime | None,
    *,
    can_publish: bool,
    has_citations: bool,
) -> Reply:
    citations = _CITATIONS if has_citations else _NO_CITATIONS
    fields = {
        "Delivery": _delivery(preferences, due),
        "Updates": _UPDATES[preferences.updates],
        "Doubtful papers": clickable(_DOUBTFUL[preferences.doubtful]),
        "Picks": _picks(preferences),
        "Citation alerts": clickable(citations[preferences.citations]),
    }
    if can_publish or preferences.publish:
        fields["Publishing"] = _PUBLISH[preferences.publish]
    embed = discord.Embed(title="Settings", description=f"For papers {where(place)}.", colour=TEAL)
    add_fields(embed, fields)
    return Reply([embed])


def _delivery(preferences: Preferences, due: datetime | None) -> str:
    time = _time_of_day(preferences)
    if not due:
        return f"Instant: each paper is posted when it appears.\n-# A digest would come {time}."
    if preferences.delivery is DeliveryMode.WEEKLY:
        schedule = f"A weekly digest on {digests.WEEKDAYS[preferences.weekday]} {time}."
    else:
        schedule = f"A daily digest {time}."
    return f"{schedule}\nThe next is {markdown.moment(due)}, unless it is empty."


def _picks(preferences: Preferences) -> str:
    if preferences.picks is PicksMode.OFF:
        return clickable("Off. /picks shows the week's best papers by authors outside your list.")
    days = "Daily"
    if preferences.picks is PicksMode.WEEKLY:
        days = f"On {digests.WEEKDAYS[preferences.weekday]}s"
    return f"{days} {_time_of_day(preferences)}: up to five papers, if any is good enough."


def _time_of_day(preferences: Preferences) -> str:
    if preferences.timezone == "UTC":
        return f"at {preferences.at:%H:%M} UTC"
    return f"at {preferences.at:%H:%M}, {markdown.escape(preferences.timezone)} time"
