"""Recognising papers and author profiles in what people paste."""

import re
from contextlib import suppress
from urllib.parse import unquote

from bot.rules.errors import BylineError
from storage import ids

_PAPER = r"(?<![\d])(?:(\d{4}\.\d{4,5})|([a-z-]+)(?:\.[a-z-]{2,})?/(\d{7}))(?!\d)"
_MARKED = r"(?:arxiv\.org/(?:abs|pdf|html|ps|format|src)/|arxiv[:.] ?)"
_ORCID = re.compile(r"(?:\S*(?:orcid\.org|arxiv\.org/a)/|orcid:? ?)?((?:\d{4}-){3}\d{3}[\dx])(?:\.\w+)?/?", re.I)
_AUTHOR_ID = re.compile(r"(?:\S*arxiv\.org/a/)?([a-z][a-z_-]*_[a-z]_\d+)(?:\.\w+)?/?", re.I)


def paper_id(typed: str) -> str:
    """The id, without version, in an id, link or DOI."""
    if found := _paper_ids(_MARKED + _PAPER, typed) or _paper_ids(_PAPER, typed):
        return found[0]
    raise BylineError("That is not an arXiv id. Give an id such as 2505.16421 or hep-th/9711200, or paste its link.")


def linked_papers(text: str) -> list[str]:
    """The papers that running text links to or cites. A bare number could be anything, so it does not count."""
    return _paper_ids(_MARKED + _PAPER, text)


def author_id(typed: str) -> str | None:
    """The ORCID or arXiv author id, if that is what was typed in place of a name."""
    text = typed.strip().strip("<>")
    if match := _ORCID.fullmatch(text):
        return match[1].upper()
    return match[1].lower() if (match := _AUTHOR_ID.fullmatch(text)) else None


def _paper_ids(pattern: str, text: str) -> list[str]:
    found = []
    for new_style, archive, number in re.findall(pattern, unquote(text).lower(), re.ASCII):
        with suppress(ValueError):
            found.append(ids.id_of(ids.key_of(new_style or f"{archive}/{number}")))
    return list(dict.fromkeys(found))
