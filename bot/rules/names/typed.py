"""The form in which a name that a user gave is shown and kept."""

from bot.errors import UserError
from bot.rules.names import printed
from bot.rules.names.parsed import parse
from bot.rules.names.vocabulary import PARTICLES

MAX_LENGTH = 100
TOO_LONG = f"That name is too long: the limit is {MAX_LENGTH} characters. Give one at a time."
NO_LETTERS = "A name needs at least one letter. Write it as on a paper, for example Ada Lovelace."

_CAPITALISED_PARTICLES = frozenset({"mac", "mc", "st", "ben"})


def literal(text: str) -> str:
    """The text in the order and capitals of a name, without asking whether it is one."""
    words, suffix, is_collaboration, _ = printed.layout(text)
    if not words:
        raise UserError(NO_LETTERS)
    name = " ".join(words)
    if not is_collaboration and (name.islower() or name.isupper()):
        name = _capitalised(words)
        suffix = _capitalised_suffix(suffix)
    name = f"{name} {suffix}".rstrip()
    if len(name) > MAX_LENGTH:
        raise UserError(TOO_LONG)
    return name


def is_initials_only(name: str) -> bool:
    """Whether the name is only initials and a family name, as "J.-G. Shen" is."""
    given = parse(name).given
    return bool(given) and all(word.is_initial for word in given)


def is_one_word(name: str) -> bool:
    """Whether the name is a single word, such as a family name alone or "LHCb"."""
    return len(printed.layout(name).words) == 1


def _capitalised(words: list[str]) -> str:
    titled = [word.title() for word in words]
    for index in range(printed.family_start(titled), len(words) - 1):
        word = words[index].lower()
        if word in PARTICLES and word not in _CAPITALISED_PARTICLES:
            titled[index] = word
    return " ".join(titled)


def _capitalised_suffix(suffix: str) -> str:
    is_numeral = suffix.lower().startswith("i")
    return suffix.upper() if is_numeral else suffix.capitalize()
