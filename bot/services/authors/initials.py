"""Finding an author's papers under initials and other merely possible spellings.

Such a paper joins the name's list in one of two ways. Usually the co-authors of the name's own
papers vouch for it. Failing those, it is enough that the initials fit nobody else on arXiv: so
"Solveig Randulfsen" gets the papers of "S. Randulfsen", and "A. Lindqvist" those of Annika.
The other papers that are found here may still be theirs, and `sorting.py` judges them.
"""

import asyncio
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from more_itertools import chunked

from bot.arxiv.search import LARGEST_PAGE, Search, by_authors
from bot.arxiv.turns import Priority
from bot.rules import identity, names
from bot.rules.identity import NameCounts, counts
from bot.rules.names import Likeness, signatures
from bot.services.papers import completeness, store
from bot.services.papers.lookup import read_papers
from storage.database import Database
from storage.models.lists import Selection, Spelling
from storage.models.paper import Paper
from storage.papers import authors, lists
from storage.session import Session

MAX_KNOWN_PAPERS = 500  # the newest under the name itself
MAX_CANDIDATES = 2000  # the newest under possible spellings
MAX_SPELLINGS = 2000
USUAL_COAUTHORS = 30
SAMPLE = 500  # papers that are read for initials which several people share
NAMES_AT_ONCE = 50
MAIN_ARCHIVES = 3
MAIN_ARCHIVE_SHARE = 0.1  # of the name's papers
CROWDED_INITIALS = 700  # an expected count: M. Smith has 65, and W. Wang 1,250
MAIN_PERSON_SHARE = 2 / 3  # of the papers signed with initials, for those to mean one person

_GIVEN_NAME = re.compile(r"[^\s.]+")
_SEARCHABLE_WORD = re.compile(r"[a-z][a-z'-]*")


async def load(db: Database, search: Search, name: str) -> None:
    """Store the name's likely papers under other spellings. Its catalogue must be stored first."""
    if await _needs_other_bearers(db.read, name):
        await _settle(db, search, [name], Priority.PERSON)
    query = await _likely_papers_query(db.read, name, with_coauthors=True)
    await _store_newest(db, search, [query], Priority.MORE)


async def load_many(db: Database, search: Search, batch: Sequence[str]) -> None:
    """Do the same for many names in the background, with several names in each search."""
    rare = []
    queries = []
    for name in batch:
        if not await _needs_other_bearers(db.read, name):
            queries.append(await _likely_papers_query(db.read, name, with_coauthors=False))
        elif identity.is_common(signatures.abbreviated(name)):
            await _settle(db, search, [name], Priority.BACKGROUND)
        else:
            rare.append(name)
    for some in chunked(rare, NAMES_AT_ONCE):
        await _settle(db, search, some, Priority.BACKGROUND)
    await _store_newest(db, search, queries, Priority.BACKGROUND)


async def attribute(db: Database, name: str) -> None:
    """Add to the name's list the stored papers that are theirs under another spelling."""
    if await completeness.whole_as_of(db.read) and await _needs_other_bearers(db.read, name):
        await _adopt_sole_bearer(db, name)
    vouched = await _vouched(db.read, name, await possible_papers(db.read, name))
    await _add_to_list(db, name, vouched)


async def possible_papers(db: Session, name: str) -> list[int]:
    """The newest stored papers with a spelling that only may be the name."""
    near = await authors.in_family(db, names.block(name), MAX_SPELLINGS)
    near += await authors.with_keys(db, names.watch_keys(name))
    possible = await asyncio.to_thread(_with_likeness, name, near, Likeness.POSSIBLE)
    return (await _keys_under(db, possible))[:MAX_CANDIDATES] if possible else []


async def full_names(db: Session, initials: str) -> list[str]:
    """The stored full names that the initials fit, those with the most spellings first."""
    fitting = await _fitting(db, initials)
    usual = await asyncio.to_thread(signatures.full_names, [each.printed for each in fitting])
    return [full_name for full_name, _ in Counter(usual.values()).most_common()]


