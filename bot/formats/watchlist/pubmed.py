"""Lists in PubMed's style, "Brandt AJ, Sesay O". A name is turned round only among its like."""

import re
from dataclasses import replace

from bot.formats.watchlist import vocabulary
from bot.formats.watchlist.commas import AND
from bot.formats.watchlist.decorations import bare
from bot.formats.watchlist.model import Entry, Finding, check_count, problem
from bot.formats.watchlist.shapes import NAME_OR_PART, is_initials, shape_of
from bot.rules import names
from bot.rules.names import pubmed
from bot.rules.names.pubmed import PubMedName

_LABEL = re.compile(r"^[^,;.:]{1,40}:")
# In a citation, a full stop ends the authors, and a year or a title of some length follows.
_END_OF_AUTHORS = re.compile(
    r"(?:(?<=[A-Z])|(?<=et al)|(?<= Jr))\. "
    r"(?=(?:.{1,500}?[. (])?(?:19|20)\d\d\b|[^\s,;.]+ [^\s,;]+ [^\s,;])"
)
_UNCLEAR = "This may be a family name and its initials. Put those first, or give it to /track."


def _parse(text: str) -> PubMedName | None:
    if len(text) > names.MAX_LENGTH:
        return None
    name = pubmed.parse(text)
    if not name or name.initials.lower() in vocabulary.INSTITUTIONS:
        return None
    if shape_of(name.given_name_first) not in NAME_OR_PART:
        return None
    return name


def split_authors(line: str) -> list[str] | None:
    """The authors, given name first, if a line is a list or a citation in this style."""
    authors = _END_OF_AUTHORS.split(_LABEL.sub("", line), maxsplit=1)[0]
    pieces = re.split("[,;]", AND.sub(",", authors))
    check_count(len(pieces) // 3)
    parts = [part for part in map(bare, pieces) if part and part.rstrip(".") != "et al"]
    is_list = len(parts) > 1 or authors.rstrip(".").endswith("et al")
    if not is_list:
        return None
    parsed = [_parse(part) for part in parts]
    if not _is_usual_style(parsed):
        return None
    for index, name in enumerate(parsed):
        if name:
            parts[index] = name.given_name_first
    return parts


def settle(findings: list[Finding]) -> list[Finding]:
    """The findings with this style turned round if it is the file's, and else left out."""
    entries = [finding for finding in findings if isinstance(finding, Entry)]
    parsed = {entry: _parse(entry.name) for entry in entries}
    is_usual = len(parsed) > 1 and _is_usual_style(list(parsed.values()))
    settled: list[Finding] = []
    for finding in findings:
        if not isinstance(finding, Entry) or not (name := parsed[finding]):
            settled.append(finding)
        elif is_usual:
            settled.append(replace(finding, name=name.given_name_first))
        elif name.is_likely and not is_initials(name.initials):
            # As typed, it would match nobody. "Sesay O" and "Brandt A. J." match either way round.
            settled.append(problem(finding.line, finding.name, _UNCLEAR))
        else:
            settled.append(finding)
    return settled


def _is_usual_style(parsed: list[PubMedName | None]) -> bool:
    in_style = [name for name in parsed if name]
    return len(in_style) * 2 > len(parsed) and any(name.is_likely for name in in_style)
