"""Reads the cells of a table that are meant to hold a name, or a part of one."""

from bot.formats.watchlist import linebreaks
from bot.formats.watchlist.commas import CommaUse
from bot.formats.watchlist.decorations import bare, without_asides
from bot.formats.watchlist.model import NOT_A_NAME, Entry, Finding, Row, entry, problem
from bot.formats.watchlist.segments import cut_line, read_line
from bot.formats.watchlist.shapes import NAME_OR_PART, Shape, is_place, shape_of
from bot.rules import names

_SAMPLE_CHARS = 300
_NO_RESULT = "This formula has no saved result. Open the file and save it again."


def read_cell(row: Row, cell: str, mostly_inverted: bool) -> list[Finding]:
    """The people in a cell. `mostly_inverted` says that its column has the family name first."""
    if not cell:
        return [row_problem(row, "This row has no name.")]
    if cell.startswith("="):
        return [problem(row.line, cell, _NO_RESULT)]
    text = bare(without_asides(cell))
    if len(row.filled) > 1 and _is_unusual_name(text):
        return [entry(row.line, text)]
    lines = linebreaks.split_cell(cell)
    if lines is None:
        return [problem(row.line, cell, linebreaks.UNCLEAR_BREAK)]
    findings = []
    for line in lines:
        findings += read_line(cut_line(row.line, line), _comma_use(line, mostly_inverted))
    return findings or [problem(row.line, cell, NOT_A_NAME)]


def read_name_parts(line: int, cells: list[str]) -> Finding:
    """The person whose given name is in the first of these cells, and family name in the last."""
    parts = [bare(without_asides(cell).replace(",", " ")) for cell in cells]
    name = " ".join(filter(None, parts))
    if parts[0] and parts[-1]:
        has_two_halves = NAME_OR_PART.issuperset([shape_of(parts[0]), shape_of(parts[-1])])
        # "See" is a name only beside "Amara".
        if has_two_halves or shape_of(name) is Shape.NAME:
            return entry(line, name)
    return problem(line, " ".join(cells), NOT_A_NAME)


def row_problem(row: Row, reason: str) -> Finding:
    return problem(row.line, ", ".join(row.filled), reason)


def is_name(cell: str) -> bool:
    findings = read_line(cut_line(0, cell[:_SAMPLE_CHARS]), CommaUse.INVERSION)
    return bool(findings) and isinstance(findings[0], Entry) and not is_place(cell)


def is_inverted(cell: str) -> bool:
    return any(phrase.use is CommaUse.INVERSION for phrase in cut_line(0, cell[:_SAMPLE_CHARS]))


def is_single_word(cell: str) -> bool:
    return " " not in cell and shape_of(bare(cell)) is Shape.PART


def is_team(text: str) -> bool:
    return text.lower().endswith((" team", " collaboration")) and names.is_group(text)


def _is_unusual_name(text: str) -> bool:
    """True of what only a column vouches for: a team, a single name, or a missed capital."""
    if is_team(text) or (is_single_word(text) and text.istitle()):
        return True
    if len(text.split()) != 2 or shape_of(text) is not Shape.OTHER:
        return False
    return shape_of(text.title()) is Shape.NAME


def _comma_use(cell: str, mostly_inverted: bool) -> CommaUse | None:
    """What a comma does in a cell, which usually holds one person.

    Only the column tells "Ada Brandt, Omar Sesay" from "García Márquez, Gabriel José".
    """
    shapes = {shape_of(bare(part)) for part in cell.split(",")[:2]}
    if shapes == {Shape.NAME} and not mostly_inverted:
        return None
    return CommaUse.INVERSION
