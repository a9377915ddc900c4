"""Reads a file of any kind, and decides whether enough of it was understood."""

from collections.abc import Container
from dataclasses import replace

from bot.errors import UserError
from bot.formats.watchlist import decoding, export, layouts, workbook
from bot.formats.watchlist.model import (
    MAX_BYTES,
    Entry,
    Finding,
    Problem,
    Watchlist,
    check_count,
    excerpt,
    problem,
)
from bot.rules import names
from bot.rules.names.shapes import Shape, shape_of

_SHOWN_NAMES = 20
_NOT_UNICODE = "not Unicode, so it was read as Windows-1252 (Western European)"
_YAML_NOTE = "This file is YAML. Its names were read, and its keywords and settings passed over."
_NOT_A_NAME = "This was not taken for a name. If it is one, give it to /track."


def read(content: bytes, filename: str) -> Watchlist:
    """What a file holds, before `settled` chooses how to read its names.

    The file's name serves only in messages. Raises UserError if it holds no list.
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


def settled(file: Watchlist, signed: Container[str]) -> Watchlist:
    """The file with an entry for each person. `signed` are the names that arXiv's records hold."""
    interpretations = iter(names.settle(file.mentions, signed))
    entries = []
    problems = list(file.problems)
    for entry in file.entries:
        if not entry.mention:
            entries.append(entry)
            continue
        meant = next(interpretations)
        entries += [replace(entry, name=name, mention=None) for name in meant.people]
        if meant.left_out:
            problems.append(problem(entry.line, meant.left_out, _NOT_A_NAME))
    if not entries:
        raise UserError(f"Nothing was imported: {_refusal('it holds no names', problems)}.")
    return Watchlist(entries, sorted(problems, key=lambda each: each.line), file.notes)


def _read_text_file(content: bytes) -> Watchlist:
    text, is_unicode = decoding.decode(content)
    if is_unicode:
        return _read_text(text)
    try:
        watchlist = _read_text(text)
    except UserError as error:
        advice = "If that is wrong, save it as UTF-8"
        raise UserError(f"{error}. The file is {_NOT_UNICODE}. {advice}") from error
    # These are the names that another code page would have changed.
    accented = {excerpt(each.name): None for each in watchlist.entries if not each.name.isascii()}
    shown = ", ".join(list(accented)[:_SHOWN_NAMES])
    note = f"This file is {_NOT_UNICODE}. If a name looks wrong, untrack it, save the file as UTF-8"
    note += f" and import it again. Accented names: {shown or 'none'}."
    return replace(watchlist, notes=[*watchlist.notes, note])


def _read_text(text: str) -> Watchlist:
    from bot.formats.watchlist import yaml_lists  # An idle bot need not hold the YAML library.

    findings = yaml_lists.read(text)
    if findings is None:
        return _accept(layouts.read_text(text.split("\n")))
    return replace(_accept(findings), notes=[_YAML_NOTE])


def _read_workbook(sheets: list[workbook.Sheet]) -> Watchlist:
    """One sheet that cannot be read is a problem, and spoils none of the others."""
    if not sheets:
        raise UserError("it is empty")
    findings: list[Finding] = []
    for title, rows in sheets:
        try:
            sheet = _accept(layouts.read_sheet(rows))
        except UserError as error:
            if len(sheets) == 1:
                raise
            findings.append(problem(rows[0].line, title, f"This sheet was left out: {error}."))
            continue
        where = f" (Sheet “{excerpt(title)}”)" if len(sheets) > 1 else ""
        findings += sheet.entries
        findings += [replace(each, reason=each.reason + where) for each in sheet.problems]
    return _accept(findings)


def _accept(findings: list[Finding]) -> Watchlist:
    """The findings as a watchlist. Raises UserError if too few of them are names."""
    entries = [finding for finding in findings if isinstance(finding, Entry)]
    problems = [finding for finding in findings if isinstance(finding, Problem)]
    if not entries:
        raise UserError(_refusal("it holds no names", problems))
    likely = [each for each in entries if not each.mention or each.mention.likeliest.people]
    check_count(len(likely), allowance=0)
    # Refuse a file that is mostly not names. Text on the same line as a name does not count
    # against it, and nor does an affiliation on a line of its own.
    with_names = {entry.line for entry in likely}
    others = [entry for entry in entries if entry.line not in with_names]
    not_names = [entry for entry in others if shape_of(entry.name) is not Shape.DETAIL]
    if len(not_names) > max(len(likely), 1):
        first = problem(not_names[0].line, not_names[0].name, _NOT_A_NAME)
        raise UserError(_refusal("most of it is not a list of names", [first]))
    mentions = iter(names.in_company([entry.mention for entry in entries if entry.mention]))
    entries = [replace(each, mention=next(mentions)) if each.mention else each for each in entries]
    return Watchlist(entries, problems)


def _refusal(verdict: str, problems: list[Problem]) -> str:
    if not problems:
        return verdict
    first = problems[0]
    return f"{verdict}. Line {first.line}, “{first.text}”: {first.reason.rstrip('.')}"
