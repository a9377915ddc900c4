"""The characters of a name: tidied for people to read, or folded to ASCII for comparing."""

import re
import unicodedata
from collections.abc import Iterable

from anyascii import anyascii

from bot.caches import cached_until_idle
from bot.rules.text import accents

_UMLAUTS = {"ä": "A", "ö": "O", "ø": "O", "ő": "O", "ü": "U", "ű": "U"}
_APOSTROPHES = "'‘’‛ʼʻ′´"
_BARE_UMLAUT = re.compile(r'(?<=[A-Za-z])"([aou])(?=[a-z]|$)')  # K"uhn, whose backslash was lost
_FOOTNOTE = re.compile(r"\$\s*(?:\{\})?\^[^$]*\$|[{^]+\d[\d,]*")
_TEX_SPACE = re.compile(r"\\[\\,;! ]|~")
_TEX_REST = re.compile(
    r"\\(?:text[a-z]{2}|emph|bf|it|rm|sc|em|dag|ddag|dagger|newline)\b"
    r"|\\[~^=.\"'`]?"  # an accent without its letter
    r"|[{}]"
)
# After x, y and q, "ue" is pinyin and no umlaut: Xue is not Xu.
_UMLAUT_E = re.compile(r"e(?:(?<=[ao]e)|(?<=ue)(?<![xyq]ue))e*")
_DIGRAPH = re.compile(r"[aou](?=e[^aeiou ][^ ])")
_VOWEL = re.compile(r"[aouAOU]e*")


def tidy(text: str) -> str:
    """Decode TeX, drop markup and invisible characters, and leave single spaces."""
    if "\\" in text or "{" in text or "}" in text or "~" in text or "^" in text:
        text = _without_tex(text)
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", "".join(map(_visible, text)))
    if '"' in text:
        text = _BARE_UMLAUT.sub(_umlaut, text)
    return " ".join(text.split())


def _without_tex(text: str) -> str:
    text = accents.decode(text).replace("\\~", "")
    text = _FOOTNOTE.sub("", text)
    text = _TEX_SPACE.sub(" ", text)
    return _TEX_REST.sub("", text)


def _umlaut(vowel: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", vowel[1] + "\N{COMBINING DIAERESIS}")


@cached_until_idle(maxsize=1024)
def _visible(char: str) -> str:
    category = unicodedata.category(char)
    if char.isspace():
        return " "
    if category == "Pd":
        return "-"
    if "\uff01" <= char <= "\uff5e":  # full-width ASCII, from an East Asian keyboard
        return unicodedata.normalize("NFKC", char)
    return "" if category.startswith("C") else char


def spell(word: str) -> str:
    """Fold to lower-case ASCII letters, digits and apostrophes. A capital stands for an umlaut."""
    word = word.lower()
    if word.isascii() and word.isalnum():
        return word
    return "".join(map(_spell_character, word))


@cached_until_idle(maxsize=1024)
def _spell_character(char: str) -> str:
    if char in _APOSTROPHES:
        return "'"
    if not char.isalnum():
        return ""
    if char in _UMLAUTS:
        return _UMLAUTS[char]
    return "".join(filter(str.isalnum, anyascii(char))).lower()


def fold(word: str) -> str:
    """Fold to lower-case ASCII letters and digits."""
    return spell(word).lower().replace("'", "")


def has_letters(text: str) -> bool:
    """Whether anything of the text is left as a letter after folding."""
    if text[:1].isascii() and text[:1].isalpha():  # the usual case, which is quicker
        return True
    return any(char.isalpha() and fold(char) for char in text)


def squeeze(folded: str) -> str:
    """Drop each e that may spell an umlaut, so that Mueller is stored like Müller."""
    if has_digraph(folded):
        return _UMLAUT_E.sub("", folded)
    return folded


def has_digraph(folded: str) -> bool:
    """Whether the word has a vowel and an e, which may spell an umlaut."""
    return "ue" in folded or "ae" in folded or "oe" in folded


def join(words: Iterable[str]) -> str:
    """Run folded words together. The result does not depend on where the spaces were."""
    spaced = " ".join(words)
    joined = spaced.replace(" ", "")
    if has_digraph(joined):
        return squeeze(squeeze(spaced).replace(" ", ""))
    return joined


def assume_umlauts(spelled: str) -> str:
    """Read the digraph in Mueller or Bjoern as an umlaut, but not the one in Rafael or Zoe."""
    return _DIGRAPH.sub(lambda match: match[0].upper(), spelled)


def vowels_agree(a: str, b: str) -> bool:
    """Whether, in two spellings that squeeze alike, an umlaut accounts for every extra e."""
    pairs = zip(_VOWEL.findall(a), _VOWEL.findall(b), strict=False)
    return all(x == y or x[0].isupper() or y[0].isupper() for x, y in pairs)
