"""The people behind one name."""

import asyncio
from collections import Counter
from dataclasses import dataclass

from bot.arxiv.quota import Quota
from bot.arxiv.search import Search
from bot.errors import UserError
from bot.rules import identity, names, references
from bot.rules.authors import Author
from bot.services.papers import store
from bot.services.papers.lookup import Lookup
from storage import authors, papers, people
from storage.database import Database
from storage.models import ids
from storage.models.paper import Paper
from storage.models.people import Person

REMEMBERED_NAMES = 32
CLAIMED_BY_A_CHOICE = 20  # the rest follow by their co-authors; claiming them all judges hardly better


@dataclass(frozen=True)
class Group:
    """The papers that seem to be one person's."""

    keys: list[int]  # newest first
    category: str
    coauthors: list[str]
    title: str  # of the newest paper


class Namesakes:
    def __init__(self, db: Database, arxiv: Search, lookup: Lookup, quota: Quota) -> None:
        self._db, self._arxiv, self._lookup, self._quota = db, arxiv, lookup, quota
        self._splits: dict[str, tuple[list[int], list[Group]]] = {}
        self._splitting = asyncio.Lock()  # a common name takes seconds of processor time

    async def read(self, typed: str, user: int) -> Author:
        """Whom a user means by a name, an ORCID or an arXiv author id."""
        author_id = references.author_id(typed)
        return await self._claimant(author_id, user) if author_id else Author.parse(typed)

    async def resolve(self, typed: str, paper: str | None, user: int) -> Author:
        """The same, perhaps with one of their papers, which must name them."""
        author = await self.read(typed, user)
        if paper:
            author = Author(author.name, tuple(dict.fromkeys((ids.key_of(references.paper_id(paper)), *author.papers))))
        if author.anchor and author.anchor not in await store.keys_of(self._db.read, author.name):
            found = await self._lookup.one_if_reachable(ids.id_of(author.anchor), user)
            if found and not names.is_among(author.name, found.authors):
                listed = ", ".join(found.authors[:8]) + (" and others" if len(found.authors) > 8 else "")
                raise UserError(f"{author.name} is not an author of {found.id}, which is by {listed}.")
        return author

    async def _claimant(self, author_id: str, user: int) -> Author:
        with self._quota.one(user):
            page = await self._arxiv.author_page(author_id)
        if not page.papers:
            raise UserError(f"arXiv's page for {author_id} lists no papers. Give the author's name instead.")
        name, keys = names.clean(page.name), {paper.key for paper in page.papers}
        async with self._db.transaction() as tx:
            await store.save(tx, page.papers)
            # arXiv itself vouches for those that print the name another way.
            await authors.attribute(tx, names.key(name), list(keys.difference(await store.keys_of(tx, name))))
        return Author(name, tuple(sorted(keys, reverse=True)))

    async def groups(self, name: str) -> list[Group]:
        """The name's stored papers by person, the largest group first."""
        keys = (await store.keys_of(self._db.read, name))[: store.EVIDENCE]
        async with self._splitting:
            known_keys, groups = self._splits.pop(name, ([], []))
            if keys != known_keys:
                found = await papers.get(self._db.read, reversed(keys))
                groups = await asyncio.to_thread(_split, name, list(found.values()))
            self._splits[name] = keys, groups
            if len(self._splits) > REMEMBERED_NAMES:
                del self._splits[next(iter(self._splits))]
        return groups

    async def order_by_group(self, author: Author) -> Author:
        """The same person, with one paper of each of their groups ahead of the rest."""
        if len(author.papers) <= 1:
            return author
        theirs, groups = set(author.papers), await self.groups(author.name)
        firsts = (max(shared) for group in groups if (shared := theirs.intersection(group.keys)))
        return Author(author.name, tuple(dict.fromkeys((author.papers[0], *firsts, *author.papers))))

    async def chosen(self, author: Author, owner: int) -> Author:
        """The person picked from a menu by these papers. A group is a guess, so it yields to the owner's answers."""
        related = await self._related(author.name, set(author.papers))
        keys = list(dict.fromkeys((*author.papers, *sorted(related, reverse=True))))
        named = await store.people_named(self._db.read, owner, author.name)
        claims = (await people.claims(self._db.read, (person.id for person in named))).values()
        undisputed = [key for key in keys if all(said.get(key, True) for said in claims)]
        return Author(author.name, tuple(undisputed or keys)[:CLAIMED_BY_A_CHOICE])

    async def known_person(self, author: Author, owner: int) -> Person | None:
        """The person, among those that this server or user has chosen, who is this author."""
        chosen = [person for person in await store.people_named(self._db.read, owner, author.name) if person.anchor]
        if not chosen or not author.papers:
            return None
        claims = await people.claims(self._db.read, (person.id for person in chosen))
        said = {person: [claims[person.id].get(key) for key in author.papers] for person in chosen}
        best = max(chosen, key=lambda person: (person.anchor == author.anchor, said[person].count(True)))
        if best.anchor == author.anchor or True in said[best]:
            return best
        related = await self._related(author.name, set(author.papers))
        return next((person for person in chosen if person.anchor in related and False not in said[person]), None)

    async def papers_of(self, author: Author, owner: int) -> set[int]:
        """The keys of one person's papers, corrected by what this server or user has answered."""
        claims = dict.fromkeys(author.papers, True)
        if person := await self.known_person(author, owner):
            claims |= (await people.claims(self._db.read, [person.id]))[person.id]
        related = await self._related(author.name, {key for key, theirs in claims.items() if theirs})
        return {key for key in related if claims.get(key, True)}

    async def _related(self, name: str, keys: set[int]) -> set[int]:
        return keys.union(*(group.keys for group in await self.groups(name) if not keys.isdisjoint(group.keys)))


def _split(name: str, found: list[Paper]) -> list[Group]:
    return [_group(name, theirs) for theirs in identity.split(name, found)]


def _group(name: str, theirs: list[Paper]) -> Group:
    newest_first = sorted(theirs, key=lambda paper: (paper.submitted, paper.key), reverse=True)
    categories = Counter(paper.categories[0] for paper in theirs if paper.categories)
    return Group(
        keys=[paper.key for paper in newest_first],
        category=max(categories, key=categories.__getitem__, default=""),
        coauthors=[coauthor for coauthor, _ in identity.usual_coauthors(name, theirs, 3)],
        title=newest_first[0].title,
    )
