"""arXiv's TeX as HTML. A text's formulas are Unicode if that can show them all, or else MathML."""

import re
from collections.abc import Sequence

from markupsafe import Markup, escape

from bot.formats.webpage.mathml import mathml
from bot.rules import tex

_LEFT_AS_TEX = re.compile(r"[\\^_]")
_LINE_BREAKS = re.compile(r" *\n\s*")
_TEMPLATES = {
    tex.Emphasis.PLAIN: Markup("{}"),
    tex.Emphasis.ITALIC: Markup("<i>{}</i>"),
    tex.Emphasis.BOLD: Markup("<b>{}</b>"),
}


def title(text: str) -> Markup:
    """As `prose`, but if one formula cannot become MathML, none does."""
    spans = [span._replace(opener="$") for span in tex.spans_with_formulas(text)]
    formulas = _formulas(spans)
    return _html(spans, formulas if all(formulas.values()) else {})


def prose(text: str) -> Markup:
    """The text escaped, with its emphasis, formulas and paragraph breaks."""
    spans = tex.spans_with_formulas(text)
    return _html(spans, _formulas(spans))


def _formulas(spans: Sequence[tex.Span]) -> dict[tex.Span, Markup | None]:
    """The MathML of each formula, unless all of them read well in Unicode."""
    formulas = [span for span in spans if span.formula]
    if not any(span.is_displayed or _LEFT_AS_TEX.search(span.text) for span in formulas):
        return {}
    return {span: mathml(span) for span in formulas}


def _html(spans: Sequence[tex.Span], formulas: dict[tex.Span, Markup | None]) -> Markup:
    pieces = [
        _TEMPLATES[span.style].format(formulas.get(span) or escape(span.text)) for span in spans
    ]
    return Markup(_LINE_BREAKS.sub("<br>", "".join(pieces).strip()))
