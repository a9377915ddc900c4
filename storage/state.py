"""Single values that outlive a restart."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from storage.session import Session

T = TypeVar("T")


@dataclass(frozen=True)
class Slot(Generic[T]):
    name: str
    kind: type[T]

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.kind)

    async def get(self, db: Session) -> T | None:
        text = await db.value("SELECT value FROM state WHERE name = :name", name=self.name)
        return None if text is None else self._adapter.validate_json(text)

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


@dataclass(frozen=True)
class Position:
    """How far the stream has been read."""

    day: date  # the newest datestamp seen; every earlier day is complete
    token: str = ""  # the next page of an unfinished pass
    pages: int = 0  # how many pages of `day` this pass has read
    bookmark: str = ""  # a page near the end of a `day` too long to read again


@dataclass(frozen=True)
class Harvest:
    """How far `byline mirror` has come."""

    position: Position
    finished_at: datetime | None = None  # when it last reached the end


@dataclass(frozen=True)
class Loaded:
    """How far `byline load` has come in one file."""

    records: int = 0
    newest: date = date.min  # the latest day on which one of them changed


FIRST_START = Slot("first_start", datetime)
FLOOR = Slot("floor", int)
POSITION = Slot("position", Position)
GOOD_POLL = Slot("good_poll", datetime)
POLL_PROBLEM = Slot("poll_problem", str)
OWNER_WARNED = Slot("owner_warned", bool)
COPIED_AT = Slot("copied_at", float)  # set in a backup, and cleared once it has caught up
HARVEST = Slot("harvest", Harvest)
NAME_RULE = Slot("name_rule", int)
COMMANDS = Slot("commands", str)  # a hash of the slash commands that Discord last received
APPLICATION = Slot("application", int)  # the Discord application whose servers the subscriptions belong to


def load_progress(fingerprint: str) -> Slot[Loaded]:
    return Slot(f"load:{fingerprint}", Loaded)
