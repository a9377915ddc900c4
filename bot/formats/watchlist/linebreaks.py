"""Joins the lines of a list that was wrapped, so that no name is cut in two."""

import re

from bot.formats.watchlist.model import Line
from bot.rules.names import shapes
from bot.rules.names.reader import AND
from bot.rules.names.shapes import NAME_OR_PART, Shape
from bot.rules.names.surroundings import bare, has_bullet

_EDGE = 300  # how many characters of a long line are looked at
_HYPHENATED = re.compile(r"[^\W\d_]-$")
_ENDS_IN_PARTICLE = re.compile(r"[A-Z]\w+ (?:d[aeo]s?|de[lnr]|della|l[ao]s|ter|v[ao]n|zu[mr]?)$")
_BETWEEN_PEOPLE = re.compile(rf";|{AND.pattern}")
_SEPARATOR = re.compile(rf",|{_BETWEEN_PEOPLE.pattern}")


def join_wrapped(lines: list[Line]) -> list[Line]:
    """The lines, with each wrapped name or list joined into one line.

    Where it is unclear whether a name goes on, the joined text keeps the line break. The reader of
    names then lets arXiv's records decide.
    """
    joined: list[Line] = []
    previous = 0
    for number, text in lines:
        whole = _joined(joined[-1].text, text) if joined and number == previous + 1 else None
        if whole:
            joined[-1] = Line(joined[-1].number, whole)
        else:
            joined.append(Line(number, text))
        previous = number
    return joined


def texts_in_cell(cell: str) -> list[str]:
    """The lines of a cell, each to be read on its own.

    Exactly two lines stay together, since they may be one name, or a name above its affiliation.
    """
    filled = filter(None, map(str.strip, cell.split("\n")))
    texts = [line.text for line in join_wrapped([Line(*each) for each in enumerate(filled)])]
    if len(texts) == 2 and not _SEPARATOR.search(texts[1]) and not has_bullet(texts[1]):
        return ["\n".join(texts)]
    return texts


def is_running_list(line: str) -> bool:
    """Whether a line begins a list of several people, and so may have been wrapped."""
    start = line[:_EDGE].rpartition(":")[2]
    first_two = _shapes(start)[:2]
    if not first_two or not all(shape in NAME_OR_PART for shape in first_two):
        return False
    if AND.search(start):
        return True
    if first_two == [Shape.NAME, Shape.NAME]:
        return len(_SEPARATOR.findall(start)) > 1
    _, *others = _SEPARATOR.split(start)
    if ";" in start:  # "Brandt, Ada; Sesay, Omar", but not "Brandt, Ada; Uppsala"
        return _is_family_first(start) and len(others) > 2
    return len(others) > 1 and shapes.is_initials(others[0].strip())  # "Brandt, A., Sesay, O."


def _joined(above: str, below: str) -> str | None:
    """The two lines as one, or None if the lower one stands on its own."""
    upper, lower = above.rstrip(), below.strip()
    if has_bullet(below) or ":" in below:
        return None
    if upper.startswith('"') and upper.count('"') == lower.count('"') == 1:
        return f"{upper}\n{lower}"  # a cell of two lines
    if _HYPHENATED.search(upper[-2:]):
        return upper[:-1] + lower if lower[0].islower() else upper + lower  # Se-/say, Mei-/Lin
    tail = _SEPARATOR.split(upper[-_EDGE:])[-1]
    head = _SEPARATOR.split(lower[:_EDGE])[0]
    if head and _shape(head) not in NAME_OR_PART:
        return None
    lacks_given_name = not tail and _shapes(upper) == [Shape.PART] and not lower.endswith(",")
    if lacks_given_name or _ENDS_IN_PARTICLE.search(tail):
        return f"{upper} {lower}"
    if is_running_list(upper):
        if not (tail and head) or _is_inside_name(upper[-_EDGE:], lower[:_EDGE], tail, head):
            return f"{upper} {lower}"
        is_last_word = _shapes(lower) == [Shape.PART] and _shape(tail) is Shape.NAME
        return f"{upper}\n{lower}" if is_last_word else None
    return f"{upper}\n{lower}" if _seems_broken(above, below) else None


def _is_inside_name(upper: str, lower: str, tail: str, head: str) -> bool:
    """Whether the break in a running list, between `tail` and `head`, is inside a name."""
    last = _BETWEEN_PEOPLE.split(upper)[-1]
    first = _BETWEEN_PEOPLE.split(lower)[0]
    if _BETWEEN_PEOPLE.search(upper) and _is_family_first(upper):
        return "," not in last or ("," not in first and _shape(head) is Shape.PART)
    if _is_family_first(upper):  # "Brandt, A., Sesay, O."
        return shapes.is_initials(head) or not shapes.is_initials(tail.strip())
    if _is_name_with_address(upper) and _shape(head) is Shape.NAME and not lower.endswith("-"):
        return is_running_list(lower) and not _is_name_with_address(lower)
    stands_alone = _shapes(lower) in ([Shape.PART], [Shape.PART, Shape.PART])  # "Holm, Ida"
    return _shape(tail) is Shape.PART or (_shape(head) is Shape.PART and not stands_alone)


def _is_name_with_address(line: str) -> bool:
    """Whether the line has the shape of "Ada Brandt, New Haven, Connecticut"."""
    return _shapes(line) == [Shape.NAME, Shape.NAME, Shape.PART] and not AND.search(line)


def _seems_broken(above: str, below: str) -> bool:
    """Whether two lines look like one name, as "Ida Marie" above "Holm" does.

    That takes two of these three signs: the upper line ends in a given name, the lower line is one
    word, and the lower line is indented.
    """
    is_indented = len(below) - len(below.lstrip()) > len(above) - len(above.lstrip())
    is_one_word = len(below.split()) == 1
    if not (is_indented or is_one_word) or "\n" in above or _shapes(above) != [Shape.NAME]:
        return False
    ends_in_given_name = shapes.is_given_name(above.split()[-1])
    return not _SEPARATOR.search(below) and is_indented + is_one_word + ends_in_given_name >= 2


def _is_family_first(text: str) -> bool:
    """Whether the text begins as "Brandt, Ada" does."""
    first_person = _shapes(_BETWEEN_PEOPLE.split(text)[0])
    return len(first_person) > 1 and first_person[0] is Shape.PART


def _shapes(text: str) -> list[Shape]:
    return [_shape(item) for item in _SEPARATOR.split(text[:_EDGE]) if item.strip()]


def _shape(text: str) -> Shape:
    return shapes.shape_of(bare(text.replace("\n", " ").rstrip(". ")))
