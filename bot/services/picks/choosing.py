"""Choosing a place's picks, for `/picks` and for its posts alike."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from bot.errors import UserError
from bot.rules.papers import withdrawals
from bot.rules.picks.model import Pick
from bot.services import clock
from bot.services.authors.workload import Workload
from bot.services.picks.interests import PlaceInterests
from bot.services.picks.scorer import Scorer
from bot.services.viewer import OPERATOR, Viewer
from storage import state
from storage.database import Database
from storage.delivery import prepared
from storage.models.destinations import Destination
from storage.models.paper import Paper
from storage.models.picks import PICK, PickedPaper, Reason, pick_url
from storage.papers import papers
from storage.picks import candidates

SPARE = 10  # further picks to ask for, since some of the best may be withdrawn


class Chooser:
    """Each use of the scorer waits for the viewer's turn, and a failure is noted for /status."""

    def __init__(self, db: Database, scorer: Scorer, workload: Workload) -> None:
        self._db = db
        self._scorer = scorer
        self._workload = workload

    async def best(
        self,
        viewer: Viewer,
        destination: Destination | None,
        interests: PlaceInterests,
        new: Collection[int],
        limit: int,
        *,
        must_pass: bool,
    ) -> list[PickedPaper]:
        """The best of the new papers, leaving out those that the place follows or has seen.

        Without `must_pass`, it is enough that a paper shares some phrase with a known one.
        """
        unseen = set(new) - interests.followed - interests.saved
        if destination and unseen:
            unseen = await self._unposted(destination, unseen)
        if not unseen or not interests.is_enough:
            return []
        async with self._turn(viewer):
            picks = await self._scorer.pick(interests.for_scoring, sorted(unseen), limit + SPARE)
        good = [pick for pick in picks if pick.passes or (pick.phrases and not must_pass)]
        explained = await self._explained(interests, good)
        return [each for each in explained if not withdrawals.is_withdrawn(each.paper)][:limit]

    async def one(
        self, viewer: Viewer, interests: PlaceInterests, key: int
    ) -> tuple[bool, Reason | None]:
        """Whether a paper is good enough to be posted, and what it is most like, if anything."""
        async with self._turn(viewer):
            pick = await self._scorer.explain(interests.for_scoring, key)
        if not pick or not (pick.passes or pick.phrases):
            return False, None
        explained = await self._explained(interests, [pick])
        return pick.passes, explained[0].reason if explained else None

    async def similar(
        self, viewer: Viewer, key: int, limit: int
    ) -> list[tuple[Paper, tuple[str, ...]]]:
        """The stored papers most like that one, each with the phrases that it shares."""
        async with self._turn(viewer):
            picks = await self._scorer.similar(key, limit)
        stored = await papers.get(self._db.read, [pick.key for pick in picks])
        return [(stored[pick.key], pick.phrases) for pick in picks if pick.key in stored]

    async def prepare(self) -> None:
        """Do ahead the work that all places share, so that `/picks` need not wait for it."""
        async with self._turn(OPERATOR):
            await self._scorer.prepare()

    async def note_failure(self) -> None:
        async with self._db.transaction() as tx:
            await state.PICKS_FAILED.set(tx, clock.now())

    @asynccontextmanager
    async def _turn(self, viewer: Viewer) -> AsyncIterator[None]:
        try:
            async with self._workload.turn(viewer):
                yield
        except UserError:
            raise
        except Exception:
            await self.note_failure()
            raise
        if await state.PICKS_FAILED.get(self._db.read):
            async with self._db.transaction() as tx:
                await state.PICKS_FAILED.clear(tx)

    async def _unposted(self, destination: Destination, keys: set[int]) -> set[int]:
        """Those of the papers that were neither announced nor picked there."""
        announced = await candidates.announced(self._db.read, destination.id, min(keys))
        picked = await prepared.sent(self._db.read, destination.id, PICK)
        return {key for key in keys.difference(announced) if pick_url(key) not in picked}

    async def _explained(self, interests: PlaceInterests, picks: list[Pick]) -> list[PickedPaper]:
        """Each pick with its paper and reason, unless one of those has been pruned meanwhile."""
        keys = {key for pick in picks for key in (pick.key, pick.like)}
        stored = await papers.get(self._db.read, keys)
        return [
            PickedPaper(stored[pick.key], _reason(interests, pick, stored[pick.like]))
            for pick in picks
            if pick.key in stored and pick.like in stored
        ]


def _reason(interests: PlaceInterests, pick: Pick, like: Paper) -> Reason:
    origin = interests.origin(like.key)
    if author := interests.authors.get(like.key):
        return Reason(like.title, pick.phrases, origin, author.subject, author.id)
    return Reason(like.title, pick.phrases, origin)
