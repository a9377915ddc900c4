"""What arXiv's comment says of a paper's acceptance, as in "9 pages. Accepted at ACL 2024".

A comment often names a venue that is not the paper's own: "A short version appeared at ...". So a
cue such as "accepted" counts only if the words that lead up to it can only mean this paper.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from bot.rules.papers import dois, venues
from bot.rules.papers.venues import MONTH, YEAR, Reference

_CUE = re.compile(
    r"\b(?:accepted|to appear|will appear|(?:to|will) be published|appearing|forthcoming|in press"
    r"|camera[- ]ready|(?P<appeared>published|appear(?:s|ed))"
    r"|(?P<at_a_meeting>presented|in(?= (?:the )?proceedings)))\b",
    re.IGNORECASE,
)
_THIS_PAPER = re.compile(
    r"(?:\W|\d|\b(?:this|the|our|an?(?!&)|it|is|was|has|have|been|be|to|will|now|and|as|that"
    r"|which|with|submission|paper|article|manuscript|work|letter|review|chapter|(?:pre|post|e)-?print"
    r"|version|text|v\d+|final|revised|updated|replaced|match(?:es|ing)?|author'?s?'?|invited|talk"
    r"|contribution|conference|workshop|journal|regular|research|oral|poster|spotlight|camera|ready"
    r"|submitted|accepted|peer|reviewed|refereed|already|early|pages?|figures?|figs?|tables?)\b)*+",
    re.IGNORECASE,
)
_OWN_VERSION = re.compile(
    r"\b(?:(?:author'?s?'?|final|accepted) version|version of record|pre-?print) of\b", re.I
)
_ANOTHER_TEXT = re.compile(
    r"\b(?:(?:short|long|brief|full|extend|expand|abridg|condens|prelim|earl|previous|prior|origin"
    r"|compan|different|first|old|initial|conference)\w* (?:\S+ ){0,2}?"
    r"(?:version|article|work|form)"
    r"|(?:companion|earlier|previous|original) paper|version of|parts? of|in part|portions?"
    r"|abstract|summary|supplement\w* (?:\w+ )?(?:to|for)|translat\w*|based on|extends|extension"
    r"|supersedes|comments? on|reply|erratum|thesis|not|never|if|conditionally|provisionally)\b",
    re.IGNORECASE,
)
_UNDECIDED = re.compile(
    r"\b(?:submi|under[ -](?:\S+ )?(?:review|consid|revis)|in review|reject|prepar|intended"
    r"|target)",
    re.IGNORECASE,
)
_COMPETITION = re.compile(r"\b(?:challenges?|competition|shared task)\b", re.IGNORECASE)
_MATERIALS = re.compile(r"\b(?:data|code|software|artifact|supplement)", re.IGNORECASE)

_LINK = re.compile(r"(?:https?://|www\.)\S*[^\s.,;)]|\b10\.\d{4,9}/\S+")
# After a short capitalised word, a full stop may only abbreviate it: "Phys. Rev. D".
_SENTENCE_END = re.compile(r"(?:[;!|]|(?:\b[a-z]\w\w+|\w[A-Z]|[\d)]|\w{10})\.) ")
_CLAUSE_END = re.compile(r"[.,:(\[] ?| -+ ")
# What may stand between a cue and the name: "accepted as a poster at the ...".
_LINKING = re.compile(
    r"(?: (?:and|for|as|an?|to|be|version|paper|manuscript|publications?|published|presentation"
    r"|presented|appear|accepted|inclusion|online|oral|poster|spotlight|full|long|short|regular"
    r"|conference|track|research|article|letter|invited|talk|extended abstract)(?![\w&.])"
    r"|,(?= \w+ (?:at|in|to|by)\b))*"
    r"(?: (?:at|in|to|by|on|for|into|@)\b)?:?(?: the\b)? ?[\"'“]?",
    re.IGNORECASE,
)
# "ICML 2025", perhaps after a workshop's name.
_CONFERENCE_AND_YEAR = re.compile(
    r"(?:(?:[A-Z][\w&-]*|workshop|of|the|at|@),? )*"
    rf"[A-Z][a-z]*[A-Z][A-Za-z&/-]*[ -]?(?:{YEAR}|['’]\d\d)\b"
)
_PROPER_NAME = re.compile(r"(?:[A-Z][\w&.]*+(?: (?:of|and|on|in|&|letters?)(?!\w))? ?)+")


@dataclass(frozen=True, slots=True)
class Statement:
    """The authors' word that their paper is accepted, or has appeared."""

    reference: Reference
    has_appeared: bool = False
    doi: str = ""


