"""Stored citation counts and venues, for lists, cards and exports."""

from collections.abc import Iterable

from bot.errors import UserError
from storage import citations
from storage.database import Database
from storage.models.citations import Figures

CREDIT = "Semantic Scholar"
CREDIT_URL = "https://www.semanticscholar.org/?utm_source=api"


class CitationFigures:
    """Answers from the database alone, so that no command waits for Semantic Scholar."""

    def __init__(self, db: Database, *, enabled: bool) -> None:
        self.enabled = enabled
        self._db = db

    def require(self, option: str) -> None:
        """Raise UserError, naming the option and the setting, if citations are off."""
        if not self.enabled:
            raise UserError(
                f"{option} needs citation data, which is off. "
                "Whoever runs this bot can turn it on with BYLINE_CITATIONS=true.",
            )

    async def of(self, keys: Iterable[int]) -> dict[int, Figures]:
        """The figures of those papers that have any. Empty while citations are off."""
        if not self.enabled:
            return {}
        return await citations.figures(self._db.read, keys)

    async def most_cited_first(self, keys: list[int]) -> list[int]:
        """The keys by falling count, with the unknown last. Equal ones keep their order."""
        self.require("Sorting by citations")
        return await citations.most_cited_first(self._db.read, keys)
