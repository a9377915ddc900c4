"""Finding known people in the author lists of many papers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.rules import names
from storage.models.paper import Paper


class SignatureFinder:
    """Finds what `signatures.signature` would, but looks at each printed name only once.

    A collaboration's papers repeat the same few thousand names.
    """

    def __init__(self, people: Iterable[str]) -> None:
        self._people = set(people)
        self._seen: set[str] = set()
        self._likenesses: dict[str, dict[str, names.Likeness]] = {}  # by printed name and person

    def find(self, people: Iterable[str], authors: Sequence[str]) -> set[str]:
        """The spellings with which these people appear among the authors, if they do."""
        printed_names = set(authors)
        wanted = set(people)
        signed = wanted & printed_names
        if signed == wanted:
            return signed
        for printed in printed_names - self._seen:
            self._compare(printed)
        candidates = [printed for printed in authors if printed in self._likenesses]
        for person in wanted - signed:
            same = self._having(candidates, person, names.Likeness.SAME)
            signed.update(same or self._having(candidates, person, names.Likeness.POSSIBLE)[:1])
        return signed

    @cached_property
    def _watchers(self) -> dict[str, set[str]]:
        """The people under each of their watch keys."""
        watchers = defaultdict(set)
        for person in self._people:
            for key in names.watch_keys(person):
                watchers[key].add(person)
        return watchers

    def _compare(self, printed: str) -> None:
        self._seen.add(printed)
        for key in names.probe_keys(printed):
            for person in self._watchers.get(key, ()):
                self._likenesses.setdefault(printed, {})[person] = names.compare(person, printed)

    def _having(self, candidates: list[str], person: str, likeness: names.Likeness) -> list[str]:
        return [each for each in candidates if self._likenesses[each].get(person) is likeness]


@dataclass(frozen=True)
class Signing:
    """How a person appears in their papers' author lists."""

    other_spellings: list[tuple[str, int]]  # with their numbers of papers, the commonest first
    first: int  # papers as first author, those written alone included
    last: int  # papers as the last of several


def signing(name: str, papers: Iterable[Paper]) -> Signing:
    finder = SignatureFinder([name])
    spellings = Counter[str]()
    first = 0
    last = 0
    for paper in papers:
        own = finder.find([name], paper.authors)
        spellings.update(own - {name})
        if not own:
            continue
        if _first_person(paper.authors) in own:
            first += 1
        elif _first_person(reversed(paper.authors)) in own:
            last += 1
    return Signing(spellings.most_common(), first, last)


def _first_person(authors: Iterable[str]) -> str:
    """The first entry that is not a stray ":" or "et al"."""
    return next(filter(names.shown_name, authors), "")
