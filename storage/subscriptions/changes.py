"""The changes that can still be undone, and the rows of the subscriptions that they removed."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from storage.models.changes import Change, Record, Remains, Step
from storage.models.matches import Match
from storage.polling import matches
from storage.session import Session

# Of one server's or user's changes, only the newest are kept.
MOST_CHANGES = 500
MOST_BYTES = 8 << 20
MOST_ROWS = 2000  # the newest matches of a removed subscription, which take years to gather
EXPIRED_AT_ONCE = 100

_JSON = TypeAdapter(Change)


async def add(tx: Session, change: Change, now: datetime) -> int:
    """Return the change's id, which comes from the clock as a subscription's does."""
    change_id: int = await tx.value(
        """
        INSERT INTO changes (id, destination, at, contents)
        SELECT max(CAST(:now * 1000 AS INTEGER),
                   (SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'changes')),
               id, :now, :contents
        FROM destinations WHERE place = :place RETURNING id
        """,
        place=change.place.id,
        now=now,
        contents=_JSON.dump_json(change),
    )
    await tx.run(
        "INSERT INTO change_mentions SELECT value, :id FROM json_each(:mentions)",
        id=change_id,
        mentions=change.mentions,
    )
    await tx.run(
        """
        DELETE FROM changes WHERE id IN (
            SELECT id FROM (
                SELECT changes.id, row_number() OVER newest AS number,
                       sum(length(contents)) OVER newest AS bytes
                FROM destinations JOIN changes ON destination = destinations.id
                WHERE owner = :owner WINDOW newest AS (ORDER BY changes.id DESC))
            WHERE number > :most OR number > 1 AND bytes > :most_bytes)
        """,
        owner=change.place.owner,
        most=MOST_CHANGES,
        most_bytes=MOST_BYTES,
    )
    return change_id


async def get(db: Session, change_id: int) -> Change | None:
    contents = await db.value(
        """
        SELECT contents FROM changes JOIN destinations ON destinations.id = destination
        WHERE changes.id = :id
        """,
        id=change_id,
    )
    return _JSON.validate_json(contents) if contents else None


async def remove(tx: Session, change_id: int) -> None:
    await tx.run("DELETE FROM changes WHERE id = :id", id=change_id)


async def expire(tx: Session, before: datetime) -> bool:
    """Delete some of the changes that were made before then. Return False if there were none."""
    expired = await tx.column(
        """
        DELETE FROM changes WHERE id IN (SELECT id FROM changes WHERE at < :before LIMIT :limit)
        RETURNING id
        """,
        before=before,
        limit=EXPIRED_AT_ONCE,
    )
    return bool(expired)


async def forget(tx: Session, discord_id: int) -> None:
    """Take a member, or the steps in a place, out of every change that was made elsewhere."""
    sql = "DELETE FROM change_mentions WHERE discord_id = :id RETURNING change"
    for change_id in await tx.column(sql, id=discord_id):
        change = await get(tx, change_id)
        if not change:  # its destination is erased, and the sweep will delete it
            continue
        steps = [_without(step, discord_id) for step in change.steps if step.place.id != discord_id]
        await tx.run(
            "UPDATE changes SET contents = :contents WHERE id = :id",
            id=change_id,
            contents=_JSON.dump_json(replace(change, steps=steps)),
        )


def _without(step: Step, member: int) -> Step:
    def unlinked(record: Record) -> Record:
        if record.options.member != member:
            return record
        return replace(record, options=replace(record.options, member=None))

    after = unlinked(step.after) if isinstance(step.after, Record) else step.after
    return replace(step, before=unlinked(step.before), after=after)


async def rows_of(db: Session, subscription: int) -> dict[str, list[dict[str, Any]]]:
    """By table, the rows that `restore` needs. The person and the options are in the record."""
    queries = {
        "subscriptions": """
            SELECT id, destination, created_at, everyone, '' AS category
            FROM subscriptions WHERE id = :id
        """,
        "matches": "SELECT * FROM matches WHERE subscription = :id ORDER BY at DESC LIMIT :most",
        "heirs": "SELECT * FROM heirs WHERE subscription = :id LIMIT :most",
        "overruled": "SELECT * FROM overruled WHERE subscription = :id LIMIT :most",
    }
    return {
        table: [dict(row) for row in await db.all(sql, id=subscription, most=MOST_ROWS)]
        for table, sql in queries.items()
    }


async def waiting_matches(db: Session, subscription: int) -> list[Match]:
    rows = await db.all(
        """
        SELECT m.* FROM matches AS m CROSS JOIN subscriptions ON subscriptions.id = subscription
        CROSS JOIN events USING (destination, paper, kind, detail)
        WHERE subscription = :id AND +status = 'waiting' ORDER BY m.at DESC LIMIT :most
        """,
        id=subscription,
        most=MOST_ROWS,
    )
    return [matches.read_match(row) for row in rows]


async def restore(tx: Session, remains: Remains, person: int, former_person: int | None) -> None:
    """Bring a subscription back under its own id, so that the buttons on its posts work again."""
    (subscription,) = remains.rows["subscriptions"]
    subscription = subscription | {"person": person, "former_person": former_person}
    for table, rows in (remains.rows | {"subscriptions": [subscription]}).items():
        if rows:
            sql = f"INSERT OR REPLACE INTO {table} ({', '.join(rows[0])}) VALUES {{rows}}"
            await tx.insert(sql, [tuple(row.values()) for row in rows])
    await tx.run("DELETE FROM heirs WHERE former = :id", id=subscription["id"])
    # Its papers so far have citations that were told already, or came while it was removed.
    await tx.run(
        """
        UPDATE subscriptions SET silent_through = (SELECT coalesce(max(paper), 0) FROM reported)
        WHERE id = :id
        """,
        id=subscription["id"],
    )


async def drop_pruned_matches(tx: Session, subscription: int) -> set[int]:
    """Delete a restored subscription's matches whose papers are gone, and return those keys."""
    keys = await tx.column(
        """
        DELETE FROM matches WHERE subscription = :id
        AND NOT EXISTS (SELECT 1 FROM papers WHERE key = paper) RETURNING paper
        """,
        id=subscription,
    )
    return set(keys)


async def hand_over_matches(tx: Session, giver: int, taker: int) -> None:
    """Copy a subscription's matches to another. Of two on one occasion, the surer one stays."""
    await tx.run(
        f"""
        INSERT INTO matches (subscription, paper, kind, detail, printed, outcome, reason,
                             likelihood, at)
        SELECT :taker, paper, kind, detail, printed, outcome, reason, likelihood, at
        FROM matches WHERE subscription = :giver ORDER BY at DESC LIMIT :most
        {matches.REPLACING_LESS_SURE}
        """,
        giver=giver,
        taker=taker,
        most=MOST_ROWS,
    )


async def take_back_matches(tx: Session, giver: int, taker: int) -> None:
    """Delete the copies that `hand_over_matches` made."""
    await tx.run(
        """
        DELETE FROM matches WHERE subscription = :taker
        AND (paper, kind, detail, printed, likelihood) IN (
            SELECT paper, kind, detail, printed, likelihood FROM matches
            WHERE subscription = :giver)
        """,
        giver=giver,
        taker=taker,
    )
