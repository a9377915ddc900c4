"""Reads a file of any kind, and decides whether enough of it was understood."""

from dataclasses import replace

from bot.errors import UserError
from bot.formats.watchlist import decoding, export, layouts, workbook
from bot.formats.watchlist.decorations import without_asides
from bot.formats.watchlist.freetext import NOT_AMONG_PEOPLE
from bot.formats.watchlist.model import (
    MAX_BYTES,
    NOT_A_NAME,
    Entry,
    Finding,
    Problem,
    Watchlist,
    check_count,
    excerpt,
    problem,
)
from bot.formats.watchlist.shapes import Shape, shape_of

_MAX_PROBLEMS_PER_NAME = 4
_MAX_DETAIL_WORDS = 7
_MAX_SHOWN_CHARS = 400
_NOT_UNICODE = "not Unicode, so it was read as Windows-1252 (Western European)"
_YAML_NOTE = "This file is YAML. Its names were read, and its keywords and settings passed over."


def read(content: bytes, filename: str) -> Watchlist:
    """What a file holds. Its name serves only in messages.

    Raises UserError if the file cannot be read with confidence.
    """
    try:
        if len(content) > MAX_BYTES:
            advice = "Keep only the names, or split it"
            raise UserError(f"it is larger than {MAX_BYTES >> 20} MiB. {advice}")
        if workbook.is_archive(content):
            watchlist = _read_workbook(workbook.sheets(content))
        else:
            watchlist = _read_text_file(content)
    except UserError as error:
        raise UserError(f"Cannot read {excerpt(filename) or 'the file'}: {error}.") from error
    return export.with_topics_as_meant(watchlist, content)


def _read_text_file(content: bytes) -> Watchlist:
    text, is_unicode = decoding.decode(content)
    if is_unicode:
        return _read_text(text)
    try:
        watchlist = _read_text(text)
    except UserError as error:
        advice = "If that is wrong, save it as UTF-8"
        raise UserError(f"{error}. The file is {_NOT_UNICODE}. {advice}") from error
    return replace(watchlist, notes=[*watchlist.notes, _encoding_note(watchlist.entries)])


def _read_text(text: str) -> Watchlist:
    from bot.formats.watchlist import yaml_lists  # An idle bot need not hold the YAML library.

    findings = yaml_lists.read(text)
    if findings is None:
        return _accept(layouts.read_text(text.split("\n")))
    return replace(_accept(findings, ignoring=yaml_lists.UNKNOWN_KEY), notes=[_YAML_NOTE])


def _encoding_note(entries: list[Entry]) -> str:
    """Says how a file was read, and shows the names that another code page would have changed."""
    names = dict.fromkeys(entry.name for entry in entries)
    accented = [excerpt(name) for name in names if not name.isascii()]
    if not accented:
        return f"This file is {_NOT_UNICODE}. If a name looks wrong, save the file as UTF-8."
    shown: list[str] = []
    for name in accented:
        if len(", ".join([*shown, name])) > _MAX_SHOWN_CHARS:
            shown.append(f"and {len(accented) - len(shown):,} more")
            break
        shown.append(name)
    return (
        f"This file is {_NOT_UNICODE}. Its accented names are: {', '.join(shown)}. "
        "If they look wrong, untrack them, save the file as UTF-8 and import it again."
    )


def _read_workbook(sheets: list[workbook.Sheet]) -> Watchlist:
    if not sheets:
        raise UserError("it is empty")
    if len(sheets) == 1:
        return _accept(layouts.read_sheet(sheets[0].rows))
    findings: list[Finding] = []
    for sheet in sheets:
        findings += _read_one_of_several(sheet)
    return _accept(findings)


def _read_one_of_several(sheet: workbook.Sheet) -> list[Finding]:
    """What a sheet holds. One that cannot be read is a problem, and spoils none of the others."""
    try:
        watchlist = _accept(layouts.read_sheet(sheet.rows))
    except UserError as error:
        return [problem(sheet.rows[0].line, sheet.title, f"This sheet was left out: {error}.")]
    findings: list[Finding] = list(watchlist.entries)
    for left_out in watchlist.problems:
        reason = f"{left_out.reason} (Sheet “{excerpt(sheet.title)}”)"
        findings.append(replace(left_out, reason=reason))
    return findings


def _accept(findings: list[Finding], ignoring: str = NOT_AMONG_PEOPLE) -> Watchlist:
    """The findings as a watchlist. Raises UserError if too few of them are names.

    Problems with the reason `ignoring` are reported, but do not count against the file.
    """
    if not findings:
        raise UserError("it holds no names")
    entries = [finding for finding in findings if isinstance(finding, Entry)]
    problems = [finding for finding in findings if isinstance(finding, Problem)]
    check_count(len(entries), allowance=0)
    counted = [left_out for left_out in problems if left_out.reason != ignoring]
    doubts = [left_out for left_out in counted if not _is_detail(left_out)]
    if not entries:
        raise _refusal("it holds no readable names", doubts or problems)
    if len(doubts) > len(entries) or len(counted) > _MAX_PROBLEMS_PER_NAME * len(entries):
        raise _refusal("most of it is not a list of names", doubts or counted)
    return Watchlist(entries, problems)


def _is_detail(left_out: Problem) -> bool:
    """True of an address or an affiliation on a line of its own, which casts no doubt on names."""
    if left_out.reason != NOT_A_NAME or len(left_out.text.split()) > _MAX_DETAIL_WORDS:
        return False
    return shape_of(without_asides(left_out.text)) is Shape.DETAIL


def _refusal(verdict: str, problems: list[Problem]) -> UserError:
    first = problems[0]
    reason = first.reason.rstrip(".")
    return UserError(f"{verdict}. Line {first.line}, “{first.text}”: {reason}")
