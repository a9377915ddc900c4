"""Which stored papers are a person's, and which may be. Lists and citations all ask here."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property

from bot.rules import names
from bot.rules.names import signatures
from bot.rules.people.authors import Author
from bot.services.authors import initials
from bot.services.authors.fair_cache import FairCache
from bot.services.authors.namesakes import Namesakes, implied
from bot.services.authors.sorting import Sorter
from bot.services.authors.workload import Workload
from bot.services.papers import claims, store
from bot.services.viewer import Viewer
from storage.database import Database
from storage.fingerprints import fingerprint
from storage.models.lists import PersonPapers
from storage.models.people import Person
from storage.papers import catalogues, lists
from storage.subscriptions import people

QUICK_PAPERS = 100  # up to this many papers are sorted before a page is shown
REMEMBERED_BYTES = 4 << 20
UNFOLLOWED = 0  # the id of a person who is only looked up
UNSORTED = 0  # the basis of papers that have yet to be sorted


@dataclass(frozen=True)
class OwnPapers:
    person: Person
    listed: Mapping[str, set[int]]  # all papers of each of their names, those of namesakes too
    answers: Mapping[int, bool]  # whether each paper is theirs, by a user's word
    basis: int  # a fingerprint of all that the sorting rests on
    stored: PersonPapers  # the result of the latest sorting

    @property
    def is_settled(self) -> bool:
        """Whether the papers are sorted. If not, the newest may be lacking."""
        return self.stored.basis == self.basis

    @cached_property
    def theirs(self) -> set[int]:
        keys = set(self.stored.keys)
        if self.is_settled:
            return keys
        listed = set[int]().union(*self.listed.values())
        if self.person.anchor is None:
            keys |= listed.difference(self.stored.doubtful)
        keys |= {key for key in self.answers if key in listed or key in self.stored.doubtful}
        return {key for key in keys if self.answers.get(key, True)}

    @cached_property
    def doubtful(self) -> dict[int, str]:
        """The papers that may be theirs, each with its spelling of their name."""
        stored = self.stored.doubtful
        return {key: stored[key] for key in stored if key not in self.answers}


class OwnPapersReader:
    def __init__(self, db: Database, namesakes: Namesakes, workload: Workload) -> None:
        self._db = db
        self._namesakes = namesakes
        self._workload = workload
        self._unfollowed = FairCache[PersonPapers](REMEMBERED_BYTES)

    async def of(self, person: Person, viewer: Viewer) -> OwnPapers:
        """A followed person's papers, sorted. This may take seconds."""
        (own,) = await self.read([person])
        return await self.settled(own, viewer)

    async def read(self, followed: Sequence[Person]) -> list[OwnPapers]:
        """What is stored about each, in a handful of queries. Nothing is sorted for this."""
        db = self._db.read
        person_ids = [person.id for person in followed]
        # Papers under other spellings arrive with a catalogue or as a match. Read first, these
        # arrivals cannot be newer than the papers that they stand for.
        arrivals = await lists.arrivals(db, person_ids)
        listed = await self._listed([name for person in followed for name in person.names])
        answers = await people.claims(db, person_ids)
        stored = await lists.person_papers(db, person_ids)
        return [
            _own(person, listed, answers[person.id], arrivals.get(person.id), stored.get(person.id))
            for person in followed
        ]

    async def read_unfollowed(self, author: Author, viewer: Viewer) -> OwnPapers:
        """The same for everyone of a name, or for the one who wrote certain papers."""
        catalogue = await catalogues.get(self._db.read, store.catalogue_query(author.name))
        listed = await self._listed([author.name])
        answers = await self._namesakes.answers_about(author, viewer)
        own = _own(Person(UNFOLLOWED, author.name, author.anchor), listed, answers, catalogue, None)
        stored = self._unfollowed.get(str(own.basis), viewer.owner)
        return replace(own, stored=stored) if stored else own

    async def promptly(self, everyone: Sequence[OwnPapers], viewer: Viewer) -> list[OwnPapers]:
        """Sort the papers of as many of these people as takes a moment."""
        room = QUICK_PAPERS
        result = []
        for own in everyone:
            if not own.is_settled and (work := await self._work(own)) <= room:
                room -= work
                result.append(await self.settled(own, viewer))
            else:
                result.append(own)
        return result

    async def roughly(self, own: OwnPapers, viewer: Viewer) -> OwnPapers:
        """Sort the papers if that takes a moment. Otherwise go by the name's split for now."""
        (own,) = await self.promptly([own], viewer)
        if own.is_settled or own.person.anchor is None:
            return own
        keys = set(own.stored.keys)
        for name, listed in own.listed.items():
            presumed = implied(own.answers, await self._namesakes.split(name, viewer))
            keys |= await claims.confirmed(self._db.read, name, presumed, listed)
        keys.difference_update(own.doubtful)
        return replace(own, stored=own.stored._replace(keys=sorted(keys)))

    async def settled(self, own: OwnPapers, viewer: Viewer) -> OwnPapers:
        """Sort the person's papers afresh if need be, and keep the result."""
        if own.is_settled:
            return own
        theirs: set[int] = set()
        doubtful: dict[int, str] = {}
        accepted = [key for key in own.answers if own.answers[key]]
        for name, listed in own.listed.items():
            theirs |= await claims.confirmed(self._db.read, name, accepted, listed)
            sorter = await self._sort(own, name, viewer)
            theirs |= sorter.theirs
            doubtful |= sorter.doubtful
        doubtful = {key: doubtful[key] for key in sorted(doubtful.keys() - theirs, reverse=True)}
        papers = PersonPapers(own.basis, sorted(theirs), doubtful)
        if own.person.id == UNFOLLOWED:
            self._unfollowed.put(str(own.basis), papers, viewer.owner)
        else:
            async with self._db.transaction() as tx:
                await lists.save_person_papers(tx, own.person.id, papers)
        return replace(own, stored=papers)

    async def _sort(self, own: OwnPapers, name: str, viewer: Viewer) -> Sorter:
        db = self._db.read
        presumed = own.listed[name]
        namesakes = []
        if own.person.anchor:
            namesakes = await self._namesakes.split(name, viewer)
            presumed = presumed.intersection(implied(own.answers, namesakes))
        presumed = presumed - await initials.contradicted(db, name)
        possible = await initials.possible_papers(db, name)
        doubted = await lists.doubted_by_posts(db, own.person.id)
        is_heavy = _work(own, name, possible) > QUICK_PAPERS
        async with self._workload.turn(viewer) if is_heavy else nullcontext():
            sorter = Sorter(db, own.person.under(name), own.answers)
            await sorter.presume(presumed, doubted)
            await sorter.weigh([*possible, *doubted])
            await sorter.weigh_namesakes(namesakes)
        return sorter

    async def _work(self, own: OwnPapers) -> int:
        work = 0
        for name in own.listed:
            work += _work(own, name, await initials.possible_papers(self._db.read, name))
        return work

    async def _listed(self, all_names: Sequence[str]) -> dict[str, set[int]]:
        """For each name, the papers that `store.keys_of` would give."""
        name_keys = [names.key(name) for name in all_names]
        spellings = await lists.spellings(self._db.read, name_keys)
        wanted = []
        for name, key in zip(all_names, name_keys, strict=True):
            same = [
                spelling.id
                for spelling in spellings.get(key, ())
                if spelling.printed == name or signatures.is_same(name, spelling.printed)
            ]
            wanted.append((key, same))
        return dict(zip(all_names, await lists.papers_under(self._db.read, wanted), strict=True))


def _own(
    person: Person,
    listed: Mapping[str, set[int]],
    answers: Mapping[int, bool],
    arrivals: object,
    stored: PersonPapers | None,
) -> OwnPapers:
    by_name = {name: listed[name] for name in person.names}
    papers = [(name, sorted(keys)) for name, keys in by_name.items()]
    who = (person.anchor, person.has_namesakes)
    basis = fingerprint(f"{who} {papers} {sorted(answers.items())} {arrivals}")
    return OwnPapers(person, by_name, answers, basis, stored or PersonPapers(UNSORTED, [], {}))


def _work(own: OwnPapers, name: str, possible: Sequence[int]) -> int:
    """How many papers must be read to sort those of one name."""
    unlisted = set(possible) - own.listed[name]
    if not own.answers and not unlisted:  # the name alone decides
        return 0
    return len(own.listed[name]) + len(unlisted)
