"""The keys under which names are stored and looked up."""

from bot.rules.names.letters import fold, join, squeeze, tidy
from bot.rules.names.parsed import key_of, parse, plain
from bot.rules.names.ranks import without_titles
from bot.rules.names.vocabulary import LEAD_INS, PARTICLES, SUFFIXES, TITLES

# Raise this whenever any name gets another key, family key or watch key. Stored keys are then
# rebuilt, and every author's back catalogue is read again.
RULE_VERSION = 1

_ALSO_FAMILY_NAMES = ("das", "do", "du", "le", "lo")
_BEFORE_A_NAME = TITLES | (LEAD_INS - {"on"})  # On is also a given name


def key(name: str) -> str:
    """The name in one word, "changlongyu". Names that are the same share it, as do a few others."""
    if simple := plain(name):
        given, family = simple
        return join((given.replace("-", " "), family))
    return key_of(parse(name).core)


def family_key(name: str) -> str:
    """The family and then the given name, "yu changlong".

    A collaboration, or a name without a given name, gives one word.
    """
    if simple := plain(name):
        given, family = simple
        if "-" in given:
            return f"{squeeze(family)} {join(given.split('-'))}"
        return squeeze(f"{family} {given}")
    parsed = parse(name)
    return f"{key_of(parsed.core_family)} {key_of(parsed.core_given)}".rstrip()


def block(name: str) -> str:
    """The start of the family key that a name shares with its initials, "yu c"."""
    family, space, given = family_key(name).partition(" ")
    return family + space + given[:1]


def prefixes(typed: str) -> tuple[str, str]:
    """The start of the key and of the family key for a half-typed name. Either may be empty."""
    before, comma, after = without_titles(tidy(typed)).partition(",")
    words = _typed_words(before)
    if not words:
        return "", ""
    if comma and fold(after) not in SUFFIXES:
        return "", f"{join(words)} {join(_typed_words(after))}"
    if words[0] in PARTICLES and words[0] not in _ALSO_FAMILY_NAMES:
        return join(words), join(words)  # "van heel" is all family name
    family_size = before.split()[0].strip("-").count("-") + 1
    return join(words), f"{join(words[:family_size])} {join(words[family_size:])}".rstrip()


def _typed_words(text: str) -> list[str]:
    """The folded words of a half-typed name that its key will hold."""
    spaced = text.replace(".", ". ").replace("-", " ")
    tokens = [token for token in spaced.split() if fold(token)]
    while len(tokens) > 1 and fold(tokens[0]) in _BEFORE_A_NAME:
        del tokens[0]
    if len(tokens) > 2 and fold(tokens[-1]) in SUFFIXES:
        del tokens[-1]
    words = []
    for index, token in enumerate(tokens):
        word = fold(token)
        # A last letter without a dot may be the start of a word; any other is a middle initial.
        is_unfinished = index == len(tokens) - 1 and not token.endswith(".")
        if index == 0 or is_unfinished or len(word) > 1 or word.isdigit():
            words.append(word)
    return words
