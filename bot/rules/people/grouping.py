"""A name's papers as the people whom a user can choose between."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.rules import identity, names
from bot.rules.names import signatures
from storage.models.paper import Paper

SHOWN_COAUTHORS = 3
# A paper under initials is tried against this many full names, which is all that a menu shows.
MOST_FULL_NAMES = 25


@dataclass(frozen=True)
class Namesake:
    """The papers that seem to be one person's."""

    keys: list[int]  # the newest is the first
    category: str
    coauthors: list[str]
    title: str  # of the newest paper
    full_name: str = ""  # what initials stand for here; "" if unknown, or if the name has none


def split(name: str, papers: Sequence[Paper]) -> list[Namesake]:
    """The people behind the name, the most published first. `papers` is oldest first."""
    if not names.is_initials_only(name):
        return _split(name, papers)
    by_full_name, unnamed = _by_full_name(name, papers)
    namesakes = _split(name, unnamed)
    for full_name, theirs in by_full_name.items():
        namesakes += [
            replace(namesake, full_name=full_name) for namesake in _split(full_name, theirs)
        ]
    return sorted(namesakes, key=lambda namesake: len(namesake.keys), reverse=True)


def extend(
    name: str,
    namesakes: Sequence[Namesake],
    known: Sequence[Paper],
    new: Sequence[Paper],
) -> list[Namesake]:
    """The namesakes with new papers added, the most published first.

    `known` are the few papers of the namesakes that the new ones are compared with. A namesake
    only gains papers here. Only a whole `split` can join two namesakes or divide one.
    """
    extended = list(namesakes)
    place_of = {key: place for place, namesake in enumerate(namesakes) for key in namesake.keys}
    titles = {paper.key: paper.title for paper in new}
    for person in split(name, sorted([*known, *new], key=lambda paper: paper.key)):
        added = [key for key in person.keys if key in titles]
        if not added:
            continue
        places = Counter(place_of[key] for key in person.keys if key in place_of)
        if not places:
            extended.append(person)
            continue
        place = max(places, key=places.__getitem__)
        namesake = extended[place]
        if added[0] > namesake.keys[0]:
            extended[place] = replace(namesake, keys=added + namesake.keys, title=titles[added[0]])
        else:
            extended[place] = replace(namesake, keys=namesake.keys + added)
    return sorted(extended, key=lambda namesake: len(namesake.keys), reverse=True)


def coauthors(name: str, papers: Sequence[Paper], limit: int) -> list[tuple[str, int]]:
    """The people who appear most often beside the name, with their numbers of papers."""
    usual = identity.usual_coauthors(name, papers, 4 * limit)
    people = []
    for printed, count in usual:
        shown = names.shown_name(printed)
        if shown and not names.is_collaboration(shown):
            people.append((shown, count))
    return people[:limit]


def _split(name: str, papers: Sequence[Paper]) -> list[Namesake]:
    return [_describe(name, theirs) for theirs in identity.split(name, papers)]


def _describe(name: str, theirs: Sequence[Paper]) -> Namesake:
    newest_first = sorted(theirs, key=lambda paper: (paper.submitted, paper.key), reverse=True)
    categories = Counter(paper.categories[0] for paper in theirs if paper.categories)
    return Namesake(
        keys=[paper.key for paper in newest_first],
        category=max(categories, key=categories.__getitem__, default=""),
        coauthors=[coauthor for coauthor, _ in coauthors(name, theirs, SHOWN_COAUTHORS)],
        title=newest_first[0].title,
    )


def _by_full_name(
    initials: str,
    papers: Sequence[Paper],
) -> tuple[dict[str, list[Paper]], list[Paper]]:
    """The papers of each full name, and those that no full name accounts for.

    A paper signed with the initials goes to the full name whose co-authors vouch for it.
    """
    signed = [signatures.signature(initials, paper.authors) or initials for paper in papers]
    full_names = signatures.full_names(signed)
    named: dict[str, list[Paper]] = defaultdict(list)
    unnamed = []
    for paper, spelling in zip(papers, signed, strict=True):
        if spelling in full_names:
            named[full_names[spelling]].append(paper)
        else:
            unnamed.append(paper)

    most_published = sorted(named, key=lambda full_name: len(named[full_name]), reverse=True)
    for full_name in most_published[:MOST_FULL_NAMES]:
        reasons = identity.vouch(full_name, named[full_name], unnamed)
        judged = list(zip(unnamed, reasons, strict=True))
        named[full_name] += [paper for paper, reason in judged if reason]
        unnamed = [paper for paper, reason in judged if not reason]
    return named, unnamed
