"""A channel's subscriptions, in from a file and out to one."""

import asyncio
from collections.abc import AsyncIterator, Container
from contextlib import suppress
from dataclasses import dataclass, field

from bot.errors import UserError
from bot.formats import watchlist
from bot.formats.watchlist import Entry, Problem
from bot.rules import names, subjects
from bot.rules.authors import Author
from bot.services.authors.backfill import Backfill
from bot.services.authors.namesakes import Namesakes
from bot.services.papers import store
from bot.services.subscriptions import tracking
from storage import catalogues, destinations, people, subscriptions
from storage.database import Database
from storage.models import ids
from storage.models.destinations import Destination, Place
from storage.models.people import Person
from storage.models.subscriptions import Options, Subscription
from storage.session import Session

PROGRESS_SECONDS = 1
SURELY_SEVERAL = 1000  # papers under one name; splitting that many only to say so would take too long
SECOND_PERSON = 2  # papers; a single stray one is as often the same person with new co-authors


@dataclass
class Import:
    """What became of each line. `unknown` and `ambiguous` are subscribed all the same."""

    added: list[Entry] = field(default_factory=list)
    present: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    unknown: list[Entry] = field(default_factory=list)
    ambiguous: list[Entry] = field(default_factory=list)
    loading: list[Entry] = field(default_factory=list)

    @property
    def authors(self) -> list[Entry]:
        return [entry for entry in self.added + self.present if not entry.topic]


class Watchlists:
    def __init__(self, db: Database, backfill: Backfill, namesakes: Namesakes) -> None:
        self._db, self._backfill, self._namesakes = db, backfill, namesakes

    async def subscribe(self, place: Place, content: bytes, filename: str, roles: Container[int]) -> Import:
        """Follow everything in the file, or, if it cannot be read with confidence, nothing. `roles` may be pinged."""
        found = await asyncio.to_thread(watchlist.read, content, filename)
        report = Import(problems=list(found.problems))
        known = {entry: await self._known(entry, place) for entry in found.entries if entry.papers}
        async with self._db.transaction() as tx:
            destination = await destinations.ensure(tx, place)
            for entry in found.entries:
                ping = int(entry.ping) if entry.ping and int(entry.ping) in roles else None
                if entry.ping and not ping:
                    report.problems.append(
                        Problem(entry.line, entry.name, "Its role cannot be pinged here, and is left out.")
                    )
                try:
                    added = await _subscribe(tx, destination, entry, ping, known.get(entry))
                except UserError as error:
                    report.problems.append(Problem(entry.line, entry.name, str(error)))
                else:
                    (report.added if added else report.present).append(entry)
            await tracking.check_limits(tx, place)
        report.loading = report.authors
        self._backfill.wake.set()
        return report

    async def _known(self, entry: Entry, place: Place) -> Person | None:
        with suppress(UserError):  # subscribing reports it
            return await self._namesakes.known_person(_author(entry), place.owner)
        return None

    async def progress(self, report: Import) -> AsyncIterator[Import]:
        """The report again each time more back catalogues have loaded, until all have."""
        queries = await asyncio.to_thread(
            lambda: {entry: store.catalogue_query(entry.name) for entry in report.loading}
        )
        while report.loading:
            read = await catalogues.read_among(self._db.read, [queries[entry] for entry in report.loading])
            for entry in report.loading:
                if queries[entry] in read:
                    await self._assess(entry, report)
            if read:
                report.loading = [entry for entry in report.loading if queries[entry] not in read]
                yield report
            await asyncio.sleep(PROGRESS_SECONDS)

    async def _assess(self, entry: Entry, report: Import) -> None:
        keys = await store.keys_of(self._db.read, entry.name)
        if not keys:
            report.unknown.append(entry)
        elif not entry.papers and (len(keys) > SURELY_SEVERAL or await self._has_several(entry.name)):
            report.ambiguous.append(entry)

    async def _has_several(self, name: str) -> bool:
        return any(len(group.keys) >= SECOND_PERSON for group in (await self._namesakes.groups(name))[1:2])

    async def export(self, place: Place) -> bytes:
        if not (following := await subscriptions.at_place(self._db.read, place.id)):
            raise UserError("Nothing is followed in this channel, so there is nothing to export.")
        claims = await people.claims(self._db.read, (s.person.id for s in following if s.person))
        entries = [_entry(s, claims[s.person.id] if s.person else {}) for s in following]
        return await asyncio.to_thread(watchlist.write, entries)


def _author(entry: Entry) -> Author:
    theirs, not_theirs = (tuple(map(ids.key_of, found)) for found in (entry.papers, entry.not_papers))
    return Author(names.clean(entry.name), theirs, not_theirs)


async def _subscribe(
    tx: Session, destination: Destination, entry: Entry, ping: int | None, known: Person | None
) -> bool:
    options = Options(subjects.parse(entry.category) if entry.category else "", ping)
    if entry.topic:
        return await tracking.subscribe_topic(tx, destination, entry.name, options)
    # A plain list of names says nothing about options, so it leaves those of a name already followed.
    given = None if options == Options() else options
    _, added = await tracking.subscribe(tx, destination, _author(entry), known, given)
    return added


def _entry(subscription: Subscription, claims: dict[int, bool]) -> Entry:
    """The anchor comes first. A subscription by name lists no papers as theirs, since that would choose a person."""
    anchor = subscription.person.anchor if subscription.person else None
    theirs = sorted((key for key in claims if anchor and claims[key]), key=lambda key: key != anchor)
    return Entry(
        subscription.subject,
        papers=tuple(map(ids.id_of, theirs)),
        not_papers=tuple(ids.id_of(key) for key in claims if not claims[key]),
        category=subscription.options.category,
        ping=str(subscription.options.ping or ""),
        topic=subscription.person is None,
    )
