"""Whom a user means: everyone of a name, or the one who wrote certain papers."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from bot.errors import UserError
from bot.rules import names
from bot.rules.names import signatures
from bot.rules.names.letters import fold
from bot.rules.papers import references
from storage.models import ids
from storage.models.people import Person
from storage.models.posts import Cause

_LABEL = re.compile(r"(?P<name>.*)\((?:[^()]*, )?author of (?P<paper>[^()]+)\)\s*", re.DOTALL)


@dataclass(frozen=True)
class Author:
    name: str
    papers: tuple[int, ...] = ()  # keys; none: everyone of this name
    not_papers: tuple[int, ...] = ()  # a namesake's
    author_id: str = field(default="", compare=False)  # the ORCID or arXiv author id, if given

    @classmethod
    def parse(cls, typed: str) -> "Author":
        """The author in a typed name or a `label`. Raises UserError if there is not just one."""
        if references.is_paper(typed) and not _LABEL.fullmatch(typed):
            raise UserError(
                "That is a paper, not an author. Give a name, an ORCID or an arXiv author id. "
                "/paper shows who wrote it.",
            )
        return cls._read(typed, names.clean)

    @classmethod
    def literal(cls, typed: str) -> "Author":
        """The author under this very text, to find a stored name that `parse` would not give."""
        return cls._read(typed, names.literal)

    @classmethod
    def _read(cls, typed: str, read_name: Callable[[str], str]) -> "Author":
        labelled = _LABEL.fullmatch(typed)
        if not labelled:
            return cls(read_name(typed))
        anchor = ids.key_of(references.paper_id(labelled["paper"]))
        return cls(names.literal(labelled["name"]), (anchor,))

    @property
    def anchor(self) -> int | None:
        """The paper by which this person is told from their namesakes."""
        return self.papers[0] if self.papers else None


def label(name: str, anchor: int | None) -> str:
    """A person as a command takes them, and as `Author.parse` reads them back."""
    if anchor is None:
        return name
    return f"{name} (author of {ids.id_of(anchor)})"


def offered_label(person: Person) -> str:
    """The label after what tells a reader more. `Author.parse` reads this back too."""
    about = known_by(person)
    if person.anchor and about and set(about).isdisjoint("()"):
        return f"{person.name} ({about}, author of {ids.id_of(person.anchor)})"
    return label(person.name, person.anchor)


def known_by(person: Person | Cause) -> str:
    """A chosen person's field and a co-author, such as "cs.CL, with Ada Brandt"; or ""."""
    facts = person.anchor_facts
    if not facts:
        return ""
    others = [name for name in facts.authors if not names.is_among(person.name, [name])]
    company = [f"with {name}" for name in names.shown_authors(others)[:1]]
    return ", ".join(filter(None, [facts.category, *company]))


def described(person: Person | Cause) -> str:
    """A person for a reader, such as "Wei Wang (cs.CL, with Ada Brandt)"."""
    about = known_by(person)
    return f"{person.name} ({about})" if about else label(person.name, person.anchor)


def distinct_label(person: Person | Cause, shown: Iterable[Person | Cause]) -> str:
    """The bare name, or as much more as tells the person from the others who are `shown`."""
    namesakes = [
        each for each in shown if each.name == person.name and each.anchor != person.anchor
    ]
    if not namesakes:
        return person.name
    if described(person) in map(described, namesakes):
        return label(person.name, person.anchor)
    return described(person)


def lone_initials(name: str) -> list[str]:
    """The lone letters after the first given name: ["k"] for "Ada K. Brandt"."""
    words = names.parts(name).given.replace(".", " ").split()
    return [letter for letter in map(fold, words[1:]) if len(letter) == 1]


def bears(person: Person, name: str) -> bool:
    """Whether this is one of the person's names, however it is spelled."""
    return any(signatures.is_same(name, own) for own in person.names)


def also_known(person: Person, other_names: Iterable[str], author_id: str = "") -> Person:
    """The person with those of the names that are new, and with the author id if one is given."""
    for name in other_names:
        if not bears(person, name):
            person = replace(person, other_names=(*person.other_names, name))
    return replace(person, author_id=author_id or person.author_id)
