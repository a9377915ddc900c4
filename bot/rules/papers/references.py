"""Reading arXiv ids and author profiles out of records, links and what people paste.

The two forms of an id are described at https://info.arxiv.org/help/arxiv_identifier.html.
"""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import unquote

from bot.errors import UserError
from storage.models import ids

_MONTH = "(?:0[1-9]|1[0-2])"
# An id from 2008 on, as arXiv spells it. Most records hold one, and it needs no further check.
_USUAL_ID = re.compile(
    rf"(?:1[5-9]|[2-8]\d){_MONTH}\.\d{{5}}|(?:0[89]|1[0-4]){_MONTH}\.\d{{4}}",
    re.ASCII,
)
# An old id may name a subject class, which is no part of it: math.CA/0611800.
_ID = (
    r"(?:(?P<new_style>\d{4}\.\d{4,5})"
    r"|(?P<archive>[a-z][a-z-]{1,7})(?:\.[a-z-]{2,12})?/(?P<number>\d{7}))(?!\d)"
)
_REFERENCE = re.compile(
    rf"(?:\S*/(?:abs|pdf)/|arxiv:|oai:arxiv\.org:)?{_ID}(?:v(?P<version>\d{{1,4}}))?(?:\.pdf)?",
    re.ASCII | re.IGNORECASE,
)
_ANYWHERE = re.compile(rf"(?<!\d){_ID}", re.ASCII)
# Sites that address papers by arXiv id. Others, such as viXra, have ids of the same shape.
_SITE = (
    r"(?:(?:arxiv[a-z-]{0,12}|ar5iv|alphaxiv)(?:\.[a-z]{2,12}){1,3}"
    r"|\b(?:scirate\.com|papers\.cool|xxx\.lanl\.gov|paperswithcode\.com?"
    r"|synthical\.com|gist\.science|front\.math\.ucdavis\.edu"
    r"|(?:huggingface\.co|hf\.co|emergentmind\.com)/papers?))"
)
_SITE_PATH = r"/(?:[a-z-]{1,20}/){0,3}?(?:[a-z]{0,20}\?[a-z_]{1,12}=)?"
_CALLED_ARXIV = r"arxiv(?:[:.] ?|/|(?:_?id)?=)"
_CITED = re.compile(rf"(?:{_SITE}{_SITE_PATH}|{_CALLED_ARXIV}){_ID}", re.ASCII)
# A PDF that was not made from TeX opens at /ftp/arxiv/papers/2401/2401.00001.pdf, or if it is old
# at /ftp/physics/papers/0101/0101001.pdf.
_FTP_FOLDER = re.compile(r"(?<=arxiv\.org/)ftp/([a-z-]{2,8})/papers/\d{4}/")
_BIBCODE = re.compile(r"\d{4}arxiv(\d{4})\.?(\d{4,5})", re.ASCII)  # NASA ADS: 2025arXiv250516421W
# A journal's DOI or a link to viXra may hold digits that look like an arXiv id.
_FOREIGN_ID = re.compile(r"\b10\.\d{4,9}/\S*|vixra\S*")
_DOI = re.compile(r"\b10\.(?!48550/)\d{4,9}/")  # other than arXiv's
# The space in "arXiv: 2401.00001" separates nothing.
_BETWEEN_PAPERS = re.compile(r"(?<!:)[\s,;]+")
# A link, or digits that are not just a day, a year, or a part of a title ("21cm", "GPT-4.5").
_MEANT_AS_PAPER = re.compile(r"://|/\d{4}|\d{3}\.\d|\d\.\d{3}|^\d\d(?!\d{0,2}\D*$)")
_NO_ID = (
    "That is not an arXiv id. Give an id such as 2505.16421 or hep-th/9711200, or paste its link."
)

