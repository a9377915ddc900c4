"""Reads the people in a table, with a header or without."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from bot.errors import UserError
from bot.formats.watchlist import export
from bot.formats.watchlist.commas import INCOMPLETE, NOT_A_NAME, Use, entry
from bot.formats.watchlist.freetext import cut_line, read_line
from bot.formats.watchlist.headers import Header, Role, role_of
from bot.formats.watchlist.model import MAX_COLUMNS, Entry, Finding, Row, check_count, problem
from bot.formats.watchlist.shapes import Shape, bare, is_comment, is_place, is_title, shape_of, without_asides
from bot.rules import names

ADD_HEADER = "Add a header row with “Name”, or with “First name” and “Last name”"
_SAMPLE_ROWS = 50
# Other people's tables have a "Category" of staff and a count of "Papers", so the cells must fit the heading.
_OPTION_CELLS = {
    Role.PAPERS: r"\d{4}\.\d{4}|/\d{7}",
    Role.CATEGORY: r"(?i)^(?:cs|econ|eess|math|nlin|physics|stat|(?:astro|cond|gr|hep|math|nucl|q|quant)-\w+)(?:\.|$)",
    Role.PING: r"<@&|\d{17}",
}


def read_table(rows: list[Row], header: Header) -> list[Finding]:
    body = [row for row in rows if row.line > header.row.line and _is_content(row, header)]
    reason = "This stands above the header, so it was taken for a title."
    above = [row for row in rows if row.line < header.row.line and not is_comment(row.filled[0])]
    findings: list[Finding] = [problem(row.line, row.filled[0], reason) for row in above if _is_name(row.filled[0])]
    is_export = Role.NOT_PAPERS in header.roles
    header = header if is_export else _with_real_options(header, body)
    halves = _halves(header, body)
    if not is_export and not halves and body and all(_share(body, c, _is_word) > 0.5 for c in header.full_names):
        raise UserError(f"its column of names holds single words, not full names. {ADD_HEADER}")
    turned = any(_share(body, column, _is_turned) > 0.5 for column in header.full_names)
    for row in body:
        found = [_exported(row, header)] if is_export else list(_people(row, header, halves, turned))
        findings += [_with_options(finding, row, header) for finding in found]
        check_count(len(findings))
    return findings


def name_columns(rows: list[Row]) -> list[int]:
    """The columns of a table without a header that hold mostly names."""
    sample = [row for row in rows if len(row.filled) > 1][:_SAMPLE_ROWS]
    width = min(max((len(row.cells) for row in sample), default=0), MAX_COLUMNS)
    found = [column for column in range(width) if _share(sample, column, _is_name) > 0.5]
    # People differ from row to row; their town does not.
    varied = [column for column in found if len({row.cell(column) for row in sample}) > 0.6 * len(sample)]
    return varied or found


def read_column(rows: list[Row], column: int) -> list[Finding]:
    findings: list[Finding] = []
    turned = _share(rows, column, _is_turned) > 0.5
    for row in rows:
        if not is_comment(row.filled[0]) and (findings or not _is_preamble(row, column)):
            findings += _cell(row, row.cell(column), turned)
        check_count(len(findings))
    return findings


def _is_preamble(row: Row, column: int) -> bool:
    """A title, or a header whose word for the names is not a known one."""
    roles = [role_of(cell) for cell in row.filled[:MAX_COLUMNS]]
    is_header = sum(role is not None for role in roles) * 2 >= len(row.filled)
    if _is_name(row.cell(column)):
        return is_header and Role.OTHER in roles
    return is_header or is_title(" ".join(row.filled))


def _is_content(row: Row, header: Header) -> bool:
    """Not a comment, a rule, or the header over again."""
    is_header = [cell.lower() for cell in row.filled] == [cell.lower() for cell in header.row.filled]
    is_rule = len(row.cell(header.column(Role.TOPIC))) == 0 or set("".join(row.filled)) <= set("-:=+ ")
    is_rule = is_rule and not any(map(str.isalpha, "".join(row.cells)))
    return not (is_header or is_rule or re.match(r"#\s|//|```", row.cells[0]))


def _share(rows: list[Row], column: int, test: Callable[[str], bool]) -> float:
    cells = [row.cell(column) for row in rows[:_SAMPLE_ROWS] if row.cell(column)]
    return sum(map(test, cells)) / max(len(cells), min(len(rows), _SAMPLE_ROWS) / 2, 1)


def _is_name(cell: str) -> bool:
    found = read_line(cut_line(0, cell[:300]), Use.INVERSION)
    return bool(found) and isinstance(found[0], Entry) and not is_place(cell)


def _is_turned(cell: str) -> bool:
    return any(phrase.use is Use.INVERSION for phrase in cut_line(0, cell[:300]))


def _is_word(cell: str) -> bool:
    return shape_of(bare(cell)) is Shape.PART and " " not in cell


def _halves(header: Header, body: list[Row]) -> tuple[int, int] | None:
    """None if the "Name" that stands beside a given or family name is the whole name."""
    if not header.halves or Role.NAME not in (header.roles[column] for column in header.halves):
        return header.halves
    name, half = sorted(header.halves, key=lambda column: header.roles[column] is not Role.NAME)
    repeats = sum(row.cell(half) in row.cell(name) != row.cell(half) for row in body)
    return None if repeats * 2 > len(body) else header.halves


def _people(row: Row, header: Header, halves: tuple[int, int] | None, turned: bool) -> Iterator[Finding]:
    if halves and all(map(row.cell, halves)):
        yield _joined(row, [row.cell(halves[0]), row.cell(header.column(Role.MIDDLE)), row.cell(halves[1])])
        return
    columns = [column for column in header.full_names if row.cell(column)]
    if halves and not any(_is_name(row.cell(column)) for column in columns):
        half = row.cell(halves[0]) or row.cell(halves[1])
        yield entry(row.line, half) if _is_team(half) else problem(row.line, ", ".join(row.filled), INCOMPLETE)
        return
    for column in columns or header.full_names[:1]:
        spills = any(map(str.strip, row.cells[len(header.row.cells) :]))
        if spills and not _is_name(row.cell(column)):
            yield problem(row.line, ", ".join(row.filled), "This row has too many cells. Put the name in quotes.")
        else:
            yield from _cell(row, row.cell(column), turned)


def _joined(row: Row, cells: list[str]) -> Finding:
    parts = [bare(without_asides(cell).replace(",", " ")) for cell in cells]
    name = " ".join(filter(None, parts))
    if parts[0] and parts[-1] and {shape_of(parts[0]), shape_of(parts[-1])} <= {Shape.NAME, Shape.PART}:
        return entry(row.line, name)
    return problem(row.line, " ".join(cells), NOT_A_NAME)


def _cell(row: Row, cell: str, turned: bool) -> list[Finding]:
    """`turned` says that the column mostly has the family name first."""
    if not cell:
        return [problem(row.line, ", ".join(row.filled), "This row has no name.")]
    if cell.startswith("="):
        return [problem(row.line, cell, "This formula has no saved result. Open the file and save it again.")]
    text = bare(without_asides(cell))
    if len(row.filled) > 1 and _is_unusual_name(text):
        return [entry(row.line, text)]
    # A line break in a cell may wrap one name or separate several.
    lines = cell.split("\n") if _is_name(cell.split("\n")[0]) else [cell.replace("\n", " ")]
    found = [finding for line in lines for finding in read_line(cut_line(row.line, line), _use_in(line, turned))]
    return found or [problem(row.line, cell, NOT_A_NAME)]


def _is_unusual_name(text: str) -> bool:
    """A column vouches for what a plain list cannot: a team, a person with one name, or a missed capital."""
    lacks_capital = len(text.split()) == 2 and shape_of(text) is Shape.OTHER and shape_of(text.title()) is Shape.NAME
    return _is_team(text) or (_is_word(text) and text.istitle()) or lacks_capital


def _is_team(text: str) -> bool:
    return text.lower().endswith((" team", " collaboration")) and names.is_group(text)


def _use_in(cell: str, turned: bool) -> Use | None:
    """One cell holds one person, but "Ada Brandt, Omar Sesay" cannot be told from "García Márquez, Gabriel José"."""
    is_unclear = not turned and all(shape_of(bare(part)) is Shape.NAME for part in cell.split(",")[:2])
    return None if is_unclear else Use.INVERSION


def _exported(row: Row, header: Header) -> Finding:
    """Byline wrote these names, so they need not look like names."""
    name, topic = row.cell(header.full_names[0] if header.full_names else None), row.cell(header.column(Role.TOPIC))
    if bool(name) == bool(topic):
        return problem(row.line, ", ".join(row.filled), "A row needs either a name or a topic.")
    return Entry(export.read_text(topic), row.line, topic=True) if topic else entry(row.line, export.read_text(name))


def _with_real_options(header: Header, body: list[Row]) -> Header:
    roles = list(header.roles)
    for column, role in enumerate(roles):
        if role in _OPTION_CELLS and not any(re.search(_OPTION_CELLS[role], row.cell(column)) for row in body):
            roles[column] = Role.OTHER
    return replace(header, roles=roles)


def _with_options(finding: Finding, row: Row, header: Header) -> Finding:
    """A row with an unreadable option is left out whole: without it, the subscription would be another one."""
    if not isinstance(finding, Entry):
        return finding
    try:
        return replace(
            finding,
            papers=export.read_papers(row.cell(header.column(Role.PAPERS))),
            not_papers=export.read_papers(row.cell(header.column(Role.NOT_PAPERS))),
            category=export.read_text(row.cell(header.column(Role.CATEGORY))),
            ping=export.read_role(row.cell(header.column(Role.PING))),
        )
    except UserError as error:
        return problem(row.line, finding.name, str(error))
