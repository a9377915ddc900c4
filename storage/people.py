"""Followed names and people, and what each server or user has said about their papers."""

from collections.abc import Callable, Iterable

from storage.models.people import Keys, Person
from storage.session import Session


async def add(tx: Session, owner: int, name: str, anchor: int | None, keys: Keys) -> Person:
    person = await tx.value(
        """
        INSERT INTO people (owner, name, name_key, query, anchor)
        VALUES (:owner, :name, :name_key, :query, :anchor) RETURNING id
        """,
        owner=owner,
        name=name,
        name_key=keys.name_key,
        query=keys.query,
        anchor=anchor,
    )
    await _watch(tx, person, keys.watched)
    return Person(person, name, anchor)


async def with_key(db: Session, owner: int, name_key: str) -> list[Person]:
    rows = await db.all(
        "SELECT id, name, anchor FROM people WHERE name_key = :key AND owner = :owner", key=name_key, owner=owner
    )
    return [Person(*row) for row in rows]


async def containing(db: Session, owner: int, key: str, limit: int) -> list[Person]:
    """The owner's people whose key holds `key`, those that start with it first."""
    rows = await db.all(
        """
        SELECT id, name, anchor FROM people WHERE owner = :owner AND instr(name_key, :key)
        ORDER BY instr(name_key, :key) > 1, name LIMIT :limit
        """,
        owner=owner,
        key=key,
        limit=limit,
    )
    return [Person(*row) for row in rows]


async def watching(db: Session, keys: Iterable[str]) -> list[tuple[str, Person]]:
    """Each of these keys that somebody watches, with whom."""
    rows = await db.all(
        """
        SELECT watch_keys.key, people.id, name, anchor FROM json_each(:keys) AS probe
        CROSS JOIN watch_keys ON watch_keys.key = probe.value CROSS JOIN people ON people.id = person
        """,
        keys=list(keys),
    )
    return [(key, Person(*person)) for key, *person in rows]


async def claim(tx: Session, person: int, papers: Iterable[int], *, theirs: bool) -> None:
    await tx.run(
        "INSERT OR REPLACE INTO claims SELECT :person, value, :theirs FROM json_each(:papers)",
        person=person,
        papers=list(papers),
        theirs=theirs,
    )


async def claims(db: Session, people: Iterable[int]) -> dict[int, dict[int, bool]]:
    """For each person, whether each claimed paper is theirs."""
    found: dict[int, dict[int, bool]] = {person: {} for person in people}
    for person, paper, theirs in await db.all(
        "SELECT person, paper, theirs FROM claims WHERE person IN (SELECT value FROM json_each(:ids))", ids=list(found)
    ):
        found[person][paper] = bool(theirs)
    return found


async def unstored_claims(db: Session) -> list[int]:
    return await db.column("SELECT DISTINCT paper FROM claims WHERE paper NOT IN (SELECT key FROM papers)")


async def remove_unfollowed(tx: Session, owner: int) -> None:
    await tx.run(
        "DELETE FROM people WHERE owner = :owner AND NOT EXISTS (SELECT 1 FROM subscriptions WHERE person = people.id)",
        owner=owner,
    )


async def rekey(tx: Session, follow_keys: Callable[[str], Keys]) -> None:
    await tx.run("DELETE FROM watch_keys")
    for person, name in await tx.all("SELECT id, name FROM people"):
        key, query, watched = follow_keys(name)
        await tx.run("UPDATE people SET name_key = :key, query = :q WHERE id = :id", id=person, key=key, q=query)
        await _watch(tx, person, watched)


async def _watch(tx: Session, person: int, keys: Iterable[str]) -> None:
    await tx.run("INSERT INTO watch_keys SELECT value, :person FROM json_each(:keys)", person=person, keys=set(keys))
