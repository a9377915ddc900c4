"""Whom a user means: everyone of a name, or the one who wrote certain papers."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.errors import UserError
from bot.rules import names
from bot.rules.papers import references
from storage.models import ids

_LABEL = re.compile(r"(?P<name>.*)\(author of (?P<paper>[^()]+)\)\s*", re.DOTALL)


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
                "That is a paper, not an author. Give a name, an ORCID or an arXiv author id.",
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
    """A person as autocomplete offers them, and as `Author.parse` reads them back."""
    if anchor is None:
        return name
    return f"{name} (author of {ids.id_of(anchor)})"
