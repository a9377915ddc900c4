"""Reading a venue's name from running text, as in "ACL 2024 (Oral), Bangkok"."""

import re

from bot.rules.papers.publication import venues
from bot.rules.papers.publication.model import Publication, Status
from bot.rules.papers.publication.venues import ACRONYM, MONTH, YEAR
from storage.models.citations import VenueKind

_NAME_START = re.compile(
    rf"""(?!{MONTH}|Proceedings$) \S*[A-Z]  # ACL, eLife
    | \d+(st|nd|rd|th)\  | {YEAR}\ \w       # 5th Workshop, 2024 IEEE Conference
    | (?!(?i:{MONTH})) [a-z]{{3,7}}\ ?{YEAR}  # iccv 2025
    | proceedings\ of\ | npj\ """,
    re.VERBOSE,
)
_NAME_END = re.compile(
    rf"""\[ | \ -+\  | (?<=[\d)]):                    # ACL 2024 - Industry Track
    | \( (?!{ACRONYM}[^()]{{0,12}}\))                 # (Oral), but not (ACL 2024)
    | (?<=[\d)]) \ (?!workshop|at\ )[a-z]             # ACL 2024 for oral presentation
    | , (?!(\ [A-Z][a-z]+,?){{0,4}}\ (and|&)\ [A-Z])  # but not in "Acoustics, Speech and Signal"
        (?!(?<=orkshop,)\ {ACRONYM})                  # or in "Foam Workshop, ICML 2025"
    | \ (on\ |in\ )? (\d+\w*\ )? {MONTH}              # on 3 May
    | \ \d{{1,3}} (,|$|\ pages)                       # a volume, or 9 pages
    | \ (and|with)\ (?!its|the)[a-z]                  # and presented at
    | \ (?i:as|held|oral|poster|spotlight|main|camera|paper|version|accepted|vol|for\ publication)\b
    """,
    re.VERBOSE,
)
_LOWER_CASE_WORDS = re.compile(r"^,? ?((?!but |submitted |review )[a-z-]+ ){0,6}")
_ABBREVIATED = re.compile(r"\..*\b[A-Z][a-z]{1,4}\.$")  # Phys. Rev. Lett.
_YEAR_AFTER_NAME = re.compile(rf"\W*(\([^()\d]*)?{YEAR}(?![\d/-])")  # , 2006 or (Elsevier, 2006)


def read(text: str, context: str) -> Publication | None:
    """An acceptance at the venue whose name begins the text, if one does.

    The context may show that the venue is a workshop: "as a workshop paper at ICLR".
    """
    name = _NAME_END.split(text, maxsplit=1)[0].strip()
    if not _NAME_START.match(name):
        return None
    rest = text.removeprefix(name)
    if not _ABBREVIATED.search(name):
        name = name.removesuffix(".")
    venue = venues.with_side_track(venues.tidy(name), context)
    kind = venues.kind_of(name) or venues.kind_of(venue)
    year = venues.year_in(name)
    # A meeting's date gives its year. A journal's is that of the acceptance, and proceedings lag.
    is_meeting = kind is VenueKind.CONFERENCE and not name.lower().startswith("proc")
    if not year and (is_meeting or _YEAR_AFTER_NAME.match(rest)):
        year = venues.year_in(rest)
    return Publication(Status.ACCEPTED, venue, year, kind)


def read_further_on(text: str, context: str) -> Publication | None:
    """As `read`, after a few words such as "main track of". The name must look like a venue's."""
    found = read(_LOWER_CASE_WORDS.sub("", text), context)
    return (
        found if found and (found.kind or found.year or re.search(ACRONYM, found.venue)) else None
    )
