"""Recognising papers and author profiles in what people paste."""

import re
import unicodedata
from contextlib import suppress
from urllib.parse import unquote

from bot.errors import UserError
from storage.models import ids

_PAPER = r"(?<!\d)(?:(\d{4}\.\d{4,5})|([a-z][a-z-]{1,7})(?:\.[a-z-]{2,12})?/(\d{7}))(?!\d)"
_MARKED = r"(?:arxiv\.org/(?:abs|pdf|html|ps|format|src)/|arxiv[:.] ?)"
_BIBCODE = re.compile(r"\d{4}arxiv(\d{4})\.?(\d{4,5})", re.ASCII)  # NASA ADS: 2025arXiv250516421W
_DOI = re.compile(r"\b10\.\d{4,9}/\S*")  # a journal's may hold digits that look like an id
_LINK_END = r"(?:\.\w+)?/?(?:[?#]\S*)?"
_ORCID = re.compile(r"(?:\S*(?:orcid\.org|arxiv\.org/a)/|orcid:? ?)?((?:\d{4}-){3}\d{3}[\dx])" + _LINK_END, re.ASCII)
_AUTHOR_ID = re.compile(r"(?:\S*arxiv\.org/a/)?([a-z][a-z_-]*_[a-z]_\d+)" + _LINK_END, re.ASCII)


def paper_id(typed: str) -> str:
    """The id, without version, in an id, link or DOI."""
    if found := linked_papers(typed) or _paper_ids(_PAPER, _DOI.sub("", _plain(typed))):
        return found[0]
    raise UserError("That is not an arXiv id. Give an id such as 2505.16421 or hep-th/9711200, or paste its link.")


def linked_papers(text: str) -> list[str]:
    """The papers that running text links to or cites. A bare number could be anything, so it does not count."""
    return _paper_ids(_MARKED + _PAPER, _BIBCODE.sub(r"arxiv:\1.\2", _plain(text)))


def author_id(typed: str) -> str | None:
    """The ORCID or arXiv author id, if that is what was typed in place of a name."""
    text = _plain(typed).strip().strip("<>")
    if match := _ORCID.fullmatch(text):
        return match[1].upper()
    return match[1] if (match := _AUTHOR_ID.fullmatch(text)) else None


def _plain(text: str) -> str:
    """Undo what links, PDFs and word processors do to an id."""
    text = unicodedata.normalize("NFKC", unquote(text)).lower()
    return re.sub("[\u2010-\u2015\u2212]", "-", re.sub("[\xad\u200b-\u200f]", "", text))


def _paper_ids(pattern: str, text: str) -> list[str]:
    found = []
    for new_style, archive, number in re.findall(pattern, text, re.ASCII):
        with suppress(ValueError):
            found.append(ids.canonical(new_style or f"{archive}/{number}"))
    return list(dict.fromkeys(found))
