"""Papers that arXiv links to a name, although only a collaboration signs them."""

from collections.abc import Mapping

from storage.session import Session


async def link(tx: Session, name_key: str, signers: Mapping[int, str]) -> None:
    """`signers` holds the collaboration of each paper. The papers must be stored."""
    await tx.run(
        """
        INSERT OR REPLACE INTO collaboration_papers
        SELECT :name_key, value ->> 0, value ->> 1 FROM json_each(:signers)
        """,
        name_key=name_key,
        signers=list(signers.items()),
    )


async def linked(db: Session, name_key: str) -> dict[int, str]:
    """The collaboration of each such paper, the newest first."""
    rows = await db.all(
        """
        SELECT paper, collaboration FROM collaboration_papers WHERE name_key = :name_key
        ORDER BY paper DESC
        """,
        name_key=name_key,
    )
    return {row["paper"]: row["collaboration"] for row in rows}
