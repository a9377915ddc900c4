"""The reading list of a server, or of one user."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from bot.errors import UserError
from bot.rules import tex
from bot.rules.listing import Pager
from bot.services import clock
from bot.services.authors.exporting import PaperList
from bot.services.papers.lookup import Lookup
from bot.services.papers.stats import StatsLookup
from bot.services.subscriptions import removals
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.models import ids
from storage.models.citations import CitationStats
from storage.models.destinations import Place
from storage.models.lists import SavedPaper
from storage.models.paper import Paper
from storage.picks import answers as pick_answers
from storage.subscriptions import readings

MAX_UNREAD = 200
PAGE_SIZE = 8


class VoteResult(Enum):
    PROPOSED = auto()
    COUNTED = auto()
    COUNTED_BEFORE = auto()
    READ_BEFORE = auto()
    WITHDRAWN = auto()
    READ = auto()


@dataclass(frozen=True)
class Receipt:
    """What a command did to one paper of a list."""

    result: VoteResult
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


class Reading:
    def __init__(self, db: Database, lookup: Lookup, stats: StatsLookup) -> None:
        self._db = db
        self._lookup = lookup
        self._stats = stats

    async def save(self, viewer: Viewer, paper_id: str) -> Receipt:
        """Put a paper on the list, or count the viewer's vote for it."""
        paper = await self._lookup.one(paper_id, viewer.user)
        async with self._db.transaction() as tx:
            removals.check("Everything that Byline stored about you", viewer.user)
            removals.check("This server's reading list", viewer.owner)
            await pick_answers.remove_unwanted(tx, viewer.owner, viewer.user, paper.key)
            saved = await readings.get(tx, viewer.owner, paper.key)
            if saved and saved.read_at:
                result = VoteResult.READ_BEFORE
            elif not saved and len(await readings.unread(tx, viewer.owner)) >= MAX_UNREAD:
                raise UserError(
                    f"The reading list holds {MAX_UNREAD} papers, the limit. "
                    "Mark some with /reading done.",
                )
            elif await readings.vote(tx, viewer.owner, paper.key, viewer.user, clock.now()):
                result = VoteResult.COUNTED if saved else VoteResult.PROPOSED
            else:
                result = VoteResult.COUNTED_BEFORE
        return await self._receipt(viewer, result, paper.key)

    async def withdraw(self, viewer: Viewer, paper_id: str) -> Receipt:
        """Take the viewer's vote back."""
        saved = await self._unread(viewer, paper_id)
        async with self._db.transaction() as tx:
            if not await readings.withdraw_vote(tx, viewer.owner, saved.paper, viewer.user):
                raise UserError(
                    f"You have not voted for {paper_id}. /reading done takes a paper off the list.",
                )
        return await self._receipt(viewer, VoteResult.WITHDRAWN, saved.paper)

    async def mark_read(self, viewer: Viewer, paper_id: str, here: Place) -> Receipt:
        """Move a paper to the history, for its proposer or a manager of the place `here`."""
        saved = await self._unread(viewer, paper_id)
        if saved.proposer != viewer.user and await viewer.right_in(here) < Right.CHANGE:
            raise UserError(
                "You cannot mark it done: that is for whoever proposed it, "
                "or someone with Manage Channels.",
            )
        async with self._db.transaction() as tx:
            await readings.mark_read(tx, viewer.owner, saved.paper, clock.now())
        return await self._receipt(viewer, VoteResult.READ, saved.paper)

    async def page(self, viewer: Viewer, number: int, *, done: bool) -> ReadingPage:
        """A page of the list, or the nearest that exists."""
        listed = await self._listed(viewer, done=done)
        pager = Pager(len(listed), PAGE_SIZE, number)
        shown = {saved.paper: saved for saved in listed[pager.shown]}
        entries = [(shown[paper.key], paper) for paper in await self._lookup.stored(list(shown))]
        return ReadingPage(
            done,
            _is_personal(viewer),
            pager,
            entries,
            await self._stats.of(list(shown)),
        )

    async def whole(self, viewer: Viewer, *, done: bool) -> PaperList:
        """The list in its order, for a file."""
        keys = [saved.paper for saved in await self._listed(viewer, done=done)]
        if not keys:
            raise UserError("The list is empty, so there is nothing to export.")
        return PaperList(keys, title(done=done))

    async def complete(self, viewer: Viewer, typed: str) -> list[Paper]:
        """The unread papers whose id or title holds what was typed."""
        papers = await self._lookup.stored(
            [saved.paper for saved in await self._listed(viewer, done=False)],
        )
        wanted = typed.strip().casefold()
        return [
            paper
            for paper in papers
            if wanted in f"{paper.id} {tex.readable(paper.title)}".casefold()
        ]

    async def _listed(self, viewer: Viewer, *, done: bool) -> list[SavedPaper]:
        if done:
            return await readings.history(self._db.read, viewer.owner)
        return await readings.unread(self._db.read, viewer.owner)

    async def _unread(self, viewer: Viewer, paper_id: str) -> SavedPaper:
        saved = await readings.get(self._db.read, viewer.owner, ids.key_of(paper_id))
        if not saved:
            raise UserError(f"{paper_id} is not on the reading list.")
        if saved.read_at:
            raise UserError(
                f"{paper_id} was read on {saved.read_at:%d %b %Y}, and is no longer on the list.",
            )
        return saved

    async def _receipt(self, viewer: Viewer, result: VoteResult, key: int) -> Receipt:
        paper = await self._lookup.one(ids.id_of(key), viewer.user)
        saved = await readings.get(self._db.read, viewer.owner, key)
        return Receipt(result, paper, saved, _is_personal(viewer))


def title(*, done: bool) -> str:
    return "Papers read" if done else "Reading list"


def _is_personal(viewer: Viewer) -> bool:
    return viewer.owner == viewer.user
