"""The people behind one name, and the papers of each."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.rules import names
from bot.rules.people.authors import Author
from bot.rules.people.grouping import Namesake
from bot.services.authors.splitting import Splitter
from bot.services.authors.workload import Workload
from bot.services.papers import claims, store
from bot.services.viewer import Viewer
from storage.database import Database
from storage.models.people import Person
from storage.subscriptions import people, subscriptions

# How many of a person's papers a choice claims. Their co-authors identify the rest, and claiming
# all of them hardly improves the judging.
CLAIMED_BY_A_CHOICE = 20


class Namesakes:
    """The answers that count are those of the viewer's server or DMs."""

    def __init__(self, db: Database, workload: Workload) -> None:
        self._db = db
        self._splitter = Splitter(db, workload)

    async def split(self, name: str, viewer: Viewer) -> list[Namesake]:
        """The name's namesakes with their stored papers, the most published first.

        For initials, the namesakes of every full name that fits are included.
        """
        listed = await store.keys_of(self._db.read, name)
        return await self._splitter.split(name, listed, viewer)

    async def split_if_ready(
        self, name: str, listed: list[int], owner: int
    ) -> list[Namesake] | None:
        """What `split` would return, or None if that would take time.

        `listed` are all papers of the name by `store.keys_of`.
        """
        return await self._splitter.split_if_ready(name, listed, owner)

    async def order_by_namesake(self, author: Author, viewer: Viewer) -> Author:
        """The author, with their papers reordered so that one of each namesake comes first.

        An ORCID brings many papers, which Byline may have split among several namesakes. A message
        has room for only the first few, and those must stand for all of them.
        """
        if len(author.papers) <= 1:
            return author
        theirs = set(author.papers)
        newest_of_each = []
        for namesake in await self.split(author.name, viewer):
            if shared := theirs.intersection(namesake.keys):
                newest_of_each.append(max(shared))
        return replace(author, papers=_unique([author.papers[0], *newest_of_each, *author.papers]))

    async def in_full(self, author: Author, viewer: Viewer) -> Author:
        """The person who was picked from a menu for initials, under their full name if known."""
        if not names.is_initials_only(author.name):
            return author
        for namesake in await self.split(author.name, viewer):
            if namesake.full_name and author.anchor in namesake.keys:
                return Author(namesake.full_name, tuple(namesake.keys[:CLAIMED_BY_A_CHOICE]))
        return author

    async def chosen(self, author: Author, viewer: Viewer) -> Author:
        """The person whom a user has picked from a menu, with more of that namesake's papers.

        Byline's split is a guess, so papers that the server or user has rejected are left out.
        """
        related = _related(author.papers, await self.split(author.name, viewer))
        keys = _unique([*author.papers, *sorted(related, reverse=True)])
        named = await store.people_named(self._db.read, viewer.owner, author.name)
        answers = await people.claims(self._db.read, [person.id for person in named])
        disputed = {key for said in answers.values() for key in said if not said[key]}
        undisputed = tuple(key for key in keys if key not in disputed)
        return replace(author, papers=(undisputed or keys)[:CLAIMED_BY_A_CHOICE])

    async def known_person(self, author: Author, viewer: Viewer) -> Person | None:
        """The person whom the viewer's server or DM has chosen before, and who is this author."""
        return await self._person_among(await self._answers(author, viewer.owner), author, viewer)

    async def answers_about(self, author: Author, viewer: Viewer) -> dict[int, bool]:
        """Whether certain papers are by this author, as far as the viewer may know.

        The author's own papers count as answers. So do the answers about the same person in a
        channel that the viewer can see.
        """
        answers = await self._answers(author, viewer.owner)
        following = await subscriptions.to_people(self._db.read, [each.id for each in answers])
        visible = [each.author for each in following if await viewer.may_see(each.place)]
        answers = {person: answers[person] for person in answers if person in visible}
        said = dict.fromkeys(author.papers, True)
        if person := await self._person_among(answers, author, viewer):
            said |= answers[person]
        return said

    async def papers_of(self, author: Author, viewer: Viewer) -> set[int]:
        """One person's papers by the name's split alone, which is quicker than sorting them."""
        listed = await store.keys_of(self._db.read, author.name)
        namesakes = await self._splitter.split(author.name, listed, viewer)
        keys = implied(await self.answers_about(author, viewer), namesakes)
        return await claims.confirmed(self._db.read, author.name, keys, listed)

    async def _person_among(
        self,
        answers: dict[Person, dict[int, bool]],
        author: Author,
        viewer: Viewer,
    ) -> Person | None:
        if not answers:
            return None
        if person := _person_claiming(author, answers):
            return person
        return _person_related(author, answers, await self.split(author.name, viewer))

    async def _answers(self, author: Author, owner: int) -> dict[Person, dict[int, bool]]:
        """The owner's chosen people of this name, each with whether certain papers are theirs."""
        if not author.papers:
            return {}
        named = await store.people_named(self._db.read, owner, author.name)
        chosen = [person for person in named if person.anchor]
        answers = await people.claims(self._db.read, [person.id for person in chosen])
        return {person: answers[person.id] for person in chosen}


def _person_claiming(author: Author, answers: dict[Person, dict[int, bool]]) -> Person | None:
    """The person who was chosen by the same paper, or else who has most of the author's papers."""
    claimed = {}
    for person, said in answers.items():
        if person.anchor == author.anchor:
            return person
        if count := sum(said.get(key, False) for key in author.papers):
            claimed[person] = count
    return max(claimed, key=claimed.__getitem__, default=None)


def _person_related(
    author: Author,
    answers: dict[Person, dict[int, bool]],
    namesakes: list[Namesake],
) -> Person | None:
    """A person whose anchor is by the same namesake, unless an answer says otherwise."""
    related = _related(author.papers, namesakes)
    for person, said in answers.items():
        if person.anchor in related and all(said.get(key, True) for key in author.papers):
            return person
    return None


def implied(said: Mapping[int, bool], namesakes: list[Namesake]) -> list[int]:
    """The accepted papers and all others of their namesakes, less the rejected ones."""
    related = _related([key for key in said if said[key]], namesakes)
    return [key for key in related if said.get(key, True)]


def _related(keys: Iterable[int], namesakes: list[Namesake]) -> set[int]:
    """The papers, and all others of the namesakes who wrote them."""
    given = set(keys)
    return given.union(
        *(namesake.keys for namesake in namesakes if not given.isdisjoint(namesake.keys))
    )


def _unique(keys: Iterable[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(keys))
