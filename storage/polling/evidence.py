"""What the index holds about followed names, asked for many at once."""

import json
from collections.abc import Collection
from datetime import datetime

from storage.models.people import Person
from storage.session import Session

MOST_UNDER_INITIALS = 20  # papers, which is enough to show a field


async def without_papers(
    db: Session,
    people: Collection[int],
    *,
    all_listed: bool,
) -> dict[int, str]:
    """By id, the names of those people whose catalogue has loaded, and has no paper.

    `all_listed` says that the index holds all of arXiv, and so every catalogue.
    """
    found = await db.value(
        """
        SELECT json_group_array(json_array(people.id, name))
        FROM json_each(:people) CROSS JOIN people ON people.id = value
        WHERE NOT EXISTS (SELECT 1 FROM names WHERE names.key = name_key)
        AND NOT EXISTS (SELECT 1 FROM attributions WHERE attributions.name_key = people.name_key)
        AND NOT EXISTS (SELECT 1 FROM other_names WHERE person = people.id)
        AND (:all_listed OR EXISTS (SELECT 1 FROM catalogues WHERE catalogues.query = people.query))
        """,
        people=list(people),
        all_listed=all_listed,
    )
    return dict(json.loads(found))


async def under_initials(
    db: Session,
    blocks: Collection[str],
    before: datetime,
) -> dict[str, list[int]]:
    """For each key such as "lindqvist a", its newest papers, less those reported since then."""
    rows = await db.all(
        """
        SELECT value, (
            SELECT json_group_array(paper) FROM (
                SELECT paper FROM names CROSS JOIN authorships ON name = names.id
                WHERE family_key = value AND NOT EXISTS (
                    SELECT 1 FROM reported
                    WHERE reported.paper = authorships.paper AND at >= :before)
                ORDER BY paper DESC LIMIT :limit))
        FROM json_each(:blocks)
        """,
        blocks=list(blocks),
        before=before,
        limit=MOST_UNDER_INITIALS,
    )
    return {block: json.loads(keys) for block, keys in rows}


async def posted_under_other_spellings(db: Session, person: Person, limit: int) -> list[int]:
    """The newest papers that were judged theirs or unsure, and spell the name another way."""
    return await db.column(
        """
        SELECT DISTINCT paper
        FROM subscriptions CROSS JOIN matches ON matches.subscription = subscriptions.id
        WHERE person = :person AND outcome IN ('theirs', 'unsure') AND printed != :name
        ORDER BY paper DESC LIMIT :limit
        """,
        person=person.id,
        name=person.name,
        limit=limit,
    )
