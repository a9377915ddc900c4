"""Saving a watchlist's entries, in parts.

One transaction for a long file would hold up every other writer. So the first transaction saves the
first part, and stores the others as they are. If a crash or a full disk cuts the import short, the
next poll saves the parts that are left.
"""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from more_itertools import chunked

from bot.errors import UserError
from bot.formats import watchlist
from bot.formats.watchlist import Entry, Problem
from bot.rules import names
from bot.rules.people.authors import Author
from bot.services.authors.namesakes import Namesakes
from bot.services.polling.pacing import PacedWriter
from bot.services.subscriptions import joining, removals, subscribing, topics
from bot.services.subscriptions.claims import Reach
from bot.services.subscriptions.erasure import erasing
from bot.services.subscriptions.journal import Journal
from bot.services.subscriptions.subscribing import SubscribeRequest
from bot.services.viewer import OPERATOR, Viewer
from storage.database import Database
from storage.errors import StorageError
from storage.models import ids
from storage.models.destinations import Destination, Place, PlaceKind
from storage.models.subscriptions import ImportPart, Options, Subscription
from storage.session import Session
from storage.subscriptions import destinations, imports, subscriptions

log = logging.getLogger(__name__)

ENTRIES_AT_ONCE = 50  # in one transaction
# Ids under `papers` and `not_papers`: 30 for each author that one may follow.
MAX_IDS_PER_SERVER = 150_000
MAX_IDS_PER_USER = 30_000


@dataclass
class Saved:
    """What became of the entries."""

    added: list[Entry] = field(default_factory=list)
    present: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


class Importer:
    def __init__(self, db: Database, namesakes: Namesakes, wake_backlog: asyncio.Event) -> None:
        self._db = db
        self._namesakes = namesakes
        self._wake_backlog = wake_backlog
        self._under_way = Counter[int]()  # imports, by their place's id

    async def save(
        self, viewer: Viewer, place: Place, entries: Sequence[Entry], reach: Reach
    ) -> Saved:
        """Follow the entries. If that stops midway, the UserError says how far it came."""
        await _check_room(self._db.read, place, entries)
        self._under_way[place.id] += 1
        try:
            parts = list(chunked(entries, ENTRIES_AT_ONCE))
            saved = await self._save_parts(viewer.within(place.owner), place, parts, reach)
            for entry in (*saved.added, *saved.present):
                if entry.also:
                    await self._join_other_names(place, entry, reach)
            return saved
        finally:
            self._under_way -= Counter([place.id])
            self._wake_backlog.set()

    async def finish_interrupted(self) -> None:
        """Save the parts that an import has left, unless it is still under way."""
        # An import that is under way now may end after its parts are read, so its place is noted
        # first.
        busy = set(self._under_way)
        writer = PacedWriter(self._db)
        for part in await imports.parts(self._db.read):
            destination = await destinations.get(self._db.read, part.destination)
            if destination and destination.place.id not in {*busy, *self._under_way}:
                try:
                    await self._finish(writer, destination.place, part)
                except StorageError as error:  # The poll must go ahead, since only it retries.
                    log.error("%s", error)
                    return
                self._wake_backlog.set()

    async def _save_parts(
        self, viewer: Viewer, place: Place, parts: list[list[Entry]], reach: Reach
    ) -> Saved:
        saved = Saved()
        writer = PacedWriter(self._db)
        later_files = await asyncio.to_thread(lambda: list(map(watchlist.write, parts[1:])))
        # Every entry is identified before any is saved. Otherwise a file's second Wei Wang could be
        # taken for its first.
        requests = [await self._requests(viewer, part) for part in parts]
        waiting: list[int] = []
        for number, part in enumerate(requests):
            try:
                async with writer.transaction() as tx:
                    destination = await subscribing.destination_for(tx, place)
                    await _subscribe(tx, destination, part, reach, saved)
                    if number == 0:
                        waiting = await _store_parts(tx, destination, later_files, reach)
                    else:
                        await imports.remove_parts(tx, [waiting[number - 1]])
            except StorageError as error:
                log.error("%s", error)
                rest = " The rest follows by itself once Byline can write again." if number else ""
                cause = "Byline cannot write to its disk, which may be full."
                raise UserError(f"{cause} {_how_far(parts[:number])}{rest}") from error
            except UserError as error:
                await self._drop_parts(waiting)
                raise UserError(f"{error} {_how_far(parts[:number])}") from error
        return saved

    async def _join_other_names(self, place: Place, entry: Entry, reach: Reach) -> None:
        """Make one person of the entry and whoever the place followed under its other names."""
        papers = set(map(ids.key_of, entry.papers))
        for name in entry.also:
            if await joining.same_under(self._db.read, place, entry.name, name, papers):
                async with erasing(self._db) as eraser:
                    tx = eraser.tx
                    if pair := await joining.same_under(tx, place, entry.name, name, papers):
                        kept, other = pair
                        await joining.join(eraser, Journal(tx, place), kept.id, other, reach, reach)

    async def _finish(self, writer: PacedWriter, place: Place, part: ImportPart) -> None:
        everywhere = await destinations.of_owner(self._db.read, place.owner)
        places = {each.place for each in everywhere if each.place.id in part.places}
        reach = Reach(places, part.whole_server)
        try:
            file = await asyncio.to_thread(watchlist.read, part.file, "an interrupted import")
            entries = watchlist.settled(file, signed=()).entries
            requests = await self._requests(OPERATOR.within(place.owner), entries)
            async with writer.transaction() as tx:
                if destination := await destinations.get(tx, part.destination):
                    with removals.resuming(await imports.removals(tx, part.id)):
                        await _subscribe(tx, destination, requests, reach, Saved())
                await imports.remove_parts(tx, [part.id])
        except UserError as error:
            log.warning("Part of an interrupted import is left out: %s", error)
            await self._drop_parts([part.id])

    async def _drop_parts(self, parts: list[int]) -> None:
        async with self._db.transaction() as tx:
            await imports.remove_parts(tx, parts)

    async def _requests(
        self, viewer: Viewer, entries: list[Entry]
    ) -> list[tuple[Entry, SubscribeRequest | None]]:
        """Each entry with the request to follow its author, or with None for a topic."""
        return [(entry, await self._request(viewer, entry)) for entry in entries]

    async def _request(self, viewer: Viewer, entry: Entry) -> SubscribeRequest | None:
        if entry.topic:
            return None
        theirs = tuple(map(ids.key_of, entry.papers))
        others = tuple(map(ids.key_of, entry.not_papers))
        author = Author(entry.name, theirs, others, entry.author_id)
        return SubscribeRequest(
            author,
            await self._namesakes.known_person(author, viewer),
            entry.options,
            clear=_replaced_by(entry.options),
            other_names=entry.also,
            added_papers=tuple(map(ids.key_of, entry.added_papers)),
            everyone=entry.everyone,
        )


