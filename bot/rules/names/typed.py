"""What a user gave as an author's name: understood, or refused with what to give instead."""

import re

from bot.errors import UserError
from bot.rules import wording
from bot.rules.names import printed
from bot.rules.names.author_lines import speaker_and_group
from bot.rules.names.letters import has_letters, tidy
from bot.rules.names.links import without_link
from bot.rules.names.parsed import parse
from bot.rules.names.ranks import is_rank, without_titles
from bot.rules.names.shown import shown_name
from bot.rules.names.vocabulary import PARTICLES

MAX_LENGTH = 100

_MAX_TYPED_LENGTH = 1000  # room for a link or an affiliation around the name
_TOO_LONG = f"That name is too long: the limit is {MAX_LENGTH} characters. Give one at a time."
_BETWEEN_PEOPLE = re.compile(
    r"[;|、]| (?:and|And|AND|und|[/+·•]) "
    r"| &|& |(?<=\w{3})&(?=\w{3})"  # but not AT&T
    r"|(?<=[a-z]{2})/(?=[A-Z]\S+ [A-Z])"  # but not LIGO/Virgo Collaboration
    r"| (?:or|OR) (?=\S+ \S)"  # but not Harun or Rashid
)
# What is copied along with a person's name from a search, a title page or a browser's tab.
_COPIED_ALONG = re.compile(
    r"""
      ^(?i:au|author|name|dblp):\ ?
    | ^\d{1,3}[.)]\ (?=\S+\ \S)                  # a list's number
    | (?<=\ et\ al)\.?,?\ \d{4}$
    | (?<=[a-z]{3})(?:,?[\d*†‡¹²³⁴])+$           # footnote marks
    | \ -\ Google\ Scholar$
    | (?<=[a-z])\ [-@]\ [A-Z]{3,}$               # an affiliation
    | (?<=[a-z])\ [\u3400-\u9fff\uac00-\ud7af]+$  # the name in its own script
    """,
    re.VERBOSE,
)
_CAPITALISED_PARTICLES = frozenset({"mac", "mc", "st", "ben"})


class SeveralAuthorsError(UserError):
    """One text names more than one author."""

    def __init__(self, first_author: str) -> None:
        example = wording.shortened(first_author, MAX_LENGTH)
        super().__init__(
            f"That looks like more than one author. Give one at a time, such as {example}, "
            "with the given name first. For a long list, import a watchlist."
        )


def clean(typed: str) -> str:
    """The form in which to show and keep a name that a user typed.

    "García Márquez, Gabriel José" is taken for one person; `interpretations` has the other way to
    read it. Raises UserError for what is not one name.
    """
    return interpretations(typed)[0][0]


def interpretations(typed: str) -> list[tuple[str, ...]]:
    """The people whom the text may name: one person, and then two if it can be read both ways.

    "Ada Brandt, Omar Sesay" gives [("Omar Sesay Ada Brandt",), ("Ada Brandt", "Omar Sesay")], and
    only arXiv's records can tell which is meant. Raises UserError for what cannot be one name.
    """
    text = _bare_name(typed)
    sections = _comma_sections(text)
    if _are_several_people(sections):
        raise SeveralAuthorsError(_first_person(sections))
    one_person = (literal(text),)
    if len(sections) == 2 and _may_be_full_name(sections[0]) and _may_stand_alone(sections[1]):
        return [one_person, tuple(map(literal, sections))]
    return [one_person]


def literal(text: str) -> str:
    """The text in the order and capitals of a name, without asking whether it is one."""
    words, suffix, is_group, _ = printed.layout(text)
    if not words:
        raise UserError(
            "A name needs at least one letter. Write it as on a paper, for example Ada Lovelace.",
        )
    name = " ".join(words)
    if not is_group and (name.islower() or name.isupper()):
        name = _capitalised(words)
        suffix = _capitalised_suffix(suffix)
    name = f"{name} {suffix}".rstrip()
    if len(name) > MAX_LENGTH:
        raise UserError(_TOO_LONG)
    return name


