"""The local index of papers: putting records in, and finding a name's papers again."""

import asyncio
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from urllib.parse import quote

from more_itertools import constrained_batches

import seeds
from bot.arxiv import search
from bot.rules import names, words
from bot.rules.names import signatures
from bot.rules.papers import subjects
from bot.rules.papers.merging import merge
from bot.rules.people.authors import bears
from bot.rules.polling import changes
from bot.services import clock
from bot.services.papers import reindexing
from storage import state
from storage.database import Database
from storage.models.lists import Selection, Spelling
from storage.models.paper import Paper, Source
from storage.models.people import Keys, Person
from storage.models.reports import Facts
from storage.papers import authors, papers, prefixes
from storage.papers.search import Spell
from storage.polling import reports
from storage.session import Session
from storage.subscriptions import people, topics

EVIDENCE = 3000  # of a name's papers, the newest this many are weighed to tell people apart


def name_keys(printed: str) -> tuple[str, str]:
    """A printed name's key and family key."""
    return names.key(printed), names.family_key(printed)


def follow_keys(name: str) -> Keys:
    return Keys(names.key(name), catalogue_query(name), names.watch_keys(name))


def catalogue_query(name: str) -> str:
    """The search by which arXiv lists a name's papers."""
    return search.by_authors(names.search_terms(name))


def joint_query(batch: Iterable[str]) -> str:
    """One search for the papers of all these names."""
    return " OR ".join(filter(None, map(catalogue_query, batch)))


def fitting_one_search(waiting: list[str]) -> list[str]:
    """The first names, as many as one `joint_query` has room for."""
    first = next(joinable(map(catalogue_query, waiting)), ())
    return waiting[: len(first)]


def joinable(queries: Iterable[str]) -> Iterator[tuple[str, ...]]:
    """The queries in batches, each short enough to be joined into one search."""
    return constrained_batches(
        queries,
        search.MAX_QUERY_BYTES,
        get_len=lambda query: len(quote(f"{query} OR ", safe=" :")),
        strict=False,
    )


def seed_papers() -> list[Paper]:
    return [
        Paper(
            seed["id"],
            seed["title"],
            tuple(seed["authors"]),
            categories=tuple(seed["categories"]),
            published=datetime.fromisoformat(seed["published"]).replace(tzinfo=UTC),
            source=Source.SEED,
        )
        for seed in seeds.read()
    ]


async def prepare(db: Database) -> None:
    """Seed a new database, and renew what other rules for names or words wrote in an old one."""
    await reindexing.renew(db)
    if await state.NAME_RULE.get(db.read) == names.RULE_VERSION:
        return
    async with db.transaction() as tx:
        if await state.NAME_RULE.get(tx) is None:
            await save(tx, seed_papers(), pinned=True)
        else:
            await authors.rekey(tx, name_keys)
            await people.rekey(tx, follow_keys)
        await state.NAME_RULE.set(tx, names.RULE_VERSION)


def spell_ahead(incoming: Iterable[Paper]) -> Spell:
    """A `spell` for `save` that has already done its work on these papers."""
    spell = cache(words.indexed)
    for paper in incoming:
        spell(paper.title)
        spell(paper.abstract)
    return spell


async def save(
    tx: Session,
    incoming: Sequence[Paper],
    *,
    pinned: bool = False,
    spell: Spell = words.indexed,
) -> dict[int, Paper]:
    """Store records that did not come from the stream, and return them merged, by key.

    If a record changes a paper, the former facts are kept as a baseline. The stream compares its
    own record with that later, so a look-up cannot hide a new version or an added author.
    """
    now = clock.now()
    stored = await papers.get(tx, {paper.key for paper in incoming})
    merged = await write(tx, stored, incoming, pinned=pinned, spell=spell)
    baselines: dict[int, Facts | None] = {}
    for key, paper in merged.items():
        if old := stored.get(key):
            if old.source >= Source.RAW and old != paper:
                before = changes.facts_of(old)
                if changes.is_news(before, changes.facts_of(paper)):
                    baselines[key] = before
        elif paper.source is Source.ARXIV and changes.is_recent_revision(paper, now):
            baselines[key] = None
    await reports.keep_baselines(tx, baselines, now)
    if pinned:
        await papers.pin(tx, list(stored))
    return merged


async def write(
    tx: Session,
    stored: Mapping[int, Paper],
    incoming: Iterable[Paper],
    *,
    pinned: bool = False,
    spell: Spell = words.indexed,
) -> dict[int, Paper]:
    """Merge the records with the stored ones, write those that changed, and return them all."""

    def combine() -> tuple[dict[int, Paper], list[Paper]]:
        merged: dict[int, Paper] = {}
        for paper in incoming:
            key = paper.key
            old = merged.get(key) or stored.get(key)
            merged[key] = merge(old, paper) if old else paper
        changed = [paper for key, paper in merged.items() if paper != stored.get(key)]
        return merged, changed

    merged, changed = await asyncio.to_thread(combine)
    rules = papers.Rules(name_keys, spell)
    await papers.put(tx, changed, rules, clock.now(), pinned=pinned)
    return merged


async def spellings(db: Session, name: str) -> list[Spelling]:
    """The stored spellings that are the same as this name."""
    candidates = await authors.with_keys(db, [names.key(name)])
    return [spelling for spelling in candidates if signatures.is_same(name, spelling.printed)]


async def keys_of(
    db: Session,
    name: str,
    category: str = "",
    year: int | None = None,
    expression: str = "",
    also: Sequence[int] = (),
) -> list[int]:
    """The name's stored papers, newest first."""
    same = [spelling.id for spelling in await spellings(db, name)]
    selection = Selection(same, names.key(name), subjects.markers(category), year, expression, also)
    if not prefixes.of(expression):
        return await authors.select(db, selection)
    listed = await authors.select(db, replace(selection, expression=""))
    matching = set(await topics.papers_matching(db, expression, listed))
    return [key for key in listed if key in matching]


async def people_named(db: Session, owner: int, name: str) -> list[Person]:
    """The people of this name that one server or user knows."""
    candidates = await people.with_key(db, owner, names.key(name))
    return [person for person in candidates if bears(person, name)]
