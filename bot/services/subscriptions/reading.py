"""The reading list of a server, or of one user."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, auto

from bot.errors import UserError
from bot.rules.delivery.meetings import is_over, latest_start
from bot.rules.listing import Pager
from bot.services import clock
from bot.services.authors.exporting import PaperList
from bot.services.papers.lookup import Lookup, read_papers
from bot.services.papers.stats import StatsLookup
from bot.services.subscriptions import reminders, removals
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.models import ids
from storage.models.citations import CitationStats
from storage.models.destinations import Place
from storage.models.lists import SavedPaper
from storage.models.paper import Paper
from storage.picks import answers as pick_answers
from storage.session import Session
from storage.subscriptions import meetings, readings

MAX_UNREAD = 200
MAX_AT_ONCE = 20  # papers in one command
PAGE_SIZE = 8


class Result(Enum):
    PROPOSED = auto()
    COUNTED = auto()
    COUNTED_BEFORE = auto()
    WITHDRAWN = auto()
    CANCELLED = auto()
    READ = auto()
    PUT_BACK = auto()


@dataclass(frozen=True)
class Receipt:
    """What a command did to one paper of a list."""

    result: Result
    paper: Paper
    saved: SavedPaper | None  # None: it has left the list
    personal: bool


@dataclass(frozen=True)
class ReadingPage:
    done: bool  # the history, and not what is still to be read
    personal: bool
    pager: Pager
    entries: list[tuple[SavedPaper, Paper]]
    stats: Mapping[int, CitationStats]
    now: datetime


class Reading:
    def __init__(
        self, db: Database, lookup: Lookup, stats: StatsLookup, wake_delivery: asyncio.Event
    ) -> None:
        self._db = db
        self._lookup = lookup
        self._stats = stats
        self._wake_delivery = wake_delivery

    async def save(self, viewer: Viewer, *paper_ids: str) -> list[Receipt]:
        """Put each paper on the list, or count the viewer's vote for it.

        A paper that arXiv does not give has no receipt.
        """
        if len(paper_ids) > MAX_AT_ONCE:
            raise UserError(f"That is {len(paper_ids)} papers. Give {MAX_AT_ONCE} at most.")
        papers = await self._lookup.get(list(paper_ids), viewer.user)
        receipts = []
        async with self._db.transaction() as tx:
            check_removals(viewer)
            for paper in papers:
                result = await vote(tx, viewer, paper.key)
                receipts.append(await receipt(tx, viewer, result, paper.key))
        return receipts

    async def withdraw(self, viewer: Viewer, paper_id: str, here: Place) -> Receipt:
        """Take the viewer's vote back. The last vote takes the paper off the list.

        A paper with a meeting stays, unless the viewer may cancel that.
        """
        manages = await is_manager(viewer, here)
        key = ids.key_of(paper_id)
        async with self._db.transaction() as tx:
            saved = await unread_entry(tx, viewer, key)
            if not await readings.withdraw_vote(tx, viewer.owner, key, viewer.user):
                raise UserError(
                    f"You have not voted for {paper_id}. /reading done takes a paper off the list.",
                )
            if saved.meeting and saved.votes == 1 and (manages or _is_own(viewer, saved)):
                await cancel_meeting(tx, viewer.owner, saved)
                return await receipt(tx, viewer, Result.CANCELLED, key)
            await readings.drop_unwanted(tx, viewer.owner)
            return await receipt(tx, viewer, Result.WITHDRAWN, key)

    async def mark_read(self, viewer: Viewer, paper_id: str, here: Place) -> Receipt:
        """Move a paper to the history."""
        manages = await is_manager(viewer, here)
        key = ids.key_of(paper_id)
        async with self._db.transaction() as tx:
            saved = await unread_entry(tx, viewer, key)
            require_say(viewer, saved, "mark it done", is_manager=manages)
            await readings.set_read_at(tx, viewer.owner, key, clock.now())
            await reminders.withdraw(tx, saved)
            return await receipt(tx, viewer, Result.READ, key)

    async def put_back(self, viewer: Viewer, paper_id: str, here: Place) -> Receipt:
        """Undo `mark_read`. The paper has its votes, its meeting and its reminder again."""
        manages = await is_manager(viewer, here)
        key = ids.key_of(paper_id)
        async with self._db.transaction() as tx:
            check_removals(viewer)
            saved = await readings.get(tx, viewer.owner, key)
            if not saved or not saved.read_at:
                raise UserError(f"{paper_id} is not marked as read, so there is nothing to undo.")
            require_say(viewer, saved, "undo that", is_manager=manages)
            await readings.set_read_at(tx, viewer.owner, key, None)
            if not saved.votes:
                await readings.vote(tx, viewer.owner, key, viewer.user, clock.now())
            await _check_limit(tx, viewer.owner)
            await reminders.queue(tx, saved)
            done = await receipt(tx, viewer, Result.PUT_BACK, key)
        self._wake_delivery.set()
        return done

    async def page(self, viewer: Viewer, number: int, *, done: bool) -> ReadingPage:
        """A page of the list, or the nearest that exists."""
        listed = await self._listed(viewer, done=done)
        pager = Pager(len(listed), PAGE_SIZE, number)
        shown = {saved.paper: saved for saved in listed[pager.shown]}
        entries = [(shown[paper.key], paper) for paper in await self._lookup.stored(list(shown))]
        return ReadingPage(
            done,
            is_personal(viewer),
            pager,
            entries,
            await self._stats.of(list(shown)),
            clock.now(),
        )

    async def whole(self, viewer: Viewer, *, done: bool) -> PaperList:
        """The list in its order, for a file."""
        keys = [saved.paper for saved in await self._listed(viewer, done=done)]
        if not keys:
            raise UserError("There is nothing to export. /reading add saves a paper.")
        return PaperList(keys, title(done=done))

    async def _listed(self, viewer: Viewer, *, done: bool) -> list[SavedPaper]:
        if done:
            return await readings.history(self._db.read, viewer.owner)
        return _meetings_first(await readings.unread(self._db.read, viewer.owner), clock.now())


def _meetings_first(unread: Sequence[SavedPaper], now: datetime) -> list[SavedPaper]:
    """The papers whose meetings are to come, the soonest first, and then the rest as they were."""

    def start(saved: SavedPaper) -> datetime:
        if saved.meeting and not is_over(saved.meeting, now):
            return latest_start(saved.meeting)
        return datetime.max.replace(tzinfo=UTC)

    return sorted(unread, key=start)


def title(*, done: bool) -> str:
    return "Papers read" if done else "Reading list"


def is_personal(viewer: Viewer) -> bool:
    return viewer.owner == viewer.user


async def is_manager(viewer: Viewer, place: Place) -> bool:
    """This may ask Discord, so call it outside a transaction."""
    return await viewer.right_in(place) >= Right.CHANGE


def require_say(viewer: Viewer, saved: SavedPaper, action: str, *, is_manager: bool) -> None:
    if not is_manager and not _is_own(viewer, saved):
        raise UserError(
            f"You cannot {action}: that is for whoever proposed the paper or presents it, "
            "or someone with Manage Channels.",
        )


def _is_own(viewer: Viewer, saved: SavedPaper) -> bool:
    return viewer.user in (saved.proposer, saved.presenter)


def check_removals(viewer: Viewer) -> None:
    removals.check_user(viewer.user)
    removals.check("This server's reading list", viewer.owner)


async def vote(tx: Session, viewer: Viewer, key: int) -> Result:
    """Count the viewer's vote. A paper that is new to the list, or was read, is their proposal."""
    await pick_answers.remove_unwanted(tx, viewer.owner, viewer.user, key)
    saved = await readings.get(tx, viewer.owner, key)
    if saved and saved.read_at:
        await readings.propose_again(tx, viewer.owner, key, viewer.user, clock.now())
    is_new_vote = await readings.vote(tx, viewer.owner, key, viewer.user, clock.now())
    if saved and not saved.read_at:
        return Result.COUNTED if is_new_vote else Result.COUNTED_BEFORE
    await _check_limit(tx, viewer.owner)
    return Result.PROPOSED


