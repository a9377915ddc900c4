"""Tells a line break inside a name from one between two names."""

import re
from enum import Enum, auto
from itertools import pairwise

from bot.formats.watchlist import vocabulary
from bot.formats.watchlist.commas import AND
from bot.formats.watchlist.decorations import bare, has_bullet, without_asides
from bot.formats.watchlist.model import Line
from bot.formats.watchlist.shapes import NAME_OR_PART, Shape, is_initials, is_place, shape_of
from bot.rules.names import given_names

UNCLEAR_BREAK = "The line break may be inside a name or between two. Give each name one line."
_EDGE_CHARS = 300  # how much of a long line is looked at
_HYPHENATED = re.compile(r"[^\W\d_]-$")
_FINAL_CAPITALS = re.compile(r" [A-Z][A-Z.]{0,5}$")
_STRONG_SEPARATOR = re.compile(rf";|{AND.pattern}")
_SEPARATOR = re.compile(rf",|{_STRONG_SEPARATOR.pattern}")


class Break(Enum):
    WRAPS = auto()  # the lower line goes on with the upper one
    SEPARATES = auto()
    UNCLEAR = auto()


def join_wrapped(lines: list[Line]) -> list[Line]:
    """The lines, with each wrapped name or list on one.

    A name that may or may not go on gets a line of its own, with the break kept, as in a cell.
    """
    joined = lines[:1]
    for previous, below in pairwise(lines):
        above = joined[-1]
        if below.number != previous.number + 1 or "\n" in above.text or "\n" in below.text:
            joined.append(below)
        elif _is_open_quote(above.text) and below.text.count('"') == 1:
            joined[-1] = Line(above.number, f"{above.text}\n{below.text}")
        else:
            was_wrapped = above.number != previous.number
            joined[-1:] = _across(_kind_of_break(above.text, below.text, was_wrapped), above, below)
    return joined


