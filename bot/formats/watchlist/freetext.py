"""Cuts a list that has no columns into the texts that may hold names."""

import re
from dataclasses import replace

from bot.formats.watchlist import linebreaks
from bot.formats.watchlist.headers import heads_other_things, is_heading
from bot.formats.watchlist.model import (
    Entry,
    Finding,
    Line,
    check_separators,
    holds_name,
    problem,
    read_names,
)
from bot.rules.names import Style
from bot.rules.names.surroundings import has_bullet

_NOT_AMONG_PEOPLE = "Its heading says that this is no person to follow."
_ABOVE_THE_LIST = "This stands above the list, so it was taken for a title."
_HEADER_LINES = 5  # how far down the heading of a single column may stand
_RULE = re.compile(r"\s*(?:={3,}|-{3,})\s*")
_COMMENT = re.compile(r"\s*(?:#(?!\d)|//|%|<!--|```|\[[^\[\]]{1,100}\]: \S+$)")
# Finds something in any line that is more than a rule, a bullet or a list's number.
_CONTENT = re.compile(r"[^\W\d_]|\d(?!\d{0,9}[.)]\s*$)|[?\ufffd]")


def read_lines(lines: list[Line]) -> list[Finding]:
    """The people on these lines, none of which is blank, and what was left out."""
    check_separators(line.text for line in lines)
    lines, findings = _without_other_sections(lines)
    lines = [line for line in _without_underlined_title(lines) if _CONTENT.search(line.text)]
    lines = linebreaks.join_wrapped([line for line in lines if not is_comment(line.text)])
    start = _start_of_list(lines)
    for number, text in lines[:start]:
        if holds_name(text) and not _is_label(text):
            findings.append(problem(number, text, _ABOVE_THE_LIST))
    for number, text in lines[start:]:
        if not _is_label(text):
            findings += read_names(number, text)
    if len(findings) == 1:
        return [_as_list(findings[0])]
    return sorted(findings, key=lambda finding: finding.line)


def is_comment(line: str) -> bool:
    """Whether a line is a comment, or in Markdown a heading, a fence or a link's address."""
    return bool(_COMMENT.match(line))


def _as_list(only: Finding) -> Finding:
    """Read a file that holds only "Ada Brandt, Omar Sesay" as two people by default."""
    mention = only.mention if isinstance(only, Entry) else None
    if isinstance(only, Entry) and mention and (both := mention.in_style(Style.TWO_PEOPLE)):
        return replace(only, mention=mention._replace(likeliest=both))
    return only


def _without_other_sections(lines: list[Line]) -> tuple[list[Line], list[Finding]]:
    """The lines that may hold people, and a problem for each under a heading like "Keywords:"."""
    kept = []
    left_out: list[Finding] = []
    is_other_section = False
    previous_item = None
    for line in lines:
        label, colon, _ = line.text.partition(":")
        names_no_people = len(label.split()) <= 3 and heads_other_things(label)
        if _is_label(line.text) or line.text.startswith("#"):
            is_other_section = names_no_people
            previous_item = None
            kept.append(line)
            continue
        if colon or (previous_item and line.number > previous_item + 1):
            is_other_section = False
        previous_item = line.number
        if is_other_section or (colon and names_no_people):
            left_out.append(problem(line.number, line.text, _NOT_AMONG_PEOPLE))
        else:
            kept.append(line)
    return kept, left_out


def _without_underlined_title(lines: list[Line]) -> list[Line]:
    rules = [line.number for line in lines if _RULE.fullmatch(line.text)]
    # A rule under the first line makes it a title, unless the second line has a rule too.
    is_underlined = bool(rules) and rules[0] == lines[0].number + 1 and rules[0] + 2 not in rules
    return lines[1:] if is_underlined else lines


def _start_of_list(lines: list[Line]) -> int:
    """How many lines at the top are a title, and not part of the list.

    A title stands above a heading such as "Name", is the only line without a bullet, or is set off
    by a blank line and is no name.
    """
    for index, line in enumerate(lines[:_HEADER_LINES]):
        if is_heading(line.text) and sum(holds_name(text) for _, text in lines[:index]) <= 1:
            return index
        if has_bullet(line.text) or _is_label(line.text):
            break  # The list has begun, so "Students" would head only a section of it.
    if len(lines) < 2 or has_bullet(lines[0].text):
        return 0
    first, *others = lines
    if len(others) > 1 and all(has_bullet(text) for _, text in others):
        return int(holds_name(others[0].text))
    is_set_off = others[0].number > first.number + 1 and " " in first.text.strip()
    return int(is_set_off and not holds_name(first.text))


def _is_label(text: str) -> bool:
    ends_in_colon = text.rstrip(" *_\t").endswith(":") and not has_bullet(text.lstrip("*"))
    return ends_in_colon or is_heading(text)
