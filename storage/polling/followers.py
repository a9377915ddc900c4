"""Who may want a poll's papers.

The answers can be long, so each comes as one JSON value. Thousands of rows would each have to win
Python's lock back from other threads.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from storage.models.people import Person
from storage.models.subscriptions import Follower, Options
from storage.session import Session, moment
from storage.subscriptions.people import OTHER_NAMES

_PERSON = f"name, person, anchor, name_key, keys, author_id, json({OTHER_NAMES})"
_FOLLOWER = "s.id, destination, created_at, updates, category, max_authors, joined, s.left"
_FOLLOWERS = "subscriptions AS s CROSS JOIN destinations AS d ON d.id = destination"
_NO_FILTERS = Options()


class Followed(NamedTuple):
    """A person, their answers and their subscriptions, all as of one moment."""

    person: Person
    name_key: str
    keys: list[str]  # those by which the person was found; a key has no comma
    claims: dict[int, bool]  # whether each answered paper is theirs
    followers: list[Follower]


async def watching(db: Session, keys: Iterable[str]) -> Iterator[Followed]:
    """Everyone who is filed under any of these keys, in the order of their names.

    A subscription may move to another person at any moment, as when a user chooses one. This is
    one statement, so it finds that subscription exactly once.
    """
    ((subscriptions, claims),) = await db.all(
        f"""
        WITH found AS MATERIALIZED (
            SELECT person AS id, group_concat(watch_keys.key) AS keys
            FROM json_each(:keys) AS probe CROSS JOIN watch_keys ON watch_keys.key = probe.value
            GROUP BY person)
        SELECT
            (SELECT json_group_array(json_array({_PERSON}, {_FOLLOWER}))
             FROM found CROSS JOIN people USING (id) CROSS JOIN {_FOLLOWERS}
             WHERE person = people.id),
            (SELECT json_group_array(json_array(person, paper, theirs))
             FROM found CROSS JOIN claims ON person = found.id)
        """,
        keys=list(keys),
    )
    return _followed(subscriptions, claims)


def _followed(subscriptions: str, claims: str) -> Iterator[Followed]:
    answers: dict[int, dict[int, bool]] = defaultdict(dict)
    for person, paper, theirs in json.loads(claims):
        answers[person][paper] = bool(theirs)
    rows = sorted(json.loads(subscriptions), key=itemgetter(0))
    for fields, own in groupby(rows, key=itemgetter(slice(7))):
        name, person, anchor, name_key, keys, author_id, other_names = fields
        followers = [_follower(*row[7:]) for row in own]
        who = Person(person, name, anchor, other_names=tuple(other_names), author_id=author_id)
        yield Followed(who, name_key, keys.split(","), answers.get(person, {}), followers)


async def of_topics(db: Session) -> list[tuple[Follower, str]]:
    """Each topic subscription with its FTS5 query. "" follows a whole category."""
    found = await db.value(
        f"""
        SELECT json_group_array(json_array(expression, {_FOLLOWER}))
        FROM {_FOLLOWERS} WHERE person IS NULL
        """,
    )
    return [(_follower(*fields), expression) for expression, *fields in json.loads(found)]


def _follower(
    subscription: int,
    destination: int,
    created_at: float,
    updates: int,
    category: str,
    max_authors: int | None,
    joined: str,
    left: str,
) -> Follower:
    filters = _NO_FILTERS
    if category or max_authors or joined or left:
        filters = Options(category, max_authors=max_authors, joined=joined, left=left)
    return Follower(subscription, destination, moment(created_at), bool(updates), filters)
