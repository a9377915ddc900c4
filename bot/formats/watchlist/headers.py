"""Finds the header of a table, and what each of its columns holds."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from anyascii import anyascii

from bot.formats.watchlist.export import COLUMNS
from bot.formats.watchlist.model import MAX_COLUMNS, PREAMBLE_ROWS, Row, holds_name
from bot.rules.names import MAX_LENGTH


class Heading(Enum):
    """What a cell of the header says that its column holds."""

    AUTHOR = auto()
    NAME = auto()  # the whole name; but beside "First name" or "Surname", the other half
    PERSON = auto()
    GIVEN = auto()
    MIDDLE = auto()
    FAMILY = auto()
    TOPIC = auto()
    PAPERS = auto()
    NOT_PAPERS = auto()
    OTHER = auto()


# The headings of whole names, the clearest first.
FULL_NAME_HEADINGS = (Heading.AUTHOR, Heading.NAME, Heading.PERSON)

_AUTHOR = "(?:arxiv|co)?(?:authors?|autor(?:en|es|e|in)?|auteurs?)"
_PERSON = (
    "(?:lab|group|team)?(?:researcher|scientist|person|people|member|colleague|collaborator|"
    "speaker|student|professor|faculty|contact|participant|employee|staff|who|pi)s?"
)
_GIVEN = "(?:first|given|fore|f)(?:names?)?|vorname|prenom|voornaam|namefirst"
_FOREIGN_NAME = "noms?|nombres?|nome|naam|namen"
_OWNER = f"(?:{_AUTHOR}|{_PERSON})?"
# They are matched against a cell's letters alone, in lower case.
_PATTERNS = {
    Heading.GIVEN: f"{_OWNER}(?:{_GIVEN})",
    Heading.MIDDLE: "middle(?:names?|initials?)?",
    Heading.FAMILY: (
        f"{_OWNER}(?:(?:last|family|sur|l)(?:names?)?|nachname|familienname|nomdefamille|"
        "apellidos?|cognome|sobrenome|achternaam|namelast)"
    ),
    Heading.AUTHOR: (
        f"(?:nameof(?:the)?)?{_AUTHOR}(?:full)?(?:names?)?|(?:arxiv|full)names?|nameonarxiv|"
        f"nomcomplet|nombrecompleto|(?:{_AUTHOR}|{_PERSON}|names?)to(?:follow|track|watch)"
    ),
    Heading.NAME: f"(?:{_PERSON}|display|your)?(?:full)?names?|nameof{_PERSON}|{_FOREIGN_NAME}",
    Heading.PERSON: _PERSON,
    Heading.TOPIC: "topic",
    Heading.PAPERS: "papers?",
    Heading.NOT_PAPERS: "notpapers",
    Heading.OTHER: (
        "affiliations?|institut(?:e|ion)|organi[sz]ation|university|department|e?mail(?:address)?|"
        "notes?|comments?|id|no|number|orcid|url|website|field|area|role|position|title|country|"
        "city|added|date|year"
    ),
}
# The headings and YAML keys under which no people to follow stand.
_OTHER_THINGS = re.compile(
    "(?<![a-z])(?:affiliations?|areas|blacklist|blocked|blocklist|categories|conferences|courses|"
    "excluded?|feeds|fields|filters|funding|ignored?|institutions|interests|journals|keywords?|"
    "links|locations|muted|phrases|projects|queries|search(?:es)?|software|sponsors|subjects|tags|"
    "terms|themes|topics|universities|venues)(?![a-z])"
)
_OPTIONS = {option.replace("_", ""): option for option in COLUMNS}
_BOTH_HALVES = re.compile("(?:(?:first|last|given|family|sur)(?:name)?){2}")
_SECTIONS = ("alumni", "follow", "postdocs", "team", "visitors", "watchlist")


@dataclass(frozen=True, slots=True)
class Header:
    row: Row
    headings: list[Heading | None]

    def column(self, heading: Heading) -> int | None:
        """The first column under this heading, if there is one."""
        if heading in self.headings:
            return self.headings.index(heading)
        return None

    @property
    def known_count(self) -> int:
        """How many of the headings are understood."""
        return sum(heading is not None for heading in self.headings)

    @property
    def full_names(self) -> list[int]:
        """The columns under the clearest heading for names. "Author 1, Author 2" gives two."""
        for wanted in FULL_NAME_HEADINGS:
            columns = [index for index, heading in enumerate(self.headings) if heading is wanted]
            if columns:
                return columns
        return []

    @property
    def halves(self) -> tuple[int, int] | None:
        """The columns of given and of family names."""
        given = self.column(Heading.GIVEN)
        family = self.column(Heading.FAMILY)
        if given is None:
            given = self.column(Heading.NAME)
        if family is None:
            family = self.column(Heading.NAME)
        if given is None or family is None or given == family:
            return None
        return given, family


def heading_of(cell: str) -> Heading | None:
    """What a cell would say as a heading, if anything."""
    letters = _letters(cell)
    for heading, pattern in _PATTERNS.items():
        if re.fullmatch(pattern, letters):
            return heading
    return Heading.OTHER if option_of(cell) else None


def option_of(cell: str) -> str | None:
    """The option whose column has this heading, if any."""
    return _OPTIONS.get(_letters(cell).removeprefix("arxiv"))


def _letters(cell: str) -> str:
    if len(cell) > MAX_LENGTH or "@" in cell:
        return ""
    cell = cell.replace("姓名", "name")  # Transliterated, it would be the person Xing Ming.
    return re.sub(r"\(.*\)|[^a-z]", "", anyascii(cell).lower())


def is_heading(text: str) -> bool:
    """Whether a text heads a single column of names, or a section of a list."""
    letters = _letters(text)
    is_section = letters in _SECTIONS or bool(_BOTH_HALVES.fullmatch(letters))
    return is_section or heading_of(text) in FULL_NAME_HEADINGS


def heads_other_things(label: str) -> bool:
    """True of a heading or a key such as "Research interests" or "exclude_authors"."""
    return bool(_OTHER_THINGS.search(label[:MAX_LENGTH].lower()))


def find_header(rows: list[Row]) -> Header | None:
    """The first row with a heading for names.

    A row that holds only "Authors" may be a title, so it counts only if no fuller header follows.
    """
    lone_heading = None
    for row in rows[:PREAMBLE_ROWS]:
        if len(row.cells) < 2:
            continue
        header = Header(row, [heading_of(cell) for cell in row.cells[:MAX_COLUMNS]])
        if not (header.full_names or header.halves) or _is_data(header):
            continue
        if len(row.filled) > 1:
            return header
        lone_heading = header
    return lone_heading


def _is_data(header: Header) -> bool:
    """True of "Ada Brandt, Researcher", whose second cell only looks like a heading."""
    headings = header.headings
    cells = header.row.cells
    if header.known_count > 1 and Heading.PERSON not in headings:
        return False
    if Heading.NAME in headings or header.halves:
        return False
    if len(headings) == 2 and headings[1] is None and cells[1].startswith(" "):
        return True  # "Pi, Jing" and "Autor, David" are people.
    unknown = [cell for cell, heading in zip(cells, headings, strict=False) if heading is None]
    return any("@" in cell or holds_name(cell) for cell in unknown)
