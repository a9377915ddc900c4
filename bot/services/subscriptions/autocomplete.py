"""Completing half-typed names and topics, from the index alone."""

from bot.rules import names
from bot.rules.authors import label
from storage import authors, people, subscriptions
from storage.database import Database

CHOICES = 25


class Autocomplete:
    """Choices for an option that is being typed."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def author(self, typed: str, owner: int) -> list[str]:
        """The names that this server or user follows, and then any stored name."""
        key, family_key = names.prefixes(typed)
        own = await people.containing(self._db.read, owner, key or family_key.partition(" ")[0], 8 * CHOICES)
        labels = [label(person.name, person.anchor) for person in own if _fits(person.name, key, family_key)]
        others = await authors.starting_with(self._db.read, key, family_key, 2 * CHOICES) if key or family_key else []
        seen = {names.family_key(person.name) for person in own if person.anchor is None}
        for name in others:
            if (spelling := names.family_key(name)) not in seen:
                seen.add(spelling)
                labels.append(name)
        return list(dict.fromkeys(labels))[:CHOICES]

    async def followed(self, typed: str, place: int) -> list[str]:
        key, family_key = names.prefixes(typed)
        found = (s.person for s in await subscriptions.at_place(self._db.read, place) if s.person)
        return [label(person.name, person.anchor) for person in found if _fits(person.name, key, family_key)][:CHOICES]

    async def topic(self, typed: str, place: int) -> list[str]:
        found = dict.fromkeys(s.subject for s in await subscriptions.at_place(self._db.read, place) if not s.person)
        return [text for text in found if typed.strip().casefold() in text.casefold()][:CHOICES]


def _fits(name: str, key: str, family_key: str) -> bool:
    return bool(key and key in names.key(name)) or names.family_key(name).startswith(family_key)
