"""Turning any text into a query for titles and abstracts."""

import re
import unicodedata

from anyascii import anyascii

from bot.errors import UserError

MAX_WORDS = 20
Phrase = tuple[str, ...]

# A combining accent stays in its word, as it does in the index: "İ" in lower case has one.
_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")
_TIE = r"(?:[-‐–_'’]|(?<=\d)\.(?=\d))"  # self-attention, l'Hôpital, 3.5
_QUOTED_OR_BARE = re.compile(rf'["“„«]([^"“”„«»]*)["”“»]|{_WORD.pattern}(?:{_TIE}{_WORD.pattern})*')
_POSSESSIVE = re.compile(r"['’]s$")
_GREEK = re.compile("[α-ω]")
_FILLERS = {
    *("a", "an", "and", "are", "as", "at", "be", "by", "for", "from", "in", "is", "it", "of", "on", "or"),
    *("that", "the", "this", "to", "we", "with"),
}
_ENDINGS = (  # the first that fits, and what replaces it in the other number
    ("(?<=..)ies", ("y", "ie")),
    ("(?<=...)ices", ("ice", "ix", "ex")),
    ("(?<=..)ses", ("s", "se", "sis")),
    ("(?:(?<=..x)|(?<=.[cs]h))es", ("", "e")),
    ("sis", ("ses",)),
    ("(?<=..)ix", ("ixes", "ices")),
    ("(?<=..)ex", ("exes", "ices")),
    ("(?<=ch)", ("es", "s")),
    ("(?:(?<=s[sh])|(?<=x)|(?<=^..s))", ("es",)),
    ("(?:(?<=[aiu])|(?<=len))s", ("", "ses")),  # areas and GPUs, but bias and virus
    ("s", ("",)),
    ("(?<=[^aeiou])y", ("ies",)),
    ("", ("s",)),
)


def phrases(text: str) -> list[Phrase]:
    """Words and quoted phrases. Punctuation only separates, and a hyphenated word is a phrase."""
    found: dict[Phrase, bool] = {}  # whether it tells anything
    budget = MAX_WORDS
    for match in _QUOTED_OR_BARE.finditer(unicodedata.normalize("NFKC", text)):
        if words := tuple(_WORD.findall(_POSSESSIVE.sub("", match[0].lower()))[:budget]):
            found[words] = found.get(words) or not _is_filler(match[0])
            budget -= len(words)
    return [phrase for phrase, telling in found.items() if telling] or list(found)


def _is_filler(typed: str) -> bool:
    """In capitals it is an abbreviation, such as IT, unless it is meant as an operator."""
    return typed.lower() in _FILLERS and (not typed.isupper() or typed in ("A", "AND", "OR", "THE"))


def expression(text: str) -> str:
    """The FTS5 query for papers that have all the words, a plural counting as its singular."""
    if not (wanted := phrases(text)):
        raise UserError("There is no word to look for in that. Use letters or digits.")
    return " AND ".join(_either_number(phrase) for phrase in sorted(wanted))


def arxiv_query(text: str) -> str:
    """The same for arXiv's own search."""
    terms = (re.sub(r"[^A-Za-z0-9]+", " ", anyascii(" ".join(phrase))).strip() for phrase in phrases(text))
    return " AND ".join(f'(ti:"{term}" OR abs:"{term}")' for term in terms if term)


def _either_number(phrase: Phrase) -> str:
    *head, last = phrase
    is_noun = len(last) > 2 and last.isalpha() and last not in _FILLERS
    forms = sorted({last, *_other_number(last)}) if is_noun else [last]
    texts = [" ".join([*head, form]) for form in forms]
    texts += [named for text in texts if (named := _GREEK.sub(_macro, text)) != text]
    return "(" + " OR ".join(f'"{text}"' for text in texts) + ")"


def _macro(letter: re.Match[str]) -> str:
    r"""A title shows α where the index holds \alpha."""
    return f" {unicodedata.name(letter[0]).split()[-1].lower().replace('lamda', 'lambda')} "


def _other_number(word: str) -> list[str]:
    """Where the spelling allows several (masses, caches, analyses), all: one that is no word matches nothing."""
    ending, others = next((ending, others) for ending, others in _ENDINGS if re.search(f"{ending}$", word))
    return [re.sub(f"{ending}$", other, word, count=1) for other in others]
