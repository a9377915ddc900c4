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
_LABELLED = (
    re.compile(r"\[(?P<name>[^\[\]]+)\]\(\S+\)"),  # Markdown
    re.compile(r'"?(?P<name>[^<>"]+)"? ?<\S+>'),  # as in a mail's header
    re.compile(r"(?P<name>[^()]+)\([^()]+\)"),
)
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


def without_link(typed: str) -> str:
    """The text itself if it holds no link or address, or else the name that it plainly gives.

    Raises UserError if it gives none.
    """
    text = typed.strip()
    if not _holds_address(text):
        return text
    name = _label(text) or _name_in_link(text.strip("<>"))
    if name and not _holds_address(name):
        return name
    if _EMAIL.search(text):
        raise UserError(f"That is an e-mail address, and arXiv lists authors by name. {_ADVICE}")
    if _LINK.search(text):
        raise UserError(f"That is a link, and Byline finds no name in it. {_ADVICE}")
    raise UserError(f"That is a user name, and arXiv lists authors by name. {_ADVICE}")


def _holds_address(text: str) -> bool:
    return text.startswith(("@", "<@")) or bool(_EMAIL.search(text) or _LINK.search(text))


def _label(text: str) -> str:
    """The name in "Ada Brandt <address>" and its like. One word, such as "homepage", is none."""
    for pattern in _LABELLED:
        match = pattern.fullmatch(text)
        if match and len(match["name"].split()) > 1:
            return match["name"]
    return ""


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
