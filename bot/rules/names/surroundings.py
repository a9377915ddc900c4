"""What people write around names: bullets, brackets, addresses, emoji, quotes and titles."""

import re

from bot.rules.names import printed
from bot.rules.names.letters import tidy
from bot.rules.names.links import without_links
from bot.rules.names.ranks import without_titles
from bot.rules.names.shown import shown_name
from bot.rules.names.typed import MAX_LENGTH

_BULLETS = (
    r"[-*+>•·‣▪■□●○◦►▶→✓✔☐☑–—\uf0b7]",
    r"[(\[#]?\d{1,4}(?:[.):\]]+|(?=\t))",  # 1. (2) [3]
    r"#?\d{1,4} (?=\S+ \S)",
    r"\[[ xX]?\]",  # a checkbox
    r"[a-z]\)\s|[a-z]\.\s(?=[A-Z]\S+ \S)",
    r"o\t",  # Word's second level
)
_BULLET = re.compile(rf"^(?:\s{{0,40}}(?:{'|'.join(_BULLETS)})){{1,12}}")
_NOISE = re.compile(
    r"""
      \s(?:\#|//|%)(?!\d).*                                     # a comment
    | \ \((?:19|20)\d\d[a-z]?\)\.\ .*                           # a reference's year and title
    | </?\w{1,10}>                                              # an HTML tag
    | [\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff]   # an emoji
    | [`'‘"“„]{4,}
    """,
    re.VERBOSE,
)
_WIDE_GAP = re.compile(r"—|(?<=\S) {4,}(?=\S)")
_LOOSE_HYPHEN = re.compile(r"(?<=\b\w\.) - (?=\w\.)")  # Y. - L. Shen
_OWN_SCRIPT = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
_WRAPPING = ' "“”„«»_`†‡¹²³⁴'
# What is copied along with a name from a sentence or a title page.
_TRAILER = re.compile(
    r"""
      \ et\.?\ al\.?(?:\ \d{4})?$
    | \ (?:Ph\.?\ ?D\.?|BSc)$
    | (?<=[a-z])[\d†‡¹²³⁴]{1,6}$       # footnote marks
    | \ \d{4}(?:-\d{3}[\dX]){0,3}$     # a year or an ORCID
    """,
    re.VERBOSE,
)
_FULL_STOP = re.compile(r"(?<=[^\W\d]{3})\.$")
_SEARCH_FORM = re.compile(r"(?P<family>\D+?)(?P<initials>(?:_[^\W\d_])+)")  # arXiv's brandt_a_j


def has_bullet(line: str) -> bool:
    """Whether a line begins with a bullet or a number."""
    return bool(_BULLET.match(line))


def plain_line(line: str) -> str:
    """The line with only words and what separates them. Raises UserError for a mere address."""
    if not (line.isascii() and line.isprintable()) or "&" in line:
        import ftfy

        line = ftfy.fix_text(line, uncurl_quotes=False, unescape_html=True)  # "JosÃ©", "&ntilde;"
    line = without_links(_BULLET.sub("", _NOISE.sub(" ", line)).strip())
    line = _LOOSE_HYPHEN.sub("-", _WIDE_GAP.sub(" - ", line)).replace("\t", ";")
    return printed.without_asides(tidy(line))


def bare(text: str) -> str:
    """One name without its quotes, emphasis, titles, footnote marks and dblp's number."""
    text = _BULLET.sub("", text.replace("*", "").strip(_WRAPPING)).strip(_WRAPPING)
    if len(text) > 2 * MAX_LENGTH:
        return text
    if len(text) > 2 and text[0] in "'‘" and text[-1] in "'’":
        text = text[1:-1]
    if " " not in text:  # The n_TOF Collaboration keeps its underscore.
        if match := _SEARCH_FORM.fullmatch(text):
            initials = [f"{letter}." for letter in match["initials"].replace("_", "")]
            text = " ".join([*initials, match["family"]]).lower()
        text = text.replace("_", " ")
    if len(re.findall("[A-Za-z]+", text)) > 1:
        text = _OWN_SCRIPT.sub(" ", text).strip()
    # A collaboration or a single word, such as Qwen2, keeps its digits.
    if " " in text and not printed.is_collaboration(text):
        text = _TRAILER.sub("", text)
    text = _FULL_STOP.sub("", text)
    return shown_name(" ".join(without_titles(text).strip(_WRAPPING).split()))
