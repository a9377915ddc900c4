"""Venues' names: where one ends in running text, and what it tells of its year and kind."""

import re
from dataclasses import dataclass

from storage.models.citations import VenueKind

LONG_NAME = 80
YEAR = r"(?:19[5-9]\d|20[0-4]\d)"
MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
_ACRONYM = r"[A-Z][\w&-]*[A-Z][\w&-]*(?: ?['’]?\d+)?"  # perhaps with its year

_PREPRINT_SERVER = re.compile(
    r"(?:the )?(?:\w*rxiv|corr|ssrn|social science research network|research ?square|researchgate"
    r"|zenodo|figshare|authorea|preprints?|osf|hal|github|openreview|eccc|electron\S* colloq\w*)\b"
    r"|.*\be-?print\b",
    re.IGNORECASE,
)
_MEETING = re.compile(
    r"\b(?:conf(?:erence)?|workshops?|symp(?:osium)?|congress|colloquium|meeting|findings)\b", re.I
)
_PERIODICAL = re.compile(r"\b(?:journal|j|trans(?:actions)?|lett(?:ers?)?|rev(?:iews?)?)\b", re.I)
_SIDE_TRACK = re.compile(
    r"\b(?:findings|workshop|companion(?= proc| vol)|demo(?:nstration)?(?=s? (?:track|paper))"
    r"|tiny papers|late[- ]breaking|extended abstract)",
    re.IGNORECASE,
)

# Pages and volumes can look like years, so the likelier places for a year are tried first.
_YEARS = (
    re.compile(rf"\((?:[^()]*[ ,.])?({YEAR})\)"),
    re.compile(rf"(?<![\d:/])(?<!\d-)(?<!--)({YEAR})\W*$"),
    re.compile(rf"(?<![\d:/])(?<!\d-)(?<!--)({YEAR})(?!\d|-+\d)"),
)
_SHORT_YEAR = re.compile(r"(?<=[A-Za-z]) ?['’](\d\d)\b|(?<=[A-Z]{2})-?([12]\d)\b")
_YEAR_AFTER = re.compile(rf"[ ,)\"]*(?:\((?:[A-Z][^()\d]*)?)?\b({YEAR})(?![\d/-])")
_DATE_AFTER = re.compile(rf"[^()]*?{MONTH}[\d ,.-]*\b({YEAR})\b")

_NAME_START = re.compile(
    rf"(?!\d+\W?{MONTH})\S*[A-Z]|\d+\w* |proceedings of|journal of|npj |[a-z]+ ?{YEAR}"
)
_NAME_END = re.compile(
    rf"""["“”;!\[\]]|'(?!\w)| -+ | :|(?<=[\d)]):| ?\((?!{_ACRONYM}\))"""
    # A comma may be part of a name: "Acoustics, Speech and Signal ...", "GEM Workshop, ICLR 2026".
    r"|(?<!orkshop),(?!(?: [A-Z][a-z]+(?: [A-Z][a-z]+)?,?){0,3} (?:and|&) [A-Z])"
    rf"|(?<=orkshop),(?! {_ACRONYM}\b)"
    # So may a full stop, if more of the name follows: "Phys. Rev. D", "J. High Energy Phys.".
    r"|(?<=[\d)])\.(?!\w)|(?<=\w[A-Z]| [A-IK-Z])\.(?!\w)"
    r"|(?<!\bJ)(?<!Trans)(?<!Proc)(?<!\bNo)\. "
    r"(?!of |and |on |& |[A-Z][\w&]*(?:[.,;)]|$| [A-Z]\b| [A-Z]\w*\.| \d| \())"
    rf"| (?:on |in )?(?:\d+\w* (?:of )?)?{MONTH}| \d+ (?:pages|fig)| \d{{1,3}}(?:,|$| ?\(\d)"
    r"| with (?:minor|[a-z]+ [a-z])| (?i:as|which|after|under|held|to be|to appear|in press|in an?"
    r"|for (?:publ|pres|oral)\w*|and (?:it|will|is|was|has|selected|publi\w+|presented|accepted)"
    r"|oral|poster|spotlight|main|camera|(?:short |full |long |regular )?paper|version|accepted"
    r"|copyright|project page|special issue|vol|volume|eds?|doi|in conjunction|co-?located)\b"
)
_LOOSE_WORDS = re.compile(r"^In (?:the )?|(?: (?:for|in|at|and|the|as|of|on))+$")
_NO_NAME = re.compile(
    rf"(?:{MONTH}|IEEE|ACM|Springer|Elsevier|World Scientific|\w*TeX\w*|English|Russian|French"
    r"|German|Chinese|Japanese|Spanish|Chapter|(?:Conf\S* )?Proceedings"
    r"|(?:Conference|Journal)|\d+\w{0,2}|\w)?[\W\d]*$"
)
_PREAMBLE = re.compile(r"^(?:proceedings of )?(?:the )?(?:IEEE )?(?:\d+(?:st|nd|rd|th) )?", re.I)
_DATED_WORKSHOP = re.compile(rf".*{YEAR}.* [Ww]orkshop(?= on |:)")
_LAST_ACRONYM = re.compile(rf"\(({_ACRONYM})\)( {YEAR})?$")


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
    """The kind of venue, if a word of its name tells. "Proceedings" does not: many are journals."""
    if _PERIODICAL.search(name):
        return VenueKind.JOURNAL
    return VenueKind.CONFERENCE if _MEETING.search(name) else VenueKind.UNKNOWN


