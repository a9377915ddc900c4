"""One pass over TeX. A construct that is unknown or malformed is copied, so nothing is lost."""

import re
from collections.abc import Callable

from bot.rules.tex import commands, layout, macros, syntax
from bot.rules.tex.cursor import Cursor
from bot.rules.tex.style import INLINE_OPENERS, Emphasis, Span

# Deeper groups are copied as typed, which bounds both the stack and the time.
_DEEPEST = 16

_TEXT_TOKEN = re.compile(
    rf"(?=[\\$h{{^_~`'-])(?:(?P<formula>{syntax.MATH_OPENER})"
    r"|(?P<macro>\\(?:[a-zA-Z]+|.))"
    r"|(?P<url>https?://[^\s{}$\\]+)"
    r"|(?P<group>\{)"
    r"|(?P<script>[\^_](?=\{)|\^(?=[-+]?\d))"
    r"|(?P<sign>~|-{2,}|``|''))",
    re.DOTALL,
)
_MATH_TOKEN = re.compile(
    r"(?P<macro>\\(?:[a-zA-Z]+|.))"
    r"|(?P<group>\{)"
    r"|(?P<script>[\^_])"
    r"|(?P<sign>[~&\n])",
    re.DOTALL,
)
_EXPONENT = re.compile(r"[-+]?\d+(?![./]?\d)")
_ONE_COMMAND = re.compile(
    r"\\[a-zA-Z]+"  # \alpha
    r"|\\\W ?\\?\w"  # \"o
    r"|\\(?:[a-zA-Z]+|\W) ?\{[^{}]*\}"  # \H{o}
    r"|\\[a-zA-Z] \w"  # \c c
    r"|\$[^$]*\$"  # $x$
    r"|\\\W"  # \&
)
_COLLABORATION_OPENERS = frozenset({*macros.SWITCHES, *macros.SILENT, "cal", "color"})
_FIRST_MACRO = re.compile(r" ?\\([a-zA-Z]+)")
_INFIX = re.compile(r"\\(over|choose)(?![a-zA-Z])|\\.|\{")
# A tilde is a space only where it cannot mean "about", as it does in "z~2" and "5~10".
_TIE = re.compile(
    r"(?<=[a-zA-Z]\.)~"  # Fig.~3
    r"|(?<=[\d$}])~(?=[a-zA-Z\\$(])"  # 10~GeV
    r"|(?<=[a-zA-Z]{3})~(?=[a-zA-Z]{2}|[($\[])"  # van~Dam
    r"|~\\(?:cite|ref)"
)
_ABOUT = re.compile(r"(?<=[$a-zA-Z])~\d")
_DASH = re.compile(r"(?<=[^\s<!|-])-{2,3}(?=[^\s>-])|(?<=\s)-{2,3}(?=\s)|(?<=\w)-{2,3}(?=\s)")
_DASHES = {"--": "–", "---": "—"}
_QUOTATION = re.compile(r"(?<!`)``[^`]{1,300}?(''|\")")