def is_initials_only(name: str) -> bool:
    """Whether the name is only initials and a family name, as "J.-G. Shen" is."""
    given = parse(name).given
    return bool(given) and all(word.is_initial for word in given)


def is_one_word(name: str) -> bool:
    """Whether the name is a single word, such as a family name alone or "LHCb"."""
    return len(printed.layout(name).words) == 1


def _bare_name(typed: str) -> str:
    """The text without links, asides, numbers and ranks. Raises UserError if it is a list."""
    if len(typed) > _MAX_TYPED_LENGTH:
        raise UserError(_TOO_LONG)
    text = printed.without_asides(tidy(without_link(typed)))
    people = [piece.strip(" ,") for piece in _BETWEEN_PEOPLE.split(text) if shown_name(piece)]
    people = list(speaker_and_group(text)) or people
    if len(people) > 1:
        raise SeveralAuthorsError(_first_person(_comma_sections(people[0])))
    if people:
        text = shown_name(people[0])
    text = _without_copied_text(text)
    sections: list[str] = []
    for section in text.split(","):
        section = without_titles(section.strip())
        # After a lone family name, as in "Brandt, MD", the letters are initials.
        follows_full_name = " " in " ".join(sections)
        if not (follows_full_name and is_rank(section)):
            sections.append(section)
    return ", ".join(sections)


def _without_copied_text(text: str) -> str:
    """A person's name alone. A group or a single word, such as Qwen2, keeps its digits."""
    if "_" in text and " " not in text:
        text = text.replace("_", " ")
    if printed.is_group(text) or (" " not in text and ":" not in text):
        return text
    return _COPIED_ALONG.sub("", text).strip('"“”')


def _comma_sections(text: str) -> list[str]:
    sections, _ = printed.comma_sections(text)
    joined = [" ".join(words) for words in sections]
    return list(filter(has_letters, joined))


def _are_several_people(sections: list[str]) -> bool:
    """Whether what stands between the commas cannot be "Family, Given"."""
    if len(sections) != 2:
        return len(sections) > 2
    first, second = sections
    if printed.is_group(first) or printed.is_group(second):
        return True
    # A family name holds no initials: "A. Brandt, O. Sesay" and "Brandt AJ, Sesay O".
    return _has_initials(first) and " " in first and " " in second


def _first_person(sections: list[str]) -> str:
    """The start of a list as an example of one name. It may be written "Brandt, Ada"."""
    if len(sections) > 1 and " " not in sections[0]:
        return f"{sections[1]} {sections[0]}"
    return sections[0] if sections else "Ada Lovelace"


def _has_initials(section: str) -> bool:
    for word in section.split():
        if printed.is_letter(word) and (word.isupper() or word.endswith(".")):
            return True
        is_short_capitals = len(word) == 2 and word.isupper() and not section.isupper()
        if is_short_capitals:
            return True
    return False


def _may_stand_alone(section: str) -> bool:
    """Whether what follows a comma may be another person, or an affiliation such as MIT."""
    return _may_be_full_name(section) or bool(re.fullmatch("[A-Z]{3,}", section))


def _may_be_full_name(section: str) -> bool:
    """False for one word, for "G. J." and for "van der Meer"."""
    first, *others = section.split()
    if first in PARTICLES and not section.islower():
        return False
    return bool(others) and not all(map(printed.is_letter, others[-1].split("-")))


def _capitalised(words: list[str]) -> str:
    titled = [word.title() for word in words]
    for index in range(printed.family_start(titled), len(words) - 1):
        word = words[index].lower()
        if word in PARTICLES and word not in _CAPITALISED_PARTICLES:
            titled[index] = word
    return " ".join(titled)


def _capitalised_suffix(suffix: str) -> str:
    is_numeral = suffix.lower().startswith("i")
    return suffix.upper() if is_numeral else suffix.capitalize()
