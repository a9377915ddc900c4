"""Turning any text into a query for titles and abstracts."""

import re
import unicodedata

from anyascii import anyascii

from bot.rules.errors import BylineError

MAX_WORDS = 20
Phrase = tuple[str, ...]

_QUOTED_OR_BARE = re.compile(r'["“„«]([^"“”„«»]*)["”“»]|[^\s"“”„«»,;]+')
_FILLERS = frozenset("a an and are as at be by for from in is it of on or that the this to we with".split())


def phrases(text: str) -> list[Phrase]:
    """Words and quoted phrases. Punctuation only separates, and a hyphenated word is a phrase."""
    found, budget = [], MAX_WORDS
    for match in _QUOTED_OR_BARE.finditer(unicodedata.normalize("NFKC", text).lower()):
        if words := tuple(re.findall(r"[^\W_]+", match[0])[:budget]):
            found.append(words)
            budget -= len(words)
    telling = [phrase for phrase in found if len(phrase) > 1 or phrase[0] not in _FILLERS]
    return list(dict.fromkeys(telling or found))


def expression(text: str) -> str:
    """The FTS5 query for papers that have all the words, a plural counting as its singular."""
    if not (wanted := phrases(text)):
        raise BylineError("There is no word to look for in that. Use letters or digits.")
    return " AND ".join(_either_number(phrase) for phrase in sorted(wanted))


def arxiv_query(text: str) -> str:
    """The same for arXiv's own search."""
    terms = (re.sub(r"[^A-Za-z0-9]+", " ", anyascii(" ".join(phrase))).strip() for phrase in phrases(text))
    return " AND ".join(f'(ti:"{term}" OR abs:"{term}")' for term in terms if term)


def _either_number(phrase: Phrase) -> str:
    *head, last = phrase
    forms = [last]
    if len(last) > 3 and last.isalpha() and last not in _FILLERS:
        forms = sorted({last, last[:-1] if last.endswith("s") else f"{last}s"})
    return "(" + " OR ".join(f'"{" ".join([*head, form])}"' for form in forms) + ")"
