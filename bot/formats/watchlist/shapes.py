"""Tells a name from what surrounds it in a list, by its words alone."""

import html
import re
import unicodedata
from enum import Enum, auto

from anyascii import anyascii

from bot.formats.watchlist import vocabulary
from bot.formats.watchlist.decoding import mend
from bot.rules import accents

MAX_NAME_CHARS = 100
_MAX_NAME_WORDS = 6

_BULLET = re.compile(
    r"^(?:\s*(?:[-*+>•·‣▪■□●○◦►▶→✓✔☐☑–—\uf0b7]|[(\[#]?\d{1,4}[.):\]]*|\[[ xX]?\]|[a-z][.)]\s(?![a-z])|o\t))+"
)
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()]{0,500}\)")
_ASIDE = re.compile(r"\([^()]{0,300}\)|\[[^\[\]]{0,300}\]|<[^<>]{0,300}>")
_ADDRESS = re.compile(r"(?<![^\s,;:|])(?:[^\s,;:|@]{0,64}@|https?://|www\.)[^\s,;|]+")
_COMMENT = re.compile(r"\s(?:#|//|%)(?!\d).*")
_HONORIFIC = re.compile(r"^(?:(?:Prof|Professor|Dr|Mr|Mrs|Ms|Sir|PROF|prof|dr)(?:\.-Ing)?(?:\.\s*|\s+))+(?=\S)")
_TRAILER = re.compile(r"\s(?:et al|Ph\.?D)\.?$|(?<=[^\W\d]{3})(?:\.|\d)$")
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{2,5}|#x[0-9A-Fa-f]{2,4});")
_INVISIBLE = re.compile("[{}\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f]")  # TeX's braces too
_EMOJI = re.compile("[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]+")
_EAST_ASIAN = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
_WRAPPING = ' \t"“”„«»*_`†‡¹²³⁴'
_INITIALS = re.compile(r"(?:[^\W\d_](?:\.[ -]{0,2}|[ -]|$))+")
_COLLABORATION = re.compile(r"(?i)[\w/&+. -]+ (?:collaboration|consortium)")


class Shape(Enum):
    NAME = auto()  # Ada Brandt
    PART = auto()  # Brandt, van Heel, Ada M.
    DETAIL = auto()  # an affiliation, a role, a subject, a date
    OTHER = auto()


def without_asides(text: str) -> str:
    """Drops the bullet or number, comments, addresses, emoji, a name's native script and anything in brackets."""
    text = accents.decode(text) if "\\" in text and len(text) < 50 * MAX_NAME_CHARS else text
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), mend(text))
    text = _EMOJI.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text)))
    if re.search("[A-Za-z]", text):
        text = _EAST_ASIAN.sub(" ", text)
    text = _LINK.sub(r"\1", _BULLET.sub("", text))
    text = _ASIDE.sub(" ", _ASIDE.sub(" ", text))
    return _COMMENT.sub("", _ADDRESS.sub(" ", text)).strip()


def bare(text: str) -> str:
    """Drops what clings to one name: quotes, emphasis, titles and footnote marks."""
    text = " ".join(text.split()).strip(_WRAPPING)
    if len(text) > 2 and text[0] in "'‘" and text[-1] in "'’":
        text = text[1:-1]
    text = _HONORIFIC.sub("", _BULLET.sub("", text).strip(_WRAPPING))
    return text if is_suffix(text) else _TRAILER.sub("", text).strip(_WRAPPING)


def has_bullet(line: str) -> bool:
    return bool(_BULLET.match(line))


def is_comment(line: str) -> bool:
    return bool(re.match(r"\s*(?:#(?!\d)|//|%|<!--|```)", line))


def is_initials(text: str) -> bool:
    return len(text) < MAX_NAME_CHARS and bool(_INITIALS.fullmatch(text))


def is_suffix(text: str) -> bool:
    return text.lower().rstrip(".") in vocabulary.SUFFIXES


def is_title(text: str) -> bool:
    return not vocabulary.TITLES.isdisjoint(_plain_words(text)) or bool(re.search(r"(?i)\w list\b", text))


def is_place(text: str) -> bool:
    """Only for what follows a name: on their own, many places are names too."""
    is_acronym = bool(re.fullmatch(r"[A-Z]{2,6}|[A-Z]{2}\w*[a-z]\w*|(?:UC|UT|TU|KU) [A-Z]\w+", text))
    # "U. Chicago" is a place, but "U. Sinha" a person.
    return is_acronym or " ".join(_plain_words(text)).removeprefix("u ") in vocabulary.PLACES


def shape_of(text: str) -> Shape:
    """The shape of a bare text without commas."""
    if len(text) > MAX_NAME_CHARS:
        return Shape.OTHER
    if _COLLABORATION.fullmatch(text) and len(text.split()) <= _MAX_NAME_WORDS and not text[:-13].istitle():
        return Shape.NAME
    plain, words = _plain_words(text), text.split()
    if not vocabulary.PROSE.isdisjoint(plain) and vocabulary.INSTITUTIONS.isdisjoint(plain):
        return Shape.OTHER
    if not plain or any(map(_is_detail, plain)) or re.search(r"\d|^\S+[/_]\S+$|^[a-z-]+\.[A-Z]{2}$", text):
        return Shape.DETAIL
    if not all(map(_is_word, words)) or not _reads_as_name(words):
        return Shape.OTHER
    # "Le Song" and "Di Wu" are whole names, unlike "van Heel".
    whole = [
        word for word in words if not (word in vocabulary.PARTICLES and not text.islower()) and not is_suffix(word)
    ]
    return Shape.NAME if len(whole) > 1 and not is_initials(whole[-1]) else Shape.PART


def _plain_words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", anyascii(text[: 4 * MAX_NAME_CHARS]).lower().replace("ph.d", "phd"))


def _is_detail(word: str) -> bool:
    return word in vocabulary.TITLES or word in vocabulary.INSTITUTIONS or word in vocabulary.SUBJECTS


def _is_word(word: str) -> bool:
    return all(unicodedata.category(character)[0] in "LM" or character in ".-‐‑–'’‘´`\"“”" for character in word)


def _reads_as_name(words: list[str]) -> bool:
    """Capitalised throughout, particles aside; or short and typed all in lower case."""
    main = [word for word in words[:-1] if word not in vocabulary.PARTICLES] + words[-1:]
    lower = [word for word in main if word.islower()]
    if sum(not is_initials(word) for word in main) > _MAX_NAME_WORDS:
        return False
    return not lower or (lower == main and len(main) <= 3 and vocabulary.SMALL_WORDS.isdisjoint(main))
