"""Other forms of a given name: nicknames, short forms and transliterations."""

import re
from functools import cache
from typing import TYPE_CHECKING

from bot.rules.names.letters import squeeze

if TYPE_CHECKING:
    from nicknames import NickNamer

_STEM_LENGTH = 3
_SOUNDS = str.maketrans({"y": "i", "j": "i", "w": "v", "k": "c", "z": "s", "h": None})
_DOUBLED = re.compile(r"(.)(?=\1)")


@cache
def _table() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()


def relatives(given: str) -> set[str]:
    """The English nicknames of a name, and the names of which it is one."""
    related = _table().nicknames_of(given) | _table().canonicals_of(given)
    return {name for name in related if name.isalpha()}


def mutual_relatives(given: str) -> set[str]:
    """The nicknames that the table lists in both directions, as it does Bill and William."""
    return _table().nicknames_of(given) & _table().canonicals_of(given)


def stem(given: str) -> str:
    return squeeze(given)[:_STEM_LENGTH]


def are_nicknames(a: str, b: str) -> bool:
    return a in relatives(b) and b in relatives(a)


def are_variants(a: str, b: str) -> bool:
    """Whether one is cut short (Stan, Stanislaw) or only spelled otherwise (Sergey, Sergei)."""
    if stem(a) != stem(b):
        return False
    short, long = sorted((a, b), key=len)
    # One more letter makes another name: Daniel, Daniela.
    return (long.startswith(short) and len(long) > len(short) + 1) or _sound(a) == _sound(b)


def _sound(given: str) -> str:
    """A rough pronunciation, which transliterations of one name share."""
    sounds = given.replace("ph", "f").replace("x", "ks").translate(_SOUNDS)
    return _DOUBLED.sub("", sounds)
