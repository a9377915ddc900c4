"""The papers that users have answered for."""

from collections.abc import Iterable

from bot.rules import names
from storage import papers
from storage.models.paper import Paper
from storage.session import Session


async def papers_naming(db: Session, name: str, claimed: Iterable[int]) -> dict[int, Paper]:
    """Those of the claimed papers that are stored and have the name among their authors.

    A claim made while arXiv could not be asked was never checked, so it may be of any paper.
    """
    stored = await papers.get(db, claimed)
    return {key: paper for key, paper in stored.items() if names.is_among(name, paper.authors)}
