"""A position in a stretch of TeX, and the ways to take an argument from there."""

import re
from dataclasses import dataclass

from bot.rules.tex import macros
from bot.rules.tex.style import Emphasis

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|[^\s{}$^_\\]")
_OPTION = re.compile(r"\[([^\[\]{}$]{1,20})\]")


@dataclass(slots=True)
class Cursor:
    text: str
    braces: dict[int, int]  # from each opening brace's position to its closing brace's
    at: int
    end: int
    math: bool = False
    style: Emphasis = Emphasis.PLAIN
    depth: int = 0
    has_rows: bool = False  # it is directly within aligned equations

    def inner(self, start: int, end: int) -> "Cursor":
        """A cursor over a part of the text, one level deeper and in the same mode."""
        return Cursor(self.text, self.braces, start, end, self.math, self.style, self.depth + 1)

    @property
    def rest(self) -> str:
        return self.text[self.at : self.end]

    def peek(self, length: int = 1) -> str:
        return self.text[self.at : min(self.at + length, self.end)]

    def before(self, name: str) -> str:
        """The character before the backslash of the macro that was just read."""
        start = self.at - len(name) - 1
        return self.text[max(start - 1, 0) : start]

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at, self.end)

    def skip(self, expected: str) -> bool:
        """Pass over this text if it comes next, and return whether it did."""
        if not self.text.startswith(expected, self.at, self.end):
            return False
        self.at += len(expected)
        return True

    def group(self) -> "Cursor | None":
        """Take the braced group that begins here."""
        close = self.braces.get(self.at, self.end)
        if close >= self.end:
            return None
        group = self.inner(self.at + 1, close)
        self.at = close + 1
        return group

    def argument(self, nesting: int = 3) -> "Cursor | None":
        """Take a group, or else one character, or one macro with its own arguments."""
        self.skip(" ")
        if group := self.group():
            return group
        if not (token := self.match(_TOKEN)):
            return None
        self.at = token.end()
        name = token[0][1:]
        argument_count = macros.argument_count(name)
        if nesting:
            for _ in range(argument_count):
                self.argument(nesting - 1)
        is_unknown_macro = name.isalpha() and name not in macros.symbols() and not argument_count
        if is_unknown_macro:
            while self.group():
                pass
        return self.inner(token.start(), self.at)

    def option(self) -> "Cursor | None":
        """Take a short argument in square brackets."""
        if not (match := self.match(_OPTION)):
            return None
        self.at = match.end()
        return self.inner(*match.span(1))
