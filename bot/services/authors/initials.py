"""Finding an author's papers under initials and other merely possible spellings."""

import asyncio

from bot.arxiv.search import LARGEST_PAGE, Search, by_authors
from bot.arxiv.turns import Priority
from bot.rules import identity, names
from bot.services.papers import store
from storage import authors, papers
from storage.database import Database
from storage.models.authors import Selection
from storage.models.paper import Paper
from storage.session import Session

WITNESSES, CANDIDATES = 500, 2000  # the newest papers on each side
COAUTHORS = 30


async def fetch(db: Database, search: Search, name: str) -> None:
    """Store the likely candidates. Alone, "A. Lindqvist" would find too many, so a usual co-author is required."""
    usual = await asyncio.to_thread(identity.usual_coauthors, name, await _evidence(db.read, name), COAUTHORS)
    families = sorted({term for coauthor, _ in usual for term in names.search_terms(names.parts(coauthor).family)[:1]})
    if families and (terms := names.possible_terms(name)):
        query = f"({by_authors(terms)}) AND ({by_authors(families)})"
        results = await search.page(query, Priority.BACKGROUND, size=LARGEST_PAGE // 5)
        async with db.transaction() as tx:
            await store.save(tx, results.papers)


async def attribute(db: Database, name: str) -> None:
    """Add to the name's list each stored candidate that its co-authors vouch for."""
    near = await authors.in_family(db.read, names.block(name), CANDIDATES)
    near += await authors.with_keys(db.read, names.watch_keys(name))
    possible = await asyncio.to_thread(
        lambda: [s.id for s in near if names.compare(name, s.printed) is names.Likeness.POSSIBLE]
    )
    if not possible or not (evidence := await _evidence(db.read, name)):
        return
    candidates = await papers.get(db.read, (await authors.select(db.read, Selection(possible)))[:CANDIDATES])
    reasons = await asyncio.to_thread(identity.vouch, name, evidence, list(candidates.values()))
    async with db.transaction() as tx:
        await authors.attribute(tx, names.key(name), [key for key, r in zip(candidates, reasons, strict=True) if r])


async def _evidence(db: Session, name: str) -> list[Paper]:
    """Only papers under the name itself: growing on attributed ones would drift."""
    same = [spelling.id for spelling in await store.spellings(db, name)]
    return list((await papers.get(db, (await authors.select(db, Selection(same)))[:WITNESSES])).values())
