"""Importing a place's subscriptions from a file, and exporting them to one."""

import asyncio
from collections.abc import AsyncIterator, Container
from dataclasses import dataclass, field, replace

from bot.errors import UserError
from bot.formats import watchlist
from bot.formats.watchlist import Entry, Problem, Watchlist
from bot.formats.watchlist.model import excerpt
from bot.rules import names
from bot.rules.papers import subjects
from bot.rules.people.authors import Author
from bot.rules.people.following import check_tenure
from bot.services.authors import initials
from bot.services.authors.backfill import Backfill
from bot.services.authors.listings import EmptyReason, Query
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.publications import Publications
from bot.services.authors.resolving import Resolver
from bot.services.papers import completeness, store
from bot.services.papers.stats import StatsLookup
from bot.services.subscriptions import claims, removals
from bot.services.subscriptions.choices import Choices, NameChoice
from bot.services.subscriptions.erasure import erasing
from bot.services.subscriptions.importing import Importer
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.models import ids
from storage.models.destinations import Place, PlaceKind
from storage.models.people import Person
from storage.models.subscriptions import Options, Subscription
from storage.papers import catalogues
from storage.subscriptions import destinations, people, subscriptions

PROGRESS_SECONDS = 1
WATCH_SECONDS = 12 * 60  # a reply can be edited for 15 minutes, and telling people apart takes some
CITATIONS_OFF = "Its citation alerts are kept, and start once the operator sets BYLINE_CITATIONS."
GUESSED = (
    "Texts that can be read in more than one way, and that arXiv could not be asked about: "
    "{count:,}, such as “{example}”. Check below what they were taken for."
)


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
    # ids of the subscriptions that the import added for `unknown` names
    removable: list[int] = field(default_factory=list)
    misspelt: dict[Subscription, list[str]] = field(default_factory=dict)  # with near spellings

    @property
    def authors(self) -> list[Entry]:
        return [entry for entry in self.added + self.present if not entry.topic]