class Reader:
    def __init__(self, text: str, *, keep_formulas: bool = False) -> None:
        self._text = text
        self._keep_formulas = keep_formulas
        self._closing_quote = -1
        self._steps: dict[str | None, Callable[[Cursor, str], commands.Result]] = {
            "formula": self._formula,
            "macro": self._macro,
            "group": self._group,
            "script": self._script,
            "sign": self._sign,
            "url": lambda cursor, url: url,
        }

    def read(self) -> list[Span]:
        """The whole text, converted."""
        braces = syntax.pair_braces(self._text)
        return self.styled(Cursor(self._text, braces, 0, len(self._text)))

    def styled(self, cursor: Cursor) -> list[Span]:
        """Convert the text from the cursor to its end."""
        if cursor.depth > _DEEPEST:
            return [Span(cursor.rest, cursor.style)]
        if cursor.math and (infix := self._infix(cursor)):
            return [Span(infix, cursor.style)]
        pieces: list[Span] = []
        tokens = _MATH_TOKEN if cursor.math else _TEXT_TOKEN
        while token := tokens.search(self._text, cursor.at, cursor.end):
            _append(pieces, [Span(self._text[cursor.at : token.start()], cursor.style)])
            cursor.at = token.end()
            result = self._steps[token.lastgroup](cursor, token[0])
            if result is None:
                cursor.at = token.end()
                result = token[0]
            if isinstance(result, str):
                result = [Span(result, cursor.style)]
            _append(pieces, result)
        _append(pieces, [Span(cursor.rest, cursor.style)])
        return pieces

    def plain(self, cursor: Cursor) -> str:
        """Convert the text from the cursor to its end, and drop the styles."""
        return "".join(piece.text for piece in self.styled(cursor)).strip()

    def _formula(self, cursor: Cursor, opener: str) -> list[Span] | None:
        closer = syntax.formula_end(self._text, opener, cursor.at, cursor.end, cursor.braces)
        if not closer:
            return None
        closer_start, closer_end = closer
        body = cursor.inner(cursor.at, closer_start)
        body.math = True
        body.has_rows = syntax.has_rows(opener + body.rest)
        if "alignat" in opener:
            body.group()  # the number of columns
        cursor.at = closer_end
        if self._keep_formulas and not cursor.math:
            source = body.rest
            text = "".join(piece.text for piece in self.styled(body))
            pieces = [Span(text, cursor.style, source, opener)]
        else:
            pieces = self.styled(body)
        if opener in INLINE_OPENERS:
            return pieces
        # A displayed formula is set apart from the words around it.
        if cursor.peek().isalnum():
            pieces.append(Span(" "))
        return [Span(" "), *pieces]

    def _macro(self, cursor: Cursor, token: str) -> list[Span] | str:
        start = cursor.at
        command = commands.find(token[1:])
        # A command converts nothing until it has all its arguments, so its failure wastes no work.
        if (result := command(self, cursor, token[1:])) is not None:
            return result
        cursor.at = start
        pieces = [Span(token, cursor.style)]
        while group := cursor.group():
            pieces += self._braced(group)
        return pieces

    def _group(self, cursor: Cursor, _: str) -> list[Span] | str | None:
        cursor.at -= 1
        if not (group := cursor.group()):
            return None
        if cursor.math:
            infix = self._infix(group, crowded=commands.touches_operand(cursor, group.at - 1))
            return infix or self.styled(group)
        # Outside a formula, braces more often mean a set or a placeholder than a TeX group.
        first = group.match(_FIRST_MACRO)
        if first and first[1] in _COLLABORATION_OPENERS:
            return self.styled(group)
        if _ONE_COMMAND.fullmatch(self._text, group.at, group.end):
            return self.styled(group)
        return self._braced(group)

    def _braced(self, group: Cursor) -> list[Span]:
        style = group.style
        return [Span("{", style), *self.styled(group), Span("}", style)]

    def _infix(self, cursor: Cursor, *, crowded: bool = False) -> str | None:
        """Plain TeX's `a \\over b` and `n \\choose k`, which divide their whole group."""
        at = cursor.at
        while cursor.depth <= _DEEPEST and (match := _INFIX.search(self._text, at, cursor.end)):
            if match[1]:
                top = self.plain(cursor.inner(cursor.at, match.start()))
                bottom = self.plain(cursor.inner(match.end(), cursor.end))
                if match[1] == "choose":
                    return layout.binomial(top, bottom)
                return layout.fraction(top, bottom, crowded=crowded)
            at = cursor.braces.get(match.start(), match.end() - 1) + 1
        return None

    def _script(self, cursor: Cursor, mark: str) -> str | None:
        if not cursor.math and (exponent := cursor.match(_EXPONENT)):
            cursor.at = exponent.end()
            return layout.small(mark, exponent[0])
        if cursor.math and (word := cursor.match(syntax.SCRIPT_WORD)):
            cursor.at = word.end()
            return mark + word[0]
        body = cursor.argument() if cursor.math else cursor.group()
        if not body:
            return None
        body.math = True
        text = self.plain(body)
        if cursor.math:
            return layout.script(mark, text, crowded=commands.precedes_letter(cursor))
        is_placeholder = mark == "_" and text.isalpha()  # as in the file name run_{n}
        if not is_placeholder and (small := layout.small(mark, text)):
            return small
        return f"{mark}{{{text}}}"

    def _sign(self, cursor: Cursor, sign: str) -> str | None:
        start = cursor.at - len(sign)
        if sign == "&":
            return " " if cursor.has_rows else None
        if cursor.math:
            return None if _ABOUT.match(self._text, start) else " "
        if sign == "~":
            return " " if _TIE.match(self._text, start) else None
        if sign == "``":
            return self._opening_quote(start)
        if sign == "''":
            return "”" if start == self._closing_quote else None
        if _DASH.match(self._text, start):
            return _DASHES.get(sign)
        return None

    def _opening_quote(self, start: int) -> str | None:
        """The opening mark, curly or straight like the closing one. None if it never closes."""
        quotation = _QUOTATION.match(self._text, start)
        if not quotation:
            return None
        if quotation[1] == '"':
            return '"'
        self._closing_quote = quotation.start(1)
        return "“"


def _append(pieces: list[Span], more: list[Span]) -> None:
    """Extend `pieces`, with a space between a macro left as typed and a letter after it."""
    more = [piece for piece in more if piece.text]
    if pieces and more and more[0].text[0].isalpha() and _FIRST_MACRO.fullmatch(pieces[-1].text):
        pieces.append(Span(" ", Emphasis.PLAIN))
    pieces += more
