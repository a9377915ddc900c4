"""Gathering the evidence on a followed person, and weighing papers against it."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from cachetools import LRUCache
from more_itertools import chunked

from bot.rules import names
from bot.rules.identity import Judgement, NameCounts, Network, counts, initials
from bot.rules.identity.bylines import LARGE_AUTHOR_LIST
from bot.rules.identity.circle import Circle
from bot.rules.names import signatures
from bot.rules.people.attribution import BY_NAME, MOST_POSTED, PersonJudge
from bot.services import clock
from bot.services.papers import completeness, store
from bot.services.papers.claims import confirmed
from bot.services.papers.lookup import read_papers
from storage.models import ids
from storage.models.paper import Paper
from storage.models.people import Person
from storage.papers import papers
from storage.polling import evidence, name_counts
from storage.session import Session

PAPERS_AT_ONCE = 50
MOST_AUTHORS = 100_000  # a person in a collaboration has a thousand papers with one long roll
MOST_REMEMBERED = 6_000  # papers, at about 3 kB each
NAME_OVERHEAD = 10  # the memory of a name without papers, in papers
COUNTED_MONTHS = 12
JUST_REPORTED = timedelta(days=1)  # papers that arrive together must not speak for one another

Case = tuple[Paper, bool]  # and whether it spells the name the same way


@dataclass
class _Name:
    """The work on one name, which all who follow it share."""

    network: Network
    loaded: bool  # the whole catalogue is stored
    listed: set[int]  # keys, those left out of the network included
    # Servers that have given the same answers, most often none, share a judge too.
    last_answers: tuple[bool, Mapping[int, bool], set[int], tuple[str, ...]] | None = None
    last_judge: PersonJudge | None = None

    def size(self) -> int:
        """The memory that it takes, in papers, capped so that the cache accepts any name."""
        return min(len(self.network.papers) + NAME_OVERHEAD, MOST_REMEMBERED)


class Judge:
    """Judges the papers of one poll. It only reads, so it needs no transaction."""

    def __init__(self, db: Session) -> None:
        self._db = db
        self._names = LRUCache[str, _Name](MOST_REMEMBERED, getsizeof=_Name.size)
        self._prepared: set[int] = set()
        # For prepared people who have no paper, the keys of papers under their initials.
        self._paperless: dict[int, list[int]] = {}
        self._seen: dict[str, int] = {}

    async def prepare(self, people: Collection[Person]) -> None:
        """Find out in one query who has no papers, so that judging them needs no further query.

        Calling this is optional. Each call replaces what the last one found.
        """
        self._prepared = {person.id for person in people}
        all_listed = await completeness.whole_as_of(self._db) is not None
        paperless = await evidence.without_papers(self._db, self._prepared, all_listed=all_listed)
        blocks = {person: names.block(name) for person, name in paperless.items()}
        before = clock.now() - JUST_REPORTED
        keys = await evidence.under_initials(self._db, set(blocks.values()), before)
        self._paperless = {person: keys[block] for person, block in blocks.items()}

    def knows_nothing_of(self, person: Person, claims: Mapping[int, bool]) -> bool:
        """Whether a prepared person lacks all that could confirm a merely possible spelling."""
        return person.anchor is None and not claims and self._paperless.get(person.id) == []

    async def papers(
        self,
        person: Person,
        claims: Mapping[int, bool],
        cases: Sequence[Case],
    ) -> list[Judgement]:
        """A judgement for each case, given the answers of the person's server or user."""
        by_name_alone = person.anchor is None and not claims
        if not cases or (by_name_alone and all(same for _, same in cases)):
            return [BY_NAME] * len(cases)
        if by_name_alone and not any(same for _, same in cases):
            if person.id not in self._prepared:
                await self.prepare([person])
            if person.id in self._paperless:
                return await self._judge_paperless(person, cases)
        person_judge = await self._person_judge(person, claims, cases)
        return await asyncio.to_thread(_judge_all, person_judge, cases)

    async def _judge_paperless(self, person: Person, cases: Sequence[Case]) -> list[Judgement]:
        """Someone with no paper under their name may still have a field under their initials."""
        keys = self._paperless[person.id]
        if keys and NameCounts().has_rare_initials(counts.key_of(person.name)):
            others = set(keys).difference(paper.key for paper, _ in cases)
            stored = await self._naming(person.name, others, listed=())
            by_field = await asyncio.to_thread(_judge_by_field, person.name, stored, cases)
        else:
            by_field = [initials.UNCONFIRMED] * len(cases)
        return [
            initials.by_name(person.name, paper.authors) or judgement
            for (paper, _), judgement in zip(cases, by_field, strict=True)
        ]

    async def _person_judge(
        self,
        person: Person,
        claims: Mapping[int, bool],
        cases: Sequence[Case],
    ) -> PersonJudge:
        name = person.name
        chosen = person.anchor is not None
        shared = await self._name(name)
        network = shared.network
        # A paper that was stored after the name was read extends its network.
        arrived = [paper for paper, same in cases if same and paper.key not in shared.listed]
        if arrived:
            shared.listed.update(paper.key for paper in arrived)
            await asyncio.to_thread(network.extend, arrived)
        posted_keys = await self._posted(person, claims, cases, shared.listed)
        answers = (chosen, dict(claims), posted_keys, person.other_names)
        if arrived or not shared.last_judge or shared.last_answers != answers:
            claimed = await self._claimed(person, claims.keys() - network.papers.keys(), shared)
            posted = await self._naming(name, posted_keys, listed=posted_keys)
            shared.last_answers = answers
            shared.last_judge = await asyncio.to_thread(
                PersonJudge,
                network,
                claims,
                claimed,
                chosen=chosen,
                loaded=shared.loaded,
                posted=posted,
            )
        return shared.last_judge

    async def _claimed(self, person: Person, keys: set[int], shared: _Name) -> list[Paper]:
        """The answered papers that name the person. Their other names are replaced by this one."""
        claimed = await self._naming(person.name, keys, shared.listed)
        for other in person.other_names:
            rest = keys.difference(paper.key for paper in claimed)
            for paper in await self._naming(other, rest, listed=()):
                printed = signatures.signature(other, paper.authors)
                authors = (person.name if each == printed else each for each in paper.authors)
                claimed.append(replace(paper, authors=tuple(authors)))
        return claimed

    async def _posted(
        self,
        person: Person,
        claims: Mapping[int, bool],
        cases: Sequence[Case],
        listed: set[int],
    ) -> set[int]:
        """The unanswered papers that were posted for the person, but are not on the name's list."""
        if not claims:  # without answers, a poll puts what co-authors confirm on that list
            return set()
        keys = set(await evidence.posted_under_other_spellings(self._db, person, MOST_POSTED))
        return keys - listed - claims.keys() - {paper.key for paper, _ in cases}

    async def _naming(self, name: str, keys: set[int], listed: Collection[int]) -> list[Paper]:
        """Those of the papers that are stored and name the person."""
        if not keys:
            return []
        return await read_papers(self._db, sorted(await confirmed(self._db, name, keys, listed)))

    async def _name(self, name: str) -> _Name:
        shared = self._names.get(name) or await self._read_name(name)
        self._names[name] = shared  # storing it again updates its size in the cache
        return shared

    async def _read_name(self, name: str) -> _Name:
        # Ask before reading the papers. If the catalogue finishes loading in between, the papers
        # that were read must not pass for all of it.
        loaded = await completeness.listed_since(self._db, name) is not None
        listed = await store.keys_of(self._db, name)
        network = Network(name)
        authors = 0
        for keys in chunked(listed[: store.EVIDENCE], PAPERS_AT_ONCE):
            some = await papers.get(self._db, keys)
            await asyncio.to_thread(network.extend, some.values())
            authors += sum(len(paper.authors) for paper in some.values())
            if authors > MOST_AUTHORS:
                break
        network.use_counts(await self._counts(network.telling_names()))
        return _Name(network, loaded, set(listed))

    async def _counts(self, entries: set[str]) -> NameCounts:
        """The bundled counts, with what the stream has shown of these names."""
        after = ids.month_start(clock.now().date(), -COUNTED_MONTHS)
        if not self._seen:
            reported = await name_counts.stream_papers(self._db, after)
            self._seen[counts.TOTAL] = round(reported * counts.AUTHORS_A_PAPER)
        if unseen := entries - self._seen.keys():
            self._seen |= await name_counts.authorships(self._db, unseen, after, LARGE_AUTHOR_LIST)
        return NameCounts({entry: self._seen[entry] for entry in (counts.TOTAL, *entries)})


def _judge_all(person_judge: PersonJudge, cases: Sequence[Case]) -> list[Judgement]:
    return [person_judge.judge(paper, same_spelling=same) for paper, same in cases]


def _judge_by_field(name: str, stored: Collection[Paper], cases: Sequence[Case]) -> list[Judgement]:
    network = Network(name)
    theirs = Circle(map(network.traits_of, stored))
    return [initials.by_field(network, network.traits_of(paper), theirs) for paper, _ in cases]
