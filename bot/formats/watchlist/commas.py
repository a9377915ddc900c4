"""Reads the commas in a piece of text: they separate people, turn a name round, or bring in an affiliation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from bot.errors import UserError
from bot.formats.watchlist import vocabulary
from bot.formats.watchlist.model import Entry, Finding, check_count, problem
from bot.formats.watchlist.shapes import Shape, bare, is_initials, is_place, is_suffix, shape_of
from bot.rules import names

NOT_A_NAME = "This does not look like a person's name."
INCOMPLETE = "This is not a full name. Give the given and the family name."
_UNCLEAR = "The commas can be read in more than one way. Write one name per line, given name first."
_AND = re.compile(r"(?:^| )(?:and|AND|und|&) ")


class Use(Enum):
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
    def use(self) -> Use | None:
        """What the commas do, if the phrase shows it without help from its neighbours."""
        shapes = self.shapes
        if len(shapes) < 2:
            return None
        if _is_family_name(self.parts[0], shapes[0]) and shapes[1] in (Shape.NAME, Shape.PART):
            return Use.INVERSION
        if shapes[0] is not Shape.NAME:
            return Use.AFFILIATION if _ends_in_initial(self.parts[0], shapes[0]) and shapes[1] is Shape.DETAIL else None
        if is_initials(self.parts[1].split()[-1]) and shapes[1] is Shape.PART:
            return Use.INVERSION
        if shapes[1] in (Shape.DETAIL, Shape.OTHER):
            return Use.AFFILIATION
        return Use.LIST if shapes.count(Shape.NAME) > (1 if self.joined else 2) else None


def phrases(line: int, text: str) -> list[Phrase]:
    """Several for "Brandt, Ada and Sesay, Omar", else one."""
    check_count(text.count(",") // 3)
    text = " ".join(text.split())
    pieces = _AND.split(text)
    check_count(len(pieces))
    if len(pieces) > 1:
        apart = [_phrase(line, piece, joined=False) for piece in pieces]
        if any(phrase.use is Use.INVERSION for phrase in apart) and apart[-1].use is not Use.AFFILIATION:
            return apart
    return [_phrase(line, text, joined=len(pieces) > 1 or text.endswith(","))]


def _phrase(line: int, text: str, joined: bool) -> Phrase:
    parts: list[str] = []
    shapes: list[Shape] = []
    for part in filter(None, map(bare, _cut(text))):
        if parts and is_suffix(part):
            parts[-1] += f" {part}"
            continue
        after_name = bool(shapes) and shapes[-1] in (Shape.NAME, Shape.DETAIL)
        is_detail = after_name and not (text.isupper() or _is_family_name(parts[-1], shapes[-1])) and is_place(part)
        parts.append(part)
        shapes.append(Shape.DETAIL if is_detail else shape_of(part))
    return Phrase(line, text, parts, shapes, joined)


def _cut(text: str) -> Iterator[str]:
    for part in re.split("[,，、]", text):
        pieces = _AND.split(part)
        # The "and" of "Department of Health and Human Services" joins no people.
        is_one = len(pieces) > 1 and pieces[0].strip() and shape_of(bare(pieces[0])) is Shape.DETAIL
        yield from [part] if is_one else pieces


def _is_family_name(part: str, shape: Shape) -> bool:
    return shape is Shape.PART and not is_initials(part.split()[-1])


def _ends_in_initial(part: str, shape: Shape) -> bool:
    """Like "Vinod P", which is a whole name unless a family name stands beside it."""
    return shape is Shape.PART and " " in part and is_initials(part.split()[-1])


def read_phrase(phrase: Phrase, usual: Use | None) -> list[Finding]:
    """`usual` is what commas do in the rest of the file."""
    use = phrase.use or usual
    if use is Use.INVERSION and len(phrase.parts) > 1 and set(phrase.shapes[:2]) <= {Shape.NAME, Shape.PART}:
        return _inverted(phrase)
    if Shape.NAME not in phrase.shapes and len(phrase.parts) > 1 and not phrase.use:
        return [problem(phrase.line, phrase.text, NOT_A_NAME)]
    if len(phrase.parts) < 2 or phrase.shapes[0] is Shape.DETAIL:
        return _listed(phrase, keep_details=len(phrase.parts) < 2)
    if use is Use.AFFILIATION and usual is not Use.LIST:
        reason = "This follows an affiliation, so it may be a place. Put each person on a line of their own."
        pairs = list(zip(phrase.parts, phrase.shapes, strict=True))
        doubts = [problem(phrase.line, part, reason) for part, shape in pairs[2:] if shape is Shape.NAME]
        return [person(phrase.line, *pairs[0]), *doubts]
    if use is None or (phrase.shapes[:2] == [Shape.NAME, Shape.PART] and len(phrase.parts) == 2 and not phrase.joined):
        return [problem(phrase.line, phrase.text, _UNCLEAR)]
    return _listed(phrase, keep_details=phrase.use is Use.LIST)


def _listed(phrase: Phrase, keep_details: bool) -> list[Finding]:
    pairs = zip(phrase.parts, phrase.shapes, strict=True)
    return [person(phrase.line, part, shape) for part, shape in pairs if keep_details or shape is not Shape.DETAIL]


def _inverted(phrase: Phrase) -> list[Finding]:
    parts, shapes = phrase.parts, phrase.shapes
    # A reference list: "Brandt, A., Sesay, O."
    if len(parts) % 2 == 0 and all(is_initials(given.split()[-1]) for given in parts[1::2]):
        return [_turned(phrase.line, *pair) for pair in zip(parts[::2], parts[1::2], strict=True)]
    if len(parts) == 2 and phrase.joined and "," not in phrase.text:
        return _listed(phrase, keep_details=True)
    if len(parts) == 2 or shapes[2] in (Shape.DETAIL, Shape.OTHER) or is_place(parts[2]):
        return [_turned(phrase.line, parts[0], parts[1])]
    if shapes.count(Shape.NAME) * 3 >= len(shapes) * 2:
        return _listed(phrase, keep_details=True)
    return [problem(phrase.line, phrase.text, _UNCLEAR)]


def _turned(line: int, family: str, given: str) -> Finding:
    *first, last = given.split()
    is_suffixed = bool(first) and last.lower().rstrip(".") in vocabulary.SUFFIXES
    return entry(line, f"{' '.join(first)} {family} {last}" if is_suffixed else f"{given} {family}")


def person(line: int, text: str, shape: Shape) -> Finding:
    if shape is Shape.NAME or _ends_in_initial(text, shape):
        return problem(line, text, INCOMPLETE) if is_initials(text) else entry(line, text)
    return problem(line, text, INCOMPLETE if shape is Shape.PART else NOT_A_NAME)


def entry(line: int, name: str) -> Finding:
    try:
        return Entry(names.clean(name), line)
    except UserError as error:
        return problem(line, name, str(error))
