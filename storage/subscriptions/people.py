"""Followed names and people, and what each server or user has said about their papers."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping

from storage.models.people import AnchorFacts, Keys, Person
from storage.session import Session

OTHER_NAMES = "(SELECT json_group_array(name) FROM other_names WHERE person = people.id)"
ANCHOR_FACTS = """
    (SELECT json_array(categories, authors ->> '$[#-1]', authors ->> 0)
     FROM papers WHERE key = people.anchor) AS anchor_facts
"""
PERSON_COLUMNS = f"""
    name, anchor, local, has_namesakes, author_id, {OTHER_NAMES} AS other_names, {ANCHOR_FACTS}
"""
_COLUMNS = f"people.id, {PERSON_COLUMNS}"
_COPIED = "owner, name, name_key, query, anchor, local, has_namesakes, author_id"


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


async def copy(tx: Session, person: int) -> int:
    """Duplicate a person with their answers, and return the copy's id."""
    duplicate: int = await tx.value(
        f"INSERT INTO people ({_COPIED}) SELECT {_COPIED} FROM people WHERE id = :id RETURNING id",
        id=person,
    )
    await tx.run(
        """
        INSERT INTO other_names
        SELECT :copy, name, name_key, query FROM other_names WHERE person = :id
        """,
        copy=duplicate,
        id=person,
    )
    await tx.run(
        "INSERT INTO watch_keys SELECT key, :copy FROM watch_keys WHERE person = :id",
        copy=duplicate,
        id=person,
    )
    await tx.run(
        "INSERT INTO claims SELECT :copy, paper, theirs FROM claims WHERE person = :id",
        copy=duplicate,
        id=person,
    )
    return duplicate


async def set_names(tx: Session, person: int, names: Mapping[str, Keys]) -> None:
    """Replace all the person's names. The first is the one under which they are shown."""
    (name, keys), *others = names.items()
    await tx.run(
        "UPDATE people SET name = :name, name_key = :key, query = :query WHERE id = :id",
        id=person,
        name=name,
        key=keys.name_key,
        query=keys.query,
    )
    await tx.run("DELETE FROM other_names WHERE person = :id", id=person)
    await tx.insert(
        "INSERT INTO other_names VALUES {rows}",
        [(person, other, keys.name_key, keys.query) for other, keys in others],
    )
    await tx.run("DELETE FROM watch_keys WHERE person = :id", id=person)
    await _watch(tx, person, [key for keys in names.values() for key in keys.watched])


async def set_author_id(tx: Session, person: int, author_id: str) -> None:
    sql = "UPDATE people SET author_id = :author_id WHERE id = :id"
    await tx.run(sql, id=person, author_id=author_id)


async def drop_anchor(tx: Session, person: int) -> None:
    await tx.run("UPDATE people SET anchor = NULL WHERE id = :id", id=person)


async def before_choice(db: Session, subscription: int) -> Person | None:
    """The name that a subscription followed until a person was chosen."""
    rows = await db.all(
        f"""
        SELECT {_COLUMNS} FROM subscriptions JOIN people ON people.id = former_person
        WHERE subscriptions.id = :id
        """,
        id=subscription,
    )
    return read_person(rows[0], rows[0]["id"]) if rows else None


async def count_other_names(db: Session, owner: int) -> int:
    """How many other names the owner follows. One that two places follow counts twice."""
    sql = """
        SELECT count(*) FROM people CROSS JOIN other_names ON other_names.person = people.id
        CROSS JOIN subscriptions ON subscriptions.person = people.id WHERE owner = :owner
    """
    return int(await db.value(sql, owner=owner))


async def make_local(tx: Session, person: int) -> None:
    await tx.run("UPDATE people SET local = 1 WHERE id = :id", id=person)


async def is_kept_for_undo(db: Session, person: int) -> bool:
    """Whether some subscription followed this name until a person was chosen."""
    sql = "SELECT 1 FROM subscriptions WHERE former_person = :id LIMIT 1"
    return bool(await db.value(sql, id=person))


async def thought_unshared(db: Session, name_key: str, *, members_only: bool) -> list[Person]:
    """Everyone's unchosen names under this key that are not known to have namesakes."""
    rows = await db.all(
        f"""
        SELECT {_COLUMNS} FROM people
        WHERE name_key = :key AND anchor IS NULL AND NOT has_namesakes
        AND (NOT :members_only OR EXISTS (
            SELECT 1 FROM subscriptions WHERE person = people.id AND member IS NOT NULL))
        """,
        key=name_key,
        members_only=members_only,
    )
    return [read_person(row, row["id"]) for row in rows]


