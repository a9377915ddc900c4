"""What a user asks to change in a person's record, read from the options of /person."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from bot.errors import UserError
from bot.rules.papers import periods, references
from bot.services.viewer import Right
from storage.models.people import Person
from storage.models.subscriptions import Options


@dataclass(frozen=True)
class Correction:
    also: str = ""  # as typed
    answers: dict[str, bool] = field(default_factory=dict)  # whether each id is theirs
    dates: Options = field(default_factory=Options)
    clear: Collection[str] = ()  # among "also", "author_id", "joined" and "left"

    @classmethod
    def parse(
        cls,
        also: str | None = None,
        add: str | None = None,
        remove: str | None = None,
        joined: str | None = None,
        left: str | None = None,
        clear: str | None = None,
    ) -> "Correction":
        """Raises UserError for a paper or a date that cannot be understood."""
        added, removed = _paper_ids(add), _paper_ids(remove)
        if both := set(added) & set(removed):
            raise UserError(f"{min(both)} is under both add and remove. Give it under one.")
        answers = dict.fromkeys(added, True) | dict.fromkeys(removed, False)
        dates = Options(
            joined=periods.read_date("joined", joined), left=periods.read_date("left", left)
        )
        return cls(also or "", answers, dates, (clear,) if clear else ())

    @property
    def right(self) -> Right:
        """The right that it needs. Anything but the removal of a paper can bring more posts."""
        if self == Correction():
            return Right.SEE
        if self == Correction(answers=dict.fromkeys(self.answers, False)):
            return Right.CHANGE
        return Right.POST

    def cleared(self, person: Person) -> Person:
        if "also" in self.clear:
            person = replace(person, other_names=())
        if "author_id" in self.clear:
            person = replace(person, author_id="")
        return person


def _paper_ids(typed: str | None) -> list[str]:
    return references.paper_ids(typed) if typed else []
