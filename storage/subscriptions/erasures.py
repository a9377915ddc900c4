"""Deleting rows at once, and the many rows that refer to them a few at a time.

A cascade from one subscription or destination can hold the write lock for seconds. So those rows
are deleted with the cascades off, and their ids are noted. Ids are never reused, so no query that
joins the deleted row can find what referred to it. `sweep` deletes that in short transactions.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

from storage.session import Session
from storage.state import Slot

ROWS_AT_ONCE = 10_000


@dataclass
class Erased:
    """What one transaction has deleted. It is stored as JSON until the sweep is done."""

    ids: dict[str, list[int]] = field(default_factory=dict)  # by table
    unsubscribed: list[int] = field(default_factory=list)  # destinations that lost a subscription


_UNSWEPT = Slot("unswept", list[Erased])


async def delete_subscriptions(tx: Session, erased: Erased, ids: Collection[int]) -> None:
    await _delete(tx, erased, "subscriptions", "id", ids)


async def delete_destinations(tx: Session, erased: Erased, ids: Collection[int]) -> None:
    """Delete the destinations with their subscriptions and their frozen messages.

    The messages go at once, so that a worker which has already read one does not send it.
    """
    await _delete(tx, erased, "destinations", "id", ids)
    await _delete(tx, erased, "subscriptions", "destination", ids)
    await _delete(tx, erased, "messages", "destination", ids)


async def delete_people(tx: Session, erased: Erased, ids: Collection[int]) -> None:
    await _delete(tx, erased, "people", "id", ids)


async def unswept(db: Session) -> list[Erased]:
    return await _UNSWEPT.get(db) or []


async def note_unswept(tx: Session, erased: Erased) -> None:
    await _UNSWEPT.set(tx, [*await unswept(tx), erased])


async def note_swept(tx: Session, erased: Erased) -> None:
    await _UNSWEPT.set(tx, [other for other in await unswept(tx) if other != erased])


async def sweep(tx: Session, erased: Erased) -> bool:
    """Delete some of the rows that the cascades would have. Return False if none is left."""
    room = ROWS_AT_ONCE
    for parent, ids in erased.ids.items():
        for table, column, key in await _cascades(tx, parent):
            await tx.run(
                f"""
                DELETE FROM {table} WHERE ({key}) IN (
                    SELECT {key} FROM {table}
                    WHERE {column} IN (SELECT value FROM json_each(:ids)) LIMIT :room)
                """,
                ids=ids,
                room=room,
            )
            room -= await tx.value("SELECT changes()")
            if not room:
                return True
    return False


async def _delete(
    tx: Session,
    erased: Erased,
    table: str,
    column: str,
    values: Collection[int],
) -> None:
    ids = await tx.column(
        f"DELETE FROM {table} WHERE {column} IN (SELECT value FROM json_each(:ids)) RETURNING id",
        ids=list(values),
    )
    if ids:
        erased.ids.setdefault(table, []).extend(ids)


async def _cascades(db: Session, parent: str) -> list[tuple[str, str, str]]:
    """Each table that a deletion cascades to, with its referring column and its key's columns.

    They are read from the schema, so that a new table needs no line here.
    """
    rows = await db.all(
        """
        SELECT child.name, reference."from", coalesce(
            (SELECT group_concat(name) FROM pragma_table_info(child.name) WHERE pk), 'rowid')
        FROM sqlite_master AS child, pragma_foreign_key_list(child.name) AS reference
        WHERE child.type = 'table' AND reference."table" = :parent AND on_delete = 'CASCADE'
        """,
        parent=parent,
    )
    return [tuple(row) for row in rows]