async def _check_limit(tx: Session, owner: int) -> None:
    """Call it after adding a paper. The error undoes the transaction."""
    if await readings.count_unread(tx, owner) > MAX_UNREAD:
        raise UserError(
            f"The reading list would hold more than {MAX_UNREAD} papers, the limit, "
            "so nothing was added. Mark some with /reading done.",
        )


async def cancel_meeting(tx: Session, owner: int, saved: SavedPaper) -> None:
    await reminders.withdraw(tx, saved)
    await meetings.remove(tx, owner, saved.paper)
    await readings.drop_unwanted(tx, owner)


async def unread_entry(db: Session, viewer: Viewer, key: int) -> SavedPaper:
    saved = await readings.get(db, viewer.owner, key)
    if not saved:
        raise UserError(f"{ids.id_of(key)} is not on the reading list. /reading add puts it on.")
    if saved.read_at:
        raise UserError(
            f"{ids.id_of(key)} was read on {saved.read_at:%d %b %Y}, and is no longer on the list. "
            "/reading add proposes it again.",
        )
    return saved


async def receipt(db: Session, viewer: Viewer, result: Result, key: int) -> Receipt:
    (paper,) = await read_papers(db, [key])
    return Receipt(result, paper, await readings.get(db, viewer.owner, key), is_personal(viewer))
