"""Typed names that only arXiv's records can settle: one word, a comma, and capitals at the end."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Sequence

from bot.arxiv.errors import ArxivError
from bot.arxiv.search import FIRST_PAGE, LARGEST_PAGE, Search
from bot.arxiv.turns import Priority
from bot.errors import UserError
from bot.rules import names, signatures
from bot.rules.wording import joined
from bot.services.papers import completeness, store
from storage import authors
from storage.models.paper import Paper
from storage.session import Session

# A long search for a real one-word name has at least this share of papers signed with that word
# alone. A common family name has a few too, from author lines that arXiv cut in the wrong place.
ONE_WORD_SHARE = 0.1
SHORT_SEARCH = FIRST_PAGE + LARGEST_PAGE  # what two requests bring


class PartOfNameError(UserError):
    """One word was given, which arXiv knows only as a part of longer names."""

    def __init__(self, word: str, longer_names: Sequence[str]) -> None:
        groups = [name for name in longer_names if names.is_group(name)]
        if groups:
            remedy = f"Did you mean {joined(groups, 'or')}?"
        elif longer_names:
            remedy = f"Add a given name, as in {joined(longer_names, 'or')}."
        else:
            remedy = "Give both the given name and the family name."
        super().__init__(f"On arXiv, {word} is only part of a name. {remedy}")


async def require_whole_name(db: Session, search: Search, name: str, priority: Priority) -> None:
    """Raise PartOfNameError for a word such as "Wang" or "LHCb", after two requests at most."""
    query = store.catalogue_query(name)
    if not query or not names.is_one_word(name) or await _is_known_whole_name(db, name):
        return
    try:
        results = await search.page(query, priority)
    except ArxivError:
        if await store.keys_of(db, name):
            return
        raise
    if not results.total:  # nobody's name so far, like that of any newcomer
        return
    signed, longer_names = await asyncio.to_thread(_bearers, name, results.papers)
    if results.total > SHORT_SEARCH:
        if signed >= ONE_WORD_SHARE * len(results.papers):
            return
    elif signed:
        return
    elif results.total > results.entries and not any(map(names.is_group, longer_names)):
        rest = await search.page(query, priority, start=results.entries, size=LARGEST_PAGE)
        if await asyncio.to_thread(_is_signed, [name], rest.papers):
            return
    raise PartOfNameError(name, longer_names)


async def require_one_person(db: Session, search: Search, name: str, halves: Sequence[str]) -> None:
    """Raise SeveralAuthorsError if the two sides of a comma are authors, and the whole is none.

    `name` is the text read as "Family, Given".
    """
    family, given = halves
    spellings = [name, f"{given.split()[0]} {family}"]  # many leave out their second given name
    if await _is_stored(db, spellings):
        return
    try:
        if await _is_on_arxiv(search, spellings):
            return
        are_two = await _is_stored(db, halves) or await _is_on_arxiv(search, halves)
    except ArxivError as error:
        raise UserError(
            "That could be one author or two, and arXiv cannot be asked just now. "
            f"Give one name without a comma, such as {name} or {family}."
        ) from error
    if are_two:
        raise names.SeveralAuthorsError(family)


async def as_signed(db: Session, search: Search, name: str, turned: str) -> str:
    """The name as typed if someone signs so ("Prathosh AP"), or else `turned` ("A. J. Brandt")."""
    try:
        if await _is_stored(db, [name]) or await _is_on_arxiv(search, [name]):
            return name
    except ArxivError:
        return name
    return turned


async def _is_known_whole_name(db: Session, word: str) -> bool:
    """Whether its catalogue is stored, with more papers than the word has longer names."""
    if not await completeness.listed_since(db, word):
        return False
    papers = len(await store.keys_of(db, word))
    longer_names = await authors.in_family(db, f"{names.key(word)} ", papers)
    return len(longer_names) < papers


def _bearers(word: str, papers: Sequence[Paper]) -> tuple[int, list[str]]:
    """How many papers are signed with the word alone, and the commonest names that hold it."""
    key = names.key(word)
    counts = Counter(author for paper in papers for author in paper.authors)
    holding = [author for author, _ in counts.most_common() if key in names.key(author)]
    signed = sum(counts[author] for author in holding if signatures.is_same(word, author))
    return signed, names.suggest(word, holding)


async def _is_stored(db: Session, spellings: Iterable[str]) -> bool:
    for spelling in spellings:
        if await store.spellings(db, spelling):
            return True
    return False


async def _is_on_arxiv(search: Search, spellings: Sequence[str]) -> bool:
    query = " OR ".join(filter(None, map(store.catalogue_query, spellings)))
    if not query:
        return False
    results = await search.page(query, Priority.PERSON)
    return await asyncio.to_thread(_is_signed, spellings, results.papers)


def _is_signed(spellings: Iterable[str], papers: Sequence[Paper]) -> bool:
    """Whether any of the papers has an author of one of these names."""
    everyone = list({author for paper in papers for author in paper.authors})
    for spelling in spellings:
        printed = signatures.signature(spelling, everyone)
        if printed and signatures.is_same(spelling, printed):
            return True
    return False
