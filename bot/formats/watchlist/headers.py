"""Finds the header of a table, and what each of its columns holds."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from anyascii import anyascii

from bot.formats.watchlist.model import MAX_COLUMNS, PREAMBLE_ROWS, Row
from bot.formats.watchlist.shapes import MAX_NAME_CHARS, Shape, bare, shape_of


class Role(Enum):
    AUTHOR = auto()
    NAME = auto()  # beside a column of given names it holds family names, and the other way round
    PERSON = auto()
    GIVEN = auto()
    MIDDLE = auto()
    FAMILY = auto()
    TOPIC = auto()
    PAPERS = auto()
    NOT_PAPERS = auto()
    CATEGORY = auto()
    PING = auto()
    OTHER = auto()


_AUTHOR = "(?:arxiv|co)?(?:authors?|autor(?:en|es|e|in)?|auteurs?)"
_PERSON = (
    "(?:lab|group|team)?(?:researcher|scientist|person|people|member|colleague|collaborator|speaker|student|"
    "professor|faculty|contact|participant|employee|staff|who|pi)s?"
)
_OWNER = f"(?:{_AUTHOR}|{_PERSON})?"
_HEADINGS = {
    Role.GIVEN: f"{_OWNER}(?:(?:first|given|fore|f)(?:names?)?|vorname|prenom|voornaam|namefirst)",
    Role.MIDDLE: "middle(?:names?|initials?)?",
    Role.FAMILY: f"{_OWNER}(?:(?:last|family|sur|l)(?:names?)?|nachname|familienname|nomdefamille|apellidos?|"
    "cognome|sobrenome|achternaam|namelast)",
    Role.AUTHOR: f"(?:nameof(?:the)?)?{_AUTHOR}(?:full)?(?:names?)?|(?:arxiv|full)names?|nameonarxiv|nomcomplet|"
    f"nombrecompleto|(?:{_AUTHOR}|{_PERSON}|names?)to(?:follow|track|watch)",
    Role.NAME: f"(?:{_PERSON}|display|your)?(?:full)?names?|nameof{_PERSON}|noms?|nombres?|nome|naam|namen|xingming",
    Role.PERSON: _PERSON,
    Role.TOPIC: "topic",
    Role.PAPERS: "papers?",
    Role.NOT_PAPERS: "notpapers",
    Role.CATEGORY: "(?:arxiv)?category",
    Role.PING: "ping",
    Role.OTHER: "affiliations?|institut(?:e|ion)|organi[sz]ation|university|department|e?mail(?:address)?|notes?|"
    "comments?|id|no|number|orcid|url|website|field|area|role|position|title|country|city|added|date|year",
}
_NAMING = (Role.AUTHOR, Role.NAME, Role.PERSON)


@dataclass(frozen=True, slots=True)
class Header:
    row: Row
    roles: list[Role | None]

    def column(self, role: Role) -> int | None:
        return self.roles.index(role) if role in self.roles else None

    @property
    def full_names(self) -> list[int]:
        """The columns under the clearest heading: several in lists side by side, or "Author 1, Author 2"."""
        best = next((role for role in _NAMING if role in self.roles), None)
        return [column for column, role in enumerate(self.roles) if best and role is best]

    @property
    def halves(self) -> tuple[int, int] | None:
        """The columns of given and of family names."""
        given, family, name = self.column(Role.GIVEN), self.column(Role.FAMILY), self.column(Role.NAME)
        given, family = name if given is None else given, name if family is None else family
        return None if given is None or family is None or given == family else (given, family)


def role_of(cell: str) -> Role | None:
    if len(cell) > MAX_NAME_CHARS or "@" in cell:
        return None
    key = re.sub(r"\(.*\)|[^a-z]", "", anyascii(cell).lower())
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, key)), None)


def is_heading(text: str) -> bool:
    """Whether a line is the header of a single column of names."""
    words = re.sub(r"\W+", " ", text.lower()).strip() if len(text) < MAX_NAME_CHARS else ""
    return role_of(text) in _NAMING or bool(re.fullmatch("(?:(?:first|last|given|family|sur) ?(?:name)? ?){2}", words))


def find_header(rows: list[Row]) -> Header | None:
    """The first row with a heading for names. A title such as "Authors" yields to a fuller header below it."""
    lone = None
    for row in rows[:PREAMBLE_ROWS]:
        header = Header(row, [role_of(cell) for cell in row.cells[:MAX_COLUMNS]])
        if len(row.cells) < 2 or not (header.full_names or header.halves) or _is_data(header):
            continue
        if len(row.filled) > 1:
            return header
        lone = header
    return lone


def _is_data(header: Header) -> bool:
    """In "Ada Brandt, Researcher" the second cell is no heading."""
    if sum(role is not None for role in header.roles) > 1 and Role.PERSON not in header.roles:
        return False
    unknown = [cell for cell, role in zip(header.row.cells, header.roles, strict=False) if role is None]
    if Role.NAME in header.roles or header.halves:
        return False
    if len(header.roles) == 2 and header.roles[1] is None and header.row.cells[1].startswith(" "):
        return True  # "Pi, Jing" and "Autor, David" are people
    return any("@" in cell or shape_of(bare(cell.replace(",", " "))) is Shape.NAME for cell in unknown)
