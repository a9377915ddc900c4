"""Printed names to suggest, taken only from the sources that are open to whoever asks."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from storage.papers.authors import AFTER_ALL
from storage.session import Session


@dataclass(frozen=True)
class Sources:
    """Besides these, the pinned papers are open to all: the seeds, and the operator's loads."""

    places: list[int]  # the names followed there
    name_keys: list[str]  # these names
    submitted_since: datetime  # the authors of the papers since then


_OPEN_PAPERS = """
    SELECT 1 FROM authorships WHERE name = names.id AND (
        submitted >= :submitted_since OR NOT EXISTS (
            SELECT 1 FROM papers INDEXED BY papers_prunable WHERE key = paper AND NOT pinned))
"""
_IS_OPEN = f"""(
    EXISTS ({_OPEN_PAPERS})
    OR names.key IN (SELECT value FROM json_each(:name_keys))
    OR EXISTS (
        SELECT 1 FROM people CROSS JOIN subscriptions ON person = people.id
        CROSS JOIN destinations ON destinations.id = destination
        WHERE name_key = names.key AND place IN (SELECT value FROM json_each(:places))))
"""


async def with_keys(db: Session, sources: Sources, keys: Iterable[str]) -> list[str]:
    return await db.column(
        f"""
        SELECT printed FROM names WHERE key IN (SELECT value FROM json_each(:keys)) AND {_IS_OPEN}
        """,
        keys=list(keys),
        **vars(sources),
    )


async def in_family(db: Session, sources: Sources, prefix: str, limit: int) -> list[str]:
    """Names whose family key starts with the prefix, such as "yu c"."""
    return await db.column(
        f"""
        SELECT printed FROM names
        WHERE family_key BETWEEN :prefix AND :prefix || :end AND {_IS_OPEN} LIMIT :limit
        """,
        prefix=prefix,
        end=AFTER_ALL,
        limit=limit,
        **vars(sources),
    )


async def starting_with(
    db: Session,
    sources: Sources,
    key: str,
    family_key: str,
    limit: int,
) -> list[str]:
    """Names that start with either prefix: of the first hundred of each, the most published."""
    return await db.column(
        f"""
        SELECT printed FROM names WHERE id IN (
            SELECT * FROM (
                SELECT id FROM names
                WHERE :key <> '' AND key BETWEEN :key AND :key || :end AND {_IS_OPEN} LIMIT 100)
            UNION ALL
            SELECT * FROM (
                SELECT id FROM names
                WHERE :family <> '' AND family_key BETWEEN :family AND :family || :end
                AND {_IS_OPEN} LIMIT 100))
        ORDER BY
            key = :key DESC,
            key IN (SELECT value FROM json_each(:name_keys)) DESC,
            (SELECT count(*) FROM ({_OPEN_PAPERS} LIMIT 200)) DESC,
            printed
        LIMIT :limit
        """,
        key=key,
        family=family_key,
        end=AFTER_ALL,
        limit=limit,
        **vars(sources),
    )
