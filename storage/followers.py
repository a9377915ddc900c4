"""Who may want a poll's papers.

The answers can be long, so each comes as one JSON value. Thousands of rows would each have to win
Python's lock back from other threads.
"""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from storage.models.subscriptions import Follower, Options
from storage.session import Session, moment

_FOLLOWER = "json_array(s.id, destination, created_at, updates, category, max_authors)"


class Followed(NamedTuple):
    """A person, their answers and their subscriptions, all as of one moment.

    Most such people turn out not to be on any paper, so the rest is decoded only when asked for.
    """

    name: str
    id: int
    anchor: int | None
    name_key: str
    keys: list[str]  # those by which the person was found
    stored_claims: str | None
    stored_followers: list[list[Any]]

    def claims(self) -> dict[int, bool]:
        """Whether each answered paper is theirs."""
        if not self.stored_claims:
            return {}
        return {paper: bool(theirs) for paper, theirs in json.loads(self.stored_claims)}

    def followers(self) -> list[Follower]:
        return [_follower(*fields) for fields in self.stored_followers]


async def watching(db: Session, keys: Iterable[str]) -> list[Followed]:
    """Everyone who is filed under any of these keys, in the order of their names.

    A subscription may move to another person at any moment, as when a user chooses one. This is
    one statement, so it finds that subscription exactly once.
    """
    found = await db.value(
        f"""
        SELECT json_group_array(json_array(
            name, people.id, anchor, name_key, json(keys),
            (SELECT '[' || group_concat(json_array(paper, theirs)) || ']'
             FROM claims WHERE person = people.id),
            json((SELECT json_group_array({_FOLLOWER})
                  FROM subscriptions AS s CROSS JOIN destinations AS d ON d.id = destination
                  WHERE person = people.id))))
        FROM (
            SELECT person AS id, json_group_array(probe.value) AS keys
            FROM json_each(:keys) AS probe CROSS JOIN watch_keys ON watch_keys.key = probe.value
            GROUP BY person)
        CROSS JOIN people USING (id)
        """,
        keys=list(keys),
    )
    return sorted(map(Followed._make, json.loads(found)), key=lambda followed: followed.name)


async def of_topics(db: Session) -> list[tuple[Follower, str]]:
    """Each topic subscription with its FTS5 query. "" follows a whole category."""
    found = await db.value(
        f"""
        SELECT json_group_array(json_array({_FOLLOWER}, expression))
        FROM subscriptions AS s CROSS JOIN destinations AS d ON d.id = destination
        WHERE person IS NULL
        """,
    )
    return [(_follower(*fields), expression) for fields, expression in json.loads(found)]


def _follower(
    subscription: int,
    destination: int,
    created_at: float,
    updates: int,
    category: str,
    max_authors: int | None,
) -> Follower:
    filters = Options(category, max_authors=max_authors)
    return Follower(subscription, destination, moment(created_at), bool(updates), filters)
