"""The author whom a user means by what they typed. arXiv is asked where that is unclear."""

from collections.abc import Sequence
from dataclasses import replace

from bot.arxiv.errors import UnknownError
from bot.arxiv.quota import Quota
from bot.arxiv.search import Search
from bot.arxiv.turns import Priority
from bot.errors import UserError
from bot.rules import names
from bot.rules.papers import references
from bot.rules.people.authors import Author
from bot.services.authors import ambiguity, collaborations
from bot.services.papers import claims, store
from bot.services.papers.lookup import Lookup
from storage.database import Database
from storage.models import ids
from storage.papers import authors

AUTHORS_IN_A_REFUSAL = 8


class Resolver:
    def __init__(self, db: Database, arxiv: Search, lookup: Lookup, quota: Quota) -> None:
        self._db = db
        self._arxiv = arxiv
        self._lookup = lookup
        self._quota = quota

    async def read(self, typed: str, user: int) -> Author:
        """The author whom a name, an ORCID or an arXiv author id stands for."""
        if author_id := references.author_id(typed):
            return await self._author_with_id(author_id, user)
        author = Author.parse(typed)
        if author.papers:
            return author
        mentions = names.read_typed(typed)
        return Author(ambiguity.only_person(mentions, await self.look_up(mentions, user)))

    async def look_up(self, mentions: Sequence[names.Mention], user: int) -> ambiguity.Records:
        """What arXiv's records say about the mentions that can be read in several ways."""
        if not any(mention.spellings for mention in mentions):
            return ambiguity.Records()
        with self._quota.one(user):
            return await ambiguity.look_up(self._db.read, self._arxiv, mentions)

    async def resolve(self, typed: str, paper: str | None, user: int) -> Author:
        """The author to list or follow, narrowed to whoever wrote `paper` if that is given.

        Raises UserError for a paper that does not name them, and for a family name alone.
        """
        author = await self.read(typed, user)
        if paper:
            anchor = ids.key_of(references.paper_id(paper))
            author = replace(author, papers=tuple(dict.fromkeys([anchor, *author.papers])))
        if author.anchor:
            await self._require_authorship(author.name, author.anchor, user)
        elif names.is_one_word(author.name):
            with self._quota.one(user):
                await ambiguity.require_whole_name(
                    self._db.read,
                    self._arxiv,
                    author.name,
                    Priority.PERSON,
                )
        return author

    async def _require_authorship(self, name: str, key: int, user: int) -> None:
        """Raise UserError if the paper does not name them. If arXiv cannot be asked, it passes."""
        listed = await store.keys_of(self._db.read, name)
        if key in listed:
            return
        paper = await self._lookup.one_if_reachable(ids.id_of(key), user)
        if not paper or await claims.confirmed(self._db.read, name, [key], listed):
            return
        everyone = names.shown_authors(paper.authors)
        byline = ", ".join(everyone[:AUTHORS_IN_A_REFUSAL])
        if len(everyone) > AUTHORS_IN_A_REFUSAL:
            byline += " and others"
        refusal = f"{name} is not an author of {paper.id}, which is by {byline}."
        if signer := collaborations.signer(paper):
            refusal += f" To get such papers, give {signer} as the author."
        raise UserError(refusal)

    async def _author_with_id(self, author_id: str, user: int) -> Author:
        try:
            with self._quota.one(user):
                page = await self._arxiv.author_page(author_id, Priority.PERSON)
        except UnknownError:
            raise UserError(
                f"arXiv has no author page for {author_id}; authors must opt in to one. "
                "Give their name instead.",
            ) from None
        if not page.papers:
            raise UserError(
                f"arXiv's page for {author_id} lists no papers. Give the author's name instead.",
            )
        name = names.literal(page.name)
        keys = {paper.key for paper in page.papers}
        async with self._db.transaction() as tx:
            await store.save(tx, page.papers)
            # arXiv itself vouches for those that print the name another way.
            unlisted = keys.difference(await store.keys_of(tx, name))
            await authors.attribute(tx, names.key(name), list(unlisted))
            await collaborations.note(tx, name, page.papers)
        return Author(name, tuple(sorted(keys, reverse=True)), author_id=author_id)
