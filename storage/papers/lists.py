"""The papers of many names at once.

Keys come back as JSON arrays: thousands of rows would each have to win Python's lock.
"""

import json
from collections import Counter, defaultdict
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


async def archives(db: Session, keys: Iterable[int]) -> Counter[str]:
    """How many of these papers are in each archive, such as astro-ph."""
    array = await db.value(
        """
        SELECT json_group_array(categories) FROM papers INDEXED BY papers_listing
        WHERE key IN (SELECT value FROM json_each(:keys))
        """,
        keys=list(keys),
    )
    counts = Counter[str]()
    for categories in json.loads(array):
        counts.update({category.partition(".")[0] for category in categories.split()})
    return counts


async def arrivals(db: Session, people: Iterable[int]) -> dict[int, str]:
    """For each person, a text that changes when a search or a poll brings a paper for them."""
    rows = await db.all(
        """
        SELECT id, json_array(
            (SELECT group_concat(read_at) FROM catalogues WHERE catalogues.query IN (
                SELECT people.query UNION SELECT query FROM other_names WHERE person = people.id)),
            (SELECT group_concat(paper) FROM subscriptions
             CROSS JOIN matches ON subscription = subscriptions.id WHERE person = people.id))
        FROM people WHERE id IN (SELECT value FROM json_each(:people))
        """,
        people=list(people),
    )
    return {row[0]: row[1] for row in rows}


async def doubted_by_posts(db: Session, person: int) -> set[int]:
    """The papers that were held back for this person, or posted as "Possibly"."""
    array = await db.value(
        """
        SELECT json_group_array(paper) FROM subscriptions
        CROSS JOIN matches ON subscription = subscriptions.id
        WHERE person = :person AND outcome IN ('unsure', 'not')
        """,
        person=person,
    )
    return set(json.loads(array))


async def person_papers(db: Session, people: Iterable[int]) -> dict[int, PersonPapers]:
    """An entry for each of the people whose papers have been sorted."""
    rows = await db.all(
        """
        SELECT person, basis, papers, doubtful FROM person_papers
        WHERE person IN (SELECT value FROM json_each(:people))
        """,
        people=list(people),
    )
    return {
        person: PersonPapers(basis, json.loads(keys), dict(json.loads(doubtful)))
        for person, basis, keys, doubtful in rows
    }


async def save_person_papers(tx: Session, person: int, papers: PersonPapers) -> None:
    """Does nothing if the person has been removed meanwhile."""
    await tx.run(
        """
        INSERT OR REPLACE INTO person_papers (person, basis, papers, doubtful)
        SELECT id, :basis, :keys, :doubtful FROM people WHERE id = :person
        """,
        person=person,
        basis=papers.basis,
        keys=papers.keys,
        doubtful=list(papers.doubtful.items()),
    )
