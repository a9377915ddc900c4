"""The parts of a parsed query."""

from dataclasses import dataclass
from enum import StrEnum

Compound = tuple[str, ...]  # a word, or the parts of a hyphenated one

FILLERS = frozenset(
    {
        *("a", "an", "and", "are", "as", "at", "be", "by", "for", "from", "in", "is", "it"),
        *("of", "on", "or", "that", "the", "this", "to", "we", "with"),
    }
)


class TextField(StrEnum):
    """The values are columns of the index."""

    TITLE = "title"
    ABSTRACT = "abstract"


@dataclass(frozen=True)
class Term:
    """A word or a phrase."""

    typed: str
    compounds: tuple[Compound, ...]  # in plain spelling, with the capitals as typed
    quoted: bool = False
    prefix: bool = False  # it ended in a star, so its last word is only the start of one
    field: TextField | None = None  # None: the title or the abstract

    @property
    def words(self) -> list[str]:
        return [word for compound in self.compounds for word in compound]

    @property
    def is_exact(self) -> bool:
        """Whether it is one quoted word, such as "news", whose plural and singular do not match."""
        return self.quoted and len(self.compounds) == 1


@dataclass(frozen=True)
class AllOf:
    required: tuple["Condition", ...]
    excluded: tuple["Condition", ...] = ()


@dataclass(frozen=True)
class AnyOf:
    options: tuple["Condition", ...]


Condition = Term | AllOf | AnyOf
