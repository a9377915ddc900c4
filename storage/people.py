"""Followed names and people, and what each server or user has said about their papers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from storage.session import Session

FollowKeys = Callable[[str], tuple[str, Iterable[str]]]  # a followed name's key and watch keys


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    anchor: int | None  # a paper of the chosen person; None: everyone of this name


async def add(tx: Session, owner: int, name: str, anchor: int | None, follow_keys: FollowKeys) -> Person:
    name_key, watched = follow_keys(name)
    person = await tx.value(
        "INSERT INTO people (owner, name, name_key, anchor) VALUES (:owner, :name, :key, :anchor) RETURNING id",
        owner=owner,
        name=name,
        key=name_key,
        anchor=anchor,
    )
    await _watch(tx, person, watched)
    return Person(person, name, anchor)


async def with_key(db: Session, owner: int, name_key: str) -> list[Person]:
    rows = await db.all(
        "SELECT id, name, anchor FROM people WHERE name_key = :key AND owner = :owner", key=name_key, owner=owner
    )
    return [Person(*row) for row in rows]


async def names_starting_with(db: Session, owner: int, key: str) -> list[str]:
    """The owner's names whose key holds `key`, those that start with it first."""
    return await db.column(
        """
        SELECT DISTINCT name FROM people WHERE owner = :owner AND instr(name_key, :key)
        ORDER BY instr(name_key, :key) > 1, name
        """,
        owner=owner,
        key=key,
    )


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


async def remove_unfollowed(tx: Session, owner: int) -> None:
    await tx.run(
        "DELETE FROM people WHERE owner = :owner AND NOT EXISTS (SELECT 1 FROM subscriptions WHERE person = people.id)",
        owner=owner,
    )


async def rekey(tx: Session, follow_keys: FollowKeys) -> None:
    await tx.run("DELETE FROM watch_keys")
    for person, name in await tx.all("SELECT id, name FROM people"):
        name_key, watched = follow_keys(name)
        await tx.run("UPDATE people SET name_key = :key WHERE id = :id", id=person, key=name_key)
        await _watch(tx, person, watched)


async def _watch(tx: Session, person: int, keys: Iterable[str]) -> None:
    await tx.run("INSERT INTO watch_keys SELECT value, :person FROM json_each(:keys)", person=person, keys=set(keys))
