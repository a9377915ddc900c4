"""A paper's terms: its words, its pairs of adjacent words, and its categories."""

import re
from collections import Counter
from collections.abc import Iterator

from bot.rules.words import spelling
from bot.rules.words.model import FILLERS
from storage.models.paper import Text

_TOKEN = re.compile(r"[^\W_]+|[.,;:()]")


def phrases(text: str) -> Iterator[tuple[str, str]]:
    """Each word and pair of words, as a term and as it is spelled."""
    previous = ""
    for word in _TOKEN.findall(spelling.plain(text)):
        if len(word) < 2 or word.lower() in FILLERS:
            previous = ""
            continue
        yield _stem(word), word
        if previous:
            yield f"{_stem(previous)} {_stem(word)}", f"{previous} {word}"
        previous = word


def counted(text: Text) -> Counter[str]:
    return Counter(term for term, _ in phrases(f"{text.title}. {text.title}. {text.abstract}"))


def _stem(word: str) -> str:
    return word.lower().removesuffix("s")
