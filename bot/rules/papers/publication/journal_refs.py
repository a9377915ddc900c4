"""Reading a journal reference, such as "Phys. Rev. D 109, 012345 (2024)"."""

import re

from bot.rules.papers.publication import venues
from bot.rules.papers.publication.model import Publication, Status
from bot.rules.papers.publication.venues import MONTH, YEAR
from storage.models.citations import VenueKind

# "Published in", "In:" or "2017,".
_BEFORE_NAME = re.compile(rf"^(published )?(in:? )?(\(?{YEAR}\)?[,.]? )?", re.IGNORECASE)
_NAME_END = re.compile(
    rf"""(?<!\d)\d++ (?!-?(st|nd|rd|th)\b|D\b)  # a number, but not "5th" or "3D"
    | \b(?i:vol|volume|v|no|number|issue|pp?|pages?|{MONTH})\.?:?\ ?\d  # Vol. 3
    | ,\ (?i:eds?|edited)\b  # a book's editors
    """,
    re.VERBOSE,
)
_PAGES = r"(?P<pages>[A-Z]{0,2}\d+(?:\ ?[-–]+\ ?[A-Z]{0,2}\d+)?)"  # 012345, L12-L15
_LABELLED_VOLUME = re.compile(r"\b(?:vol|volume|v)[.:-]? ?(?P<volume>\d+)", re.IGNORECASE)
_LABELLED_NUMBER = re.compile(r"\b(?:no|number|issue)\b[.:]? ?(?P<number>\d+(-\d+)?)", re.I)
_LABELLED_PAGES = re.compile(rf"\b(?:pp?|pages?)\b[.:]? ?{_PAGES}", re.IGNORECASE)
_BARE_NUMBERS = re.compile(
    rf"""\W* (?P<volume>\d+) (?![\w-])  # 46
    (\ ?\( (?P<number>\d+) \))?         # (4)
    ([ ,:]+ {_PAGES}                    # , 20-31
     (?=\W*$ | \ *[(\[] | ,\ \d+\ pages))?  # unless more numbers follow, which leaves it in doubt
    """,
    re.VERBOSE,
)


def read(text: str) -> Publication:
    """The parts of a reference. An erratum or a translation after a semicolon is left out."""
    whole = venues.LINK.sub("", text).strip()
    first = whole.partition(";")[0]
    year = venues.year_in(first) or venues.year_in(whole)
    text = _BEFORE_NAME.sub("", first)
    name = _NAME_END.split(text, maxsplit=1)[0]
    venue = venues.with_side_track(venues.tidy(name), text)
    volume, number, pages = _numbers(text.removeprefix(name), year)
    kind = venues.kind_of(name) or venues.kind_of(text)
    if volume and not kind:
        kind = VenueKind.JOURNAL
    return Publication(Status.PUBLISHED, venue, year, kind, volume, number, pages)


def page_range(text: str) -> str:
    """The pages as "12-34", or "" if the text is no page or runs backwards."""
    if not re.fullmatch(_PAGES, text):
        return ""
    ends = re.split(r" ?[-–]+ ?", text)
    runs_backwards = "".join(ends).isdecimal() and int(ends[0]) > int(ends[-1])
    return "" if runs_backwards else "-".join(ends)


def _numbers(text: str, year: int | None) -> tuple[str, str, str]:
    """The volume, the issue's number and the pages. A label such as "pp." outranks a position."""
    date_in_brackets = rf"\([^()]*{year}\)"
    lone_year = rf"(?<!\d)(?<!\d-){year}(?!\d|-+\d)"
    text = re.sub(f"{date_in_brackets}|{lone_year}", " ", text, count=1)
    unlabelled = _LABELLED_NUMBER.sub("", _LABELLED_VOLUME.sub(r"\1", text))
    bare = _BARE_NUMBERS.match(unlabelled)
    found = bare.groupdict("") if bare else {}
    for pattern in (_LABELLED_VOLUME, _LABELLED_NUMBER, _LABELLED_PAGES):
        if match := pattern.search(text):
            found |= match.groupdict()
    return found.get("volume", ""), found.get("number", ""), page_range(found.get("pages", ""))
