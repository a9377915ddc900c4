"""The places on Discord, what their people ask for, and what they see."""

import json
import re
from datetime import time

from bot.rules.people.authors import Author
from bot.services.authors.listings import Query
from bot.services.viewer import OPERATOR
from storage.models.destinations import DeliveryMode, PicksMode, PlaceKind
from storage.models.subscriptions import Options
from storage.subscriptions import destinations
from tests.rig import linked
from tests.simulation.literature import AUTHORS, TOPICS
from tests.simulation.model import ADDED, Interest, Place, now

LINK = re.compile(r"arxiv\.org/abs/([\d.]+\d)(?:#([\w-]+))?")
ZONES = ("UTC", "America/New_York", "Europe/Berlin", "Asia/Kolkata", "Australia/Sydney")
TIMES = (
    time(1, 30),
    time(2, 30),
    time(9, 15),
    time(17, 45),
)  # clock changes skip or double the first two
INTERESTS_A_PLACE = 5


class Users:
    def __init__(self, random, model, discord):
        self._random = random
        self._model = model
        self._discord = discord
        self.channels = {}
        self._addresses = {}
        for kind in ("text", "news", "thread", "forum"):
            channel = discord.add_channel(kind)
            place_kind = PlaceKind.FORUM if kind == "forum" else PlaceKind.CHANNEL
            self._add(kind, channel, destinations.Place(channel.guild, channel.id, place_kind))
        for number, user in enumerate(discord.users[:2], 1):
            self._add(f"DM {number}", discord.dm(user), destinations.Place.dm(user))
        self.places = list(self.channels)

    def _add(self, name, channel, address):
        place = Place(name)
        self.channels[place] = channel
        self._addresses[place] = address

    async def move_in(self, services):
        for number, place in enumerate(self.places):
            for _ in range(INTERESTS_A_PLACE):
                await self._follow(services, place)
            await self._configure(
                services, place, ("instant", "daily", "instant", "instant", "weekly")[number % 5]
            )

    async def act(self, services):
        random = self._random
        place = self._random.choice(self.places)
        own = [interest for interest in self._model.interests if interest.place is place]
        if (roll := random.random()) < 0.05:
            await self._configure(
                services, place, random.choice(("instant", "instant", "daily", "weekly"))
            )
        elif roll < 0.3 and len(own) > random.randint(0, 2 * INTERESTS_A_PLACE):
            await self._unfollow(services, random.choice(own))
        elif roll < 0.3:
            await self._follow(services, place)

    async def waver(self, services):
        """Choose which person of a followed name is meant, and undo that."""
        interest = self._random.choice([i for i in self._model.interests if i.subject in AUTHORS])
        address = self._addresses[interest.place]
        listing = await services.publications.stored(Query(Author(interest.subject)), OPERATOR)
        if listing.keys:
            person = Author(interest.subject, (listing.keys[-1],))
            tracked = await services.tracking.track(OPERATOR, address, person)
            viewer = OPERATOR.within(address.owner)
            await services.choices.undo(viewer, tracked.subscription.id)
            self._model.counts["choices made and undone"] += 1

    async def _follow(self, services, place):
        subject = self._random.choice((*AUTHORS, *TOPICS, ""))
        category = self._random.choice(("", "", "", "cs", "hep-th"))
        if not subject:
            category = "quant-ph"
        if any(
            (interest.place, interest.subject) == (place, subject)
            for interest in self._model.interests
        ):
            return
        if subject not in AUTHORS:
            await services.topics.add(self._addresses[place], subject, Options(category))
        else:
            await services.tracking.track(
                OPERATOR, self._addresses[place], Author(subject), Options(category)
            )
        self._model.interests.append(Interest(place, subject, category))
        self._model.counts["follows"] += 1

    async def _unfollow(self, services, interest):
        if interest.subject not in AUTHORS:
            await services.topics.remove(
                OPERATOR, self._addresses[interest.place], interest.subject, interest.category
            )
        else:
            await services.tracking.untrack(
                OPERATOR, self._addresses[interest.place], interest.subject
            )
        self._model.unfollow(interest)
        self._model.counts["unfollows"] += 1

    async def _configure(self, services, place, delivery):
        random = self._random
        choices = {
            "at": random.choice(TIMES),
            "weekday": random.randrange(7),
            "timezone": random.choice(ZONES),
            "updates": random.random() < 0.7,
        }
        vars(place).update(choices, delivery=delivery, changed=now())
        modes = {"delivery": DeliveryMode(delivery), "picks": PicksMode(place.picks)}
        await services.preferences.configure(self._addresses[place], **modes, **choices)
        if not place.updates:
            self._model.stop_updates(place)
        self._model.counts["changes of settings"] += 1

    def read(self, message):
        """Show the model a message that Discord has just stored."""
        place = next(
            p
            for p, channel in self.channels.items()
            if channel in (message.channel, message.channel.parent)
        )
        heading = message.text.partition("\n")[0]
        plain = not message.payload.get("embeds")
        if heading.startswith("Picks:"):
            self._model.see_picks(place, linked(message))
            return
        if heading.startswith("Digest:"):
            self._model.see_digest(place)
        elif not heading.startswith("Digest,"):
            self._model.see_instant(place)
        for paper_id, mark in dict.fromkeys(LINK.findall(json.dumps(message.payload))):
            self._model.see(
                place, paper_id, ADDED if ADDED in mark else mark, None if plain else message.text
            )
            self._model.counts[f"posts in {place.name.split()[0]}"] += 1
        self._model.counts.update(
            {"lists": heading.startswith("New on arXiv:"), "plain messages": plain}
        )
