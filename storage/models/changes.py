"""What Undo needs to know about a change. It is stored as JSON, with the types that it holds."""

from dataclasses import dataclass
from typing import Any

from storage.models.destinations import Place
from storage.models.matches import Match
from storage.models.people import Person
from storage.models.subscriptions import Options


@dataclass(frozen=True)
class Record:
    """What users have said about one followed person in one place."""

    person: Person
    answers: dict[int, bool]
    options: Options
    everyone: bool = False


@dataclass(frozen=True)
class Remains:
    """What else is deleted with a subscription."""

    rows: dict[str, list[dict[str, Any]]]  # by table
    waiting: list[Match]  # those whose posts had yet to go out
    former: Record | None  # the name that it followed until a person was chosen


@dataclass(frozen=True)
class Step:
    """What a change did to one subscription. If that stayed, only changed answers are kept."""

    subscription: int
    place: Place
    before: Record
    after: Record | Remains


@dataclass(frozen=True)
class Change:
    place: Place  # where it was made
    steps: list[Step]
    open_to_member: bool  # the person's linked member could have made it, and so may undo it

    @property
    def mentions(self) -> set[int]:
        """Discord's ids of the members and the other places that it names."""
        records = [each for step in self.steps for each in (step.before, step.after)]
        members = {each.options.member for each in records if isinstance(each, Record)}
        places = {step.place.id for step in self.steps if step.place != self.place}
        return places.union(filter(None, members))