async def with_full_names(db: Session, initials: str, listed: list[int]) -> list[int]:
    """The listed papers and those of every full name that the initials fit, newest first."""
    fitting = await _fitting(db, initials)
    return await authors.select(db, Selection([each.id for each in fitting], also=listed))


async def contradicted(db: Session, name: str) -> set[int]:
    """The attributed papers that a middle name rules out.

    "T. M. Ashdown" and "T. K. Ashdown" have the same name key. A paper that is attributed to one is
    thus attributed to both, and has to be taken off the other's list.
    """
    if len(_GIVEN_NAME.findall(names.parts(name).given)) < 2:
        return set()
    attributed = await authors.attributed(db, names.key(name))
    if not attributed:
        return set()
    near = await authors.in_family(db, names.block(name), MAX_SPELLINGS)
    others = await asyncio.to_thread(_with_likeness, name, near, Likeness.DIFFERENT)
    suspect = attributed.intersection(await _keys_under(db, others))
    return suspect.difference(await _keys_under(db, set(near).difference(others)))


def rare_initials(name: str) -> str:
    """The initials under which a name without papers is searched for, or "" if they are common."""
    initials = signatures.abbreviated(name)
    return initials if names.parts(name).given and not identity.is_common(initials) else ""


async def _needs_other_bearers(db: Session, name: str) -> bool:
    """Whether it takes the papers of everyone with the name's initials to tell which are its own.

    That is so for initials such as "A. Lindqvist", and for a rare name that signs no paper in full.
    """
    if names.is_initials_only(name):
        return True
    return bool(rare_initials(name)) and not await store.spellings(db, name)


async def _likely_papers_query(db: Session, name: str, *, with_coauthors: bool) -> str:
    """A search for the name's other spellings, or "" if there is nothing to narrow it by.

    Alone, "A. Lindqvist" would find too many, so a paper must be in one of the name's fields or
    have a usual co-author. Initials such as W. Wang are too common even within a field.
    """
    terms = names.possible_terms(name)
    is_crowded = NameCounts().expected_initials(counts.key_of(name)) > CROWDED_INITIALS
    conditions = []
    if not is_crowded:
        conditions += [f"cat:{archive}*" for archive in await _main_archives(db, name)]
    if (with_coauthors or is_crowded) and (families := await _coauthor_families(db, name)):
        conditions.append(by_authors(families))
    if not terms or not conditions:
        return ""
    return f"(({by_authors(terms)}) AND ({' OR '.join(conditions)}))"


async def _main_archives(db: Session, name: str) -> list[str]:
    keys = await _keys_under(db, await store.spellings(db, name))
    commonest = (await lists.archives(db, keys)).most_common(MAIN_ARCHIVES)
    return [
        archive
        for archive, count in commonest
        if count >= MAIN_ARCHIVE_SHARE * len(keys) and _SEARCHABLE_WORD.fullmatch(archive)
    ]


async def _store_newest(
    db: Database,
    search: Search,
    queries: Iterable[str],
    priority: Priority,
) -> None:
    """Store the results of these searches, joined into few, and at most SAMPLE for each."""
    for some in store.joinable(filter(None, queries)):
        room = SAMPLE * len(some)
        async for page in search.all(" OR ".join(some), priority, size=LARGEST_PAGE):
            if page:
                async with db.transaction() as tx:
                    await store.save(tx, page)
            room -= len(page)
            if room <= 0:
                break


async def _settle(db: Database, search: Search, batch: list[str], priority: Priority) -> None:
    """Store the papers of everyone who shares these names' initials.

    Where the initials turn out to fit one person only, that person's papers join the name's list.
    """
    query = " OR ".join(dict.fromkeys(term for name in batch for term in _by_initial(name)))
    if not query:
        return
    count = 0
    async for page in search.all(query, priority):
        if page:
            async with db.transaction() as tx:
                await store.save(tx, page)
        count += len(page)
        if count <= SAMPLE:
            continue
        if len(batch) > 1:  # one prolific name must not hide the others
            middle = len(batch) // 2
            await _settle(db, search, batch[:middle], priority)
            await _settle(db, search, batch[middle:], priority)
            return
        if len(await full_names(db.read, signatures.abbreviated(batch[0]))) > 1:
            break
    for name in batch:
        await _adopt_sole_bearer(db, name)


