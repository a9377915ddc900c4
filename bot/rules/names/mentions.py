"""A stretch of text that may name someone, the ways to read it, and the choice among them."""

from collections import Counter
from collections.abc import Container, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.rules.names import pubmed
from bot.rules.names.printed import is_collaboration
from bot.rules.names.ranks import is_rank
from bot.rules.names.shapes import Shape, has_given_name_first, is_given_name, shape_of
from bot.rules.names.syllables import is_east_asian
from bot.rules.names.typed import literal


class Style(Enum):
    AS_WRITTEN = auto()  # Ada Brandt
    FAMILY_FIRST = auto()  # Brandt, Ada
    INITIALS_LAST = auto()  # Brandt AJ
    WITH_REMARK = auto()  # Ada Brandt, Stanford
    TWO_PEOPLE = auto()  # Ada Brandt, Omar Sesay
    NOBODY = auto()


class Interpretation(NamedTuple):
    style: Style
    people: tuple[str, ...]
    left_out: str = ""  # what might have been a name, so that the user must be told
    also_signed: str = ""  # a shorter spelling; papers under it confirm this interpretation too


class Mention(NamedTuple):
    text: str
    interpretations: tuple[Interpretation, ...]  # the first that arXiv's records confirm wins
    likeliest: Interpretation  # the choice if the records confirm none

    @property
    def spellings(self) -> list[str]:
        """The names to look for in arXiv's records; none if there is nothing to choose."""
        if len(self.interpretations) == 1:
            return []
        every = [name for each in self.interpretations for name in (*each.people, each.also_signed)]
        return list(dict.fromkeys(filter(None, every)))

    def in_style(self, style: Style | None) -> Interpretation | None:
        return next((each for each in self.interpretations if each.style is style), None)

    def borne_out(self, signed: Container[str]) -> Interpretation | None:
        """The interpretation that the records settle on. `signed` are the names that they hold."""
        if len(self.interpretations) == 1:
            return self.likeliest
        for enough in (all, any):
            for each in self.interpretations:
                is_signed = each.people and enough(name in signed for name in each.people)
                if is_signed or each.also_signed in signed:
                    return each
        return None


def settle(mentions: Sequence[Mention], signed: Container[str]) -> list[Interpretation]:
    """One interpretation for each mention. `signed` are the names that arXiv's records hold.

    A mention that the records do not settle is read like most of the others. In a list of "Brandt,
    Ada" and "Sesay, Omar", for example, "García López, Ana" is one person too.
    """
    settled = [mention.borne_out(signed) for mention in mentions]
    styles = Counter(each.style for each in settled if each)
    usual = None
    for style, count in styles.items():
        if count > max(1, styles.total() / 2) and style not in (Style.AS_WRITTEN, Style.NOBODY):
            usual = style
    return [
        found or mention.in_style(usual) or mention.likeliest
        for mention, found in zip(mentions, settled, strict=True)
    ]


def in_company(mentions: Sequence[Mention]) -> list[Mention]:
    """If most mentions have PubMed's style ("Brandt AJ"), read all such mentions that way."""
    turned = [mention.in_style(Style.INITIALS_LAST) for mention in mentions]
    is_likely = any(mention.likeliest.style is Style.INITIALS_LAST for mention in mentions)
    if not is_likely or sum(map(bool, turned)) <= max(1, len(mentions) / 2):
        return list(mentions)
    return [
        _either(mention.text, each) if each else mention
        for mention, each in zip(mentions, turned, strict=True)
    ]


def person(name: str) -> Mention:
    """A whole name, which may end in capitals.

    Those may be initials ("Brandt AJ"), a family name ("Hongyu LI") or a remark ("Tim Roth MD").
    """
    written = _one(Style.AS_WRITTEN, name)
    styled = pubmed.parse(name)
    if not styled:
        return _either(name, written)
    turned = _one(Style.INITIALS_LAST, styled.given_name_first)
    if styled.is_likely:
        return _either(name, written, turned, likeliest=turned)
    if " " not in styled.family or is_east_asian(styled.initials.lower()):
        return _either(name, written, turned)
    without_capitals = _one(Style.WITH_REMARK, styled.family)
    likeliest = without_capitals if is_rank(styled.initials) else written
    return _either(name, written, turned, without_capitals, likeliest=likeliest)


def family_first(family: str, given: str) -> Mention:
    text = f"{family}, {given}"
    return _either(text, _one(Style.FAMILY_FIRST, text))


def if_signed(mention: Mention) -> Mention:
    """The same mention, but taken for a name only if arXiv's records hold it."""
    (nothing,) = nobody(mention.text).interpretations
    return _either(mention.text, *mention.interpretations, nothing, likeliest=nothing)


def nobody(text: str) -> Mention:
    return _either(text, Interpretation(Style.NOBODY, (), left_out=text))


def one_of(text: str, candidates: Sequence[str], joined: str = "") -> Mention:
    """A name beside a remark, or else one hyphenated name, as "Ida Holm - Voss" may be."""
    sides = [_one(Style.WITH_REMARK, candidate) for candidate in candidates]
    whole = [_one(Style.AS_WRITTEN, joined)] if joined else []
    return _either(text, *whole, *sides, likeliest=sides[0])


def round_comma(first: str, second: str) -> Mention:
    """A whole name, a comma, and then a given name, a place or another person."""
    text = f"{first}, {second}"
    apart = _apart(first, second)
    if is_collaboration(second):  # "CMS Collaboration" and "Group Leader" are no given names
        return _either(text, *apart)
    whole = _one(Style.FAMILY_FIRST, text)
    # "García Márquez, Gabriel José" may sign as Gabriel García Márquez.
    whole = whole._replace(also_signed=literal(f"{second.split()[0]} {first}"))
    likeliest = apart[0] if has_given_name_first(first) else whole
    return _either(text, whole, *apart, likeliest=likeliest)


def round_line_break(first: str, second: str) -> Mention:
    """A whole name above the rest of it, a place or another person."""
    apart = _apart(first, second)
    whole = _one(Style.AS_WRITTEN, f"{first} {second}")
    is_unfinished = is_given_name(first.split()[-1]) or shape_of(second) is Shape.PART
    likeliest = whole if is_unfinished else apart[0]
    return _either(f"{first} {second}", whole, *apart, likeliest=likeliest)


def _apart(first: str, second: str) -> list[Interpretation]:
    """The interpretations in which `first` is a person on their own."""
    alone = _one(Style.WITH_REMARK, first)
    if shape_of(second) is not Shape.NAME:
        return [alone]
    both = Interpretation(Style.TWO_PEOPLE, (literal(first), literal(second)))
    if is_given_name(second.split()[0]) and not second.startswith("U."):  # "U. Chicago" is a place
        return [both]
    return [both, alone._replace(left_out=second)]


def _one(style: Style, name: str) -> Interpretation:
    return Interpretation(style, (literal(name),))


def _either(text: str, *each: Interpretation, likeliest: Interpretation | None = None) -> Mention:
    return Mention(text, each, likeliest or each[0])
