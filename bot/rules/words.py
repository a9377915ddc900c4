"""Turning any text into a query for titles and abstracts."""

import re
import unicodedata

from anyascii import anyascii

from bot.rules.errors import BylineError

MAX_WORDS = 20
Phrase = tuple[str, ...]

_QUOTED_OR_BARE = re.compile(r'["“„«]([^"“”„«»]*)["”“»]|[^\s"“”„«»,;]+')
# A combining accent stays in its word, as it does in the index: "İ" in lower case has one.
_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")
_FILLERS = {
    *("a", "an", "and", "are", "as", "at", "be", "by", "for", "from", "in", "is", "it", "of", "on", "or"),
    *("that", "the", "this", "to", "we", "with"),
}


def phrases(text: str) -> list[Phrase]:
    """Words and quoted phrases. Punctuation only separates, and a hyphenated word is a phrase."""
    found, budget = [], MAX_WORDS
    for match in _QUOTED_OR_BARE.finditer(unicodedata.normalize("NFKC", text).lower()):
        if words := tuple(_WORD.findall(match[0])[:budget]):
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
    is_noun = len(last) > 2 and last.isalpha() and last not in _FILLERS
    forms = sorted({last, *_other_number(last)}) if is_noun else [last]
    return "(" + " OR ".join(f'"{" ".join([*head, form])}"' for form in forms) + ")"


def _other_number(word: str) -> list[str]:
    """Where the spelling allows two singulars (masses, caches), both: the one that is no word matches nothing."""
    if word.endswith("ies") and len(word) > 4:
        return [word[:-3] + "y", word[:-1]]
    if word.endswith(("ses", "xes", "ches", "shes")) and len(word) > 4:
        return [word[:-2], word[:-1]]
    if word.endswith(("ss", "x", "ch", "sh")) or (word.endswith("s") and len(word) == 3):
        return [word + "es", word + "s"] if word.endswith("ch") else [word + "es"]
    if word.endswith("s"):
        return [word[:-1]]
    return [word[:-1] + "ies" if word.endswith("y") and word[-2] not in "aeiou" else word + "s"]
