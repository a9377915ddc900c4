"""The papers of many names at once.

Keys come back as JSON arrays: thousands of rows would each have to win Python's lock.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence

from storage.models.lists import PaperFilter, PersonPapers, Spelling
from storage.session import Session


async def spellings(db: Session, name_keys: Iterable[str]) -> dict[str, list[Spelling]]:
    """The stored spellings of each name key."""
    rows = await db.all(
        "SELECT key, id, printed FROM names WHERE key IN (SELECT value FROM json_each(:keys))",
        keys=list(name_keys),
    )
    by_key = defaultdict(list)
    for key, spelling, printed in rows:
        by_key[key].append(Spelling(spelling, printed))
    return by_key


async def papers_under(db: Session, names: Sequence[tuple[str, list[int]]]) -> list[set[int]]:
    """For each name key and its spellings' ids, the papers printed so or attributed to it."""
    arrays = await db.column(
        """
        SELECT (
            SELECT json_group_array(paper) FROM (
                SELECT paper FROM json_each(wanted.value -> 1) AS spelling
                CROSS JOIN authorships ON name = spelling.value
                UNION ALL
                SELECT paper FROM attributions WHERE name_key = wanted.value ->> 0))
        FROM json_each(:names) AS wanted ORDER BY wanted.key
        """,
        names=list(names),
    )
    return [set(json.loads(array)) for array in arrays]


async def passing(db: Session, keys: Iterable[int], wanted: PaperFilter) -> list[int]:
    """Those of the papers that are stored and pass the filter, newest first."""
    array = await db.value(
        """
        SELECT json_group_array(key) FROM (
            SELECT key FROM papers INDEXED BY papers_listing
            WHERE key IN (SELECT value FROM json_each(:keys))
            AND (:start IS NULL OR submitted >= :start) AND (:end IS NULL OR submitted < :end)
            AND (:categories = '[]' OR EXISTS (
                SELECT 1 FROM json_each(:categories) WHERE instr(' ' || categories || ' ', value)))
            AND (:max_authors IS NULL OR json_array_length(authors) <= :max_authors)
            ORDER BY submitted DESC, key DESC)
        """,
        keys=list(keys),
        start=wanted.start,
        end=wanted.end,
        categories=list(wanted.categories),
        max_authors=wanted.max_authors,
    )
    return list(json.loads(array))


async def person_papers(db: Session, people: Iterable[int]) -> dict[int, PersonPapers]:
    """An entry for each of the people whose papers have been worked out."""
    rows = await db.all(
        """
        SELECT person, basis, papers FROM person_papers
        WHERE person IN (SELECT value FROM json_each(:people))
        """,
        people=list(people),
    )
    return {person: PersonPapers(basis, json.loads(keys)) for person, basis, keys in rows}


async def save_person_papers(tx: Session, person: int, papers: PersonPapers) -> None:
    """Does nothing if the person has been removed meanwhile."""
    await tx.run(
        """
        INSERT OR REPLACE INTO person_papers
        SELECT id, :basis, :keys FROM people WHERE id = :person
        """,
        person=person,
        basis=papers.basis,
        keys=papers.keys,
    )
