"""What a destination follows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from storage.models.destinations import Place
from storage.models.people import Person

# What a user has removed. It is Discord's id of a server, place or user; or a place's id with a
# name's key; or a place's id with a topic's expression and category.
Removed = int | tuple[int, str] | tuple[int, str, str | None]


@dataclass(frozen=True)
class Options:
    category: str = ""
    ping: int | None = None  # a role
    member: int | None = None  # the user who is this author
    max_authors: int | None = None  # papers with more are left out
    citations: bool | None = None  # also tell of papers that cite theirs; None: as the place does
    # Only papers first submitted between these count. Each is "2025", "2025-03" or "2025-03-01".
    joined: str = ""
    left: str = ""

    def updated(self, given: "Options") -> "Options":
        """These options, with the value of each that `given` sets."""
        unset = [name for name, value in vars(given).items() if value == getattr(Options, name)]
        return replace(given, **{name: getattr(self, name) for name in unset})

    def without(self, names: Iterable[str]) -> "Options":
        return replace(self, **{name: getattr(Options, name) for name in names})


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
    everyone: bool = False  # a user chose everyone of this name
    narrowed: bool = False  # it followed the bare name until a user chose its person
    wants_citations: bool = False  # by its own option, or else by its destination's setting

    @property
    def author(self) -> Person:
        """The person, for callers that have left topics out."""
        assert self.person, "a topic has no author"
        return self.person

    @property
    def is_undoable(self) -> bool:
        """Whether it rests on a choice that can be taken back."""
        return self.everyone or self.narrowed

    @property
    def is_unchosen(self) -> bool:
        """Whether it follows a name, and nobody has said which of its bearers are meant."""
        return self.person is not None and self.person.anchor is None and not self.everyone


@dataclass(frozen=True)
class ImportPart:
    """Entries of an import that are yet to be saved."""

    id: int
    destination: int
    file: bytes  # as /watchlist export writes them
    places: list[int]  # where the sender's answers count
    whole_server: bool


class Follower(NamedTuple):
    """What a poll needs of a subscription. It may read tens of thousands."""

    id: int
    destination: int
    created_at: datetime
    updates: bool
    options: Options  # only those that filter papers
