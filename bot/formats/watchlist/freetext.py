"""Reads a list that has no columns: names on lines, with whatever people write around them."""

import re
from collections import Counter

from bot.formats.watchlist.commas import NOT_A_NAME, Phrase, Use, phrases, read_phrase
from bot.formats.watchlist.headers import is_heading
from bot.formats.watchlist.model import Entry, Finding, check_count, problem
from bot.formats.watchlist.shapes import Shape, bare, has_bullet, is_comment, is_title, shape_of, without_asides

_RULE = re.compile(r"\s*(?:={3,}|-{3,})\s*")
_DASH = re.compile(r"\s(?:--?|[–—@]|at|from)\s|—|(?<=\S) {4,}(?=\S)")
_SEPARATOR = re.compile(r"[;；|\t•·]| / ")
_BETWEEN_RECIPIENTS = re.compile(r"(?<=>)\s?,(?=[^<>]{1,200}<[^<>@]{1,64}@)")
_CONTENT = re.compile(r"[^\W\d_]|\d(?!\d*[.)]\s*$)|[?\ufffd]")  # more than a rule, a bullet or a list's number
_ALL_QUOTED = re.compile(r'\s*"([^"]*)"[\s,;]*')


def read_lines(lines: list[tuple[int, str]]) -> list[Finding]:
    """The lines are numbered, and none is blank."""
    underlined = {number - 1 for number, text in lines if _RULE.fullmatch(text)} & {lines[0][0]}
    lines = [(number, text) for number, text in lines if not (is_comment(text) or number in underlined)]
    lines = [(number, text) for number, text in lines if _CONTENT.search(text)]
    header = next((index for index, (_, text) in enumerate(lines[:5]) if is_heading(text)), 0)
    cut, count = [], 0
    for number, text in lines:
        cut.append(cut_line(number, text))
        check_count(count := count + sum(len(phrase.parts) for phrase in cut[-1]) // 4)
    usual = usual_use([phrase for line in cut for phrase in line], one_line=sum(map(_has_name, cut)) == 1)
    bulleted = len(lines) > 2 and all(has_bullet(text) for _, text in lines[1:]) and not has_bullet(lines[0][1])
    findings: list[Finding] = []
    for index, ((number, text), line) in enumerate(zip(lines, cut, strict=True)):
        found = read_line(line, usual)
        named = any(isinstance(finding, Entry) for finding in found)
        set_apart = index == 0 or lines[index - 1][0] < number - 1
        if _is_label(text) or (not named and (index < header or _is_title(text, not findings, set_apart))):
            continue
        if named and (index < header or (index == 0 and bulleted)):
            found = [problem(number, text, "This stands above the list, so it was taken for a title.")]
        findings += found or [problem(number, text, NOT_A_NAME)]
    return findings


def cut_line(number: int, text: str) -> list[Phrase]:
    text = quoted[1] if (quoted := _ALL_QUOTED.fullmatch(text)) else text
    text = _BETWEEN_RECIPIENTS.sub(";", text)
    segments = [segment for segment in _SEPARATOR.split(without_asides(text)) if segment.strip()]
    check_count(len(segments))
    return [phrase for segment in segments for phrase in phrases(number, _undecorated(segment))]


def read_line(line: list[Phrase], usual: Use | None) -> list[Finding]:
    """Beside a name, a segment that is only a detail needs no report: "Ada Brandt; MIT"."""
    if _has_name(line):
        line = [phrase for phrase in line if set(phrase.shapes) != {Shape.DETAIL}]
    return [finding for phrase in line for finding in read_phrase(phrase, usual)]


def usual_use(found: list[Phrase], one_line: bool) -> Use | None:
    """What commas do in this file, if most of the phrases that need no context agree."""
    if one_line and len(found) == 1:
        return Use.LIST
    votes = Counter(phrase.use for phrase in found if phrase.use or len(phrase.parts) == 1)
    use, count = next(((use, count) for use, count in votes.most_common() if use), (None, 0))
    return use if count * 2 >= votes.total() else None


def _has_name(line: list[Phrase]) -> bool:
    return any(Shape.NAME in phrase.shapes or phrase.use for phrase in line)


def _undecorated(segment: str) -> str:
    """Drops a label or a remark: "Theory: Ada Brandt", "Ada Brandt - MIT"."""
    pieces = segment.split(",")
    check_count(len(pieces) // 3)
    marked = next((index for index, piece in enumerate(pieces) if ":" in piece or _DASH.search(piece)), None)
    if marked is None:
        return segment
    # In a running list a remark ends at the next comma, and must not take the later names with it.
    if sum(bool(_DASH.search(piece)) for piece in pieces) > 1:
        return " and ".join(map(_name_side, pieces))
    is_list = _names_in(",".join(pieces[:marked])) > 0 or _names_in(",".join(pieces[marked + 1 :])) > 1
    return ",".join(map(_name_side, pieces)) if is_list else _name_side(segment)


def _name_side(text: str) -> str:
    label, colon, rest = text.partition(":")
    if colon and _names_in(label) != _names_in(rest):
        text = max(label, rest, key=_names_in)
    sides = _DASH.split(text, maxsplit=8)
    return next((side for side in sides if _names_in(side)), text) if len(sides) > 1 else text


def _names_in(text: str) -> int:
    return sum(phrase.shapes.count(Shape.NAME) or phrase.use is Use.INVERSION for phrase in phrases(0, text))


def _is_label(text: str) -> bool:
    return is_heading(text) or (text.rstrip(" *_\t").endswith(":") and not has_bullet(text.lstrip("*")))


def _is_title(text: str, first: bool, set_apart: bool) -> bool:
    """Further down, only a word or two after a gap are plainly a heading: "Gemini Team" must be reported."""
    short = set_apart and len(text.split()) <= 2 and shape_of(bare(text)) is Shape.DETAIL
    return is_title(text) and "@" not in text and (first or short)
