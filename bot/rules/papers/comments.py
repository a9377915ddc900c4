"""What arXiv's comment says of a paper's acceptance, as in "9 pages. Accepted at ACL 2024"."""

import re
from dataclasses import dataclass

from bot.rules.papers import venues
from bot.rules.papers.venues import YEAR, Reference
from storage.models.citations import VenueKind

_CUE = re.compile(
    r"\b(?:accepted|(?:to|will) (?:appear|be published)|published|appear(?:s|ed)|in press"
    r"|camera[- ]ready)\b",
    re.IGNORECASE,
)
_DOUBT = re.compile(r"\b(?:submi|review|extended|preliminary|earlier|short|part|not\b)", re.I)
_NAME = re.compile(r".*?\b(?:at|in|to|by) (?:the )?([A-Z][^,;.]*)")


@dataclass(frozen=True, slots=True)
class Statement:
    """The authors' word that their paper is accepted, or has appeared."""

    has_appeared: bool
    reference: Reference


def read_comment(comment: str, *, is_computing: bool) -> Statement | None:
    for sentence in re.split(r"[.;] ", comment):
        cue = _CUE.search(sentence)
        if cue and not _DOUBT.search(sentence[: cue.start()]):
            name = _NAME.match(sentence, cue.end())
            venue = venues.tidy(name[1]) if name else ""
            kind = venues.kind_of(venue)
            if not kind and is_computing and re.search(YEAR, venue):
                kind = VenueKind.CONFERENCE
            reference = Reference(venue, venues.year_in(venue), kind)
            return Statement(cue[0].lower() == "published", reference)
    return None