async def note_namesakes(tx: Session, people: Iterable[int]) -> None:
    await tx.run(
        "UPDATE people SET has_namesakes = 1 WHERE id IN (SELECT value FROM json_each(:ids))",
        ids=list(people),
    )


async def with_key(db: Session, owner: int, name_key: str) -> list[Person]:
    """The owner's people who have a name under this key, those of the whole server first."""
    rows = await db.all(
        f"""
        SELECT {_COLUMNS} FROM people
        WHERE id IN (SELECT person FROM followed_names WHERE name_key = :key AND owner = :owner)
        ORDER BY local, id
        """,
        key=name_key,
        owner=owner,
    )
    return [read_person(row, row["id"]) for row in rows]


async def containing(db: Session, places: Iterable[int], key: str, limit: int) -> list[Person]:
    """The people followed in these places whose key holds `key`, those that start with it first."""
    rows = await db.all(
        f"""
        SELECT DISTINCT {_COLUMNS} FROM json_each(:places) AS wanted
        CROSS JOIN destinations ON place = wanted.value
        CROSS JOIN subscriptions ON destination = destinations.id
        CROSS JOIN people ON people.id = person
        WHERE instr(name_key, :key) OR EXISTS (
            SELECT 1 FROM other_names WHERE person = people.id AND instr(name_key, :key))
        ORDER BY instr(name_key, :key) > 1, name LIMIT :limit
        """,
        places=list(places),
        key=key,
        limit=limit,
    )
    return [read_person(row, row["id"]) for row in rows]


async def claim(tx: Session, person: int, papers: Iterable[int], *, theirs: bool) -> None:
    await tx.run(
        "INSERT OR REPLACE INTO claims SELECT :person, value, :theirs FROM json_each(:papers)",
        person=person,
        papers=list(papers),
        theirs=theirs,
    )


async def unclaim(tx: Session, person: int, papers: Iterable[int]) -> None:
    await tx.run(
        """
        DELETE FROM claims
        WHERE person = :person AND paper IN (SELECT value FROM json_each(:papers))
        """,
        person=person,
        papers=list(papers),
    )


async def claims(db: Session, people: Iterable[int]) -> dict[int, dict[int, bool]]:
    """For each person, whether each claimed paper is theirs."""
    by_person: dict[int, dict[int, bool]] = {person: {} for person in people}
    rows = await db.all(
        """
        SELECT person, paper, theirs FROM claims
        WHERE person IN (SELECT value FROM json_each(:ids))
        """,
        ids=list(by_person),
    )
    for person, paper, theirs in rows:
        by_person[person][paper] = bool(theirs)
    return by_person


async def claims_of(db: Session, person: int) -> dict[int, bool]:
    return (await claims(db, [person]))[person]


async def unfollowed(db: Session, owner: int) -> list[int]:
    """The ids of the owner's people whom no subscription follows, or would after Undo."""
    return await db.column(
        """
        SELECT id FROM people WHERE owner = :owner
        AND NOT EXISTS (SELECT 1 FROM subscriptions WHERE person = people.id)
        AND NOT EXISTS (SELECT 1 FROM subscriptions WHERE former_person = people.id)
        """,
        owner=owner,
    )


async def rekey(tx: Session, follow_keys: Callable[[str], Keys]) -> None:
    """Derive every followed name's keys again, after the name rule has changed."""
    for row in await tx.all(f"SELECT {_COLUMNS} FROM people"):
        person = read_person(row, row["id"])
        await set_names(tx, person.id, {name: follow_keys(name) for name in person.names})


async def _watch(tx: Session, person: int, keys: Iterable[str]) -> None:
    await tx.run(
        "INSERT INTO watch_keys SELECT value, :person FROM json_each(:keys)",
        person=person,
        keys=set(keys),
    )


def read_person(row: sqlite3.Row, person: int) -> Person:
    return Person(
        id=person,
        name=row["name"],
        anchor=row["anchor"],
        local=bool(row["local"]),
        has_namesakes=bool(row["has_namesakes"]),
        other_names=tuple(json.loads(row["other_names"])),
        author_id=row["author_id"],
        anchor_facts=read_anchor_facts(row),
    )


def read_anchor_facts(row: sqlite3.Row) -> AnchorFacts | None:
    if not row["anchor_facts"]:
        return None
    categories, *authors = json.loads(row["anchor_facts"])
    return AnchorFacts(categories.partition(" ")[0], tuple(filter(None, authors)))
