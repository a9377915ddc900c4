"""What each known macro means. Names are given without the backslash."""

from functools import cache

from bot.rules.tex.style import Emphasis
from bot.rules.text import accents

ESCAPES = {
    **{sign: sign for sign in "%&$#_{}"},
    **dict.fromkeys(" \n,;:>", " "),
    **dict.fromkeys("!/-@", ""),
    "|": "‖",
}

# Macros that only style their argument. None keeps the surrounding style.
TEXT_FONTS: dict[str, Emphasis | None] = {
    **dict.fromkeys(("emph", "textit", "textsl", "underline", "uline"), Emphasis.ITALIC),
    "textbf": Emphasis.BOLD,
    **dict.fromkeys(("text", "textrm", "textsf", "texttt", "textsc", "textup", "textnormal")),
    **dict.fromkeys(("mbox", "hbox")),
}
MATH_FONTS: dict[str, Emphasis | None] = {
    **dict.fromkeys(("mathbf", "boldsymbol", "bm", "pmb"), Emphasis.BOLD),
    **dict.fromkeys(("mathrm", "mathit", "mathsf", "mathtt", "mathnormal", "ensuremath", "smash")),
    **dict.fromkeys(("mathop", "mathbin", "mathrel", "mathord", "mathinner")),
    **dict.fromkeys(("mathopen", "mathclose")),
}
# Macros that style the rest of their group.
SWITCHES = {
    **dict.fromkeys(("em", "it", "sl", "itshape", "slshape"), Emphasis.ITALIC),
    **dict.fromkeys(("bf", "bfseries"), Emphasis.BOLD),
    **dict.fromkeys(("rm", "sf", "tt", "sc"), Emphasis.PLAIN),
    **dict.fromkeys(("normalfont", "upshape", "scshape", "ttfamily"), Emphasis.PLAIN),
}
ALPHABETS = {
    **dict.fromkeys(("mathbb", "Bbb", "mathds", "mathbbm"), "DOUBLE-STRUCK"),
    **dict.fromkeys(("mathcal", "mathscr", "cal", "Cal"), "SCRIPT"),
    **dict.fromkeys(("mathfrak", "frak"), "FRAKTUR"),
}
# Sizes and hints for the typesetter, which say nothing to a reader.
SILENT = frozenset(
    {
        *("left", "right", "middle", "limits", "nolimits", "nonumber", "notag", "boldmath"),
        *(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")),
        *("displaystyle", "textstyle", "scriptstyle", "scriptscriptstyle"),
        *("noindent", "indent", "xspace", "protect", "relax"),
        *("tiny", "scriptsize", "footnotesize", "small", "normalsize"),
        *("large", "Large", "LARGE", "huge", "Huge"),
    }
)
FRACTIONS = frozenset({"frac", "tfrac", "dfrac", "sfrac", "nicefrac", "binom", "tbinom", "dbinom"})
OPERATORS = frozenset(
    {
        *("arccos", "arcsin", "arctan", "cos", "cosh", "cot", "coth", "csc", "sec"),
        *("sin", "sinh", "tan", "tanh"),
        *("arg", "det", "dim", "exp", "gcd", "hom", "ker", "lg", "ln", "log", "mod", "deg"),
        *("Pr", "Re", "Im"),
        *("inf", "lim", "liminf", "limsup", "max", "min", "sup"),
    }
)
MATH_ACCENTS = {
    "hat": "\u0302",
    "widehat": "\u0302",
    "tilde": "\u0303",
    "widetilde": "\u0303",
    "bar": "\u0304",
    "overline": "\u0305",
    "dot": "\u0307",
    "ddot": "\u0308",
    "vec": "\u20d7",
    "check": "\u030c",
    "acute": "\u0301",
    "grave": "\u0300",
    "breve": "\u0306",
    "mathring": "\u030a",
}

# What pylatexenc lacks, or maps to a character that few fonts have.
_SYMBOLS = {
    "ne": "≠",
    "lt": "<",
    "gt": ">",
    "colon": ":",
    "coloneqq": ":=",
    "prime": "′",
    "bot": "⊥",
    "neg": "¬",
    "land": "∧",
    "lor": "∨",
    "implies": "⟹",
    "iff": "⟺",
    "gets": "←",
    "models": "⊨",
    "Box": "□",
    "triangle": "△",
    "diamond": "⋄",
    "bigstar": "★",
    "ddagger": "‡",
    "ddag": "‡",
    "Bbbk": "𝕜",
    "bmod": " mod ",
    "lsim": "≲",
    "gsim": "≳",
    "sun": "⊙",
    "bigodot": "⊙",
    "bigsqcup": "⊔",
    "degree": "°",
    "degr": "°",
    "arcdeg": "°",
    "arcsec": "″",
    "arcmin": "′",
    "micron": "μm",
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textasciicircum": "^",
    "textunderscore": "_",
    "pounds": "£",
    "copyright": "©",
    "lq": "‘",
    "rq": "’",
    "lbrack": "[",
    "rbrack": "]",
    "slash": "/",
    "TeX": "TeX",
    "LaTeX": "LaTeX",
    "BibTeX": "BibTeX",
    "eg": "e.g.",
    "ie": "i.e.",
    "etal": "et al.",
    **dict.fromkeys(("quad", "qquad", "thinspace", "enspace", "enskip"), " "),
    **dict.fromkeys(("newline", "linebreak"), " "),
    **dict.fromkeys(("par", "smallskip", "medskip", "bigskip"), "\n"),
}
# pylatexenc has symbols for these, but authors often define them to mean something else.
_AMBIGUOUS = frozenset(
    {
        *("id", "Ident", "image", "original", "eth", "th", "dddot", "ddddot"),
        *("leo", "virgo", "gemini"),
    }
)
_ONE_ARGUMENT = frozenset({"sqrt", "rm", *TEXT_FONTS, *MATH_FONTS, *ALPHABETS, *MATH_ACCENTS})


def argument_count(name: str) -> int:
    if name in FRACTIONS:
        return 2
    if name in _ONE_ARGUMENT:
        return 1
    return 0


@cache
def symbols() -> dict[str, str]:
    """The text of each macro that takes no argument."""
    table = _pylatexenc_symbols() | accents.LETTERS
    for name, text in list(table.items()):
        if "Α" <= text <= "ϵ":  # Greek
            table.setdefault(f"var{name}", text)
            table.setdefault(f"up{name}", text)
    for name in _AMBIGUOUS:
        table.pop(name, None)
    return table | _SYMBOLS


def _pylatexenc_symbols() -> dict[str, str]:
    """Only pylatexenc's table is used, since its converter is slow and drops text."""
    from pylatexenc.latex2text import get_default_latex_context_db

    table: dict[str, str] = {}
    for spec in get_default_latex_context_db().iter_macro_specs():
        text = spec.simplify_repl
        if isinstance(text, str) and len(text) == 1 and text.isprintable():
            table.setdefault(spec.macroname, text)
    return table