def _replaced_by(options: Options) -> list[str]:
    """The options that an entry replaces even where it leaves them empty."""
    if options == Options():  # a plain list says nothing about options
        return []
    replaced = ["category", "ping"]  # an older export has only these two
    if options.joined or options.left:  # one date must not be paired with another list's
        replaced += ["joined", "left"]
    return replaced


async def _subscribe(
    tx: Session,
    destination: Destination,
    requests: list[tuple[Entry, SubscribeRequest | None]],
    reach: Reach,
    saved: Saved,
) -> None:
    for entry, request in requests:
        try:
            if request:
                _, is_new = await subscribing.subscribe(tx, destination, request, reach)
            else:
                is_new = await topics.subscribe(tx, destination, entry.name, entry.options)
        except UserError as error:
            saved.problems.append(Problem(entry.line, entry.name, str(error)))
        else:
            (saved.added if is_new else saved.present).append(entry)
    # The limits were checked before the import, but another may have added more since.
    place = destination.place
    await subscribing.check_limits(tx, place)
    if any(entry.id_count for entry, _ in requests):
        _check_ids(place, await imports.count_claims(tx, place.owner))


async def _store_parts(
    tx: Session,
    destination: Destination,
    files: list[bytes],
    reach: Reach,
) -> list[int]:
    places = [place.id for place in reach.places]
    return [
        await imports.add_part(tx, destination.id, file, places, whole_server=reach.whole_server)
        for file in files
    ]


def _how_far(saved_parts: list[list[Entry]]) -> str:
    if not saved_parts:
        return "Nothing was imported."
    return f"The file is imported up to line {saved_parts[-1][-1].line:,}."


async def _check_room(db: Session, place: Place, entries: Sequence[Entry]) -> None:
    """Raise UserError, before anything is saved, if the entries would pass a limit."""
    following = await subscriptions.at_place(db, place.id)
    more_authors = await asyncio.to_thread(_count_new_authors, entries, following)
    followed = {(each.subject, each.options.category) for each in following if not each.person}
    wanted = {(entry.name, entry.options.category) for entry in entries if entry.topic}
    await subscribing.check_limits(db, place, more_authors, len(wanted - followed))
    with_ids = [entry for entry in entries if entry.id_count]
    if with_ids:
        # Importing a file again stores no new ids, so those already held for its names are not
        # counted.
        keys = await asyncio.to_thread(lambda: {names.key(entry.name) for entry in with_ids})
        held = await imports.count_claims(db, place.owner, except_names=keys)
        _check_ids(place, held + sum(each.id_count for each in with_ids))


def _check_ids(place: Place, count: int) -> None:
    who = "user" if place.kind is PlaceKind.DM else "server"
    limit = MAX_IDS_PER_USER if place.kind is PlaceKind.DM else MAX_IDS_PER_SERVER
    if count > limit:
        raise UserError(
            f"One {who} can keep {limit:,} ids under `papers` and `not_papers`, and this would be "
            "more. A few ids for each person are enough.",
        )


def _count_new_authors(entries: Sequence[Entry], following: list[Subscription]) -> int:
    """How many subscriptions the entries add: one for each name, or each person of a name."""
    followed = Counter(names.key(each.subject) for each in following if each.person)
    anchors = defaultdict[str, set[str]](set)
    for entry in entries:
        if not entry.topic:
            anchors[names.key(entry.name)].update(entry.papers[:1])
    wanted = Counter({key: max(1, len(papers)) for key, papers in anchors.items()})
    return (wanted - followed).total()