_LINK_END = r"(?:\.\w+)?/?(?:[?#]\S*)?"
_ORCID = re.compile(
    r"(?:\S*(?:orcid\.org|arxiv\.org/a)/|orcid:? ?)?((?:\d{4}-){3}\d{3}[\dx])" + _LINK_END,
    re.ASCII,
)
_AUTHOR_ID = re.compile(r"(?:\S*arxiv\.org/a/)?([a-z][a-z_-]*_[a-z]_\d+)" + _LINK_END, re.ASCII)

_INVISIBLE = re.compile("[\xad\u200b-\u200f]")
_DASH = re.compile("[\u2010-\u2015\u2212]")


def split_version(reference: str) -> tuple[str, int | None]:
    """The id and version in a field that holds one id, link or OAI identifier, and nothing else.

    Raises ValueError with the reason if it holds anything else.
    """
    if _USUAL_ID.fullmatch(reference):
        return reference, None
    match = _REFERENCE.fullmatch(reference.strip())
    if not match:
        raise ValueError(f"{reference[:40]!r} is not an arXiv id")
    version = int(match["version"]) if match["version"] else None
    return _matched_id(match), version


def paper_id(typed: str) -> str:
    """The id, without version, in whatever a user gave as a paper: an id, a link or arXiv's DOI."""
    papers = _typed_papers(typed)
    if not papers:
        raise UserError(_refusal(typed))
    return papers[0]


def paper_ids(typed: str) -> list[str]:
    """Each id in a list of papers, once. There is at least one.

    Words between them, such as "and" or "[cs.CL]", are passed over. Raises UserError, which names
    the word, for one that was probably meant as a paper.
    """
    papers = []
    for word in _BETWEEN_PAPERS.split(typed):
        found = _typed_papers(word)
        if not found and _MEANT_AS_PAPER.search(word):
            raise UserError(f"“{word}”: {_refusal(word)}")
        papers += found
    if not papers:
        raise UserError(_NO_ID)
    return list(dict.fromkeys(papers))


def _refusal(typed: str) -> str:
    if _DOI.search(typed):
        return (
            "That is not an arXiv id. Of DOIs, Byline takes only arXiv's own, which start with "
            "10.48550. /search finds a paper by its title."
        )
    return _NO_ID


def _typed_papers(typed: str) -> list[str]:
    if linked := linked_papers(typed):
        return linked
    return _valid_ids(_ANYWHERE.finditer(_FOREIGN_ID.sub("", _plain(typed))))


def linked_papers(text: str) -> list[str]:
    """The papers that running text links to or cites. A bare number could be anything."""
    text = _BIBCODE.sub(r"arxiv:\1.\2", _plain(text))
    text = _FTP_FOLDER.sub(r"\1/", text)
    return _valid_ids(_CITED.finditer(text))


def is_paper(typed: str) -> bool:
    """Whether the text is an arXiv id, or links to or cites a paper."""
    return bool(linked_papers(typed) or _REFERENCE.fullmatch(typed.strip()))


def author_id(typed: str) -> str | None:
    """The ORCID or arXiv author id, if that is what was typed in place of a name."""
    text = _plain(typed).strip().strip("<>")
    if match := _ORCID.fullmatch(text):
        return match[1].upper()
    if match := _AUTHOR_ID.fullmatch(text):
        return match[1]
    return None


def _plain(text: str) -> str:
    """The text in lower case, without what links, PDFs and word processors do to an id."""
    text = unicodedata.normalize("NFKC", unquote(text)).lower()
    text = _INVISIBLE.sub("", text)
    return _DASH.sub("-", text)


def _valid_ids(matches: Iterable[re.Match[str]]) -> list[str]:
    """Each id once, in order. What only has the shape of one, such as month 13, is left out."""
    papers = []
    for match in matches:
        with suppress(ValueError):
            papers.append(_matched_id(match))
    return list(dict.fromkeys(papers))


def _matched_id(match: re.Match[str]) -> str:
    if match["new_style"]:
        return ids.canonical(match["new_style"])
    return ids.canonical(f"{match['archive'].lower()}/{match['number']}")
