"""Reading a venue's name, and a journal reference such as "Phys. Rev. D 109, 012345 (2024)"."""

import re
from dataclasses import dataclass

from storage.models.citations import VenueKind

LONGEST_NAME = 80

_PREPRINT_SERVER = re.compile(
    r"(?:the )?(?:\w*rxiv|corr$|ssrn|social science research network|research ?square|researchgate"
    r"|zenodo|figshare|authorea|preprints?|osf|hal|github|openreview|eccc"
    r"|electron\S* colloq\S* (?:on )?comput\w*)\b|.*\be-?print\b",
    re.IGNORECASE,
)
_MEETING = re.compile(
    r"\b(?:conf(?:erence)?|workshops?|symp(?:osium)?|congress|colloquium|meeting|findings"
    r"|school)\b",
    re.IGNORECASE,
)
_PERIODICAL = re.compile(r"\b(?:journal|j|trans(?:actions)?|lett(?:ers?)?|rev(?:iews?)?)\b", re.I)
_PROCEEDINGS = re.compile(r"\bproc(?:eedings?)?\b", re.IGNORECASE)

YEAR = r"(?:19[5-9]\d|20[0-4]\d)"
# Pages and volumes can look like years, so the likelier places for a year are tried first.
_YEARS = (
    re.compile(rf"\((?:[^()]*[ ,.])?({YEAR})\)"),
    re.compile(rf"(?<![\d:/-])({YEAR})\W*$"),
    re.compile(rf"(?<![\d:/-])({YEAR})(?![\d-])"),
)
_SHORT_YEAR = re.compile(r"(?<=[A-Za-z]) ?['’](\d\d)\b|(?<=[A-Z]{3})-(\d\d)\b")

_LINK = re.compile(r"(?:https?://|www\.|\bdoi\b:? ?|\b10\.\d{4,9}/)\S*", re.IGNORECASE)
_OPENING = re.compile(r"^(?:(?:published|appeared|appears) )?in:? |^.*\(eds?\.?\)[,.:]? ", re.I)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,6})"
_NUMBERS_START = re.compile(
    r"(?<!\d)\d++(?!-?(?:st|nd|rd|th)\b|D\b)"
    rf"|\b(?i:vol(?:ume)?|no|number|issue|pp?|pages?|v|{_MONTH})\b\.?:? ?\d"
)
_PAGE = r"[A-Za-z]{0,2}\d+"
_PAGES = rf"(?P<pages>{_PAGE}(?: ?[-–]+ ?{_PAGE})?)"
_LABELLED_VOLUME = re.compile(r"\b(?:vol(?:ume)?|v)\b[.:-]? ?(\d+)", re.IGNORECASE)
_LABELLED_NUMBER = re.compile(r"\b(?:no|number|issue)\b[.:]? ?(\d+)", re.IGNORECASE)
_LABELLED_PAGES = re.compile(rf"\b(?:pp?|pages?)\b[.:]? ?{_PAGES}", re.IGNORECASE)
_BARE_NUMBERS = re.compile(
    rf"\W*(?P<volume>\d+)\b(?: ?\((?P<number>\d+)\))?(?:[ ,:]+{_PAGES}\W*$)?"
)


@dataclass(frozen=True, slots=True)
class Reference:
    """Where a paper appears. What is not known is empty."""

    venue: str = ""
    year: int | None = None
    kind: VenueKind = VenueKind.UNKNOWN
    volume: str = ""
    number: str = ""
    pages: str = ""


def is_preprint_server(name: str) -> bool:
    return bool(_PREPRINT_SERVER.match(name))


def kind_of(name: str) -> VenueKind:
    """The kind of venue, if a word of its name tells."""
    if _PERIODICAL.search(name):
        return VenueKind.JOURNAL
    if _MEETING.search(name) or _PROCEEDINGS.search(name):
        return VenueKind.CONFERENCE
    return VenueKind.UNKNOWN


def year_in(text: str) -> int | None:
    """The year that a reference gives, or a venue's name such as "CSCW '17"."""
    for pattern in _YEARS:
        if match := pattern.search(text):
            return int(match[1])
    if match := _SHORT_YEAR.search(text):
        short = int(match[1] or match[2])
        return short + (1900 if short >= 50 else 2000)
    return None


def read_reference(text: str) -> Reference:
    """The parts of a journal reference. Errata after a semicolon are left out."""
    text = _OPENING.sub("", _LINK.sub("", text)).strip()
    first = text.partition(";")[0]
    year = year_in(first) or year_in(text)
    first = re.sub(rf"^\(?{YEAR}\)?[,.]? ", "", first)
    numbers = _NUMBERS_START.search(first)
    name = first[: numbers.start()] if numbers else first
    venue = tidy(name)
    volume, number, pages = _numbers(first[len(name) :], year)
    kind = kind_of(venue)
    if volume and not _MEETING.search(venue):
        kind = VenueKind.JOURNAL
    return Reference(venue, year, kind, volume, number, pages)


def tidy(name: str) -> str:
    """The name without loose ends. If it is too long, its acronym or else its start."""
    name = re.sub(r"\s*\([^)]*$", "", name).strip(" ,;:-–'\"“”[")
    if len(name) <= LONGEST_NAME:
        return name
    return name[: LONGEST_NAME - 1].rpartition(" ")[0] + "…"


def _numbers(text: str, year: int | None) -> tuple[str, str, str]:
    """The volume, the issue's number and the pages."""
    text = re.sub(rf"\([^()]*{year}\)|(?<![\d-]){year}(?![\d-])", " ", text, count=1)
    bare = _BARE_NUMBERS.match(_LABELLED_NUMBER.sub("", _LABELLED_VOLUME.sub(r"\1", text)))
    found = bare.groupdict("") if bare else {}
    labelled = {"volume": _LABELLED_VOLUME, "number": _LABELLED_NUMBER, "pages": _LABELLED_PAGES}
    for part, pattern in labelled.items():
        if match := pattern.search(text):
            found[part] = match[1]
    pages = re.sub(r" ?[-–]+ ?", "-", found.get("pages", ""))
    return found.get("volume", ""), found.get("number", ""), pages