def read_comment(comment: str, *, is_computing: bool) -> Statement | None:
    """What the comment claims, if anything.

    Conferences in computing select papers, so there "presented at" and a bare "ICML 2025" mean an
    acceptance. Elsewhere they may mean only a talk.
    """
    comment = _OWN_VERSION.sub("this", comment)
    sentences = list(_sentences(_LINK.sub(";", comment)))
    statements = [each for text in sentences for each in _with_a_cue(text, is_computing)]
    if is_computing and not is_undecided(comment):
        for sentence in takewhile(_is_about_this_paper, sentences):
            statements += _without_a_cue(sentence)
    if not statements:
        return None
    best = max(statements, key=lambda each: (bool(each.reference.venue), each.has_appeared))
    has_only_own_links = _is_about_this_paper(comment) and not _MATERIALS.search(comment)
    doi = dois.publishers(comment) if has_only_own_links else ""
    return Statement(best.reference, any(each.has_appeared for each in statements), doi)


def is_undecided(text: str) -> bool:
    """Whether the text speaks of a submission or a review."""
    return bool(_UNDECIDED.search(text))


def _is_about_this_paper(text: str) -> bool:
    return not _ANOTHER_TEXT.search(text)


def _sentences(comment: str) -> Iterator[str]:
    start = 0
    for end in _SENTENCE_END.finditer(comment):
        yield comment[start : end.end() - 2]
        start = end.end()
    yield comment[start:]


def _with_a_cue(sentence: str, is_computing: bool) -> Iterator[Statement]:
    for cue in _CUE.finditer(sentence):
        before = sentence[: cue.start()]
        if not _is_about_this_paper(before) or (cue["at_a_meeting"] and not is_computing):
            continue
        # "Submitted in May, accepted in June" is decided. "Submitted, to appear in ..." is a hope.
        if is_undecided(before) and not cue["appeared"] and cue[0].lower() != "accepted":
            continue
        reference = _venue_around(before, sentence[cue.end() :])
        if reference and (reference.venue or not cue["at_a_meeting"]):
            yield Statement(reference, has_appeared=bool(cue["appeared"]))


def _venue_around(before: str, after: str) -> Reference | None:
    """The venue of a cue, which may be unnamed. None if the cue may be about something else."""
    is_this_paper = _THIS_PAPER.fullmatch(_CLAUSE_END.split(before)[-1])
    is_a_version = re.match(r" version\b(?! of)", after)  # "close to the published version"
    rest = _LINKING.sub("", after, count=1)
    if after.startswith(" as ") and rest == after.removeprefix(" as "):  # a title or its authors
        rest = ""
    if (is_this_paper or is_a_version) and (reference := venues.read_name(rest, before)):
        return None if venues.is_preprint_server(reference.venue) else reference
    if re.match(rf"(?!{MONTH})[A-Za-z]", rest) and not is_a_version:
        return None
    # The name may come first: "ApJ in press", or "9 pages, A&A, accepted".
    name = re.sub(r"(?:, Letters?)?[ ,(]*$", "", before).rpartition(", ")[2].strip()
    if _PROPER_NAME.fullmatch(name) and not _THIS_PAPER.fullmatch(name) and not is_a_version:
        return venues.read_name(name) or Reference()
    return Reference() if is_this_paper or is_a_version else None


def _without_a_cue(sentence: str) -> Iterator[Statement]:
    """The clauses that begin with a conference and its year. Anyone may enter a competition."""
    if _COMPETITION.search(sentence):
        return
    for start in [0, *(end.end() for end in re.finditer(r"[.,] ", sentence))]:
        before, clause = sentence[:start], sentence[start:]
        reference = venues.read_name(clause, before) if _CONFERENCE_AND_YEAR.match(clause) else None
        if reference and reference.year:
            yield Statement(reference)
