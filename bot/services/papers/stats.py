"""Stored citation counts and venues, for lists, cards and exports."""

from collections.abc import Iterable

from bot.errors import UserError
from storage.citations import citations
from storage.database import Database
from storage.models.citations import CitationStats, FetchStatus

MAX_REQUESTED = 20_000  # papers that wait in memory for the refresh to take note of them


class StatsLookup:
    """Answers from the database alone, so that no command waits for Semantic Scholar.

    Papers that are asked about are noted for the background refresh.
    """

    def __init__(self, db: Database, *, enabled: bool) -> None:
        self.enabled = enabled
        self._db = db
        self._requested: set[int] = set()

    def require(self, option: str) -> None:
        """Raise UserError, naming the option and the setting, if citations are off."""
        if not self.enabled:
            raise UserError(
                f"{option} needs citation data, which is off. "
                "Whoever runs this bot can turn it on with BYLINE_CITATIONS=true.",
            )

    async def of(self, keys: Iterable[int]) -> dict[int, CitationStats]:
        """The stats of those papers that have any. Empty while citations are off."""
        if not self.enabled:
            return {}
        keys = list(keys)
        self._request(keys)
        return await citations.stats(self._db.read, keys)

    async def most_cited_first(self, keys: list[int]) -> list[int]:
        """The keys by falling count, with the unknown last. Equal ones keep their order."""
        self.require("Sorting by citations")
        self._request(keys)
        return await citations.most_cited_first(self._db.read, keys)

    async def status(self) -> FetchStatus | None:
        """How the refresh is doing, or None while citations are off."""
        if not self.enabled:
            return None
        return await citations.status(self._db.read)

    def take_requested(self) -> set[int]:
        """The papers that have been asked about since the last call."""
        requested, self._requested = self._requested, set()
        return requested

    def _request(self, keys: list[int]) -> None:
        room = MAX_REQUESTED - len(self._requested)
        self._requested.update(keys[:room])
