"""What staff pages and dblp write around a name: ranks, degrees and numbers.

Papers print only the plain titles of `vocabulary.TITLES`, so only typed names need these rules.
"""

import re


def _any_of(words: str) -> str:
    return "(?:" + "|".join(words.split()) + ")"


# These are ranks only before a title, since PD may be initials and Jun a given name.
_QUALIFIER = _any_of(
    "a adj adjunct affiliate ao apl ass assist assistant assoc associate asst chair clinical "
    "distinguished em emer emerita emeritus frau full herr hon honorary jun junior o pd priv "
    "research rev senior teaching tt univ visiting"
)
_TITLE = _any_of(
    r"dipl docent doç dott\.ssa dott doz dozent dr\.in dr dra drs juniorprof "
    r"juniorprofessor(?:in)? lecturer postdoc privatdozent(?:in)? prof\.ssa prof profa profesora? "
    "professeure? professor(?:in|a)?"
)
# After a title, these need their dot or hyphen: Dr. Phil Jones keeps his given name.
_FACULTY = _any_of(
    "biol chem dent em eng hab inf inform ing inż ir iur jur math med mult nat oec phil phys pol "
    "rer sc soc techn theol univ vet"
)
_AFTER_TITLE = rf"(?:[. ]+{_FACULTY}\.|\.?-{_FACULTY}|[. ]+(?:habil|emerit(?:us|a)|(?-i:h\. ?c\.)))"
_FULL_TITLE = rf"(?:{_QUALIFIER}[-./ ]+){{0,3}}{_TITLE}"
_DOTTED_TITLE = _any_of("doc engr ing ir mag mgr mudr rev rndr") + r"(?=\.)"
_RANK = rf"(?:{_FULL_TITLE}|{_DOTTED_TITLE}){_AFTER_TITLE}*(?:[-. ]+|(?<=\.)|$)"
_LEADING_RANKS = re.compile(rf"(?:{_RANK})+", re.IGNORECASE)
# These may be a given name, or initials, unless a whole name follows.
_BEFORE_WHOLE_NAME = re.compile(
    r"(?:(?:Herr|Frau|Mme|Mlle|Pr|Lic|Öğr\. Üyesi|[BM]\.? ?Sc"
    r"|Ph\.?D\.? (?:[Ss]tudent|[Cc]andidate))\.? )+(?=\S+ \S)"
)
_INITIALS_DR = re.compile(r"DR \S+")  # DR Voss
_DEGREE = re.compile(
    _any_of("BSc DPhil DSc FACS FAA FIEEE FRS FRSE MBA MD MEng MPH MPhil MSc PhD ScD")
)
_POSTS = _any_of("candidate fellow lecturer postdoc professor researcher scientist student")
_POST = re.compile(rf"\b{_POSTS}\b", re.IGNORECASE)
_POST_AFTER_NAME = re.compile(rf"([A-Z]\S* [A-Z]\S*[a-z]{{2}})(?: PhD| [a-z]+)? {_POSTS}$")
_DBLP_NUMBER = re.compile(r" 0\d{3}(?![^ ,;])")  # dblp numbers namesakes: Ada Brandt 0002


def without_titles(text: str) -> str:
    """The name in "PD Dr. med. Ada Brandt 0002". A text that is only a rank stays as it is."""
    text = _POST_AFTER_NAME.sub(r"\1", _DBLP_NUMBER.sub("", text))
    ranks = _LEADING_RANKS.match(text)
    if ranks and not _INITIALS_DR.fullmatch(text):
        text = text[ranks.end() :] or text
    if address := _BEFORE_WHOLE_NAME.match(text):
        text = text[address.end() :]
    return text


def is_rank(text: str) -> bool:
    """Whether the text is a rank, post or degree, such as may follow a name after a comma."""
    is_degree = _DEGREE.fullmatch(text.replace(".", ""))
    return bool(is_degree or _LEADING_RANKS.fullmatch(text) or _POST.search(text))
