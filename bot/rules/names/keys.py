"""The keys under which names are stored and looked up."""

from bot.rules.names.letters import fold, join, squeeze, tidy
from bot.rules.names.parsed import key_of, parse, plain
from bot.rules.names.vocabulary import LEAD_INS, PARTICLES, SUFFIXES, TITLES

# Raise this whenever any name gets another key, family key or watch key: stored keys are then rebuilt.
RULE_VERSION = 1

_ALSO_FAMILY_NAMES = ("das", "do", "du", "le", "lo")


def key(name: str) -> str:
    """The name in one word, "changlongyu". Names that are the same share it, and so do a few that are not."""
    if simple := plain(name):
        return join((simple[0].replace("-", " "), simple[1]))
    return key_of(parse(name).core)


def family_key(name: str) -> str:
    """The family name and then the given name, "yu changlong". A group or a lone name is one word."""
    if simple := plain(name):
        given, family = simple
        return f"{squeeze(family)} {join(given.split('-'))}" if "-" in given else squeeze(f"{family} {given}")
    parsed = parse(name)
    return f"{key_of(parsed.core_family)} {key_of(parsed.core_given)}".rstrip()


def block(name: str) -> str:
    """The start of the family key that a name shares with its initials, "yu c"."""
    family, space, given = family_key(name).partition(" ")
    return family + space + given[:1]


def prefixes(typed: str) -> tuple[str, str]:
    """The start of the key and of the family key that a half-typed name stands for. Either may be empty."""
    before, comma, after = tidy(typed).partition(",")
    words = _typed_words(before)
    if not words:
        return "", ""
    if comma and fold(after) not in SUFFIXES:
        return "", f"{join(words)} {join(_typed_words(after))}"
    if words[0] in PARTICLES and words[0] not in _ALSO_FAMILY_NAMES:  # "van heel" is all family name
        return join(words), join(words)
    family_size = before.split()[0].strip("-").count("-") + 1
    return join(words), f"{join(words[:family_size])} {join(words[family_size:])}".rstrip()


def _typed_words(text: str) -> list[str]:
    tokens = [token for token in text.replace(".", ". ").replace("-", " ").split() if fold(token)]
    while len(tokens) > 1 and (fold(tokens[0]) in TITLES or fold(tokens[0]) in LEAD_INS - {"on"}):
        del tokens[0]
    if len(tokens) > 2 and fold(tokens[-1]) in SUFFIXES:
        del tokens[-1]
    words = [fold(token) for token in tokens]
    # A last letter without a dot may be the start of a word; any other is a middle initial.
    unfinished = len(words) - 1 if tokens and not tokens[-1].endswith(".") else 0
    return [word for index, word in enumerate(words) if len(word) > 1 or word.isdigit() or index in (0, unfinished)]
