"""Completing half-typed names and topics, from the index alone."""

from bot.rules import names
from bot.rules.authors import label
from storage import authors, people, subscriptions
from storage.session import Session

CHOICES = 25


async def author(db: Session, typed: str, owner: int) -> list[str]:
    """The names that this server or user follows, and then any stored name."""
    key, family_key = names.prefixes(typed)
    own = await people.containing(db, owner, key or family_key.partition(" ")[0], 8 * CHOICES)
    labels = [label(person.name, person.anchor) for person in own if _fits(person.name, key, family_key)]
    others = await authors.starting_with(db, key, family_key, 2 * CHOICES) if key or family_key else []
    seen = {names.family_key(person.name) for person in own if person.anchor is None}
    for name in others:
        if (spelling := names.family_key(name)) not in seen:
            seen.add(spelling)
            labels.append(name)
    return list(dict.fromkeys(labels))[:CHOICES]


async def followed(db: Session, typed: str, place: int) -> list[str]:
    key, family_key = names.prefixes(typed)
    found = (s.person for s in await subscriptions.at_place(db, place) if s.person)
    return [label(person.name, person.anchor) for person in found if _fits(person.name, key, family_key)][:CHOICES]


async def topic(db: Session, typed: str, place: int) -> list[str]:
    found = dict.fromkeys(s.subject for s in await subscriptions.at_place(db, place) if not s.person)
    return [text for text in found if typed.strip().casefold() in text.casefold()][:CHOICES]


def _fits(name: str, key: str, family_key: str) -> bool:
    return bool(key and key in names.key(name)) or names.family_key(name).startswith(family_key)
