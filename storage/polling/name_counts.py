"""How often names were printed on the new papers that the stream has reported.

Back catalogues are left out, since they would make the friends of followed people look common.
"""

from collections.abc import Collection

from storage.papers.authors import AFTER_ALL
from storage.session import Session


async def stream_papers(db: Session, after: int) -> int:
    """The number of stored papers that were reported, with a key above this one."""
    count: int = await db.value(
        """
        SELECT count(*) FROM reported CROSS JOIN papers INDEXED BY papers_listing ON key = paper
        WHERE paper > :after
        """,
        after=after,
    )
    return count


async def authorships(
    db: Session,
    entries: Collection[str],
    after: int,
    positions: int,
) -> dict[str, int]:
    """For each family key, its authorships in the first positions of those papers' author lists.

    An entry that ends in a space stands for everyone with that family name.
    """
    rows = await db.all(
        """
        SELECT value, (
            SELECT count(*) FROM names
            CROSS JOIN authorships ON name = names.id AND authorships.paper > :after
            CROSS JOIN reported ON reported.paper = authorships.paper
            WHERE family_key BETWEEN value AND iif(value GLOB '* ', value || :end, value)
            AND position < :positions)
        FROM json_each(:entries)
        """,
        entries=list(entries),
        after=after,
        end=AFTER_ALL,
        positions=positions,
    )
    return {row[0]: row[1] for row in rows}
