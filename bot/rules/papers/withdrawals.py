"""Whether a paper's own words say that it is withdrawn.

A withdrawal is one more version, with the reason in its comment
(https://info.arxiv.org/help/withdraw.html). Search results and snapshots have no flag for it.
"""

import re

from bot.rules.papers import references
from bot.rules.text import wrapping
from storage.models.paper import Paper

# An abstract this short is searched whole. In a longer one, "withdraw" may be part of the science,
# so only its first sentence is.
_LONGEST_NOTICE = 300

_HINT = re.compile("withdr|retract|removed by arxiv")
_PAPER = (
    r"(?:paper|article|manuscript|submission|pre-?print|e-?print|work|draft|note|report|study"
    r"|letter|thesis|review|survey|contribution|research)"
)
_THIS_PAPER = (
    rf"(?:(?:this|the|our|my) (?:(?:present|current|recent|arxiv|entire|whole) )?{_PAPER}"
    r"|(?:this|the current) version|this comment|all versions)"
)
_IS = (
    r"(?: (?:has|have|had|is|are|was|been|being|be|should|must|will|needs to|now|hereby|therefore"
    r"|thus|since|also|temporarily|formally|officially|voluntarily|permanently))"
)
# Leaving a conference or journal is no withdrawal from arXiv.
_NOT_FROM_A_VENUE = r"\b(?!(?: by (?:the |its )?authors?)? from (?!(?:the )?arxiv))"
_WITHDRAWN = rf"(?:withdrawn?|withdrawed|retracted|removed by arxiv){_NOT_FROM_A_VENUE}"
_CLAUSE_START = r"(?:^|[.;:!] |[(\[*]|(?:pages?|figures?|tables?),? )"
_THEN_A_REASON = (
    r"(?=$| ?[^\w ]| (?:by|due|because|since|as|for|to|at|in|on|owing|pending|until|after|and|from"
    r"|following|upon)\b)"
)

# "An earlier version of this paper" and "a claim in the paper" are not the paper.
_NOT_A_PART = r"(?<!\bof )(?<!\bin )(?<!\bfrom )"
_NAMED_AS_SUBJECT = re.compile(rf"{_NOT_A_PART}\b{_THIS_PAPER}{_IS}+ {_WITHDRAWN}")
_NAMED_AS_OBJECT = re.compile(
    r"(?<!not )(?<!not to )\b(?:withdraw(?:s|n|ing)?|withdrew|retract(?:s|ed|ing)?"
    rf"|(?:withdrawal|retraction) of) {_THIS_PAPER}{_NOT_FROM_A_VENUE}(?!['’]s| of (?!ours))"
)
# These phrases do not say what is withdrawn. They count only if the text before them mentions
# nothing else that they could mean, such as an earlier version.
_UNNAMED = (
    re.compile(rf"{_CLAUSE_START}(?:{_PAPER}{_IS}* )?{_WITHDRAWN}{_THEN_A_REASON}"),
    re.compile(rf", (?:{_PAPER}{_IS}* )?{_WITHDRAWN}(?=\.?$| (?:by|due|because)\b)"),
    re.compile(r"(?:^|[.;] )(?:reason for )?withdrawal(?=$|[:.]| (?:due|because|requested)\b)"),
    re.compile(
        r"\b(?:we|i|authors?)(?: (?:have|need|want|wish|decided|to))* withdraw(?=\.|$| and )"
    ),
    re.compile(rf"\b(?:it|this){_IS}+ {_WITHDRAWN}"),
    re.compile(rf"^{_THIS_PAPER} {_WITHDRAWN}"),
    re.compile(rf"^{_THIS_PAPER} [^.;]*\band{_IS}+ {_WITHDRAWN}"),
    re.compile(rf"(?<!not )\b(?:withdraw(?:ing)?|retract) it{_NOT_FROM_A_VENUE}"),
    re.compile(r"\brequest(?:s|ing)? (?:an? |its )?(?:withdrawal|retraction)\b(?! of| from)"),
)
_SOMETHING_ELSE = re.compile(
    r"\d{4}\.\d{4,5}|[a-z]/\d{7}|\bv\d\b|\bversion \d|\b(?:submitted|accepted) (?:to|at)\b"
    r"|^(?:the |our )?(?:claim|conjecture|appendix|section)\b"
    r"|\b(?:previous|earlier|prior|original|first|old|companion) "
    rf"(?:version|{_PAPER})|\b(?:supersedes|replaces)\b"
)
_RESTORED = re.compile(r"reinstat|no longer withdrawn|un-?withdraw|withdrawn by mistake")


def is_withdrawn(paper: Paper) -> bool:
    """Whether the comment or abstract withdraws this paper, not a claim or another paper."""
    if _withdraws(paper.comment, paper):
        return True
    if len(paper.abstract) <= _LONGEST_NOTICE:
        return _withdraws(paper.abstract, paper)
    opening = paper.abstract[:_LONGEST_NOTICE].partition(". ")[0]
    return _withdraws(opening, paper, must_name_it=True)


def _withdraws(text: str, paper: Paper, *, must_name_it: bool = False) -> bool:
    text = text.lower()
    if not _HINT.search(text) or _RESTORED.search(text):
        return False
    text = _without_own_numbers(wrapping.one_line(text), paper)
    if _NAMED_AS_SUBJECT.search(text):
        return True
    if _is_named_as_object(text):
        return True
    return not must_name_it and _is_withdrawn_unnamed(text)


def _without_own_numbers(text: str, paper: Paper) -> str:
    """The text without the paper's id, and without the label of its last version: "v2:"."""
    text = re.sub(rf",? \(?(?:arxiv: ?)?{re.escape(paper.id)}(?:v\d+)?\)?,?", "", text)
    return re.sub(rf"\bv{paper.version}:", ".", text)


def _is_named_as_object(text: str) -> bool:
    """True for "we withdraw the paper", unless another paper's id follows."""
    for match in _NAMED_AS_OBJECT.finditer(text):
        next_word = text[match.end() :].lstrip().partition(" ")[0]
        if not references.linked_papers(next_word):
            return True
    return False


def _is_withdrawn_unnamed(text: str) -> bool:
    for pattern in _UNNAMED:
        match = pattern.search(text)
        if match and not _SOMETHING_ELSE.search(text, 0, match.end()):
            return True
    return False
