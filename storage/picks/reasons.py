"""Why each posted pick was chosen."""

from collections.abc import Sequence
from functools import cache

from pydantic import TypeAdapter

from storage.models.picks import PickedPaper, Reason
from storage.session import Session


@cache
def _adapter() -> TypeAdapter[Reason]:
    return TypeAdapter(Reason)


async def add(tx: Session, destination: int, picks: Sequence[PickedPaper]) -> None:
    await tx.run(
        """
        INSERT OR IGNORE INTO pick_reasons (destination, paper, reason)
        SELECT destinations.id, value ->> 0, value ->> 1
        FROM destinations, json_each(:rows) WHERE destinations.id = :destination
        """,
        destination=destination,
        rows=[(pick.paper.key, _adapter().dump_json(pick.reason).decode()) for pick in picks],
    )


async def get(db: Session, destination: int, paper: int) -> Reason | None:
    text = await db.value(
        "SELECT reason FROM pick_reasons WHERE destination = :destination AND paper = :paper",
        destination=destination,
        paper=paper,
    )
    return _adapter().validate_json(text) if text else None
