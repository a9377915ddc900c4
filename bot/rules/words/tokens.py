"""Cutting a query into terms, operators and brackets."""

import re
import unicodedata
from enum import Enum, auto
from urllib.parse import unquote_plus

from bot.errors import UserError
from bot.rules.papers import subjects
from bot.rules.text import accents
from bot.rules.words import spelling
from bot.rules.words.model import FILLERS, AllOf, Condition, Term, TextField


class Syntax(Enum):
    OR = auto()
    NOT = auto()
    OPEN = auto()
    CLOSE = auto()


QueryToken = Condition | Syntax | TextField

_BARE = r"""[^\s"“”„«»(),;|]"""
_TOKEN = re.compile(
    rf"""
      ["“„«] (?P<quoted>[^"“”„«»]*) ["”“»] (?P<star>\*)?
    | (?P<operator> (?:ANDNOT|AND|NOT|OR)(?!{_BARE}) | [()|] )
    | (?<![^\s(,;:|]) (?P<minus>--?|[−–—!]) (?=[\w"“„«($\\])
    | (?P<field> ti|abs|all|au|cat|co|jr|rn|id|title|abstract|author|category
               | submittedDate|lastUpdatedDate
               | (?:TI|ABS|ALL|AU|CAT|Abs|Cat|Title|Abstract|Author)(?=:\S) ):
    | (?P<bare> {_BARE}+ (?: \([^\s()"|]+\) {_BARE}* )* )  # the brackets of SU(2) are its own
    """,
    re.VERBOSE,
)
_OPERATORS = {
    "OR": Syntax.OR,
    "|": Syntax.OR,
    "NOT": Syntax.NOT,
    "ANDNOT": Syntax.NOT,
    "(": Syntax.OPEN,
    ")": Syntax.CLOSE,
}
_FIELDS = {
    "ti": TextField.TITLE,
    "title": TextField.TITLE,
    "abs": TextField.ABSTRACT,
    "abstract": TextField.ABSTRACT,
}
_AUTHOR_ADVICE = "For an author, use the `author` option of /track, /follow or /papers."
_CATEGORY_ADVICE = "For a category, use the `category` option of /topic add or /papers."
_ADVICE = {
    "au": _AUTHOR_ADVICE,
    "author": _AUTHOR_ADVICE,
    "cat": _CATEGORY_ADVICE,
    "category": _CATEGORY_ADVICE,
    "id": "For one paper, use /paper.",
}

_COMPOUND = re.compile(r"[^\W_]+(?: ?-[- ]*[^\W_]+)*")
_QUOTED_COMPOUND = re.compile(r"[^\W_]+(?:-+[^\W_]+)*")
_WORD = re.compile(r"[^\W_]+")
# "Spin/orbit" is two words that may stand anywhere. "3.5" and "a+b" each stay one phrase.
_SEPARATOR = re.compile(r"(?<=[^\W\d_]{2})[/.:!?&+=—…]+(?=[^\W\d_]{2})")
_LONG_WORD = re.compile(r"\b(?!ANDNOT\b)[A-Z]{5,}\b")
_POSSESSIVE = re.compile(r"['’]s(?=\W*$)")
# The apostrophes of "'t Hooft" and "Noether's" are no quotes.
_SINGLE_QUOTED = re.compile(r"""(?<![^\s(:-])(?:``|['‘](?!t\b))(\w.*?)(?:''|['’])(?![\w'])""")
_FROM_AN_ADDRESS = re.compile(r"\+(?:AND|OR|ANDNOT)\+|%22")  # as in arXiv's API: ti:a+AND+ti:b
# Where a Greek letter's name is joined to its neighbour: Halpha, muSR.
_GREEK_JOINT = re.compile(
    r"(?:(?<=\b[A-Z])|(?<=\b[A-Z][a-z]))(?=(?:alpha|beta|gamma)\b)|(?<=\b[mn]u)(?=[A-Z]{2})",
)
_WILDCARD = re.compile(r"(?<!\b[A-Za-z])\*|\*(?![\s\"-]|$)")  # any star but that of a name like A*
_OUTER_PUNCTUATION = " .:!?'‘’"


def tokens(text: str) -> list[QueryToken]:
    """The query's tokens. A quote or bracket without a partner is dropped."""
    read: list[QueryToken | None] = []
    for match in _TOKEN.finditer(_usual_form(text)):
        if match["operator"]:
            read.append(_OPERATORS.get(match["operator"]))  # AND is the same as a space
        elif match["minus"]:
            read.append(Syntax.NOT)
        elif match["field"]:
            read.append(_field(match["field"]))
        elif match["bare"]:
            read.append(_bare(match["bare"]))
        else:
            read.append(_term(match["quoted"] + (match["star"] or ""), quoted=True))
    return _without_stray_brackets([token for token in read if token])


