"""Completing half-typed names and topics, from the index alone."""

from bot.rules import names
from bot.rules.people.authors import label
from bot.services.authors.suggestions import Suggestions
from bot.services.viewer import Viewer
from storage.database import Database
from storage.models.destinations import Place
from storage.models.people import Person
from storage.models.subscriptions import Subscription
from storage.papers import suggestions
from storage.subscriptions import people, subscriptions

CHOICES = 25


class Autocomplete:
    """A name or topic is not offered if only places that the viewer cannot see follow it."""

    def __init__(self, db: Database, suggestions: Suggestions) -> None:
        self._db = db
        self._suggestions = suggestions

    async def author(self, typed: str, viewer: Viewer) -> list[str]:
        """The names that this server or user follows, and then others that may be suggested."""
        db = self._db.read
        key, family_key = names.prefixes(typed)
        sources = await self._suggestions.sources(viewer)
        part = key or family_key.partition(" ")[0]
        followed = await people.containing(db, sources.places, part, 8 * CHOICES)
        labels = _labels(followed, typed)
        if not key and not family_key:
            return labels

        seen = {names.family_key(person.name) for person in followed if person.anchor is None}
        for name in await suggestions.starting_with(db, sources, key, family_key, 2 * CHOICES):
            spelling = names.family_key(name)
            if spelling not in seen:
                seen.add(spelling)
                labels.append(name)
        return list(dict.fromkeys(labels))[:CHOICES]

    async def followed(self, typed: str, viewer: Viewer, place: Place) -> list[str]:
        """The authors that one place follows."""
        following = await self._following(viewer, place)
        return _labels(
            [subscription.person for subscription in following if subscription.person],
            typed,
        )

    async def topic(self, typed: str, viewer: Viewer, place: Place) -> list[str]:
        """The topics that one place follows."""
        following = await self._following(viewer, place)
        topics = dict.fromkeys(each.subject for each in following if not each.person)
        wanted = typed.strip().casefold()
        return [topic for topic in topics if wanted in topic.casefold()][:CHOICES]

    async def _following(self, viewer: Viewer, place: Place) -> list[Subscription]:
        if not await viewer.may_see(place):
            return []
        following = await subscriptions.at_place(self._db.read, place.id)
        # A channel option that is still being typed can be any id, of another server or of a user.
        return [each for each in following if each.place.owner == place.owner]


def _labels(followed: list[Person], typed: str) -> list[str]:
    """The labels of the people whose names fit what was typed."""
    key, family_key = names.prefixes(typed)
    labels = []
    for person in followed:
        fits_key = bool(key) and any(key in names.key(name) for name in person.names)
        if fits_key or any(names.family_key(name).startswith(family_key) for name in person.names):
            labels.append(label(person.name, person.anchor))
    return list(dict.fromkeys(labels))[:CHOICES]
