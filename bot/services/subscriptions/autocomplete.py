"""Completing half-typed names, topics and titles, from the index alone."""

import asyncio
import re
from contextlib import suppress

from bot.rules import names
from bot.rules.people.authors import label, offered_label
from bot.rules.words.spelling import plain
from bot.services.authors.suggestions import Suggestions
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.models.destinations import Place
from storage.models.lists import Title
from storage.models.people import Person
from storage.models.subscriptions import Subscription
from storage.papers import search, suggestions, titles
from storage.subscriptions import destinations, people, readings, subscriptions

# https://discord.com/developers/docs/interactions/application-commands#autocomplete
CHOICES = 25
MAX_CHOICE = 100
TITLE_SECONDS = 1.5  # Discord waits 3 for the choices
TITLE_SEARCHES_AT_ONCE = 4
TITLES_READ = 100  # from the text index, and as many of the latest posts
SHORTEST_PREFIX = 3  # letters; fewer stand for too many words of the index


class Autocomplete:
    """Nothing is offered that only the places which the viewer cannot see follow or were sent."""

    def __init__(self, db: Database, suggestions: Suggestions) -> None:
        self._db = db
        self._suggestions = suggestions
        self._title_searches = asyncio.Semaphore(TITLE_SEARCHES_AT_ONCE)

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

    async def unread_paper(self, typed: str, viewer: Viewer) -> list[Title]:
        """The papers that wait on the reading list, by parts of their titles or ids."""
        unread = await readings.unread(self._db.read, viewer.owner)
        return await self._fitting([saved.paper for saved in unread], typed)

    async def paper(self, typed: str, viewer: Viewer) -> list[Title]:
        """Those on the reading list, then those read before or sent where the viewer can see."""
        places = await destinations.of_owner(self._db.read, viewer.owner)
        visible = await viewer.allowed([each.place for each in places], Right.SEE)
        sent_to = [each.id for each in places if each.place in visible]
        keys = await self._searched(viewer.owner, sent_to, _words(typed))
        keys += await titles.latest(self._db.read, sent_to, TITLES_READ)
        found = await self.unread_paper(typed, viewer) + await self._fitting(keys, typed)
        return list(dict.fromkeys(found))[:CHOICES]

    async def _searched(self, owner: int, sent_to: list[int], words: list[str]) -> list[int]:
        """What the text index finds in time. A very short last word is left to `_fitting`."""
        if words and len(words[-1]) < SHORTEST_PREFIX:
            words = words[:-1]
        if not words:
            return []
        with suppress(TimeoutError):
            async with (
                asyncio.timeout(TITLE_SECONDS),
                self._title_searches,
                search.time_limited(self._db.path, TITLE_SECONDS) as reader,
            ):
                return await titles.known(reader, owner, sent_to, words, TITLES_READ)
        return []

    async def _fitting(self, keys: list[int], typed: str) -> list[Title]:
        wanted = _words(typed)
        fitting = []
        for title in await titles.of(self._db.read, keys):
            text = f"{title.paper_id} {plain(title.text)}".lower()
            if all(word in text for word in wanted):
                fitting.append(title)
        return fitting[:CHOICES]

    async def _following(self, viewer: Viewer, place: Place) -> list[Subscription]:
        if not await viewer.may_see(place):
            return []
        following = await subscriptions.at_place(self._db.read, place.id)
        # A channel option that is still being typed can be any id, of another server or of a user.
        return [each for each in following if each.place.owner == place.owner]


def _words(typed: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(typed).lower())


def _labels(followed: list[Person], typed: str) -> list[str]:
    """The labels of the people whose names fit what was typed."""
    key, family_key = names.prefixes(typed)
    labels = []
    for person in followed:
        fits_key = bool(key) and any(key in names.key(name) for name in person.names)
        if fits_key or any(names.family_key(name).startswith(family_key) for name in person.names):
            labels.append(_label(person))
    return list(dict.fromkeys(labels))[:CHOICES]


def _label(person: Person) -> str:
    offered = offered_label(person)
    return offered if len(offered) <= MAX_CHOICE else label(person.name, person.anchor)