def _by_initial(name: str) -> list[str]:
    """Terms such as au:yu,c, for one author of that surname with a forename that starts so.

    See search/services/index/authors.py in https://github.com/arXiv/arxiv-search.
    """
    initial = names.block(name)[-1:]
    surnames = {term.split()[-1] for term in names.search_terms(names.parts(name).family)}
    return [f"au:{word},{initial}" for word in sorted(surnames) if _SEARCHABLE_WORD.fullmatch(word)]


async def _adopt_sole_bearer(db: Database, name: str) -> None:
    if names.is_initials_only(name):
        keys = await _papers_of_sole_full_name(db.read, name)
    else:
        keys = await _papers_of_sole_initials(db.read, name)
    await _add_to_list(db, name, keys)


async def _papers_of_sole_full_name(db: Session, initials: str) -> list[int]:
    """The papers of the one full name that the initials fit.

    There are none if several full names fit, or if someone unrelated signs with these initials.
    """
    # "M. A. Smith" shares its key, and so what is attributed to it, with "M. Smith".
    if len(await full_names(db, signatures.abbreviated(initials))) != 1:
        return []
    keys = await _keys_under(db, await _fitting(db, initials))
    if await store.spellings(db, initials) and not await _vouched(db, initials, keys):
        return []
    return keys


async def _papers_of_sole_initials(db: Session, name: str) -> list[int]:
    """The papers that are signed with the name's initials, if those can mean nobody else.

    There are none if another full name fits the initials, or if several people sign with them.
    """
    initials = signatures.abbreviated(name)
    if await full_names(db, initials):
        return []
    keys = await _keys_under(db, await _fitting(db, name))
    papers = await read_papers(db, keys[:MAX_CANDIDATES][::-1])
    people = await asyncio.to_thread(identity.split, initials, papers)
    if not people or len(people[0]) < MAIN_PERSON_SHARE * len(papers):
        return []
    return [paper.key for paper in people[0]]


async def _fitting(db: Session, name: str) -> list[Spelling]:
    """The possible spellings that have the name's own initial and family name."""
    near = await authors.in_family(db, names.block(name), MAX_SPELLINGS)
    return await asyncio.to_thread(_with_likeness, name, near, Likeness.POSSIBLE)


def _with_likeness(name: str, spellings: Iterable[Spelling], likeness: Likeness) -> list[Spelling]:
    return [each for each in spellings if names.compare(name, each.printed) is likeness]


async def _vouched(db: Session, name: str, keys: list[int]) -> list[int]:
    """Those of the papers that the name's usual co-authors vouch for."""
    if not keys:
        return []
    known = await _known_papers(db, name)
    if not known:
        return []
    candidates = await read_papers(db, keys[:MAX_CANDIDATES])
    reasons = await asyncio.to_thread(identity.vouch, name, known, candidates)
    return [paper.key for paper, reason in zip(candidates, reasons, strict=True) if reason]


async def _coauthor_families(db: Session, name: str) -> list[str]:
    """Search terms for the family names of the usual co-authors."""
    known = await _known_papers(db, name)
    usual = await asyncio.to_thread(identity.usual_coauthors, name, known, USUAL_COAUTHORS)
    families = set()
    for coauthor, _ in usual:
        families.update(names.search_terms(names.parts(coauthor).family)[:1])
    return sorted(families)


async def _known_papers(db: Session, name: str) -> list[Paper]:
    """The papers that are signed with the name itself.

    Attributed papers are no evidence, since one wrong attribution would then lead to more.
    """
    keys = await _keys_under(db, await store.spellings(db, name))
    return await read_papers(db, keys[:MAX_KNOWN_PAPERS])


async def _keys_under(db: Session, spellings: Iterable[Spelling]) -> list[int]:
    return await authors.select(db, Selection([spelling.id for spelling in spellings]))


async def _add_to_list(db: Database, name: str, keys: list[int]) -> None:
    if keys:
        async with db.transaction() as tx:
            await authors.attribute(tx, names.key(name), keys)
