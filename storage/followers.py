"""Who follows the names on a poll's papers."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from storage.models.people import Person
from storage.session import Session


class Followed(NamedTuple):
    """A person, their answers and their subscriptions, all as of one moment."""

    person: Person
    name_key: str
    claims: dict[int, bool]  # whether each answered paper is theirs
    subscriptions: list[int]


async def watching(db: Session, keys: Iterable[str]) -> list[tuple[str, str]]:
    """Each of these keys that somebody watches, with the key of the followed name."""
    rows = await db.all(
        """
        SELECT DISTINCT watch_keys.key, name_key FROM json_each(:keys) AS probe
        CROSS JOIN watch_keys ON watch_keys.key = probe.value
        CROSS JOIN people ON people.id = person
        """,
        keys=list(keys),
    )
    return [(key, name_key) for key, name_key in rows]


async def of_names(db: Session, name_keys: Iterable[str]) -> list[Followed]:
    """Everyone who is followed under these keys, in the order of their names.

    It is one statement, so a subscription that moves between two people is found exactly once.
    """
    rows = await db.all(
        """
        SELECT people.id, name, anchor, name_key,
            (SELECT json_group_array(json_array(paper, theirs)) FROM claims
             WHERE person = people.id),
            (SELECT json_group_array(id) FROM subscriptions WHERE person = people.id)
        FROM json_each(:keys) CROSS JOIN people ON name_key = value
        ORDER BY name
        """,
        keys=list(name_keys),
    )
    everyone = []
    for person, name, anchor, name_key, answers, subscriptions in rows:
        claims = {paper: bool(theirs) for paper, theirs in json.loads(answers)}
        followed = Followed(
            Person(person, name, anchor), name_key, claims, json.loads(subscriptions)
        )
        everyone.append(followed)
    return everyone
