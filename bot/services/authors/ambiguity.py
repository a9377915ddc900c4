"""Asking arXiv's records how to read a text, and whether one word is a whole name."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from more_itertools import map_reduce

from bot.arxiv.errors import ArxivError
from bot.arxiv.search import FIRST_PAGE, LARGEST_PAGE, Results, Search
from bot.arxiv.turns import Priority
from bot.errors import MisspeltError, UserError
from bot.rules import names
from bot.rules.names import signatures
from bot.rules.text.wording import joined
from bot.services.papers import completeness, store
from storage.models.paper import Paper
from storage.papers import authors, lists
from storage.session import Session

# When a search for a real one-word name, such as "Mausam", has many results, at least this share of
# them are signed with that word alone. "Wang" alone signs a few papers too, but only where arXiv
# cut an author line in the wrong place.
ONE_WORD_SHARE = 0.1
SHORT_SEARCH = FIRST_PAGE + LARGEST_PAGE  # what two requests bring
# The limit for one typed text or one file, however long. The lines that are still unclear after
# that are read in the same way as those that arXiv has settled.
MAX_REQUESTS = 6
PATIENCE_SECONDS = 60


@dataclass
class Records:
    """What arXiv's records say about the spellings of some mentions."""

    signed: set[str] = field(default_factory=set)  # someone signs papers so
    unsigned: set[str] = field(default_factory=set)

    def open_spellings(self, mention: names.Mention) -> list[str]:
        """The spellings that could still change how the mention is read."""
        if mention.borne_out(self.signed) == mention.interpretations[0]:
            return []
        return [s for s in mention.spellings if s not in self.signed and s not in self.unsigned]

    def is_guessed(self, mention: names.Mention) -> bool:
        """Whether nothing settles the mention, and arXiv was not asked all about it."""
        return not mention.borne_out(self.signed) and bool(self.open_spellings(mention))


class PartOfNameError(MisspeltError):
    """One word was given, which arXiv knows only as a part of longer names."""

    def __init__(self, word: str, longer_names: Sequence[str]) -> None:
        collaborations = [name for name in longer_names if names.is_collaboration(name)]
        if collaborations:
            remedy = f"Did you mean {joined(collaborations, 'or')}?"
        elif longer_names:
            remedy = f"Add a given name, as in {joined(longer_names, 'or')}."
        else:
            remedy = "Give both the given name and the family name."
        message = f"On arXiv, {word} is only part of a name. {remedy}"
        super().__init__(message, word, collaborations or longer_names)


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
    if not results.total:  # the word may be the name of someone who has yet to publish
        return
    signed, longer_names = await asyncio.to_thread(_bearers, name, results.papers)
    if results.total > SHORT_SEARCH:
        if signed >= ONE_WORD_SHARE * len(results.papers):
            return
    elif signed:
        return
    elif results.total > results.entries and not any(map(names.is_collaboration, longer_names)):
        rest = await search.page(query, priority, start=results.entries, size=LARGEST_PAGE)
        if await asyncio.to_thread(_signed_among, [name], rest.papers):
            return
    raise PartOfNameError(name, longer_names)


async def look_up(db: Session, search: Search, mentions: Sequence[names.Mention]) -> Records:
    """Look the spellings up in the index, and then on arXiv, within the limits above."""
    records = Records(await _stored(db, {name for each in mentions for name in each.spellings}))
    with suppress(ArxivError, TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            for number in range(MAX_REQUESTS):
                batch = await asyncio.to_thread(_next_batch, mentions, records)
                if not batch:
                    break
                query = store.joint_query(batch)
                priority = Priority.MORE if number else Priority.PERSON
                results = await search.page(query, priority) if query else Results([], 0, 0)
                await asyncio.to_thread(_note, batch, results, records)
    return records


def only_person(mentions: Sequence[names.Mention], records: Records) -> str:
    """The one name in a typed text. Raises UserError if there are more, or it would be a guess."""
    for mention in mentions:
        if mention.likeliest.people and records.is_guessed(mention):
            examples = dict.fromkeys(each.people[0] for each in mention.interpretations)
            raise UserError(
                "That can be read in more than one way, and arXiv cannot be asked just now. "
                f"Try again later, or give the name alone, such as {joined(examples, 'or')}."
            )
    return names.only_person(names.settle(mentions, records.signed))


async def _stored(db: Session, spellings: set[str]) -> set[str]:
    """Those of the spellings that sign a stored paper.

    Single words are left out, because the index holds "Wang" too, from badly cut author lines.
    """
    keys = await asyncio.to_thread(
        lambda: {name: names.key(name) for name in spellings if not names.is_one_word(name)},
    )
    stored = await lists.spellings(db, keys.values())
    return await asyncio.to_thread(
        lambda: {
            name
            for name, key in keys.items()
            if any(signatures.is_same(name, each.printed) for each in stored.get(key, ()))
        },
    )


def _next_batch(mentions: Sequence[names.Mention], records: Records) -> Sequence[str]:
    """The spellings to ask about next: as many full names as one search holds, or else one word.

    A single word is asked about alone, because its results can fill a page.
    """
    waiting = dict.fromkeys(name for each in mentions for name in records.open_spellings(each))
    full_names = [name for name in waiting if not names.is_one_word(name)]
    return store.fitting_one_search(full_names) or list(waiting)[:1]


def _note(batch: Sequence[str], results: Results, records: Records) -> None:
    found = _signed_among(batch, results.papers)
    if found and names.is_one_word(batch[0]):
        signed, _ = _bearers(batch[0], results.papers)
        if results.total > SHORT_SEARCH and signed < ONE_WORD_SHARE * len(results.papers):
            found = set()
    records.signed |= found
    # Prolific people can crowd the others off a page, so those are asked for again without them.
    if not found or results.total <= results.entries:
        records.unsigned.update(set(batch) - found)


async def _is_known_whole_name(db: Session, word: str) -> bool:
    """Whether the index shows that the word is a whole name.

    It does if the word's catalogue is stored, and more papers are signed with the word alone than
    there are longer names in its family.
    """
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


def _signed_among(spellings: Iterable[str], papers: Sequence[Paper]) -> set[str]:
    """Those of the spellings that some author of these papers has."""
    by_key = map_reduce({author for paper in papers for author in paper.authors}, names.key)
    return {
        name
        for name in spellings
        if any(signatures.is_same(name, author) for author in by_key.get(names.key(name), ()))
    }
