"""Text made safe for a BibTeX field and for the pdfLaTeX run that follows. Its TeX stays TeX.

The document is assumed to load amsmath, amssymb, and fontenc with T1.
"""

import re
import unicodedata

from bot.formats.latex import characters
from bot.formats.latex.escaping import Escaper
from bot.rules.text import wrapping

__all__ = ["escape", "is_balanced", "typeset", "typeset_name", "typeset_plain"]

_BRACE = re.compile(r"[{}]")
_TEX_SIGNS = str.maketrans(
    {
        "\\": r"\textbackslash{}",
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "$": r"\$",
        "~": r"\textasciitilde{}",
    },
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


def escape(text: str) -> str:
    """One line with balanced braces, in which & % # _ ^ and a stray $ print as themselves.

    Unicode is left alone, so this suits a field that is stored but not printed.
    """
    return _escape(text, spell_unicode=False)


def typeset(text: str) -> str:
    """The text escaped, with TeX in place of each character at which pdfLaTeX would stop."""
    return _escape(unicodedata.normalize("NFC", text), spell_unicode=True)


def typeset_plain(text: str) -> str:
    """Text that is not TeX, typeset so that every sign in it prints as itself."""
    return typeset(text.translate(_TEX_SIGNS))


def typeset_name(name: str) -> str:
    """The name escaped and in ASCII. BibTeX would take only the first byte of É as an initial."""
    escaped = escape(unicodedata.normalize("NFC", name))
    return escaped if escaped.isascii() else "".join(map(characters.in_name, escaped))


def is_balanced(text: str) -> bool:
    """Whether every brace has a partner. Escaped braces count too, as they do for BibTeX."""
    depth = 0
    for brace in _BRACE.findall(text):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            return False
    return depth == 0


def _escape(text: str, *, spell_unicode: bool) -> str:
    line = _CONTROL.sub("", wrapping.one_line(text))
    # BibTeX counts escaped braces too, so they can stay only if they balance along with the rest.
    escaped = Escaper(line, spell_unicode=spell_unicode, keep_escaped_braces=True).escape()
    if is_balanced(escaped):
        return escaped
    return Escaper(line, spell_unicode=spell_unicode, keep_escaped_braces=False).escape()
