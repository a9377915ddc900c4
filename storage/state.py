"""Single values that outlive a restart."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from storage.models.cursors import Harvest, Loaded, Position
from storage.session import Session

T = TypeVar("T")


@dataclass(frozen=True)
class Slot(Generic[T]):
    """A named value in the `state` table. Its JSON is part of the database's format."""

    name: str
    kind: type[T]

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.kind)

    async def get(self, db: Session) -> T | None:
        text = await db.value("SELECT value FROM state WHERE name = :name", name=self.name)
        if text is None:
            return None
        return self._adapter.validate_json(text)

    async def set(self, tx: Session, value: T) -> None:
        await tx.run(
            """
            INSERT INTO state VALUES (:name, :value)
            ON CONFLICT (name) DO UPDATE SET value = :value WHERE value <> :value
            """,
            name=self.name,
            value=self._adapter.dump_json(value).decode(),
        )

    async def clear(self, tx: Session) -> None:
        await tx.run("DELETE FROM state WHERE name = :name", name=self.name)


FIRST_START = Slot("first_start", datetime)
FLOOR = Slot("floor", int)
POSITION = Slot("position", Position)
GOOD_POLL = Slot("good_poll", datetime)
POLL_ENDED = Slot("poll_ended", datetime)  # the last attempt, good or failed, with its judging
POLL_PROBLEM = Slot("poll_problem", str)
OWNER_WARNED = Slot("owner_warned", bool)  # that polls are failing
OWNER_WARNED_OF_SEARCH = Slot("owner_warned_of_search", bool)
PICKS_FAILED = Slot("picks_failed", datetime)  # the latest failure, until picks work again
HARVEST = Slot("harvest", Harvest)
NAME_RULE = Slot("name_rule", int)
COMMANDS = Slot("commands", str)  # a hash of the slash commands that Discord last received
# the id of the Discord application that the subscriptions belong to
APPLICATION = Slot("application", int)
SERVED = Slot("served", set[str])  # hashes of the ids of the servers that have ever been served
# hashes of the servers that were turned away, once the owner has been told of each
STRANGERS = Slot("strangers", list[str])
ADOPTED_FOR = Slot("adopted_for", str)  # the installation whose first servers are in SERVED


def load_progress(fingerprint: str) -> Slot[Loaded]:
    return Slot(f"load:{fingerprint}", Loaded)
