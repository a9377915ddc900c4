"""A place's subscriptions, in from a file and out to one."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Container, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bot.errors import UserError
from bot.formats import watchlist
from bot.formats.watchlist import Entry, Problem
from bot.rules import names, subjects
from bot.rules.authors import Author
from bot.services.authors.backfill import Backfill
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.publications import Lack, Publications, Query
from bot.services.papers import store
from bot.services.papers.figures import CitationFigures
from bot.services.polling.pacing import PacedWriter
from bot.services.subscriptions import claims, subscribing, topics
from bot.services.subscriptions.choices import Choices, NameChoice
from bot.services.subscriptions.claims import Reach
from bot.services.subscriptions.subscribing import Wish
from bot.services.viewer import Right, Viewer
from storage import catalogues, people, subscriptions
from storage.database import Database
from storage.models import ids
from storage.models.destinations import Destination, Place, PlaceKind
from storage.models.people import Person
from storage.models.subscriptions import Options, Subscription
from storage.session import Session

LINES_AT_ONCE = 50  # in one transaction
PROGRESS_SECONDS = 1
WATCH_SECONDS = 12 * 60  # a reply can be edited for 15 minutes, and telling people apart takes some
CITATIONS_OFF = "Its citation alerts are kept, and start once the operator sets BYLINE_CITATIONS."


@dataclass
class Import:
    """What became of each line. `unknown` and `shared` names are subscribed all the same."""

    place: Place
    notes: list[str]  # about the file as a whole
    problems: list[Problem]
    added: list[Entry] = field(default_factory=list)
    present: list[Entry] = field(default_factory=list)
    unknown: dict[Entry, list[str]] = field(default_factory=dict)  # each with its near spellings
    shared: list[NameChoice] = field(default_factory=list)
    loading: list[Entry] = field(default_factory=list)
    final: bool = False  # no later report will follow

    @property
    def authors(self) -> list[Entry]:
        return [entry for entry in self.added + self.present if not entry.topic]


class Watchlists:
    def __init__(
        self,
        db: Database,
        backfill: Backfill,
        namesakes: Namesakes,
        publications: Publications,
        choices: Choices,
        figures: CitationFigures,
    ) -> None:
        self._db = db
        self._backfill = backfill
        self._namesakes = namesakes
        self._publications = publications
        self._choices = choices
        self._figures = figures

    async def import_file(
        self,
        viewer: Viewer,
        place: Place,
        content: bytes,
        filename: str,
        roles: Container[int],
    ) -> AsyncIterator[Import]:
        """Follow everything in the file, and report again as back catalogues load.

        `roles` are those that may be pinged.
        """
        report = await self._subscribe(viewer, place, content, filename, roles)
        yield report
        imported = {names.key(entry.name) for entry in report.authors}
        # At once, so that no member is congratulated for a namesake while other names load.
        members = [each for each in await self._named(place, imported) if each.options.member]
        await self._choices.open_among(viewer, members)
        async for _ in self._watch_loading(report):
            yield report
        following = await self._named(place, imported)
        report.shared = (await self._choices.open_among(viewer, following)).choices
        report.final = True
        yield report

    async def _named(self, place: Place, name_keys: Container[str]) -> list[Subscription]:
        following = await subscriptions.at_place(self._db.read, place.id)
        return [each for each in following if names.key(each.subject) in name_keys]

    async def _subscribe(
        self,
        viewer: Viewer,
        place: Place,
        content: bytes,
        filename: str,
        roles: Container[int],
    ) -> Import:
        """A file that cannot be read with confidence, or that passes a limit, changes nothing."""
        await viewer.require(place, Right.POST)
        reach = await claims.reach_of(self._db.read, viewer, place, Right.POST)
        file = await asyncio.to_thread(watchlist.read, content, filename)
        report = Import(place, list(file.notes), list(file.problems))
        if not self._figures.enabled and any(entry.citations for entry in file.entries):
            report.notes.append(CITATIONS_OFF)
        following = await subscriptions.at_place(self._db.read, place.id)
        more_authors = await asyncio.to_thread(_count_new_authors, file.entries, following)
        more_topics = _count_new_topics(file.entries, following)
        await subscribing.check_limits(self._db.read, place, more_authors, more_topics)
        try:
            await self._subscribe_all(file.entries, roles, reach, report)
        finally:
            self._backfill.wake.set()
        report.loading = report.authors
        return report

    async def _subscribe_all(
        self,
        entries: Sequence[Entry],
        roles: Container[int],
        reach: Reach,
        report: Import,
    ) -> None:
        """Follow the entries in short transactions, so that other writers have their turn."""
        place = report.place
        known = {entry: await self._known(entry, place) for entry in entries if entry.papers}
        writer = PacedWriter(self._db)
        for start in range(0, len(entries), LINES_AT_ONCE):
            async with writer.transaction() as tx:
                destination = await subscribing.destination_for(tx, place)
                for entry in entries[start : start + LINES_AT_ONCE]:
                    try:
                        options = _options(entry, roles, report)
                        added = await _subscribe(
                            tx,
                            destination,
                            entry,
                            options,
                            known.get(entry),
                            reach,
                        )
                    except UserError as error:
                        report.problems.append(Problem(entry.line, entry.name, str(error)))
                    else:
                        (report.added if added else report.present).append(entry)
                await _check_limits(tx, place, entries[:start])

    async def _known(self, entry: Entry, place: Place) -> Person | None:
        with suppress(UserError):  # subscribing reports it
            return await self._namesakes.known_person(_author(entry), place.owner)
        return None

    async def _watch_loading(self, report: Import) -> AsyncIterator[None]:
        """Update the report, and yield, each time that more catalogues have loaded."""
        following = await subscriptions.at_place(self._db.read, report.place.id)
        queries = await asyncio.to_thread(_catalogue_queries, report.loading, following)
        loop = asyncio.get_running_loop()
        deadline = loop.time() + WATCH_SECONDS
        while report.loading and loop.time() < deadline:
            read = await catalogues.read_among(
                self._db.read,
                [queries[entry] for entry in report.loading],
            )
            if not read:
                await asyncio.sleep(PROGRESS_SECONDS)
                continue
            for entry in report.loading:
                if queries[entry] in read:
                    await self._check_spelling(entry, report)
            report.loading = [entry for entry in report.loading if queries[entry] not in read]
            yield

    async def _check_spelling(self, entry: Entry, report: Import) -> None:
        name = names.clean(entry.name)
        listing = await self._publications.stored(Query(Author(name)))
        if listing.keys:
            return
        absence = await self._publications.why_empty(listing, report.place.owner)
        if absence.lack is not Lack.SHARED_INITIALS:
            report.unknown[entry] = list(absence.suggestions)

    async def export(self, place: Place) -> bytes:
        following = await subscriptions.at_place(self._db.read, place.id)
        if not following:
            raise UserError("Nothing is followed here, so there is nothing to export.")
        answers = await people.claims(self._db.read, [s.person.id for s in following if s.person])
        entries = [_entry(s, answers[s.person.id] if s.person else {}) for s in following]
        return await asyncio.to_thread(watchlist.write, entries)


def _count_new_authors(entries: Sequence[Entry], following: list[Subscription]) -> int:
    """How many subscriptions the entries add: one for each name, or each person of a name."""
    followed = Counter(names.key(each.subject) for each in following if each.person)
    anchors = defaultdict[str, set[str]](set)
    for entry in entries:
        if not entry.topic:
            anchors[names.key(entry.name)].update(entry.papers[:1])
    wanted = Counter({key: max(1, len(papers)) for key, papers in anchors.items()})
    return (wanted - followed).total()


def _count_new_topics(entries: Sequence[Entry], following: list[Subscription]) -> int:
    followed = {(each.subject, each.options.category) for each in following if not each.person}
    wanted = set()
    for entry in entries:
        if entry.topic:
            with suppress(UserError):  # subscribing reports it
                wanted.add((" ".join(entry.name.split()), _category(entry)))
    return len(wanted - followed)


async def _check_limits(tx: Session, place: Place, saved: Sequence[Entry]) -> None:
    """The count beforehand can fall short, as when another import runs at the same time."""
    try:
        await subscribing.check_limits(tx, place)
    except UserError as error:
        if not saved:
            raise
        raise UserError(f"{error} The file is imported up to line {saved[-1].line:,}.") from None


def _catalogue_queries(entries: list[Entry], following: list[Subscription]) -> dict[Entry, str]:
    """The search that loads each entry. A name that was followed before keeps its spelling."""
    spellings = {each.subject for each in following if each.person}
    by_key = {names.key(spelling): spelling for spelling in spellings}
    queries = {}
    for entry in entries:
        name = names.clean(entry.name)
        if name not in spellings:
            name = by_key.get(names.key(name), name)
        queries[entry] = store.catalogue_query(name)
    return queries


def _category(entry: Entry) -> str:
    return subjects.parse(entry.category) if entry.category else ""


def _author(entry: Entry) -> Author:
    theirs = tuple(map(ids.key_of, entry.papers))
    not_theirs = tuple(map(ids.key_of, entry.not_papers))
    return Author(names.clean(entry.name), theirs, not_theirs)


def _options(entry: Entry, roles: Container[int], report: Import) -> Options:
    """The entry's options, less a role that cannot be pinged, which goes into the report."""
    ping = int(entry.ping) if entry.ping else None
    if ping is not None and ping not in roles:
        report.problems.append(
            Problem(entry.line, entry.name, "Its role cannot be pinged here, and is left out."),
        )
        ping = None
    category = _category(entry)
    if entry.topic:
        return Options(category, ping)
    member = None if report.place.kind is PlaceKind.DM else entry.member
    return Options(category, ping, member, entry.max_authors, entry.citations)


async def _subscribe(
    tx: Session,
    destination: Destination,
    entry: Entry,
    options: Options,
    known: Person | None,
    reach: Reach,
) -> bool:
    """Return whether the subscription is new."""
    if entry.topic:
        return await topics.subscribe(tx, destination, entry.name, options)
    # A plain list says nothing about options, so it leaves those of a name already followed.
    given = None if options == Options() else options
    wish = Wish(_author(entry), known, given, from_file=True)
    _, added = await subscribing.subscribe(tx, destination, wish, reach)
    return added


def _entry(subscription: Subscription, answers: dict[int, bool]) -> Entry:
    """The anchor comes first. A bare name lists no papers, since that would choose a person."""
    anchor = subscription.person.anchor if subscription.person else None
    theirs = [key for key in answers if anchor and answers[key]]
    theirs.sort(key=lambda key: key != anchor)
    return Entry(
        subscription.subject,
        papers=tuple(map(ids.id_of, theirs)),
        not_papers=tuple(ids.id_of(key) for key in answers if not answers[key]),
        category=subscription.options.category,
        ping=str(subscription.options.ping or ""),
        topic=subscription.person is None,
        member=subscription.options.member,
        max_authors=subscription.options.max_authors,
        citations=subscription.options.citations,
    )