def without_operators(text: str) -> str:
    """The text's words and phrases, written so that none is an operator, a field or a prefix."""
    text = _usual_form(_SINGLE_QUOTED.sub(r"\1", text))
    pieces = []
    for match in _TOKEN.finditer(_WILDCARD.sub(" ", text)):
        if match["operator"]:
            pieces.append(match["operator"].lower().strip("()|"))
        elif match["field"] or match["bare"]:
            pieces += map(_as_word, match[0].split(":"))
        elif phrase := (match["quoted"] or "").strip():
            # One quoted word would not find its plural. A filler needs its quotes to count at all.
            is_word = _COMPOUND.fullmatch(phrase) and " " not in phrase
            is_filler = phrase.lower() in FILLERS
            pieces.append(_as_word(phrase) if is_word and not is_filler else f'"{phrase}"')
    return " ".join(filter(None, pieces))


def _as_word(typed: str) -> str:
    word = typed.strip(_OUTER_PUNCTUATION + "-−–—")
    if word in ("AND", *_OPERATORS):
        return word.lower()
    return f'"{word}"' if _is_category(word) else word


def _usual_form(text: str) -> str:
    """The query with spaces between its words, double quotes, and no needless capitals."""
    if _FROM_AN_ADDRESS.search(text):
        text = unquote_plus(text)
    # Accents go onto their letters first, so that the quote in K\"ahler opens no phrase.
    text = unicodedata.normalize("NFC", accents.decode(text))
    if not re.search('["“„«]', text):  # inside a phrase, single quotes are punctuation
        text = _SINGLE_QUOTED.sub(r'"\1"', text)
    return _unshouted(text)


def _unshouted(text: str) -> str:
    """Lower-case a query like BLACK HOLES, whose words would be taken for abbreviations."""
    if not text.isupper() or len(_LONG_WORD.findall(text)) < 2:
        return text
    return _LONG_WORD.sub(lambda word: word[0].lower(), text)


def _field(typed: str) -> TextField | None:
    name = typed.lower()
    if name in _FIELDS or name == "all":
        return _FIELDS.get(name)
    advice = _ADVICE.get(name, "Put it in quotes if it is a word to look for.")
    raise UserError(f"A query searches titles and abstracts only, not “{typed}:”. {advice}")


def _bare(typed: str) -> Condition | None:
    if _is_category(typed):
        raise UserError(f"{typed} is a category, not a word. {_CATEGORY_ADVICE}")
    terms = [term for piece in _SEPARATOR.split(typed) if (term := _term(piece))]
    if len(terms) > 1:
        return AllOf(tuple(terms))
    return terms[0] if terms else None


def _is_category(typed: str) -> bool:
    """True of cs.CL and hep-th. "Physics" and "math" are categories too, but also words."""
    return not typed.isalpha() and bool(subjects.name_of(typed))


def _term(typed: str, *, quoted: bool = False) -> Term | None:
    """The word or phrase as a term, or None if it has no letter or digit."""
    typed = " ".join(typed.split()).strip(_OUTER_PUNCTUATION)
    text = spelling.plain(_POSSESSIVE.sub("", typed))
    if not quoted:
        text = _with_greek_hyphenated(text)
    pattern = _QUOTED_COMPOUND if " " in typed else _COMPOUND
    compounds = tuple(tuple(_WORD.findall(compound)) for compound in pattern.findall(text))
    if not compounds:
        return None
    stem = text.rstrip("*")
    if "*" in stem:
        raise UserError(f"A star can only end a word or a phrase. Move it or remove it: “{typed}”.")
    return Term(typed, compounds, quoted=quoted, prefix=stem != text and len(compounds[-1][-1]) > 1)


def _with_greek_hyphenated(word: str) -> str:
    """The compound H-alpha for Halpha and for Hα, so that each finds the other."""
    return re.sub(r"(?<=[A-Za-z]) (?=[A-Za-z])", "-", _GREEK_JOINT.sub("-", word))


def _without_stray_brackets(read: list[QueryToken]) -> list[QueryToken]:
    opened = []
    stray = set()
    for position, token in enumerate(read):
        if token is Syntax.OPEN:
            opened.append(position)
        elif token is Syntax.CLOSE and opened:
            opened.pop()
        elif token is Syntax.CLOSE:
            stray.add(position)
    stray.update(opened)
    return [token for position, token in enumerate(read) if position not in stray]
