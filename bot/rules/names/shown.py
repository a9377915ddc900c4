"""A paper's authors as readers should see them."""

import re
from collections.abc import Iterable

from bot.rules.names.letters import has_letters
from bot.rules.names.printed import is_collaboration

_LEAD_IN = re.compile(
    r"(?:and )?(?P<words>on behalf(?: of)?|for|representing)(?P<article> the)?(?: |$)",
    re.IGNORECASE,
)
_NOBODY = re.compile(r"and|the|(?:and )?others|et\.? ?al\.?", re.IGNORECASE)
# A quick test: every lead-in, and every entry such as "et al", starts with one of these words.
_SUSPECT_START = re.compile(r"(?:and|the|on|for|representing|others|et|etal)\b", re.IGNORECASE)
_STRAY_MARKS = " ,:;"


def shown_authors(authors: Iterable[str]) -> tuple[str, ...]:
    """The authors for a list, card or citation, in order.

    arXiv cuts an author line at its commas, which leaves entries such as ":" and "et al". These are
    left out, and "On behalf of the CMS Collaboration" becomes "CMS Collaboration".
    """
    return tuple(filter(None, map(shown_name, authors)))


def shown_name(author: str) -> str:
    """One entry of an author list without its lead-in, or "" if it names nobody."""
    name = author.strip(_STRAY_MARKS)
    if _SUSPECT_START.match(name):
        name = _without_lead_in(name)
        if _NOBODY.fullmatch(name):
            return ""
    return name if has_letters(name) else ""


def _without_lead_in(name: str) -> str:
    match = _LEAD_IN.match(name)
    if not match:
        return name.removeprefix("and ")
    rest = name[match.end() :]
    may_be_given_name = match["words"] == "For" and not match["article"]
    if may_be_given_name and not is_collaboration(rest):
        return name
    return rest
