"""What is usual in arXiv's titles and abstracts: how rare a word is, and which words go together.

`benchmarks/count_background.py` derives the bundled tables.
"""

import json
import math
import string
from array import array
from base64 import b64decode
from functools import cache
from importlib import resources

STEM_LENGTH = 6
TOPIC_AXES = 48
_UNLISTED_COUNT = 60  # typical of a stem that is too rare for the table
_NOT_LETTERS = bytes(code for code in range(256) if chr(code) not in string.ascii_letters)
_ONLY_LETTERS = bytes.maketrans(_NOT_LETTERS, b" " * len(_NOT_LETTERS))


class WordRarities(dict[str, float]):
    """For each stem, minus the natural logarithm of the share of papers that use it."""

    def __init__(self, total: int, counts: dict[str, str]) -> None:
        for count, listed in counts.items():
            self.update(dict.fromkeys(listed.split(), math.log(total / int(count))))
        self._unlisted = math.log(total / _UNLISTED_COUNT)

    def __missing__(self, stem: str) -> float:
        return self._unlisted


def packaged(filename: str) -> bytes:
    return resources.files(__package__).joinpath(filename).read_bytes()


@cache
def word_rarities() -> WordRarities:
    return WordRarities(**json.loads(packaged("words.json")))


@cache
def topics() -> dict[str, "array[int]"]:
    """A direction for each common stem. Stems that occur in the same papers point the same way."""
    encoded = json.loads(packaged("topics.json"))
    return {stem: array("b", b64decode(axes)) for stem, axes in encoded.items()}


def stems(text: str) -> list[str]:
    """Words cut short, so that "parsing" and "parsings" are one."""
    words = text.encode("ascii", "ignore").lower().translate(_ONLY_LETTERS).decode().split()
    return [word[:STEM_LENGTH] for word in words if len(word) > 2]
