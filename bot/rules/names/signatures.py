"""How a person signs their papers: in full, by initials, or under another spelling."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from bot.rules import names
from bot.rules.names.parsed import parse


def signature(name: str, authors: Sequence[str]) -> str | None:
    """The author who is this name, or else the first who may be. None if nobody can be."""
    if name in authors:
        return name
    watched = names.watch_keys(name)
    possible = None
    for author in authors:
        if watched.isdisjoint(names.probe_keys(author)):  # much quicker than comparing
            continue
        likeness = names.compare(name, author)
        if likeness is names.Likeness.SAME:
            return author
        if likeness is names.Likeness.POSSIBLE and possible is None:
            possible = author
    return possible


def is_same(name: str, printed: str) -> bool:
    return names.compare(name, printed) is names.Likeness.SAME


def middle_initials(printed: str) -> str:
    """The first letters of the given names after the first: "dk" for "J. Doe K. Mitchell"."""
    later = parse(printed).given[1:]
    return "".join(word.text[0] for word in later if word.is_initial or not word.hyphenated)


def is_with_middle_name(name: str, printed: str) -> bool:
    """Whether the printed name is this one with a middle name added, such as Ada Maria Brandt."""
    words = printed.split()
    if len(words) < 3 or "." in words[0]:  # spares a poll the parsing of initials
        return False
    return any(
        is_same(name, " ".join(words[:middle] + words[middle + 1 :]))
        for middle in range(1, len(words) - 1)
    )


def abbreviated(name: str) -> str:
    """The name with its first initial for the given names: "S. Randulfsen"."""
    parts = names.parts(name)
    return f"{parts.given[:1]}. {parts.family}"


def full_names(spellings: Iterable[str]) -> dict[str, str]:
    """For each spelling with a given name in full, the commonest spelling of that name.

    "Annika Lindqvist" and "Annika Maria Lindqvist" are one name here. Initials are left out.
    """
    by_key: dict[str, str] = {}
    by_first_name: dict[str, list[str]] = defaultdict(list)
    usual = {}
    for spelling, _ in Counter(spellings).most_common():
        given = names.parts(spelling).given
        if not given or names.is_initials_only(spelling):
            continue
        key = names.key(spelling)
        if key not in by_key:
            similar = by_first_name[names.key(given.split()[0])]
            by_key[key] = signature(spelling, similar) or spelling
            if by_key[key] == spelling:
                similar.append(spelling)
        usual[spelling] = by_key[key]
    return usual
