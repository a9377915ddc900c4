"""The papers that a server or a user has saved or been sent, by the words of their titles."""

from collections.abc import Collection, Sequence

from storage.models import ids
from storage.models.lists import Title
from storage.session import Session

_DESTINATIONS = "destination IN (SELECT value FROM json_each(:destinations))"


async def of(db: Session, keys: Sequence[int]) -> list[Title]:
    """The titles of those papers that are stored, in the order asked for."""
    rows = await db.all(
        """
        SELECT papers.key, title FROM json_each(:keys) AS wanted
        CROSS JOIN papers ON papers.key = wanted.value ORDER BY wanted.key
        """,
        keys=list(keys),
    )
    return [Title(ids.id_of(key), title) for key, title in rows]


async def known(
    db: Session, owner: int, destinations: Collection[int], words: Sequence[str], limit: int
) -> list[int]:
    """The newest papers, on the owner's list or sent there, whose title has all the words.

    The words are letters and digits. The last may be only the start of one.
    """
    terms = " ".join(f'"{word}"' for word in words)
    return await db.column(
        f"""
        SELECT rowid FROM search WHERE search MATCH :expression AND (
            EXISTS (SELECT 1 FROM readings WHERE owner = :owner AND paper = search.rowid)
            OR EXISTS (SELECT 1 FROM pick_reasons WHERE {_DESTINATIONS} AND paper = search.rowid)
            OR EXISTS (SELECT 1 FROM events
                       WHERE {_DESTINATIONS} AND paper = search.rowid AND +status = 'sent'))
        ORDER BY rowid DESC LIMIT :limit
        """,
        expression=f"title: ({terms}*)",
        owner=owner,
        destinations=list(destinations),
        limit=limit,
    )


async def latest(db: Session, destinations: Collection[int], limit: int) -> list[int]:
    """The papers that were last sent there. Only a few of each destination's events are read."""
    return await db.column(
        """
        SELECT paper FROM json_each(:destinations) AS place CROSS JOIN events ON events.id IN (
            SELECT id FROM events WHERE destination = place.value AND status = 'sent'
            ORDER BY at DESC LIMIT :limit)
        GROUP BY paper ORDER BY max(at) DESC, paper DESC LIMIT :limit
        """,
        destinations=list(destinations),
        limit=limit,
    )
