"""One pass over a line of arXiv's TeX, which mends what would stop BibTeX or pdfLaTeX."""

import re

from bot.formats.latex import characters, vocabulary
from bot.rules.tex import macros, syntax
from bot.rules.tex.cursor import Cursor

_TOKEN = re.compile(
    r"(?P<code_point>\$\\unicode(?:\[\w+\])?\{\w+\}\$|\\unicode(?:\[\w+\])?\{\w+\})"
    rf"|(?P<opener>{syntax.MATH_OPENER})"
    r"|(?P<link>\\(?:url|href)\{[^{}\\]*\})"
    r"|(?P<macro>\\[a-zA-Z]+)"
    r"|(?P<unicode>[^\x00-\x7f]+)"
    r"|(?P<sign>\\[ -~]?|[{}&%#_^]|(?<!\.)~(?=\d))"
)
_MACRO_OR_SCRIPT = re.compile(r"(?:\\(?P<macro>[a-zA-Z]+) ?|[\^_])$")
_LONGEST_MACRO = 24
_TABLE = re.compile(r"\\(?:begin|matrix|pmatrix|cases)(?![a-zA-Z])")
# These spellings are allowed after \left and \right, where \ensuremath is not.
_MATH_BRACES = {"{": r"\lbrace{}", "}": r"\rbrace{}"}
_DEEPEST = 16  # Deeper macros are copied as typed, which bounds the stack.


class Escaper:
    def __init__(self, text: str, *, spell_unicode: bool, keep_escaped_braces: bool) -> None:
        self._text = text
        self._spell_unicode = spell_unicode
        self._keep_escaped_braces = keep_escaped_braces
        self._braces = syntax.pair_braces(text)
        self._paired = {*self._braces, *self._braces.values()}
        self._has_table = bool(_TABLE.search(text))

    def escape(self) -> str:
        return self._convert(Cursor(self._text, self._braces, 0, len(self._text)))

    def _convert(self, cursor: Cursor) -> str:
        """Escape the text from the cursor to its end."""
        pieces = []
        while token := _TOKEN.search(self._text, cursor.at, cursor.end):
            pieces.append(self._text[cursor.at : token.start()])
            cursor.at = token.end()
            pieces.append(self._token(cursor, token))
        return "".join(pieces) + cursor.rest

    def _token(self, cursor: Cursor, token: re.Match[str]) -> str:
        match token.lastgroup:
            case "opener":
                return self._formula(cursor, token[0])
            case "code_point":
                return self._code_point(cursor, token)
            case "macro":
                return self._macro(cursor, token)
            case "unicode" if self._spell_unicode:
                return self._spelled(token[0], cursor, token.start())
            case "sign":
                return self._sign(token, math=cursor.math)
        return token[0]

    def _formula(self, cursor: Cursor, opener: str) -> str:
        if cursor.math:
            return opener  # of a formula inside \text
        closer = syntax.formula_end(self._text, opener, cursor.at, cursor.end, self._braces)
        if not closer:
            return opener.replace("$", r"\$")
        closer_start, closer_end = closer
        body = self._math(cursor, cursor.at, closer_start)
        cursor.at = closer_end
        return opener + body + self._text[closer_start:closer_end]

    def _math(self, cursor: Cursor, start: int, end: int) -> str:
        body = cursor.inner(start, end)
        body.math = True
        return self._convert(body)

    def _sign(self, token: re.Match[str], *, math: bool) -> str:
        sign = token[0]
        if token.start() in self._paired:
            return sign
        if sign in (r"\{", r"\}") and not self._keep_escaped_braces:
            braces = _MATH_BRACES if math else characters.SIGNS
            return braces[sign[1]]
        has_meaning = sign in ("^", "_", "~") or (sign == "&" and self._has_table)
        if math and has_meaning:
            return sign
        return characters.SIGNS.get(sign, sign)

    def _code_point(self, cursor: Cursor, token: re.Match[str]) -> str:
        """MathJax's \\unicode{x2013} as the character itself, or "" if that does not print."""
        code = token[0].strip("$").partition("{")[2].removesuffix("}")
        character = syntax.code_point(code)
        if not character:
            return ""
        if self._spell_unicode or character.isascii():
            return self._spelled(character, cursor, token.start())
        return character

    def _spelled(self, text: str, cursor: Cursor, start: int) -> str:
        """TeX for the plain text at `start`. After a macro, ^ or _, its first letter is braced."""
        before = self._text[max(start - _LONGEST_MACRO, 0) : start]
        previous = _MACRO_OR_SCRIPT.search(before)
        if not previous or previous["macro"] in macros.symbols():
            return characters.spell(text, math=cursor.math)
        first = characters.spell(text[0], math=cursor.math)
        return f"{{{first}}}" + characters.spell(text[1:], math=cursor.math)

    def _macro(self, cursor: Cursor, token: re.Match[str]) -> str:
        name = token[0].removeprefix("\\")
        if symbol := vocabulary.foreign_symbol(name):
            return self._spelled(symbol, cursor, token.start())
        if cursor.depth > _DEEPEST:
            return token[0]
        if name in vocabulary.PRINTED_ARGUMENT:
            return self._printed_argument(cursor, name)
        name = vocabulary.RENAMED.get(name, name)
        if cursor.math:
            return f"\\{name}"
        return self._macro_in_text(cursor, name)

    def _macro_in_text(self, cursor: Cursor, name: str) -> str:
        """The macro in a formula of its own, if it needs one. arXiv stores α as {\\alpha}."""
        if name == "deg":
            return r"\ensuremath{^\circ}"  # how arXiv stores a pasted degree sign
        if name in vocabulary.MATH_HINTS:
            return ""
        if name == "ensuremath":
            return r"\ensuremath" + self._math_arguments(cursor, name)
        if name in vocabulary.MATH_ARGUMENTS:
            return f"$\\{name}{self._math_arguments(cursor, name)}$"
        if vocabulary.is_math_symbol(name):
            return f"\\ensuremath{{\\{name}}}"
        return f"\\{name}"

    def _math_arguments(self, cursor: Cursor, name: str) -> str:
        """Take the macro's arguments, and write each in braces. A missing one is empty."""
        pieces = []
        if name == "sqrt":
            cursor.skip("[]")
            if degree := cursor.option():
                pieces.append(f"[{self._math(cursor, degree.at, degree.end)}]")
        for _ in range(vocabulary.MATH_ARGUMENTS[name]):
            argument = cursor.argument()
            body = self._math(cursor, argument.at, argument.end) if argument else ""
            pieces.append(f"{{{body}}}")
        return "".join(pieces)

    def _printed_argument(self, cursor: Cursor, name: str) -> str:
        start = cursor.at
        first = cursor.group()
        second = cursor.group()
        if not first or not second:
            cursor.at = start
            return f"\\{name}"
        printed = (first, second)[vocabulary.PRINTED_ARGUMENT[name]]
        return f"{{{self._convert(printed)}}}"
