"""Links and e-mail addresses that people give in place of a name."""

import re
from urllib.parse import unquote_plus

from bot.errors import UserError

_ADVICE = "Give the author's name as it is printed on a paper, such as Ada Lovelace."

_LINK = re.compile(
    r"://|\bwww\.|\b10\.\d{4,9}/"  # the last is a DOI
    r"|\w\w\.[a-z]{2,}/"
    r"|\w\w\.(?:com|org|edu|net|gov|io|ac\.[a-z]{2})\b"
    r"|^[\w.-]{4,}\.(?:ca|ch|cn|de|dev|eu|fr|info|it|jp|me|nl|uk)$",
    re.IGNORECASE,
)
_EMAIL = re.compile(r"\w@[\w-]+\.\w")
_USER_NAME = re.compile(r"(?<!\S)<?@\S")
_WORD = re.compile(r"https?://[^\s<>]*[^\s<>,;)]>?|<?[^\s,;|<>()]+>?")
_BETWEEN_RECIPIENTS = re.compile(r"(?<=>) ?,(?=[^<>]{1,200}<[^<>@]{1,64}@)")
_TARGET = r"\((?:[^()\s]|\([^()]{0,100}\)){0,500}(?: \"[^\"]{0,200}\")?\)"
_MARKDOWN_IMAGE = re.compile(rf"!\[[^\[\]]{{0,200}}\]{_TARGET}")
_MARKDOWN_LINK = re.compile(rf"\[([^\[\]]{{1,200}})\](?:{_TARGET}|\[\w{{0,100}}\])[*_]{{0,3}}")
_NEXT_LINK = re.compile(r"[,;]? ?(?:and |& )?[*_]{0,3}\[")
# Addresses in which the site itself says that the words are an author's name.
_NAMING_LINKS = (
    re.compile(r"arxiv\.org/search/(?=.*searchtype=author\b).*[?&]query=(?P<name>[^&#]+)"),
    re.compile(r"scholar\.google\.[a-z.]+/.*[?&]mauthors=(?P<name>[^&#:]+)(?:[&#]|$)"),
    re.compile(r'scholar\.google\.[a-z.]+/.*[?&]q=author:"(?P<name>[^"&]+)"(?:[&#]|$)'),
    re.compile(r"dblp[a-z.-]+/search/author\?(?:q|author)=(?P<name>[^&#]+)"),
    re.compile(r"dblp[a-z.-]+/pers/(?:\w+/)+(?P<name>\w+:\w+)(?:\.html)?$"),
)
# On these profile pages, hyphens or underscores stand for the spaces.
_PROFILE_LINKS = (
    re.compile(r"semanticscholar\.org/author/(?P<name>[^/\d]+)/\d+"),
    re.compile(r"researchgate\.net/profile/(?P<name>[^/\d?#]+)"),
    re.compile(r"openreview\.net/profile\?id=~(?P<name>[^\d&#]+)\d"),
)


def without_links(text: str) -> str:
    """The text without its links and addresses, or else the name that its one link plainly gives.

    Raises UserError if no more than a word, such as "homepage", is left.
    """
    rest = _MARKDOWN_LINK.sub(_label, _MARKDOWN_IMAGE.sub("", text))
    if not _holds_address(text):
        return rest
    rest = _name_in_link(text.strip("<>")) or _BETWEEN_RECIPIENTS.sub(";", rest)
    rest = _WORD.sub(lambda word: "" if _holds_address(word[0]) else word[0], rest)
    if len(re.findall(r"[^\W\d_]+", rest)) > 1:
        return rest
    if _EMAIL.search(text):
        raise UserError(f"That is an e-mail address, and arXiv lists authors by name. {_ADVICE}")
    if _LINK.search(text):
        raise UserError(f"That is a link, and Byline finds no name in it. {_ADVICE}")
    raise UserError(f"That is a user name, and arXiv lists authors by name. {_ADVICE}")


def _holds_address(text: str) -> bool:
    return any(pattern.search(text) for pattern in (_USER_NAME, _EMAIL, _LINK))


def _label(link: re.Match[str]) -> str:
    """A link marks where a name ends, so what follows becomes a remark unless it is a link too."""
    return link[1] if _NEXT_LINK.match(link.string, link.end()) else f"{link[1]} - "


def _name_in_link(link: str) -> str:
    if len(link.split()) > 1:
        return ""
    link = unquote_plus(link)
    for pattern in _NAMING_LINKS:
        if match := pattern.search(link):
            return _with_comma(match["name"].strip('"'))
    for pattern in _PROFILE_LINKS:
        if match := pattern.search(link):
            return re.sub("[-_]", " ", match["name"])
    return ""


def _with_comma(name: str) -> str:
    """The form "Brandt, Ada" for dblp's Brandt:Ada and arXiv's Brandt_A."""
    if ":" in name:
        return name.replace("_", " ").replace(":", ", ")
    return name.replace("_", ", ")
