"""What a venue's name tells: its kind, its year, and whether it is a venue at all."""

import re

from storage.models.citations import VenueKind

LONG_NAME = 80
YEAR = r"(?:19[5-9]\d|20[0-4]\d)"
MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
ACRONYM = r"\b[A-Za-z][a-z]*+[A-Z][A-Za-z]*+"  # ACL, NeurIPS, xAI
LINK = re.compile(r"(https?://|\bdoi: ?|\b10\.\d{4,9}/)\S+", re.IGNORECASE)

_PREPRINT_SERVER = re.compile(
    r"""(the\ )?
    ( \w*rxiv | corr | preprints? | .*\be-?print  # bioRxiv, IACR Cryptology ePrint Archive
    | ssrn | social\ science\ research\ network | research\ ?square | researchgate
    | zenodo | figshare | authorea | osf | hal | github | openreview
    | eccc | electron\S*\ colloq\w*               # Electron. Colloquium Comput. Complex.
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_JOURNAL = re.compile(r"\b(journal|j|trans(actions)?|lett(ers?)?|rev(iews?)?)\b", re.IGNORECASE)
_MEETING = re.compile(
    r"\b(conf(erence)?|workshops?|symp(osium)?|congress|meeting|findings)\b", re.I
)
_SIDE_TRACK = re.compile(r"\b(findings|workshop|companion(?= proc))", re.IGNORECASE)

_NO_PAGE = r"(?<![\d:/])(?<!\d-)(?<!--)"  # not the end of "12:1990" or "1990-1999"
_YEARS = (  # the likeliest first, since pages and volumes can look like years
    re.compile(rf"[( ,.]({YEAR})\)"),  # (May 2010)
    re.compile(rf"{_NO_PAGE}({YEAR})\W*$"),  # Phys.Lett.B12:1990-1999,1995
    re.compile(rf"{_NO_PAGE}({YEAR})(?!\d|-+\d)"),  # Soft Matter, 2017, 13
)
_SHORT_YEAR = re.compile(r"(?:[A-Za-z] ?['’]|[A-Z]{2}-?(?=[12]))(\d\d)\b")  # CSCW '17, AAAI-17

_PREAMBLE = re.compile(r"^(proceedings of )?(the )?(IEEE )?(\d+(st|nd|rd|th) )?", re.IGNORECASE)
_SHORTER_NAMES = (
    re.compile(rf"(\b\w+-)?{ACRONYM} ?['’-]?(?:20)?\d\d\b"),  # ICML 2025 Workshop on ...
    re.compile(rf"(?<=\(){ACRONYM}[^()]*(?=\))"),  # International Conference on ... (ICASSP)
    re.compile(r"(?<=, )[A-Z][^,]*\. [^,]+$"),  # A. Brandt, O. Sesay and M. Kent, Phys. Rev. A
)


def is_preprint_server(name: str) -> bool:
    return bool(_PREPRINT_SERVER.match(name))


def kind_of(name: str) -> VenueKind:
    """The kind of venue, if a word of its name tells. "Proceedings" does not: many are journals."""
    if _JOURNAL.search(name):
        return VenueKind.JOURNAL
    return VenueKind.CONFERENCE if _MEETING.search(name) else VenueKind.UNKNOWN


def is_like_a_meeting(name: str) -> bool:
    """Whether a name in computing suggests a conference, as "ACL" does and "IEEE TPAMI" does not.

    Journals' acronyms mostly begin with the T of Transactions, or a J.
    """
    acronyms = set(re.findall(ACRONYM, name)) - {"IEEE", "ACM"}
    return name.startswith(("Proc", "Interspeech")) or any(each[0] not in "TJ" for each in acronyms)


def side_track(text: str) -> str:
    """The word, such as "Workshop", by which the text names a track beside a main conference."""
    match = _SIDE_TRACK.search(text)
    return match[0].title() if match else ""


def with_side_track(name: str, context: str) -> str:
    """The name, with "Workshop" or "Findings" added if only its context has the word."""
    return name if side_track(name) else f"{name} {side_track(context)}".strip()


def year_in(text: str) -> int | None:
    """The year that a reference or a venue's name gives."""
    for pattern in _YEARS:
        if match := pattern.search(text):
            return int(match[1])
    match = _SHORT_YEAR.search(text)
    return full_year(match[1]) if match else None


def full_year(two_digits: str) -> int:
    return int(two_digits) + (1900 if int(two_digits) >= 50 else 2000)


def tidy(name: str) -> str:
    """The name without loose ends. A long one gives way to its acronym, if it has one."""
    name = re.sub(r"\([^()]*$", "", name) if "(" in name else name.partition(")")[0]
    name = name.strip(" ,;:-–'\"“”[")
    name = re.sub(r"^proceedings\b", "Proceedings", name)
    if len(name) > LONG_NAME:
        name = _PREAMBLE.sub("", name)
    for pattern in _SHORTER_NAMES:
        if len(name) > LONG_NAME and (match := pattern.search(name)):
            return match[0]
    return name
