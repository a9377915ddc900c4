"""Citations that wait to be told: the outbox's second queue.

A destination's alerts are settled in the order of their ids, so one number records how far.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from pydantic import TypeAdapter

from storage.models.citations import Citation
from storage.session import Session


@cache
def _citation_adapter() -> TypeAdapter[Citation]:
    return TypeAdapter(Citation)


async def add(
    tx: Session,
    destination: int,
    citations: Sequence[Citation],
    followers: Mapping[int, Collection[int]],
) -> None:
    """Queue the citations. `followers` gives the subscriptions there that follow each cited paper."""
    rows = []
    for citation in citations:
        causes = [(paper, follower) for paper in citation.cited for follower in followers[paper]]
        stored = _citation_adapter().dump_json(citation).decode()
        rows.append((destination, stored, json.dumps(causes)))
    await tx.insert("INSERT INTO alerts (destination, citation, causes) VALUES {rows}", rows)
