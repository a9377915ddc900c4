"""What arXiv's comment says of a paper's acceptance, as in "9 pages. Accepted at ACL 2024".

A comment often names a venue that is not the paper's own: "Section 3 was published in ...". So a
cue such as "accepted" counts only if the words that lead up to it can only mean this paper.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.rules.papers.publication import dois, mentions, venues
from bot.rules.papers.publication.model import Publication, Status
from bot.rules.papers.publication.venues import ACRONYM, YEAR
from storage.models.citations import VenueKind

_CUE = re.compile(
    r"""\b( accepted | accept(?=\ (at|by)) | in\ press | camera.ready | appearing
    | (?P<is_expected>  (to|will)\ (appear|be\ published) )
    | (?P<has_appeared> published | appears | appeared )
    | (?P<at_a_meeting> presented | in(?=\ (the\ )?proceedings) )
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# All that may lead up to a cue, as in "this paper has been accepted" or "3 figures accepted".
_THIS_PAPER = re.compile(
    r"""( \W | \d | \b
    ( this | the | our | an?(?!&) | it | is | was | has | have | been | will | to | be | and | as
    | that | paper | article | letter | manuscript | work | preprint | version | contribution | talk
    | final | revised | invited | review | research | conference | workshop
    | submitted | accepted | peer | reviewed | already | early | pages | figures? | tables?
    )\b )*+""",
    re.IGNORECASE | re.VERBOSE,
)
# "The final version of a paper" is that paper. "A longer version of a paper" is another text.
_OWN_VERSION = re.compile(
    r"((author\S*|final|accepted) (version|manuscript)|of record|pre-?print) of\b", re.IGNORECASE
)
_ANOTHER_TEXT = re.compile(
    r"""\b( (short|long|full|extend|prelim|earl|first|conference)\w*\ (\S+\ )?version
    | (version|parts?|extension)\ of  # parts of this work appeared in
    | abstract | translat\w+ | not    # a translation appeared in; not accepted at
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# "Submitted to", "under peer review", "prepared for", "conditional acceptance".
_UNDECIDED = re.compile(r"\b(submi|under.(\S+ )?review|reject|prepar|conditional)", re.IGNORECASE)
_COMPETITION = re.compile(r"\b(challenge|competition)", re.IGNORECASE)  # anyone may enter one
_MATERIALS = re.compile(r"\b(data|code|software|supplement)", re.IGNORECASE)  # have their own DOIs

_SENTENCE_END = re.compile(  # most full stops, but not those of "Phys. Rev. D"
    r"""( [\d)] | \w[A-Z] | \b[a-z]{3,} | \w{10} )\.\s  # after 2024, ApJ, pages or Astronomical
    | (?<=\.)\s (?= \w+: | [A-Z]\w+\ (?!of\b|on\b|and\b)[a-z] )  # before "Code:" or "Code is"
    | [!|] | arXiv\ admin\ note""",
    re.VERBOSE,
)
_CLAUSE_END = re.compile(r"[.,:(\[]| - |\b[Mm]atch(?:es)?")  # revised to match the version
_PREPOSITION = r"\ (at|in|to|by|on|into|for(?!\ presentation|\ publication))\b"
_BEFORE_NAME = re.compile(
    rf"""( \ (as|and|version|paper|online|(for\ (\w+\ )?)?(publications?|presentation))\b
           ((?!{_PREPOSITION})[\w -])* )?  # as a poster
    ({_PREPOSITION})? :? (\ the\b)? \ ?    # at the
    """,
    re.IGNORECASE | re.VERBOSE,
)
# "Solar Physics", but not "Recently".
_JOURNAL_NAME = re.compile(r"(?!\w+ly$)(([A-Z][\w&.]*+|of|on|in|and|&|letter) ?)+")
# "Findings of ACL", or "Workshop on Foam (WoF) at ICML".
_TITLE_WITH_ACRONYM = re.compile(rf"(([A-Z\d][\w&-]*|of|on|at|and|the|@),? )*\(?{ACRONYM}")
_PROCEEDINGS = re.compile(r"\bproceedings (of|for) (the )?", re.IGNORECASE)
_DATED_ACRONYM = re.compile(rf"{ACRONYM}[ -]?({YEAR}|['’]\d\d)\b")  # ACL 2024, but not COVID-19


def read(comment: str, *, is_computing: bool) -> Publication | None:
    """What the comment claims, if anything. A DOI in it counts if it can only be this paper's.

    Conferences in computing select papers, so there "presented at" and a bare "ICML 2025" mean an
    acceptance. Elsewhere they may mean only a talk.
    """
    unquoted = re.sub('["“”]', "", comment)
    text = _OWN_VERSION.sub("this", venues.LINK.sub(";", unquoted))
    sentences = _sentences(text)
    names_another_text = _ANOTHER_TEXT.search(text)
    claims = [claim for each in sentences for claim in _with_a_cue(each, is_computing)]
    if is_computing and not names_another_text and not is_undecided(text):
        claims += [claim for each in sentences for claim in _without_a_cue(each)]
    if not claims:
        return None
    best = max(claims, key=lambda claim: (bool(claim.venue), claim.status is Status.PUBLISHED))
    if names_another_text or _MATERIALS.search(text):
        return best
    return replace(best, doi=dois.publishers(comment))


def proceedings(comment: str) -> Publication | None:
    """The proceedings that a comment names with no verb. It takes a DOI to show them published."""
    start = _PROCEEDINGS.search(comment)
    if not start or _ANOTHER_TEXT.search(comment):
        return None
    found = mentions.read(_sentences(comment[start.end() :])[0], "")
    # Proceedings may come out years after the meeting, so its date says nothing.
    return found and replace(found, year=venues.year_in(found.venue))


def is_undecided(text: str) -> bool:
    """Whether the text speaks of a submission or a review."""
    return bool(_UNDECIDED.search(text))


def _sentences(text: str) -> list[str]:
    return [each.strip() for each in _SENTENCE_END.sub(r"\1;", text).split(";")]


def _with_a_cue(sentence: str, is_computing: bool) -> Iterator[Publication]:
    for cue in _CUE.finditer(sentence):
        before, after = sentence[: cue.start()], sentence[cue.end() :]
        # "Submitted in May, accepted in June" is decided. "Submitted, to appear in ..." is a hope.
        if _ANOTHER_TEXT.search(before) or (cue["is_expected"] and is_undecided(before)):
            continue
        claim = _around_cue(before, cue, after)
        if not claim or venues.is_preprint_server(claim.venue):
            continue
        if cue["has_appeared"]:
            yield replace(claim, status=Status.PUBLISHED)
        elif not cue["at_a_meeting"] or (is_computing and claim.venue):
            yield claim


def _around_cue(before: str, cue: re.Match[str], after: str) -> Publication | None:
    """The acceptance that a cue tells of. None if the cue may be about something else."""
    subject = _CLAUSE_END.split(before)[-1]
    is_a_version = re.match(r" version\b(?! of)", after)  # close to the published version
    is_this_paper = is_a_version or _THIS_PAPER.fullmatch(subject)
    rest = _BEFORE_NAME.sub("", after, count=1)
    claim = mentions.read(rest, subject + after)
    if not (claim or cue["has_appeared"] or cue["at_a_meeting"]):  # "presented in part at" is none
        claim = mentions.read_further_on(rest, subject + after)
    if is_this_paper and claim:
        return claim
    if rest[:1].isalpha():  # the published results differ
        return None
    name = before.rstrip(" ,(").rpartition(", ")[2]  # 9 pages, A&A, in press
    if _JOURNAL_NAME.fullmatch(name) and not (is_a_version or _THIS_PAPER.fullmatch(name)):
        return mentions.read(name, name)
    return Publication(Status.ACCEPTED) if is_this_paper else None


def _without_a_cue(sentence: str) -> Iterator[Publication]:
    """The clauses that are little more than the name of a conference or workshop."""
    if _COMPETITION.search(sentence):
        return
    for start in re.finditer(r"^|[.,] ", sentence):
        clause = sentence[start.end() :]
        claim = mentions.read(clause, sentence) if _TITLE_WITH_ACRONYM.match(clause) else None
        if claim and _is_one_meeting(claim, clause):
            yield claim


def _is_one_meeting(claim: Publication, clause: str) -> bool:
    """As "ACL 2024", "ICML Workshop" and "IEEE Conference on Foam, 2024" are."""
    if not re.search(ACRONYM, claim.venue):
        return False
    if _DATED_ACRONYM.search(claim.venue) or venues.side_track(clause):
        return True
    return bool(claim.year) and claim.kind is venues.kind_of(clause) is VenueKind.CONFERENCE
