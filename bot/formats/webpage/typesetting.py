"""arXiv's TeX as HTML. A formula is Unicode if that can show all of it, or else MathML."""

import re
from functools import cache

from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML

from bot.rules import tex

LONGEST_FORMULA = 500

_LEFT_AS_TEX = re.compile(r"[\\^_]")
# A # means that the formula defines a macro, which could expand without end. It is not converted.
_PARAMETER = re.compile(r"(?<!\\)(?:\\\\)*#")
_TEMPLATES = {
    tex.Emphasis.PLAIN: Markup("{}"),
    tex.Emphasis.ITALIC: Markup("<i>{}</i>"),
    tex.Emphasis.BOLD: Markup("<b>{}</b>"),
}


def typeset(text: str) -> Markup:
    """The text escaped, with its emphasis, formulas and paragraph breaks."""
    pieces = []
    for span in tex.spans_with_formulas(text):
        html = _mathml(span) or escape(span.text).replace("\n", Markup("<br>"))
        pieces.append(_TEMPLATES[span.style].format(html))
    return Markup().join(pieces)


def _mathml(span: tex.Span) -> Markup | None:
    """None if the span is no formula, reads well as it is, or uses its author's own macros."""
    if not span.formula or not _LEFT_AS_TEX.search(span.text):
        return None
    if len(span.formula) > LONGEST_FORMULA or _PARAMETER.search(span.formula):
        return None
    try:
        # The converter escapes the text within a formula, and knows no links.
        return Markup(_converter().convert_with_local_state(span.formula, displaystyle=False))
    except (LatexError, UnicodeError):
        return None


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)
