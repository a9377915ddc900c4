"""What a poll can learn about names that are followed without a chosen person."""

import json
from collections.abc import Collection
from typing import NamedTuple

from storage.session import Session


class Unchosen(NamedTuple):
    subscription: int
    name: str
    has_namesakes: bool
    has_member: bool


class Meeting(NamedTuple):
    """A paper of a subscription's name that also names someone else who is followed there."""

    subscription: int
    paper: int
    authors: int  # how many the paper has
    colleague: str
    has_namesakes: bool  # the colleague's name
    is_confirmed: bool  # as the colleague's, by an answer or a choice


async def among(db: Session, subscriptions: Collection[int]) -> list[Unchosen]:
    """Those of the subscriptions for which nobody has chosen a person, or everyone of the name."""
    found = await db.value(
        """
        SELECT json_group_array(json_array(s.id, name, has_namesakes, member IS NOT NULL))
        FROM json_each(:ids) CROSS JOIN subscriptions AS s ON s.id = value
        CROSS JOIN people ON people.id = person WHERE anchor IS NULL AND NOT everyone
        """,
        ids=list(subscriptions),
    )
    return [Unchosen(*row) for row in json.loads(found)]


async def meetings(db: Session, subscriptions: Collection[int], most_authors: int) -> list[Meeting]:
    """The joint papers with people of the same destination, less those denied for the colleague.

    No other destination counts, because a post shows its readers whom the evidence points to.
    Positions are compared first, as that rules out most long author lists without reading them.
    """
    found = await db.value(
        """
        SELECT json_group_array(json_array(id, paper, size, name, has_namesakes, is_confirmed))
        FROM (
            SELECT DISTINCT s.id, own.paper, json_array_length(authors) AS size, colleague.name,
                   colleague.has_namesakes, claims.theirs IS 1 AS is_confirmed
            FROM json_each(:ids) CROSS JOIN subscriptions AS s ON s.id = value
            CROSS JOIN people ON people.id = s.person
            CROSS JOIN names AS own_name ON own_name.key = people.name_key
            CROSS JOIN subscriptions AS sibling ON sibling.destination = s.destination
            CROSS JOIN people AS colleague
                ON colleague.id = sibling.person AND colleague.name_key <> people.name_key
            CROSS JOIN names AS other_name ON other_name.key = colleague.name_key
            CROSS JOIN authorships AS other ON other.name = other_name.id AND other.position < :most
            CROSS JOIN authorships AS own
                ON own.name = own_name.id AND own.paper = other.paper AND own.position < :most
            CROSS JOIN papers ON papers.key = own.paper
            LEFT JOIN claims ON claims.person = colleague.id AND claims.paper = own.paper
            WHERE size <= :most AND claims.theirs IS NOT 0)
        """,
        ids=list(subscriptions),
        most=most_authors,
    )
    return [Meeting(*row) for row in json.loads(found)]


async def doubted(db: Session, subscription: int) -> set[int]:
    """The papers that were doubtful or held back for the subscription, and got no Yes."""
    keys = await db.column(
        "SELECT paper FROM matches WHERE subscription = :id AND outcome IN ('unsure', 'not')",
        id=subscription,
    )
    return set(keys)
