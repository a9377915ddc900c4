"""Whom a user means: everyone of a name, or the one who wrote certain papers."""

import re
from dataclasses import dataclass

from bot.errors import UserError
from bot.rules import names, references
from storage.models import ids

_CHOSEN = re.compile(r"(.*)\(author of ([^()]+)\)\s*", re.DOTALL)


@dataclass(frozen=True)
class Author:
    name: str
    papers: tuple[int, ...] = ()  # keys; none: everyone of this name
    not_papers: tuple[int, ...] = ()  # a namesake's

    @classmethod
    def parse(cls, typed: str) -> "Author":
        """Read a name as people type it, or a `label`."""
        if chosen := _CHOSEN.fullmatch(typed):
            return cls(names.clean(chosen[1]), (ids.key_of(references.paper_id(chosen[2])),))
        if references.linked_papers(typed):
            raise UserError("That is a paper, not an author. Give a name, an ORCID or an arXiv author id.")
        return cls(names.clean(typed))

    @property
    def anchor(self) -> int | None:
        """The paper by which this person is told from their namesakes."""
        return self.papers[0] if self.papers else None


def label(name: str, anchor: int | None) -> str:
    return name if anchor is None else f"{name} (author of {ids.id_of(anchor)})"