def side_track(text: str) -> str:
    """The word, such as "Workshop", by which the text names a track beside a main conference."""
    match = _SIDE_TRACK.search(text)
    return match[0].title() if match else ""


def year_in(text: str) -> int | None:
    """The year that a reference gives, or a venue's name such as "CSCW '17"."""
    for pattern in _YEARS:
        if match := pattern.search(text):
            return int(match[1])
    if match := _SHORT_YEAR.search(text):
        return full_year(match[1] or match[2])
    return None


def full_year(two_digits: str) -> int:
    return int(two_digits) + (1900 if int(two_digits) >= 50 else 2000)


def read_name(text: str, before: str = "") -> Reference | None:
    """The venue whose name begins the text. `before` is the earlier part of the same sentence."""
    end = _NAME_END.search(text)
    written = text[: end.start()] if end else text
    rest = text[len(written) :]
    name = _LOOSE_WORDS.sub("", written.strip())
    if not _NAME_START.match(name) or _NO_NAME.match(name):
        return None
    # The last full stop is the sentence's, unless the name is abbreviated: "Phys. Rev. Lett."
    name = name.removesuffix(".")
    if "." in name and text.startswith(f"{name}.") and re.search(r"\b[A-Z][a-z]{1,4}$", name):
        name += "."
    venue = tidy(name)
    if not side_track(venue):
        # In "Foam Workshop, to appear in PASP" the earlier words are about another venue.
        context = before + text if year_in(name) else text
        venue = f"{venue} {side_track(context)}".strip()
    kind = kind_of(venue)
    # A meeting's date gives its year. A date after a journal's name is that of the acceptance.
    is_meeting = kind is VenueKind.CONFERENCE and not name.lower().startswith("proc")
    later = _YEAR_AFTER.match(rest) or (_DATE_AFTER.match(rest) if is_meeting else None)
    year = year_in(name) or (int(later[1]) if later else None)
    return Reference(venue, year, kind)


def tidy(name: str) -> str:
    """The name without loose ends. A long one is shortened, if it holds a shorter name."""
    name = re.sub(r"\s*\([^)]*$", "", name).strip(" ,;:-–'\"“”[")
    name = re.sub(r"^(?:proceedings|journal)\b", lambda word: word[0].title(), name)
    if len(name) > LONG_NAME:
        name = _PREAMBLE.sub("", name)
    if len(name) > LONG_NAME and (acronym := _LAST_ACRONYM.search(name)):
        return "".join(acronym.groups(""))
    if len(name) > LONG_NAME and (workshop := _DATED_WORKSHOP.match(name)):
        return workshop[0]
    return name