def pair_broken_names(lines: list[Line]) -> list[Line]:
    """The lines, with what may be the end of a name kept under its start, as in a cell.

    A list in which many lines are a lone word has a town or a role there, and stays as it is.
    """
    lone_words = sum(_is_lone_word(line.text) for line in lines)
    if lone_words > max(1, len(lines) // 4):
        return lines
    paired = lines[:1]
    for below in lines[1:]:
        above = paired[-1]
        if below.number == above.number + 1 and _seems_broken(above.text, below.text):
            paired[-1] = Line(above.number, f"{above.text}\n{below.text}")
        else:
            paired.append(below)
    return paired


def split_cell(cell: str) -> list[str] | None:
    """The lines of a cell, with a wrapped name on one, or None if that cannot be told."""
    if "\n" not in cell:
        return [cell]
    texts = [text.strip() for text in cell.split("\n") if text.strip()]
    if len(texts) == 2 and _may_be_one_name(texts[0], texts[1]):
        return None
    if len(texts) > 1 and not _SEPARATOR.search(texts[0]) and _shape(texts[0]) is Shape.PART:
        texts[:2] = [_join(texts[0], texts[1])]
    lines = join_wrapped([Line(number, text) for number, text in enumerate(texts)])
    if any("\n" in line.text for line in lines):
        return None
    return [line.text for line in lines]


def is_running_list(text: str) -> bool:
    """Whether a line begins a list of several people, and so may have been wrapped."""
    return _is_inverted_list(text) or _is_reference_list(text) or _is_list_of_names(text)


def _across(kind: Break, above: Line, below: Line) -> list[Line]:
    """What two lines become."""
    if kind is Break.SEPARATES:
        return [above, below]
    if kind is Break.WRAPS:
        return [Line(above.number, _join(above.text, below.text))]
    separator = _SEPARATOR
    if _is_inverted_list(above.text):
        separator = _STRONG_SEPARATOR
    *_, last = separator.finditer(above.text)
    certain = above.text[: last.start()]
    doubtful = f"{above.text[last.end() :]}\n{below.text}"
    return [Line(above.number, certain), Line(below.number - 1, doubtful)]


def _seems_broken(above: str, below: str) -> bool:
    """Whether two lines show two of the three signs of one name, as "Ida Marie / Holm" does."""
    is_indented = _indent(below) > _indent(above)
    is_lone = _is_lone_word(below)
    if not (is_indented or is_lone) or has_bullet(below) or "\n" in above + below:
        return False
    if _SEPARATOR.search(above + below) or ":" in above + below or is_place(below.strip()):
        return False
    if _shape(above) not in NAME_OR_PART or _shape(below) not in NAME_OR_PART:
        return False
    *start, last_word = bare(without_asides(above)).split()
    lacks_family_name = is_initials(last_word) or bool(given_names.relatives(last_word.lower()))
    return bool(start) and is_indented + is_lone + lacks_family_name >= 2


def _is_lone_word(text: str) -> bool:
    return len(text.split()) == 1 and _shape(text) is Shape.PART


def _may_be_one_name(above: str, below: str) -> bool:
    """True of "Juan Carlos / García López", "Ida Marie / Holm" and "Holm, Ida / Marie"."""
    if _SEPARATOR.search(below) or has_bullet(below) or is_place(below):
        return False
    if _ends_inside_name(above) or _shape(below) not in NAME_OR_PART:
        return False
    shapes = _item_shapes(above)
    return shapes in ([Shape.NAME], [Shape.PART, Shape.PART], [Shape.PART, Shape.NAME])


def _kind_of_break(above: str, below: str, was_wrapped: bool) -> Break:
    if has_bullet(below) or ":" in below:
        return Break.SEPARATES
    if _ends_inside_name(above):
        # A list may put a comma after every name, a single one too.
        has_comma_each = above.rstrip().endswith(",") and below.rstrip().endswith(",")
        if _shape(_first_item(below)) in NAME_OR_PART and not has_comma_each:
            return Break.WRAPS
    if not is_running_list(above):
        return Break.SEPARATES
    tail = _last_item(above)
    head = _first_item(below)
    if not tail or not head:
        return Break.WRAPS  # A separator stands at the break.
    if not NAME_OR_PART.issuperset([_shape(tail), _shape(head)]):
        return Break.SEPARATES
    if _is_inverted_list(above):
        return _break_in_inverted_list(above, below)
    if _is_reference_list(above):
        return _break_in_reference_list(tail, head)
    return _break_in_list_of_names(above, below, was_wrapped)


def _break_in_inverted_list(above: str, below: str) -> Break:
    if "," not in _STRONG_SEPARATOR.split(above[-_EDGE_CHARS:])[-1]:
        return Break.WRAPS  # The given name is yet to come.
    first, *others = _STRONG_SEPARATOR.split(below)
    if "," in first:
        return Break.SEPARATES
    if others or is_initials(first.strip()):
        return Break.WRAPS
    if _shape(first) is Shape.PART:
        return Break.UNCLEAR
    return Break.SEPARATES


def _break_in_reference_list(tail: str, head: str) -> Break:
    if is_initials(tail) and not is_initials(head):
        return Break.SEPARATES
    return Break.WRAPS


def _break_in_list_of_names(above: str, below: str, was_wrapped: bool) -> Break:
    tail = _last_item(above)
    head = _first_item(below)
    shapes = _item_shapes(below)
    is_pubmed = _FINAL_CAPITALS.search(tail) and _FINAL_CAPITALS.search(head)
    if is_pubmed or (not was_wrapped and _are_rows(above, below)):
        return Break.SEPARATES
    goes_on = len(shapes) > 1 or below.rstrip().endswith(".")
    if _shape(tail) is Shape.NAME and _shape(head) is Shape.NAME:
        if len(shapes) > 1 and _indent(below) > _indent(above):
            return Break.WRAPS
        return Break.SEPARATES
    if _shape(tail) is Shape.NAME and shapes == [Shape.PART, Shape.PART] and "," in below:
        return Break.SEPARATES  # "Holm, Ida" is a person of her own.
    if goes_on or _shape(tail) is Shape.PART:
        return Break.WRAPS
    return Break.UNCLEAR


def _are_rows(above: str, below: str) -> bool:
    """True of two lines like "Ada Brandt, New Haven, Connecticut"."""
    if AND.search(above) or _ends_inside_name(below):
        return False
    return _item_shapes(above) == _item_shapes(below) == [Shape.NAME, Shape.NAME, Shape.PART]


def _ends_inside_name(text: str) -> bool:
    """True of a line that ends in "Mei-" or "Pieter van", or is only "Holm,"."""
    text = text.rstrip()
    words = _last_item(text).split()
    if _HYPHENATED.search(text[-2:]):
        return True
    if len(words) > 1 and words[-1] in vocabulary.NEVER_LAST and words[0].istitle():
        return True
    return text.endswith(",") and _item_shapes(text) == [Shape.PART]


def _is_list_of_names(text: str) -> bool:
    """True of "Ada Brandt, Omar Sesay, Ida", but not of a name and its affiliation."""
    items = _SEPARATOR.split(text[:_EDGE_CHARS])
    if len(items) < 2 or (len(items) == 2 and not AND.search(text)):
        return False
    first_two = [item.rpartition(":")[2] for item in items if item.strip()][:2]
    is_whole = [_shape(item) is Shape.NAME or _FINAL_CAPITALS.search(item) for item in first_two]
    if AND.search(text[:_EDGE_CHARS]) and len(items) == 2:
        return bool(is_whole and is_whole[0])
    return len(first_two) == 2 and all(is_whole)


def _is_inverted_list(text: str) -> bool:
    """True of "Brandt, Ada and Sesay", but not of "Brandt, Ada; Uppsala"."""
    text = text[:_EDGE_CHARS]
    first, *others = _STRONG_SEPARATOR.split(text)
    if not others or not (AND.search(text) or "," in others[0]):
        return False
    shapes = _item_shapes(first.rpartition(":")[2])
    return len(shapes) == 2 and NAME_OR_PART.issuperset(shapes) and shapes != [Shape.NAME] * 2


def _is_reference_list(text: str) -> bool:
    """True of "Brandt, A., Sesay, O."."""
    items = text[:_EDGE_CHARS].split(",")
    if len(items) < 4:
        return False
    return is_initials(items[1].strip()) and _shape(items[2]) in NAME_OR_PART


def _is_open_quote(text: str) -> bool:
    return text.startswith('"') and text.count('"') == 1


def _first_item(text: str) -> str:
    return _SEPARATOR.split(text.lstrip()[:_EDGE_CHARS])[0].strip()


def _last_item(text: str) -> str:
    return _SEPARATOR.split(text[-_EDGE_CHARS:].rstrip())[-1].strip()


def _item_shapes(text: str) -> list[Shape]:
    return [_shape(item) for item in _SEPARATOR.split(text[:_EDGE_CHARS]) if item.strip()]


def _shape(text: str) -> Shape:
    return shape_of(bare(without_asides(text[:_EDGE_CHARS])))


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _join(above: str, below: str) -> str:
    above = above.rstrip()
    below = below.lstrip()
    if not _HYPHENATED.search(above[-2:]):
        return f"{above} {below}"
    if below[:1].islower():
        return above[:-1] + below  # Se-/say, as against Mei-/Lin
    return above + below
