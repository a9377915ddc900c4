"""What a destination follows."""

from dataclasses import dataclass
from datetime import datetime

from storage.models.destinations import Place
from storage.models.people import Person


@dataclass(frozen=True)
class Options:
    category: str = ""
    ping: int | None = None  # a role


@dataclass(frozen=True)
class Subscription:
    id: int
    destination: int
    place: Place
    person: Person | None  # None: a topic
    subject: str  # the person's name, or the topic as typed
    options: Options
    updates: bool  # the destination wants new versions, publications and withdrawals
    created_at: datetime
