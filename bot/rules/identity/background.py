"""What is usual on arXiv: how rare a name or a word is, and which words go together.

`benchmarks/count_background.py` derives the bundled tables. Rarity is minus the natural logarithm of a frequency, so
rarities add up.
"""

import json
import math
import string
from array import array
from base64 import b64decode
from functools import cache
from importlib import resources
from typing import Any

from bot.rules import names

STEM_LENGTH = 6
TOPIC_AXES = 48
_COMMON_NAME = 12.0
_INITIAL_RARITY = 2.0  # about one in seven bearers of a family name has one of its usual initials
_UNLISTED_COUNT = {"family": 3, "given": 3, "word": 60}  # typical of what is too rare for the table
_LETTERS = bytes(ord(chr(code).lower() if chr(code) in string.ascii_letters else " ") for code in range(256))


class Rarities(dict[str, float]):
    def __init__(self, total: int, counts: dict[str, str], unlisted: int) -> None:
        for count, entries in counts.items():
            self.update(dict.fromkeys(entries.split(), math.log(total / int(count))))
        self.unlisted = math.log(total / unlisted)

    def __missing__(self, entry: str) -> float:
        return self.unlisted


def packaged(filename: str) -> Any:
    return json.loads(resources.files(__package__).joinpath(filename).read_bytes())


@cache
def rarities() -> dict[str, Rarities]:
    """The tables "family", "given" and "word"."""
    tables = packaged("background.json")
    return {kind: Rarities(**table, unlisted=_UNLISTED_COUNT[kind]) for kind, table in tables.items()}


@cache
def topics() -> dict[str, "array[int]"]:
    """A direction for each common stem. Stems that occur in the same papers point the same way."""
    return {stem: array("b", b64decode(axes)) for stem, axes in packaged("topics.json").items()}


def name_parts(name: str) -> tuple[str, str]:
    """The folded family name and given name. An initial stays one letter."""
    family, _, given = names.family_key(name).partition(" ")
    return family, given


def name_rarity(family: str, given: str) -> float:
    tables = rarities()
    return tables["family"][family] + (tables["given"][given] if len(given) > 1 else _INITIAL_RARITY)


def is_common(name: str) -> bool:
    """Whether several people on arXiv probably bear this name."""
    return not names.is_group(name) and name_rarity(*name_parts(name)) < _COMMON_NAME


def stems(text: str) -> list[str]:
    """Words cut short, so that "parsing" and "parsings" are one."""
    words = text.encode("ascii", "ignore").translate(_LETTERS).decode().split()
    return [word[:STEM_LENGTH] for word in words if len(word) > 2]
