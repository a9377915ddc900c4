"""Which stored papers belong to each of many followed people, in a handful of queries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.rules import names
from bot.rules.names import signatures
from bot.services.authors.namesakes import Namesakes
from bot.services.papers import claims
from bot.services.viewer import Viewer
from storage.database import Database
from storage.fingerprints import fingerprint
from storage.models.lists import PersonPapers
from storage.models.people import Person
from storage.papers import lists
from storage.subscriptions import people


@dataclass(frozen=True)
class OwnPapers:
    person: Person
    listed: set[int]  # all papers of the name
    answers: Mapping[int, bool]  # whether each paper is theirs, by a user's word
    stored: PersonPapers | None  # of a chosen person

    @cached_property
    def basis(self) -> int:
        """Changes whenever the name gains or loses a paper, or an answer is given."""
        return fingerprint(f"{sorted(self.listed)} {sorted(self.answers.items())}")

    @property
    def is_settled(self) -> bool:
        """Whether `OwnPapersReader.keys` gives all their papers. If not, it may lack the newest."""
        if self.person.anchor is None:
            return True
        return self.stored is not None and self.stored.basis == self.basis


class OwnPapersReader:
    def __init__(self, db: Database, namesakes: Namesakes) -> None:
        self._db = db
        self._namesakes = namesakes

    async def read(self, followed: Sequence[Person]) -> list[OwnPapers]:
        """What is stored about each. No name is split for this."""
        db = self._db.read
        person_ids = [person.id for person in followed]
        listed = await self._listed([person.name for person in followed])
        answers = await people.claims(db, person_ids)
        stored = await lists.person_papers(db, person_ids)
        return [
            OwnPapers(person, keys, answers[person.id], stored.get(person.id))
            for person, keys in zip(followed, listed, strict=True)
        ]

    async def keys(self, own: OwnPapers) -> set[int]:
        """Their papers as far as those are known, corrected by the latest answers."""
        if own.person.anchor is None:
            keys = set(own.listed)
        elif own.stored:
            keys = set(own.stored.keys)
        else:
            keys = set()
        accepted = {key for key, theirs in own.answers.items() if theirs}
        keys |= accepted & own.listed
        if unchecked := accepted - keys:
            keys |= await claims.confirmed(self._db.read, own.person.name, unchecked, ())
        return keys - (own.answers.keys() - accepted)

    async def settled(self, own: OwnPapers, viewer: Viewer) -> OwnPapers:
        """Work out the person's papers afresh if need be, and store them. This may take seconds."""
        if own.is_settled:
            return own
        person = own.person
        keys = await self._namesakes.papers_by_answers(person.name, own.answers, viewer)
        papers = PersonPapers(own.basis, sorted(keys))
        async with self._db.transaction() as tx:
            await lists.save_person_papers(tx, person.id, papers)
        return replace(own, stored=papers)

    async def _listed(self, followed_names: Sequence[str]) -> list[set[int]]:
        """For each name, the papers that `store.keys_of` would give."""
        name_keys = [names.key(name) for name in followed_names]
        spellings = await lists.spellings(self._db.read, name_keys)
        wanted = []
        for name, key in zip(followed_names, name_keys, strict=True):
            same = [
                spelling.id
                for spelling in spellings.get(key, ())
                if spelling.printed == name or signatures.is_same(name, spelling.printed)
            ]
            wanted.append((key, same))
        return await lists.papers_under(self._db.read, wanted)
