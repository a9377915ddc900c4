"""Reads a list that has no columns: names on lines, with whatever people write around them."""

import re
from collections import Counter
from typing import NamedTuple

from bot.formats.watchlist import linebreaks, pubmed, vocabulary
from bot.formats.watchlist.commas import CommaUse, Phrase
from bot.formats.watchlist.decorations import bare, has_bullet, is_comment
from bot.formats.watchlist.headers import is_heading
from bot.formats.watchlist.model import NOT_A_NAME, Finding, Line, check_count, has_entry, problem
from bot.formats.watchlist.segments import cut_line, has_name, read_line, unquoted
from bot.formats.watchlist.shapes import Shape, is_title, plain_words, shape_of

NOT_AMONG_PEOPLE = "Its heading says that this is no person to follow."
_ABOVE_THE_LIST = "This stands above the list, so it was taken for a title."
_HEADER_LINES = 5  # how far down the heading of a single column may stand
_PARTS_PER_NAME = 8  # at most, between commas: the name and its affiliation
_RULE = re.compile(r"\s*(?:={3,}|-{3,})\s*")
# More than a rule, a bullet or a list's number.
_CONTENT = re.compile(r"[^\W\d_]|\d(?!\d*[.)]\s*$)|[?\ufffd]")


class CutLine(NamedTuple):
    number: int
    text: str
    phrases: list[Phrase]


def read_lines(lines: list[Line]) -> list[Finding]:
    """The people on these lines, none of which is blank, and what was left out."""
    check_count(sum(line.text.count(",") for line in lines) // _PARTS_PER_NAME)
    lines, other_sections = _split_off_other_sections(lines)
    lines = linebreaks.join_wrapped(_with_content(lines))
    lines = linebreaks.pair_broken_names(lines)
    cut_lines, unclear = _cut_all(lines)
    findings = pubmed.settle(_read_list(cut_lines)) + other_sections + unclear
    return sorted(findings, key=lambda finding: finding.line)


def _split_off_other_sections(lines: list[Line]) -> tuple[list[Line], list[Finding]]:
    """The lines that may hold people, and a problem for each under a heading like "Keywords:"."""
    kept = []
    left_out: list[Finding] = []
    is_other_section = False
    previous_item = None
    for line in lines:
        label, colon, _ = line.text.partition(":")
        names_no_people = _names_no_people(label)
        if _is_label(line.text) or line.text.startswith("#"):
            is_other_section = names_no_people
            previous_item = None
            kept.append(line)
            continue
        if colon or (previous_item and line.number > previous_item + 1):
            is_other_section = False
        previous_item = line.number
        if is_other_section or (colon and names_no_people):
            left_out.append(problem(line.number, line.text, NOT_AMONG_PEOPLE))
        else:
            kept.append(line)
    return kept, left_out


def _names_no_people(label: str) -> bool:
    words = plain_words(label)
    return 0 < len(words) <= 2 and words[-1] in vocabulary.NOT_PEOPLE


def _with_content(lines: list[Line]) -> list[Line]:
    """The lines without comments, rules and an underlined title."""
    rules = [line.number for line in lines if _RULE.fullmatch(line.text)]
    # Rules that part every line from the next underline nothing.
    is_underlined = bool(rules) and rules[0] == lines[0].number + 1
    if is_underlined and rules[0] + 2 not in rules:
        lines = lines[1:]
    return [line for line in lines if _CONTENT.search(line.text) and not is_comment(line.text)]


def _cut_all(lines: list[Line]) -> tuple[list[CutLine], list[Finding]]:
    """The phrases of each line, and a problem for each line with an unclear break in it."""
    cut_lines = []
    unclear: list[Finding] = []
    part_count = 0
    for number, text in lines:
        pieces = linebreaks.split_cell(unquoted(text))
        if pieces is None:
            unclear.append(problem(number, text, linebreaks.UNCLEAR_BREAK))
            continue
        for piece in pieces:
            phrases = cut_line(number, piece)
            cut_lines.append(CutLine(number, piece, phrases))
            part_count += sum(len(phrase.parts) for phrase in phrases)
            check_count(part_count // _PARTS_PER_NAME)
    return cut_lines, unclear


def _read_list(lines: list[CutLine]) -> list[Finding]:
    usual = _usual_use(lines)
    start = _start_of_list(lines)
    findings: list[Finding] = []
    for index, line in enumerate(lines):
        if _is_label(line.text):
            continue
        people = read_line(line.phrases, usual)
        is_named = has_entry(people)
        follows_gap = index == 0 or lines[index - 1].number < line.number - 1
        if is_named and (index < start or (index == 0 and _stands_above_bullets(lines))):
            findings.append(problem(line.number, line.text, _ABOVE_THE_LIST))
        elif is_named:
            findings += people
        elif index >= start and not _is_title(line.text, not findings, follows_gap):
            findings += people or [problem(line.number, line.text, NOT_A_NAME)]
    return findings


def _usual_use(lines: list[CutLine]) -> CommaUse | None:
    """What commas do in this file, if most of the phrases that need no context agree."""
    phrases = [phrase for line in lines for phrase in line.phrases]
    if len(phrases) == 1 and has_name(phrases):
        return CommaUse.LIST
    votes = Counter(phrase.use for phrase in phrases if phrase.use)
    if not votes:
        return None
    without_commas = sum(len(phrase.parts) == 1 for phrase in phrases)
    use, count = votes.most_common(1)[0]
    if count * 2 < votes.total() + without_commas:
        return None
    return use


def _start_of_list(lines: list[CutLine]) -> int:
    """The index of a heading such as "Name", above which only titles stand, or else 0."""
    names_above = 0
    for index, line in enumerate(lines[:_HEADER_LINES]):
        if is_heading(line.text):
            return index
        names_above += has_name(line.phrases)
        if names_above > 1 or has_bullet(line.text) or _is_label(line.text):
            break  # The list has begun, so "Students" would head only a section of it.
    return 0


def _stands_above_bullets(lines: list[CutLine]) -> bool:
    """Whether all lines but the first are items with names. Rows of digits are no such items."""
    first, *others = lines
    if has_bullet(first.text) or not all(has_bullet(line.text) for line in others):
        return False
    return sum(has_name(line.phrases) for line in others) > 1


def _is_label(text: str) -> bool:
    if is_heading(text):
        return True
    return text.rstrip(" *_\t").endswith(":") and not has_bullet(text.lstrip("*"))


def _is_title(text: str, is_first: bool, follows_gap: bool) -> bool:
    """Whether a line without a name needs no report, as "Gemini Team" amid the names does."""
    if not is_title(text) or "@" in text:
        return False
    if is_first:
        return True
    return follows_gap and len(text.split()) <= 2 and shape_of(bare(text)) is Shape.DETAIL
