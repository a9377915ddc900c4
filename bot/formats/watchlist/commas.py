"""Reads commas, which may separate people, turn a name round or bring in an affiliation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from bot.formats.watchlist.decorations import bare
from bot.formats.watchlist.model import INCOMPLETE, NOT_A_NAME, Finding, check_count, entry, problem
from bot.formats.watchlist.shapes import (
    NAME_OR_PART,
    Shape,
    ends_in_initials,
    is_initials,
    is_place,
    is_rank,
    is_suffix,
    shape_of,
)

AND = re.compile(r"(?:^| )(?:and|AND|und|&)(?: |$)")
_COMMA = re.compile("[,，、]")
_UNCLEAR = "The commas can be read in more than one way. Write one name per line, given name first."
_MAYBE_A_PLACE = "This follows an affiliation, so it may be a place. Give each person a line."


class CommaUse(Enum):
    INVERSION = auto()  # Brandt, Ada
    AFFILIATION = auto()  # Ada Brandt, MIT
    LIST = auto()  # Ada Brandt, Omar Sesay, Mia Kent


@dataclass(frozen=True, slots=True)
class Phrase:
    """A text cut at its commas and at "and"."""

    line: int
    text: str
    parts: list[str]
    shapes: list[Shape]
    joined: bool  # by "and", or continued after a final comma

    @property
    def use(self) -> CommaUse | None:
        """What the commas do, if the phrase shows it without help from its neighbours."""
        if len(self.parts) < 2:
            return None
        first, second = self.shapes[:2]
        if _is_family_name(self.parts[0], first) and second in NAME_OR_PART:
            return CommaUse.INVERSION
        if _is_name_with_initial(self.parts[0], first) and second is Shape.DETAIL:
            return CommaUse.AFFILIATION
        if first is not Shape.NAME:
            return None
        if second is Shape.PART and ends_in_initials(self.parts[1]):
            return CommaUse.INVERSION
        if second not in NAME_OR_PART:
            return CommaUse.AFFILIATION
        # Two names and a mere comma may be one: "García Márquez, Gabriel José".
        name_count = self.shapes.count(Shape.NAME)
        if name_count > 2 or (name_count == 2 and self.joined):
            return CommaUse.LIST
        return None


def phrases(line: int, text: str) -> list[Phrase]:
    """The phrases in a text: several for "Brandt, Ada and Sesay, Omar", else one."""
    check_count(text.count(",") // 3)
    text = " ".join(text.split())
    pieces = AND.split(text)
    check_count(len(pieces))
    if len(pieces) == 1:
        return [_phrase(line, text, joined=text.endswith(","))]
    separate = [_phrase(line, piece, joined=False) for piece in pieces]
    uses = [phrase.use for phrase in separate]
    if CommaUse.INVERSION in uses and uses[-1] is not CommaUse.AFFILIATION:
        return separate
    return [_phrase(line, text, joined=True)]


def _phrase(line: int, text: str, joined: bool) -> Phrase:
    parts: list[str] = []
    shapes: list[Shape] = []
    for part in filter(None, map(bare, _cut(text))):
        if parts and is_suffix(part):
            parts[-1] += f" {part}"
            continue
        follows_name = bool(shapes) and shapes[-1] in (Shape.NAME, Shape.DETAIL)
        if follows_name and (is_rank(part) or (is_place(part) and not text.isupper())):
            shapes.append(Shape.DETAIL)
        else:
            shapes.append(shape_of(part))
        parts.append(part)
    if _is_inverted_ordinary_word(parts, shapes):
        shapes[:2] = [Shape.PART, Shape.PART]
    return Phrase(line, text, parts, shapes, joined)


def _is_inverted_ordinary_word(parts: list[str], shapes: list[Shape]) -> bool:
    """True of "See, Amara" and "Kim, Been", in which one half alone is no name."""
    if len(parts) < 2 or NAME_OR_PART.issuperset(shapes[:2]):
        return False
    family, given = parts[:2]
    if shapes[0] is Shape.NAME or (shapes[1] is Shape.NAME and " " in family):
        return False
    if shapes[0] is Shape.DETAIL and shapes[1] is Shape.NAME:
        return False  # "Staff, Ada Brandt"
    return shape_of(f"{given} {family}") is Shape.NAME


def _cut(text: str) -> Iterator[str]:
    for part in _COMMA.split(text):
        pieces = AND.split(part)
        # The "and" of "Department of Health and Human Services" joins no people.
        if len(pieces) > 1 and pieces[0].strip() and shape_of(bare(pieces[0])) is Shape.DETAIL:
            yield part
        else:
            yield from pieces


def _is_family_name(part: str, shape: Shape) -> bool:
    return shape is Shape.PART and not ends_in_initials(part)


def _is_name_with_initial(part: str, shape: Shape) -> bool:
    """True of "Vinod P", which is a whole name unless a family name stands beside it."""
    return shape is Shape.PART and " " in part and ends_in_initials(part)


def read_phrase(phrase: Phrase, usual: CommaUse | None) -> list[Finding]:
    """The people in a phrase. `usual` is what commas do in the rest of the file."""
    if len(phrase.parts) < 2:
        return _read_list(phrase, report_details=True)
    use = phrase.use or usual
    if use is CommaUse.INVERSION and NAME_OR_PART.issuperset(phrase.shapes[:2]):
        return _read_inverted(phrase)
    if Shape.NAME not in phrase.shapes and not phrase.use:
        return [problem(phrase.line, phrase.text, NOT_A_NAME)]
    if phrase.shapes[0] is Shape.DETAIL:
        return _read_list(phrase, report_details=False)
    if use is CommaUse.AFFILIATION and usual is not CommaUse.LIST:
        return _read_affiliated(phrase)
    if use is None or (phrase.shapes == [Shape.NAME, Shape.PART] and not phrase.joined):
        return [problem(phrase.line, phrase.text, _UNCLEAR)]
    return _read_list(phrase, report_details=phrase.use is CommaUse.LIST)


def _read_list(phrase: Phrase, report_details: bool) -> list[Finding]:
    findings = []
    for part, shape in zip(phrase.parts, phrase.shapes, strict=True):
        if report_details or shape is not Shape.DETAIL:
            findings.append(_person(phrase.line, part, shape))
    return findings


def _read_affiliated(phrase: Phrase) -> list[Finding]:
    findings = [_person(phrase.line, phrase.parts[0], phrase.shapes[0])]
    for part, shape in zip(phrase.parts[2:], phrase.shapes[2:], strict=True):
        if shape is Shape.NAME:
            findings.append(problem(phrase.line, part, _MAYBE_A_PLACE))
    return findings


def _read_inverted(phrase: Phrase) -> list[Finding]:
    parts = phrase.parts
    # A reference list: "Brandt, A., Sesay, O."
    if len(parts) % 2 == 0 and all(map(ends_in_initials, parts[1::2])):
        pairs = zip(parts[::2], parts[1::2], strict=True)
        return [_turned_round(phrase.line, family, given) for family, given in pairs]
    if not _COMMA.search(phrase.text):
        return _read_list(phrase, report_details=True)
    if len(parts) == 2 or phrase.shapes[2] not in NAME_OR_PART or is_place(parts[2]):
        return [_turned_round(phrase.line, parts[0], parts[1])]
    is_mostly_names = phrase.shapes.count(Shape.NAME) * 3 >= len(parts) * 2
    if is_mostly_names:
        return _read_list(phrase, report_details=True)
    return [problem(phrase.line, phrase.text, _UNCLEAR)]


def _turned_round(line: int, family: str, given: str) -> Finding:
    before, _, last_word = given.rpartition(" ")
    if before and is_suffix(last_word):
        return entry(line, f"{before} {family} {last_word}")
    return entry(line, f"{given} {family}")


def _person(line: int, text: str, shape: Shape) -> Finding:
    if shape not in NAME_OR_PART:
        return problem(line, text, NOT_A_NAME)
    is_whole = shape is Shape.NAME or _is_name_with_initial(text, shape)
    if is_whole and not is_initials(text):
        return entry(line, text)
    return problem(line, text, INCOMPLETE)
