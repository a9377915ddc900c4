"""The work that an import leaves: parts that are yet to be saved, and papers to ask arXiv for."""

import json
from collections.abc import Iterable

from storage.models.subscriptions import ImportPart, Removed
from storage.session import Session

_UNASKED_CLAIMS = """
    people JOIN claims ON claims.person = people.id
    WHERE NOT EXISTS (SELECT 1 FROM papers WHERE key = claims.paper)
    AND NOT EXISTS (SELECT 1 FROM asked_claims WHERE person = people.id AND paper = claims.paper)
"""


async def add_part(
    tx: Session,
    destination: int,
    file: bytes,
    places: list[int],
    *,
    whole_server: bool,
) -> int:
    part: int = await tx.value(
        """
        INSERT INTO import_parts (destination, file, places, whole_server)
        VALUES (:destination, :file, :places, :whole_server) RETURNING id
        """,
        destination=destination,
        file=file,
        places=places,
        whole_server=whole_server,
    )
    return part


async def parts(db: Session) -> list[ImportPart]:
    rows = await db.all(
        "SELECT id, destination, file, places, whole_server FROM import_parts ORDER BY id",
    )
    return [
        ImportPart(part, destination, file, json.loads(places), bool(whole_server))
        for part, destination, file, places, whole_server in rows
    ]


async def parts_about(db: Session, discord_id: int) -> list[int]:
    """The ids of the parts that are for this place, or that name this user as a member."""
    return await db.column(
        """
        SELECT import_parts.id FROM import_parts JOIN destinations ON destinations.id = destination
        WHERE place = :id OR instr(file, CAST(:id AS TEXT))
        """,
        id=discord_id,
    )


async def note_removal(tx: Session, parts: list[int], removed: Removed) -> None:
    await tx.run(
        """
        UPDATE import_parts SET removed = json_insert(removed, '$[#]', json(:removed))
        WHERE id IN (SELECT value FROM json_each(:ids))
        """,
        ids=parts,
        removed=removed,
    )


async def removals(db: Session, part: int) -> set[Removed]:
    """What users have removed while the part waited."""
    stored = await db.value("SELECT removed FROM import_parts WHERE id = :id", id=part)
    return {each if isinstance(each, int) else tuple(each) for each in json.loads(stored or "[]")}


async def remove_parts(tx: Session, ids: Iterable[int]) -> None:
    sql = "DELETE FROM import_parts WHERE id IN (SELECT value FROM json_each(:ids))"
    await tx.run(sql, ids=list(ids))


async def count_claims(db: Session, owner: int, except_names: Iterable[str] = ()) -> int:
    """How many claims a server or user holds, without those of the people with these name keys."""
    sql = """
        SELECT count(*) FROM people JOIN claims ON person = people.id
        WHERE owner = :owner AND name_key NOT IN (SELECT value FROM json_each(:keys))
    """
    return int(await db.value(sql, owner=owner, keys=list(except_names)))


async def count_asked(db: Session, owner: int) -> int:
    sql = "SELECT count(*) FROM people JOIN asked_claims ON person = id WHERE owner = :owner"
    return int(await db.value(sql, owner=owner))


async def owners_with_unasked_claims(db: Session) -> list[int]:
    return await db.column(f"SELECT DISTINCT owner FROM {_UNASKED_CLAIMS}")


async def unasked_claims(db: Session, owner: int, limit: int) -> list[tuple[int, int]]:
    """Claims whose papers the index lacks, as pairs of a person and a paper.

    Anchors come first, then the other papers that are theirs, and then the rejected ones.
    """
    rows = await db.all(
        f"""
        SELECT people.id, paper FROM {_UNASKED_CLAIMS} AND owner = :owner
        ORDER BY paper IS anchor DESC, theirs DESC, paper DESC LIMIT :limit
        """,
        owner=owner,
        limit=limit,
    )
    return [(person, paper) for person, paper in rows]


async def note_asked(tx: Session, claims: list[tuple[int, int]]) -> None:
    """Note that arXiv was asked for these claims' papers. Removed people are passed over."""
    await tx.run(
        """
        INSERT OR IGNORE INTO asked_claims
        SELECT people.id, value ->> 1 FROM json_each(:claims) JOIN people ON people.id = value ->> 0
        """,
        claims=claims,
    )
