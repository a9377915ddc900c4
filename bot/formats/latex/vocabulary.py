"""Macros that work on arXiv's pages, through MathJax, but need mending for pdfLaTeX."""

import re

from bot.rules.tex import macros
from bot.rules.text import accents

# Each macro of MathJax, or of a package that is not loaded, with LaTeX's own equivalent.
RENAMED = {
    **dict.fromkeys(("mathds", "mathbbm"), "mathbb"),
    **dict.fromkeys(("mathscr", "Cal"), "mathcal"),
    **dict.fromkeys(("nicefrac", "sfrac"), "frac"),
    "bm": "boldsymbol",
    "uline": "underline",
    "xspace": "relax",
}
# These have two arguments and no equivalent, so only the argument at this index is kept.
PRINTED_ARGUMENT = {"texorpdfstring": 0, "textcolor": 1}

# These size a delimiter or a sign, and are dropped outside a formula.
_MATH_HINT = re.compile(r"[Bb]ig.*|.*style|.*limits|left|middle|right")
MATH_HINTS = frozenset(filter(_MATH_HINT.fullmatch, macros.SILENT))

# The macros that work only in a formula, and how many arguments each takes.
MATH_ARGUMENTS = {
    **dict.fromkeys((*macros.MATH_FONTS, *macros.MATH_ACCENTS, *macros.ALPHABETS), 1),
    **dict.fromkeys(("sqrt", "operatorname", "mod", "pmod", "not", "xrightarrow"), 1),
    **dict.fromkeys(("overrightarrow", "overleftarrow", "overbrace", "underbrace"), 1),
    **dict.fromkeys((*macros.FRACTIONS, "stackrel", "overset", "underset"), 2),
}

_FOREIGN_SYMBOLS = frozenset(
    {
        *("lt", "gt", "coloneqq", "lsim", "gsim", "omicron", "sun", "micron"),
        *("degree", "degr", "arcdeg", "arcsec", "arcmin", "eg", "ie", "etal", "BibTeX"),
    }
)
_TEXT_SYMBOLS = frozenset(
    {
        *accents.LETTERS,
        *("IJ", "ij", "NG", "ng", "dag", "ddag", "dots", "ldots", "pounds", "copyright", "slash"),
        *("lq", "rq", "lbrack", "rbrack", "TeX", "LaTeX"),
    }
)
_TEXT_PREFIXES = ("text", "guil", "quote")


def foreign_symbol(name: str) -> str:
    """The text that a macro stands for, if it is a common one that LaTeX lacks; otherwise ""."""
    symbol = macros.symbols().get(name, "")
    is_upright_greek = name.startswith("up") and symbol.isalpha()
    return symbol if name in _FOREIGN_SYMBOLS or is_upright_greek else ""


def is_math_symbol(name: str) -> bool:
    """Whether the macro takes no argument, and stops LaTeX outside a formula."""
    if name in macros.OPERATORS:
        return True
    if name in _TEXT_SYMBOLS or name.startswith(_TEXT_PREFIXES):
        return False
    return bool(macros.symbols().get(name, "").strip())
