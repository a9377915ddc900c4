"""Takes off what people write around a name: bullets, links, brackets, quotes and titles."""

import html
import re
import unicodedata

from bot.formats.watchlist.shapes import is_suffix
from bot.rules import accents, names

_MAX_TEX_CHARS = 50 * names.MAX_LENGTH

_BULLETS = (
    r"[-*+>•·‣▪■□●○◦►▶→✓✔☐☑–—\uf0b7]",
    r"[(\[#]?\d{1,4}[.):\]]*",  # 1. (2) [3]
    r"\[[ xX]?\]",  # a checkbox
    r"[a-z][.)]\s(?![a-z])",  # a) b.
    r"o\t",  # Word's second level
)
_BULLET = re.compile(rf"^(?:\s*(?:{'|'.join(_BULLETS)})){{1,12}}")
_LINK_TARGET = r"(?:\((?:[^()]|\([^()]{0,100}\)){0,500}\)|\[[^\[\]]{0,100}\])"
_LINK = re.compile(rf"\[([^\[\]]{{1,200}})\]{_LINK_TARGET}")
_IMAGE = re.compile(rf"!\[[^\[\]]{{0,200}}\]{_LINK_TARGET}")
_ASIDE = re.compile(r"\([^()]{0,300}\)|\[[^\[\]]{0,300}\]|<[^<>]{0,300}>")
_ADDRESS = re.compile(r"(?<![^\s,;:|])(?:[^\s,;:|@]{0,64}@|https?://|www\.)[^\s,;|]+")
_COMMENT_LINE = re.compile(r"\s*(?:#(?!\d)|//|%|<!--|```|\[[^\[\]]{1,100}\]: \S+$)")
_COMMENT = re.compile(r"\s(?:#|//|%)(?!\d).*")
_TRAILER = re.compile(r"\s(?:et al|Ph\.?D)\.?$|(?<=[^\W\d]{3})(?:\.|\d)$")
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{2,5}|#x[0-9A-Fa-f]{2,4});")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")
# TeX's braces are invisible too.
_INVISIBLE = re.compile("[{}\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f]")
_EMOJI = re.compile("[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]+")
_EAST_ASIAN = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
_WRAPPING = ' \t"“”„«»*_`†‡¹²³⁴'


def without_asides(text: str) -> str:
    """A line without its bullet, comment, addresses, emoji, native script and brackets."""
    text = _EMOJI.sub(" ", _as_displayed(text))
    if re.search("[A-Za-z]", text):
        text = _EAST_ASIAN.sub(" ", text)
    text = _BULLET.sub("", text)
    text = _IMAGE.sub(" ", text)
    text = _LINK.sub(r"\1", text)
    text = _ASIDE.sub(" ", text)
    text = _ASIDE.sub(" ", text)  # Brackets may hold brackets.
    text = _ADDRESS.sub(" ", text)
    return _COMMENT.sub("", text).strip()


def _as_displayed(text: str) -> str:
    """The characters that TeX accents, HTML entities and "JosÃ©" stand for."""
    if "\\" in text and len(text) < _MAX_TEX_CHARS:
        text = accents.decode(text)
    if not text.isascii():
        import ftfy

        text = ftfy.fix_encoding(text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _COLOUR_CODE.sub("", text)
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text))


def bare(text: str) -> str:
    """One name without its quotes, emphasis, titles, footnote mark and dblp's number."""
    text = " ".join(text.split()).strip(_WRAPPING)
    if len(text) > 2 and text[0] in "'‘" and text[-1] in "'’":
        text = text[1:-1]
    text = _BULLET.sub("", text).strip(_WRAPPING)
    if is_suffix(text) or len(text) > 2 * names.MAX_LENGTH:
        return text
    text = _TRAILER.sub("", text).strip(_WRAPPING)
    return names.without_titles(text).strip(_WRAPPING)


def split_at_link(line: str) -> tuple[str, str] | None:
    """The text of the Markdown link with which a line begins, and all that follows the link."""
    line = _BULLET.sub("", _IMAGE.sub("", line))
    link = _LINK.search(line)
    if not link or bare(without_asides(f"{line[: link.start()]} Name")) != "Name":
        return None
    return link[1], line[link.end() :].lstrip(_WRAPPING)


def has_bullet(line: str) -> bool:
    """Whether a line begins with a bullet or a number."""
    return bool(_BULLET.match(line))


def is_comment(line: str) -> bool:
    """Whether a line is a comment, or in Markdown a heading, a fence or a link's address."""
    return bool(_COMMENT_LINE.match(line))
