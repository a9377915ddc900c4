"""Reading a journal reference, such as "Phys. Rev. D 109, 012345 (2024)"."""

import re

from bot.rules.papers import venues
from bot.rules.papers.venues import MONTH, YEAR, Reference
from storage.models.citations import VenueKind

_LINK = re.compile(r"(?:https?://|www\.|\bdoi\b:? ?|\b10\.\d{4,9}/)\S*", re.IGNORECASE)
# What may come before the name: "In:", a book's editors, or the year.
_OPENING = re.compile(
    r"^(?:(?:published|appeared|appears) )?(?:in:? )?(?:[^()]*\(eds?\.?\)[,.:]? )?"
    rf"(?:\(?{YEAR}\)?[,.]? )?",
    re.IGNORECASE,
)
_NAME_END = re.compile(
    r"(?<!\d)\d++(?!-?(?:st|nd|rd|th)\b|D\b)"
    rf"|\b(?i:vol(?:ume)?|no|number|issue|pp?|pages?|v|{MONTH})\.?:? ?\d"
)
_PAGE = r"[A-Z]{0,2}\d+"
_PAGES = rf"(?P<pages>{_PAGE}(?: ?[-–]+ ?{_PAGE})?)"
_LABELLED_VOLUME = re.compile(r"\b(?:vol(?:ume)?|v)[.:-]? ?(\d+)", re.IGNORECASE)
_LABELLED_NUMBER = re.compile(r"\b(?:no|number|issue)\b[.:]? ?(\d+(?:-\d+)?)", re.IGNORECASE)
_LABELLED_PAGES = re.compile(rf"\b(?:pp?|pages?)\b[.:]? ?{_PAGES}", re.IGNORECASE)
_BARE_NUMBERS = re.compile(
    r"\W*(?P<volume>\d+)(?![\w-])(?: ?\((?P<number>\d+)\))?"
    rf"(?:[ ,:]+{_PAGES}(?=\W*$| ?[(\[]| +\[|, \d+ pages))?"
)


def read_reference(text: str) -> Reference:
    """The parts of a reference. An erratum or a translation after a semicolon is left out."""
    text = _LINK.sub("", text).strip()
    first = text.partition(";")[0]
    year = venues.year_in(first) or venues.year_in(text)
    first = _OPENING.sub("", first)
    end = _NAME_END.search(first)
    name = first[: end.start()] if end else first
    venue = venues.tidy(name)
    if not venues.side_track(venue):
        venue = f"{venue} {venues.side_track(first)}".strip()
    volume, number, pages = _numbers(first[len(name) :], year)
    kind = venues.kind_of(venue) or venues.kind_of(first)
    if volume and not kind:
        kind = VenueKind.JOURNAL
    return Reference(venue, year, kind, volume, number, pages)


def page_range(text: str) -> str:
    """The pages as "12-34", or "" if the text is no page or runs backwards."""
    if not re.fullmatch(_PAGES, text):
        return ""
    first, *last = re.split(r" ?[-–]+ ?", text)
    if last and first.isdecimal() and last[0].isdecimal() and int(first) > int(last[0]):
        return ""
    return "-".join([first, *last])


def _numbers(text: str, year: int | None) -> tuple[str, str, str]:
    """The volume, the issue's number and the pages."""
    text = re.sub(rf"\([^()]*{year}\)|(?<!\d)(?<!\d-){year}(?!\d|-+\d)", " ", text, count=1)
    unlabelled = _LABELLED_NUMBER.sub("", _LABELLED_VOLUME.sub(r"\1", text))
    bare = _BARE_NUMBERS.match(unlabelled)
    found = bare.groupdict("") if bare else {}
    labelled = {"volume": _LABELLED_VOLUME, "number": _LABELLED_NUMBER, "pages": _LABELLED_PAGES}
    for part, pattern in labelled.items():
        if match := pattern.search(text):
            found[part] = match[1]
    return found.get("volume", ""), found.get("number", ""), page_range(found.get("pages", ""))