class Watchlists:
    def __init__(
        self,
        db: Database,
        backfill: Backfill,
        resolver: Resolver,
        namesakes: Namesakes,
        publications: Publications,
        choices: Choices,
        stats: StatsLookup,
    ) -> None:
        self._db = db
        self._resolver = resolver
        self.importer = Importer(db, namesakes, backfill.wake)
        self._publications = publications
        self._choices = choices
        self._stats = stats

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
        # Names with a member are checked for namesakes at once. Otherwise the member could be
        # congratulated on a namesake's paper while the other names load.
        members = [each for each in await self._named(place, imported) if each.options.member]
        await self._choices.open_among(viewer, members)
        async for _ in self._watch_loading(viewer, report):
            yield report
        following = await self._named(place, imported)
        report.shared = (await self._choices.open_among(viewer, following)).choices
        unknown = {entry.name for entry in report.added if entry in report.unknown}
        report.removable = [
            each.id for each in following if each.person and each.subject in unknown
        ]
        near = {entry.name: spellings for entry, spellings in report.unknown.items() if spellings}
        report.misspelt = {
            each: near[each.subject] for each in following if each.person and each.subject in near
        }
        report.final = True
        yield report

    async def _read(self, content: bytes, filename: str, user: int) -> Watchlist:
        file = await asyncio.to_thread(watchlist.read, content, filename)
        records = await self._resolver.look_up(file.mentions, user)
        if guessed := [mention.text for mention in file.mentions if records.is_guessed(mention)]:
            note = GUESSED.format(count=len(guessed), example=excerpt(guessed[0]))
            file = replace(file, notes=[*file.notes, note])
        return await asyncio.to_thread(watchlist.settled, file, records.signed)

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
        file = await self._read(content, filename, viewer.user)
        report = Import(place, list(file.notes), list(file.problems))
        if not self._stats.enabled and any(entry.options.citations for entry in file.entries):
            report.notes.append(CITATIONS_OFF)
        entries = []
        for entry in file.entries:
            try:
                entries.append(replace(entry, options=_options(entry, roles, report)))
            except UserError as error:
                report.problems.append(Problem(entry.line, entry.name, str(error)))
        saved = await self.importer.save(viewer, place, entries, reach)
        report.added = saved.added
        report.present = saved.present
        report.problems += saved.problems
        report.loading = report.authors
        return report

    async def _watch_loading(self, viewer: Viewer, report: Import) -> AsyncIterator[None]:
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
                    await self._check_spelling(viewer, entry, report)
            report.loading = [entry for entry in report.loading if queries[entry] not in read]
            yield

    async def _check_spelling(self, viewer: Viewer, entry: Entry, report: Import) -> None:
        listing = await self._publications.stored(Query(Author(entry.name)), viewer)
        if listing.keys or entry.also:  # their papers may all be under another name
            return
        absence = await self._publications.why_empty(listing, viewer)
        if absence.reason is not EmptyReason.SHARED_INITIALS:
            report.unknown[entry] = list(absence.suggestions)

    async def remove_without_papers(
        self,
        viewer: Viewer,
        place_id: int,
        first: int,
        last: int,
    ) -> list[Subscription]:
        """Remove the place's subscriptions from id `first` to `last` that still lack papers."""
        destination = await destinations.at_place(self._db.read, place_id)
        if not destination:
            return []
        place = destination.place
        await viewer.require(place, Right.CHANGE)
        removed = [
            each
            for each in await subscriptions.at_place(self._db.read, place_id)
            if first <= each.id <= last and each.person and await self._is_paperless(each.person)
        ]
        if removed:
            gone = [removals.of_name(place, each.subject) for each in removed]
            async with erasing(self._db, *gone) as eraser:
                await eraser.unsubscribe(removed)
        return removed

    async def _is_paperless(self, person: Person) -> bool:
        return all([await self._lacks_papers(name) for name in person.names])

    async def _lacks_papers(self, name: str) -> bool:
        """Whether arXiv has said that the name has no papers, nor any full name that it fits."""
        db = self._db.read
        if not await completeness.listed_since(db, name) or await store.keys_of(db, name):
            return False
        return not (names.is_initials_only(name) and await initials.full_names(db, name))

    async def export(self, viewer: Viewer, place: Place) -> bytes:
        following = await subscriptions.at_place(self._db.read, place.id)
        if not following:
            raise viewer.nothing_followed(place.id)
        answers = await people.claims(self._db.read, [s.person.id for s in following if s.person])
        entries = [_entry(s, answers[s.person.id] if s.person else {}) for s in following]
        return await asyncio.to_thread(watchlist.write, entries)


def _catalogue_queries(entries: list[Entry], following: list[Subscription]) -> dict[Entry, str]:
    """The search that loads each entry. A name that was followed before keeps its spelling."""
    spellings = {each.subject for each in following if each.person}
    by_key = {names.key(spelling): spelling for spelling in spellings}
    queries = {}
    for entry in entries:
        name = entry.name
        if name not in spellings:
            name = by_key.get(names.key(name), name)
        queries[entry] = store.catalogue_query(name)
    return queries


def _options(entry: Entry, roles: Container[int], report: Import) -> Options:
    """The entry's options that apply here. A role that cannot be pinged goes into the report."""
    options = entry.options
    if options.category:
        options = replace(options, category=subjects.parse(options.category))
    check_tenure(options)
    if options.ping and options.ping not in roles:
        report.problems.append(
            Problem(entry.line, entry.name, "Its role cannot be pinged here, and is left out."),
        )
        options = replace(options, ping=None)
    if entry.topic:
        return Options(options.category, options.ping)
    if report.place.kind is PlaceKind.DM:
        return replace(options, member=None)
    return options


def _entry(subscription: Subscription, answers: dict[int, bool]) -> Entry:
    """A subscription as a row of an export, with its anchor first among its papers."""
    person = subscription.person
    if not person:
        return Entry(subscription.subject, options=subscription.options, topic=True)
    accepted = [key for key in answers if answers[key]]
    theirs = tuple(map(ids.id_of, sorted(accepted, key=lambda key: key != person.anchor)))
    return Entry(
        person.name,
        papers=theirs if person.anchor else (),
        not_papers=tuple(ids.id_of(key) for key in answers if not answers[key]),
        options=subscription.options,
        also=person.other_names,
        everyone=subscription.everyone,
        author_id=person.author_id,
        added_papers=() if person.anchor else theirs,
    )
