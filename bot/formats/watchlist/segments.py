"""Cuts one line into the phrases that may hold people, and reads them."""

import re

from bot.formats.watchlist import pubmed
from bot.formats.watchlist.commas import AND, CommaUse, Phrase, phrases, read_phrase
from bot.formats.watchlist.decorations import bare, split_at_link, without_asides
from bot.formats.watchlist.model import Finding, check_count
from bot.formats.watchlist.shapes import Shape, shape_of

_DASH = re.compile(r"\s(?:--?|[–—@]|at|from)\s|—|(?<=\S) {4,}(?=\S)")
_SEPARATOR = re.compile(r"[;；|\t•·]| / ")
_BETWEEN_RECIPIENTS = re.compile(r"(?<=>)\s?,(?=[^<>]{1,200}<[^<>@]{1,64}@)")
_ALL_QUOTED = re.compile(r'\s*"([^"]*)"[\s,;]*')
_NEXT_ITEM = re.compile(rf"[,;/|·•]|{AND.pattern}")
_LINK_LABEL = re.compile(r"(?i)\b(?:home ?page|web ?site|profile|scholar)\b")
_ON_BEHALF = re.compile(r"(?i) (?:for|on behalf of) the (?=[^,;]{1,60} collaboration)")
_MAX_REMARKS = 8


def cut_line(number: int, text: str) -> list[Phrase]:
    """The phrases on a line, without its labels and remarks."""
    text = unquoted(text)
    if linked := _cut_linked_name(number, text):
        return linked
    text = without_asides(_BETWEEN_RECIPIENTS.sub(";", text))
    text = _ON_BEHALF.sub("; ", text)
    segments = pubmed.split_authors(text) or _SEPARATOR.split(text)
    segments = [segment for segment in segments if segment.strip()]
    check_count(len(segments))
    line = []
    for segment in segments:
        line += phrases(number, _without_remarks(segment))
    return line


def read_line(line: list[Phrase], usual: CommaUse | None) -> list[Finding]:
    """The people on a line. Beside a name, a mere detail needs no report: "Ada Brandt; MIT"."""
    if has_name(line):
        line = [phrase for phrase in line if set(phrase.shapes) != {Shape.DETAIL}]
    findings = []
    for phrase in line:
        findings += read_phrase(phrase, usual)
    return findings


def has_name(line: list[Phrase]) -> bool:
    return any(Shape.NAME in phrase.shapes or phrase.use for phrase in line)


def unquoted(text: str) -> str:
    """A line without the quotes that make one cell of it."""
    if quoted := _ALL_QUOTED.fullmatch(text):
        return quoted[1]
    return text


def _cut_linked_name(number: int, text: str) -> list[Phrase] | None:
    """The name in "[Ada Brandt](...), Head of Imaging", or None for any other kind of line."""
    linked = split_at_link(text)
    if not linked:
        return None
    name = without_asides(linked[0])
    rest = linked[1]
    if not _count_names(name):
        return None
    line = phrases(number, name)
    if not _NEXT_ITEM.match(rest):
        return line
    items = [bare(item) for item in _NEXT_ITEM.split(without_asides(rest))]
    items = [item for item in items if not _LINK_LABEL.search(item)]
    others = [item for item in items if shape_of(item) is Shape.NAME]
    if not others:
        return line
    if "](" in rest or AND.match(rest):
        return None  # The line lists several people.
    # Without a link of its own, "Black Holes" is no likelier a person than a role: report it.
    return line + [Phrase(number, other, [other], [Shape.OTHER], joined=False) for other in others]


def _without_remarks(segment: str) -> str:
    """A segment without a label or a remark: "Theory: Ada Brandt", "Ada Brandt - MIT"."""
    pieces = segment.split(",")
    check_count(len(pieces) // 3)
    marked = [index for index, piece in enumerate(pieces) if ":" in piece or _DASH.search(piece)]
    if not marked:
        return segment
    # In a running list a remark ends at the next comma, and must not take the later names with it.
    if sum(bool(_DASH.search(piece)) for piece in pieces) > 1:
        return " and ".join(map(_side_with_names, pieces))
    before = ",".join(pieces[: marked[0]])
    after = ",".join(pieces[marked[0] + 1 :])
    if _count_names(before) > 0 or _count_names(after) > 1:
        return ",".join(map(_side_with_names, pieces))
    return _side_with_names(segment)


def _side_with_names(text: str) -> str:
    label, colon, rest = text.partition(":")
    if colon and _count_names(label) != _count_names(rest):
        text = max(label, rest, key=_count_names)
    elif colon and rest.islower() and not label.islower():
        text = label  # "Ada Brandt: likes foam"
    sides = _DASH.split(text, maxsplit=_MAX_REMARKS)
    if len(sides) == 1:
        return text
    return next(filter(_count_names, sides), text)


def _count_names(text: str) -> int:
    count = 0
    for phrase in phrases(0, text):
        if Shape.NAME in phrase.shapes:
            count += phrase.shapes.count(Shape.NAME)
        elif phrase.use is CommaUse.INVERSION:
            count += 1
    return count
