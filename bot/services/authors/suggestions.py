"""The stored names that may be suggested to someone, for a half-typed or a misspelt one.

The index holds the papers of whoever anybody has followed or looked up, so offering all its names
would tell strangers who those are. A name is offered only if it would be stored anyway, or if the
viewer can see it followed or has just looked it up.
"""

import asyncio
from collections import deque
from datetime import UTC, datetime, timedelta

from cachetools import TTLCache

from bot.rules import names
from bot.services import clock
from bot.services.papers import completeness
from bot.services.viewer import OPERATOR, Right, Viewer
from storage.database import Database
from storage.papers import suggestions
from storage.papers.suggestions import Sources
from storage.subscriptions import destinations

NEARBY_NAMES = 500
LOOKUPS_REMEMBERED = 25  # of each user, in memory only
USERS_REMEMBERED = 1000
REMEMBERED_SECONDS = 60 * 60


class Suggestions:
    def __init__(self, db: Database, keep_days: int) -> None:
        self._db = db
        self._keep_days = keep_days
        # By user, the server or DM of each look-up, with the name's key.
        self._lookups = TTLCache[int, deque[tuple[int, str]]](USERS_REMEMBERED, REMEMBERED_SECONDS)

    def note_lookup(self, viewer: Viewer, name: str) -> None:
        lookups = self._lookups.get(viewer.user, deque(maxlen=LOOKUPS_REMEMBERED))
        lookups.append((viewer.owner, names.key(name)))
        self._lookups[viewer.user] = lookups

    def forget(self, user: int) -> None:
        self._lookups.pop(user, None)

    async def sources(self, viewer: Viewer) -> Sources:
        """The sources from which names may be suggested to the viewer."""
        in_use = await destinations.in_use(self._db.read, viewer.owner)
        visible = await viewer.allowed([destination.place for destination in in_use], Right.SEE)
        lookups = self._lookups.get(viewer.user) or ()
        return Sources(
            places=[place.id for place in visible],
            name_keys=[key for owner, key in lookups if owner == viewer.owner],
            submitted_since=await self._all_stored_since(viewer),
        )

    async def near(self, name: str, viewer: Viewer, *, also_open: str = "") -> list[str]:
        """Names that the viewer may have meant, by a slip in one half or in their order.

        `also_open` is a name that may be suggested whoever has followed it or looked it up.
        """
        db = self._db.read
        sources = await self.sources(viewer)
        if also_open:
            sources.name_keys.append(names.key(also_open))
        keys = [*names.collaboration_keys(name), *names.watch_keys(name)]
        near = await suggestions.with_keys(db, sources, keys)
        family_key = names.family_key(name)
        family = family_key.partition(" ")[0]
        for prefix in (names.block(name), f"{family} ", family_key[:4]):
            near += await suggestions.in_family(db, sources, prefix, NEARBY_NAMES)
        key = names.key(name)
        for length in (len(key) - 2, len(key) // 2):
            near += await suggestions.starting_with(db, sources, key[:length], "", NEARBY_NAMES)
        return await asyncio.to_thread(names.suggest, name, near)

    async def _all_stored_since(self, viewer: Viewer) -> datetime:
        """The date since which every paper is stored, whoever is followed.

        The authors of those papers give nobody away. The operator may see all the others too.
        """
        if viewer is OPERATOR or await completeness.whole_as_of(self._db.read):
            return datetime.min.replace(tzinfo=UTC)
        now = clock.now()
        covered_since = await completeness.covered_since(self._db.read) or now
        if not self._keep_days:
            return covered_since
        return max(covered_since, now - timedelta(self._keep_days))
