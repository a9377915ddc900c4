"""The one reader of names, for what is typed and what is imported alike.

A text is cut at semicolons, "and" and commas. The shapes of neighbouring pieces then say whether a
comma turns a name round, brings in an affiliation or separates two people.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.errors import UserError
from bot.rules.names import mentions, printed, pubmed, shapes
from bot.rules.names.letters import has_letters
from bot.rules.names.mentions import Interpretation, Mention, Style
from bot.rules.names.shapes import NAME_OR_PART, Shape, shape_of
from bot.rules.names.surroundings import bare, plain_line
from bot.rules.names.typed import MAX_LENGTH, NO_LETTERS, TOO_LONG
from bot.rules.text import wording

AND = re.compile(r"^and | and$| (?:and|And|AND|und) | &|& |(?<=\w{3})&(?=\w{3})")  # not AT&T

_MAX_TYPED_LENGTH = 1000  # room for a link or an affiliation around the name
_MAX_REMARKS = 8
_MAX_UNLIKELY_WORDS = 4
_BETWEEN_PEOPLE = re.compile(
    r"[;|、·•]| [/+] "
    r"|(?<=[a-z]{2})/(?=[A-Z]\S{1,40} [A-Z])"  # but not LIGO/Virgo Collaboration
    r"| (?:or|OR) (?=\S{1,40} \S)"  # but not Harun or Rashid
    r"| (?:for|on behalf of) the (?=[^,;]{1,60} [Cc]ollaboration)"
)
_REMARK = re.compile(r" (?:--?>?|[@=]|at|from)(?: |$)|:")
# In PubMed's citation, a full stop ends the authors, and a year or a title of some length follows.
_END_OF_AUTHORS = re.compile(
    r"(?:(?<=[A-Z])|(?<=et al)|(?<= Jr))\. "
    r"(?=(?:.{1,500}?[. (])?(?:19|20)\d\d\b|[^\s,;.]{1,40} [^\s,;]{1,40} [^\s,;])"
)


class SeveralAuthorsError(UserError):
    """One text names more than one author."""

    def __init__(self, first_author: str) -> None:
        example = wording.shortened(first_author, MAX_LENGTH)
        super().__init__(
            f"That looks like more than one author. Give one at a time, such as {example}, "
            "with the given name first. For a long list, import a watchlist."
        )


class _Piece(NamedTuple):
    """What stands between two commas."""

    text: str
    shape: Shape
    has_remark: bool = False  # it was followed by a remark, such as " - MIT", which `text` lacks
    mention: Mention | None = None  # if the piece alone can be read in several ways


def read(text: str, *, is_name: bool = False) -> list[Mention]:
    """All that may be a name in the text. Raises UserError if it is only an address or signs.

    `is_name` says that the text was given as a name, so that it need not have the shape of one.
    """
    text = _without_title("\n".join(map(plain_line, text.split("\n"))))
    phrases = [_clauses(phrase) for phrase in _BETWEEN_PEOPLE.split(text)]
    found = [mention for clauses in phrases for mention in _read_phrase(clauses)]
    if any(mention.likeliest.people for mention in found):
        return mentions.in_company(found)
    unlikely = [clause[0].text for clauses in phrases for clause in clauses]
    if not unlikely:
        raise UserError(NO_LETTERS)
    if is_name:
        return list(map(mentions.person, unlikely))
    return found or [_unlikely_name(unlikely[0])]


def read_typed(typed: str) -> list[Mention]:
    """The mentions in what a user gave as one author."""
    if len(typed) > _MAX_TYPED_LENGTH:
        raise UserError(TOO_LONG)
    return read(" ".join(typed.split()), is_name=True)


def only_person(interpretations: Sequence[Interpretation]) -> str:
    """The one name in a typed text. Raises SeveralAuthorsError if it holds more.

    Words that are left out after the name may be an address. Before it, as in "Brandt or Omar
    Sesay", they are likelier another author.
    """
    first, *others = (name for each in interpretations for name in each.people)
    if others or interpretations[0].style is Style.NOBODY:
        raise SeveralAuthorsError(first)
    return first


def clean(typed: str) -> str:
    """The name in a typed text, without asking arXiv. Raises UserError if it holds several.

    A text that only the records could settle is taken as written: "Prathosh AP" stays as it is, and
    "Ben Ammar, Mohamed Achref" is one person.
    """
    needs_records = (Style.INITIALS_LAST, Style.TWO_PEOPLE)
    return only_person(
        [
            each.interpretations[0] if each.likeliest.style in needs_records else each.likeliest
            for each in read_typed(typed)
        ],
    )


def _without_title(text: str) -> str:
    """Cut off the title and the journal if the text is a citation from PubMed.

    The full stop in "Ada J. Kent and Omar Sesay" ends nothing, so that text stays whole.
    """
    authors = _END_OF_AUTHORS.split(text, maxsplit=1)[0]
    pieces = [piece.strip()[:MAX_LENGTH] for piece in re.split("[,;]", authors)]
    in_style = sum(piece == "et al" or bool(pubmed.parse(piece)) for piece in pieces)
    return authors if in_style > max(1, len(pieces) / 2) else text


def _clauses(phrase: str) -> list[list[_Piece]]:
    """The pieces between the commas, in one list for each stretch between two "and"s."""
    clauses = []
    for clause in AND.split(phrase.strip()):
        pieces: list[_Piece] = []
        for text in filter(has_letters, clause.split(",")):
            if pieces and shapes.is_suffix(text.strip()):
                pieces[-1] = pieces[-1]._replace(text=f"{pieces[-1].text} {text.strip()}")
            elif (piece := _piece(text, is_first=not pieces)).text:
                is_acronym = pieces and _is_acronym(piece, pieces[0])
                pieces.append(piece._replace(shape=Shape.DETAIL) if is_acronym else piece)
        if pieces:
            clauses.append(pieces)
    return clauses


def _piece(text: str, *, is_first: bool) -> _Piece:
    """The name in "Theory: Ada Brandt" or "Ada Brandt - postdoc", or else the likeliest words."""
    if broken := _broken_name(text):
        return broken
    sides = _REMARK.split(text.replace("\n", " - "), maxsplit=_MAX_REMARKS)
    has_remark = len(sides) > 1
    sides = list(filter(None, map(bare, sides))) or [""]
    sides = [side for side in sides if not side.islower()] or sides  # "Ada Brandt: likes foam"
    whole_names = [side for side in sides if shape_of(side) is Shape.NAME]
    if not whole_names:
        has_label = is_first and ":" in text and shape_of(sides[-1]) is Shape.PART
        side = sides[-1] if has_label else sides[0]
        return _Piece(side, shape_of(side), has_remark and not has_label)
    whole_names.sort(key=lambda side: (printed.is_collaboration(side), not _is_person(side)))
    may_be_hyphen = len(sides) == 2 and " - " in text and Shape.PART in map(shape_of, sides)
    joined = "-".join(sides) if may_be_hyphen and len(text) <= MAX_LENGTH else ""
    is_ambiguous = joined or len(whole_names) > 1
    mention = mentions.one_of(text.strip(), whole_names, joined) if is_ambiguous else None
    return _Piece(whole_names[0], Shape.NAME, has_remark and whole_names[0] == sides[0], mention)


def _broken_name(text: str) -> _Piece | None:
    """The piece for two lines that may be one name, as "Ida Marie" above "Holm" may."""
    if text.count("\n") != 1 or _REMARK.search(text):
        return None
    above, below = map(bare, text.split("\n"))
    whole = f"{above} {below}"
    if shape_of(below) not in NAME_OR_PART or shape_of(whole) is not Shape.NAME:
        return None
    if shape_of(above) is not Shape.NAME:
        return _Piece(whole, Shape.NAME)
    return _Piece(whole, Shape.NAME, mention=mentions.round_line_break(above, below))


def _is_person(name: str) -> bool:
    return shapes.is_given_name(name.split()[0])


def _read_phrase(clauses: list[list[_Piece]]) -> Iterator[Mention]:
    """The mentions in a text without semicolons."""
    is_family_first = any(len(clause) > 1 and clause[0].shape is Shape.PART for clause in clauses)
    names = sum(piece.shape is Shape.NAME for clause in clauses for piece in clause)
    is_list = names > 2 and not is_family_first
    in_address = False  # an affiliation or a remark has begun, so "New Haven" is likely no person
    for pieces in clauses:
        for index, piece, pair in _paired(pieces, is_list=is_list):
            if pair and not (in_address and index):
                yield pair
                in_address = pieces[index + 1].has_remark
            elif piece.shape is Shape.NAME:
                if piece.has_remark or _is_person(piece.text):
                    in_address = False
                mention = piece.mention or mentions.person(piece.text)
                yield mentions.if_signed(mention) if in_address else mention
                if piece.has_remark and not is_list:
                    in_address = True
            elif piece.shape is Shape.DETAIL:
                in_address = index > 0  # "Staff, Ada Brandt" begins with a label.
            elif not in_address and (names > 1 or index == 0):
                yield _unlikely_name(piece.text)  # One word after a single name is a place.


def _paired(pieces: list[_Piece], *, is_list: bool) -> Iterator[tuple[int, _Piece, Mention | None]]:
    """Each piece, with its index and the mention that it forms with the next piece, if any.

    A piece that has been paired with the one before it is skipped.
    """
    index = 0
    while index < len(pieces):
        piece, *following = pieces[index : index + 2]
        pair = _pair(piece, following[0], index, is_list=is_list) if following else None
        yield index, piece, pair
        index += 2 if pair else 1


def _pair(first: _Piece, second: _Piece, index: int, *, is_list: bool) -> Mention | None:
    """The mention that two pieces make together, if they may be a family and a given name."""
    if first.has_remark or len(first.text) + len(second.text) >= MAX_LENGTH:
        return None
    if first.shape not in NAME_OR_PART or printed.is_collaboration(first.text):
        return None
    if first.shape is Shape.PART and printed.is_collaboration(second.text):
        return None
    if _has_initials(first.text):
        return (
            None  # With initials it is a whole name: "A. Brandt, O. Sesay", "Brandt AJ, Sesay O".
        )
    if shapes.is_initials(second.text):
        return mentions.family_first(first.text, second.text)
    is_initials_too = first.shape is Shape.PART and second.text.isupper()  # "Brandt, MD"
    if second.shape not in NAME_OR_PART and not (is_initials_too and len(second.text) < 4):
        return None
    if is_list:
        return None
    if first.shape is Shape.PART:
        mention = mentions.family_first(first.text, second.text)
        return mentions.if_signed(mention) if index else mention  # "Quist, Nora, Oslo, Norway"
    return None if index or first.mention else mentions.round_comma(first.text, second.text)


def _has_initials(text: str) -> bool:
    is_initial = (word.isupper() and shapes.is_initials(word) for word in text.split())
    return any(is_initial) or pubmed.initials_first(text) is not None


def _is_acronym(piece: _Piece, first: _Piece) -> bool:
    """True of the second piece in "Ada Brandt, MIT"."""
    follows_name = first.shape is Shape.NAME and not first.text.isupper()
    return follows_name and bool(re.fullmatch("[A-Z]{3,6}", piece.text))


def _unlikely_name(text: str) -> Mention:
    """A text without the shape of a whole name. A short one may still be a name, as Mausam is."""
    if len(text) > MAX_LENGTH or len(text.split()) > _MAX_UNLIKELY_WORDS:
        return mentions.nobody(text)
    return mentions.if_signed(mentions.person(text))
