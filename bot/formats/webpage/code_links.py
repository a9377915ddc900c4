"""The link to a paper's code, if its comment or abstract has one."""

import re
from collections.abc import Iterator

from bot.rules import tex

_ADDRESS = re.compile(
    r"(?:\bhttps?://|(?<![\w./@-])(?=(?:www\.)?github\.com/\w))"
    r"(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)+)(?::\d+)?"
    r"(?:[/?#](?:(?!,http)[^\s<>\"“”‘’{}()\[\]\\|，。；）]|\([\w-]*\))*)?",
    re.IGNORECASE,
)
_FORGE = re.compile(r"(?:www\.)?(?:github\.com|gitlab\..+|bitbucket\.org|codeberg\.org)", re.I)
_CITATION = re.compile(r"(?:.+\.)?arxiv\.org", re.IGNORECASE)
_CODE = re.compile(r"\b(?:code(?:s|base)?|software|implementations?|package|library)\b", re.I)
_SENTENCE_END = re.compile(r"[.;]\s")
_LONGEST_LEAD = 200  # characters before an address that can say what it leads to


def find(*texts: str) -> str:
    """An address whose sentence calls it code, or that is on a site such as GitHub, or else "".

    One that is both comes first. The texts are TeX.
    """
    candidates = [candidate for text in texts for candidate in _candidates(text)]
    return max(candidates, key=lambda candidate: candidate[0], default=(0, ""))[1]


def _candidates(text: str) -> Iterator[tuple[int, str]]:
    """Each address that may lead to code, after the number of signs that it does."""
    if "://" not in text and "github" not in text.lower():
        return
    text = tex.readable(text)  # This puts the caption of an \href before its address.
    for address in _ADDRESS.finditer(text):
        before = text[max(address.start() - _LONGEST_LEAD, 0) : address.start()]
        lead = _SENTENCE_END.split(before.rstrip())[-1]
        url = address[0].rstrip(".,;:!?'*")
        is_forge = bool(_FORGE.fullmatch(address["host"]))
        if is_forge and not url.partition(address["host"])[2].strip("/"):
            continue  # A space has cut the repository off.
        signs = bool(_CODE.search(lead)) + is_forge
        if signs and not _CITATION.fullmatch(address["host"]):
            yield signs, url if address.start("host") > address.start() else f"https://{url}"
