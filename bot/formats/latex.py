"""Text made safe for a BibTeX field and for the LaTeX run that follows. Its TeX stays TeX."""

import re
import unicodedata
from functools import cache

from bot.rules.tex import macros, syntax

_TOKEN = re.compile(
    rf"(?P<opener>{syntax.MATH_OPENER})|(?P<link>\\(?:url|href)\{{[^{{}}\\]*\}})"
    r"|\\(?P<macro>[a-zA-Z]+)|\\.?|[{}&%#_^]|(?<!\.)~(?=\d)"
)
_IN_TEXT = {
    **{sign: f"\\{sign}" for sign in "&%#_$"},
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "\\": r"\textbackslash{}",
    "$$": r"\$\$",
}
# These two have no meaning in a formula, and would stop LaTeX.
_IN_MATH = {"%": r"\%", "#": r"\#"}
_BRACES = {"{": r"\ensuremath{\lbrace}", "}": r"\ensuremath{\rbrace}"}
_MATH_BRACES = {"{": r"\lbrace{}", "}": r"\rbrace{}"}  # These may follow \left, which \ensuremath may not.
_BRACE = re.compile(r"[{}]")
_SYMBOL = re.compile(r"\\ensuremath\{\\[a-zA-Z]+\}")
_ACCENTS = {mark: name for name, mark in macros.TEXT_ACCENTS.items()}
_LETTERS = {"ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ı": "i"}


def escape(text: str) -> str:
    """One line with balanced braces, in which & % # _ ^ and a stray $ outside formulas print as themselves."""
    text = " ".join(text.replace("\0", "").split())
    # BibTeX counts escaped braces too, so they can stay only if they balance along with the rest.
    escaped = _escape(text, keep_escaped_braces=True)
    return escaped if is_balanced(escaped) else _escape(text, keep_escaped_braces=False)


def is_balanced(text: str) -> bool:
    """Whether BibTeX, which knows no escapes, finds a partner for every brace."""
    depth = 0
    for brace in _BRACE.findall(text):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            return False
    return depth == 0


def spell_accents(text: str) -> str:
    """É as {\\'E}: BibTeX reads bytes, and would cut the letter in half when it makes an initial."""
    return text if text.isascii() else "".join(map(_spelled, unicodedata.normalize("NFC", text)))


def spell_symbols(text: str) -> str:
    """α as \\ensuremath{\\alpha}: pdfLaTeX stops at Greek letters and mathematical signs in UTF-8."""
    return text if text.isascii() else text.translate(_symbols())


def _escape(text: str, *, keep_escaped_braces: bool) -> str:
    braces = syntax.pair_braces(text)
    paired = {*braces, *braces.values()}
    math_end = 0

    def replace(match: re.Match[str]) -> str:
        nonlocal math_end
        token, in_math = match[0], match.start() < math_end
        if token in _BRACES:
            return token if match.start() in paired else _BRACES[token]
        if token in (r"\{", r"\}"):
            return token if keep_escaped_braces else (_MATH_BRACES if in_math else _BRACES)[token[1]]
        if in_math:
            # In "$a$$b$" one token both closes a formula and opens the next.
            if match.end() > math_end:
                return "$" + ("$" if opens("$", match.end()) else r"\$")
            return _IN_MATH.get(token, token)
        if match["macro"]:
            return _in_text(match["macro"])
        return token if match["opener"] and opens(token, match.end()) else _IN_TEXT.get(token, token)

    def opens(opener: str, start: int) -> bool:
        nonlocal math_end
        closer = syntax.formula_end(text, opener, start, len(text), braces)
        math_end = closer[1] if closer else 0
        return closer is not None

    return _TOKEN.sub(replace, text)


def _in_text(macro: str) -> str:
    """arXiv stores a pasted α as {\\alpha} and ° as {\\deg}, which stop LaTeX outside a formula."""
    if macro == "deg":
        return r"\ensuremath{^\circ}"
    sign = macros.symbols().get(macro, "")
    is_mathematical = len(sign) == 1 and (unicodedata.category(sign) == "Sm" or "Α" <= sign <= "ϵ")
    return f"\\ensuremath{{\\{macro}}}" if is_mathematical and not macro.startswith("text") else f"\\{macro}"


def _spelled(letter: str) -> str:
    if letter in _LETTERS:
        return f"{{\\{_LETTERS[letter]}}}"
    decomposed = unicodedata.normalize("NFD", letter)
    base, marks = decomposed[0], decomposed[1:]
    if not marks or not (base.isascii() and base.isalpha()) or any(mark not in _ACCENTS for mark in marks):
        return letter
    for name in (_ACCENTS[mark] for mark in marks):
        base = f"\\{name}{{{base}}}" if name.isalpha() or len(base) > 1 else f"\\{name}{base}"
    return f"{{{base}}}"


@cache
def _symbols() -> dict[int, str]:
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    return {code: tex for code, tex in get_builtin_uni2latex_dict().items() if code > 127 and _SYMBOL.fullmatch(tex)}


def typeset(text: str) -> str:
    return spell_symbols(escape(text))


def typeset_name(text: str) -> str:
    return spell_accents(escape(text))
