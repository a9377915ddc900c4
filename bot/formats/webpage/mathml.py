"""One formula as MathML. The converter knows only part of LaTeX, so the rest is reworded first."""

import re
from functools import cache

from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from bot.rules import tex
from bot.rules.tex import macros, syntax

LONGEST_FORMULA = 2000

# A definition could expand without end, and a reference would become a link that leads nowhere.
_REFUSED = re.compile(r"(?<!\\)(?:\\\\)*#|\\(?:def|let|\w*command|(?:eq)?ref)(?![a-zA-Z])")
_GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_REWORDINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(?:label|tag\*?) ?\{[^{}]*\}|\\(?:nonumber|notag)\b", ""),
        (r"(?<=[{}])%(?=\s)", ""),  # It ended a line, before arXiv joined the lines.
        (r"(?<!\\)%", r"\\%"),  # TeX would drop the rest of the formula.
        (r"\\\\\[[-\d.]+ ?[a-z]{2}\]", r"\\\\"),
        (r"\\[mh]box(?![a-zA-Z])", r"\\text"),
        (r"(?<!\\)\$([^$]*)\$", r"}\1\\text{"),  # a formula in the text in a formula
        (r"\\(begin|end)\{split\}", r"\\\1{aligned}"),
        (rf"\\substack ?{_GROUP}", r"{\\begin{subarray}{c}\1\\end{subarray}}"),
        (r"([_^])(\\(?:rm|bf|it|cal)) ?(\{[^{}]*\}|\w)", r"\1{\2 \3}"),
        (r"\\right\s*$", r"\\right."),
        (r"\\left ?<", r"\\left\\langle "),
        (r"\\right ?>", r"\\right\\rangle "),
        (rf"(?<!\\)([_^])({syntax.SCRIPT_WORD.pattern})", r"\1{\\mathrm{\2}}"),
    )
]
# arXiv drops a \\ at the end of a line. A break between two lines that both have columns was one.
_LOST_ROW_BREAK = re.compile(r"(&(?:(?!\\\\)[^&\n])*)\n(?=(?:(?!\\\\|\\begin)[^&\n])*&)")
_UNKNOWN = re.compile(r"(\d+): (?:Unknown command|Not valid in math mode)")
_MACRO = re.compile(r"\\([a-zA-Z]+)")
_MOST_UNKNOWN_MACROS = 12


def mathml(span: tex.Span) -> Markup | None:
    """None if the formula is faulty or too long. A macro of its author's own is shown by name."""
    if len(span.formula) > LONGEST_FORMULA or _REFUSED.search(span.formula):
        return None
    source = _reworded(span)
    for _ in range(_MOST_UNKNOWN_MACROS + 1):
        try:
            # The converter escapes the text within a formula.
            html = _converter().convert_with_local_state(source, displaystyle=span.is_displayed)
        except (LatexError, UnicodeError) as error:
            unknown = _UNKNOWN.match(str(error))
            macro = unknown and _MACRO.match(source, int(unknown[1]))
            if not macro:
                return None
            source = _spelled_out(source, macro[1])
        else:
            return Markup(f'<span class="formula">{html}</span>')
    return None


def _reworded(span: tex.Span) -> str:
    source = _LOST_ROW_BREAK.sub(r"\1\\\\ ", span.formula)
    for pattern, replacement in _REWORDINGS:
        source = pattern.sub(replacement, source)
    if "eqnarray" in span.opener:
        return rf"\begin{{darray}}{{rcl}}{source}\end{{darray}}"
    if "align" in span.opener:
        return rf"\begin{{aligned}}{source}\end{{aligned}}"
    if "gather" in span.opener or "multline" in span.opener:
        return rf"\begin{{gathered}}{source}\end{{gathered}}"
    return source


def _spelled_out(source: str, name: str) -> str:
    """The formula with this macro replaced by its symbol, or else by its name and its braces."""
    symbol = "" if name in macros.SILENT else tex.readable(f"$\\{name}$")

    def replacement(use: re.Match[str]) -> str:
        if "\\" not in symbol:
            return f"{{{symbol}}}{use[1]}"
        arguments = re.sub(_GROUP, r"\\{\1\\}", use[1])
        return rf"{{\text{{\textbackslash {name}}}{arguments}}}"

    return re.sub(rf"\\{name}(?![a-zA-Z])((?:{_GROUP})*)", replacement, source)


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)
