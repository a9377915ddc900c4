"""/tracked and /review: what is followed, and the names and papers that await a user's answer."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from more_itertools import chunked

from bot.rules.people.following import admits
from bot.services import clock
from bot.services.papers.pruning import DOUBTS_KEPT
from bot.services.subscriptions import scopes
from bot.services.subscriptions.choices import Choices, OpenChoices
from bot.services.subscriptions.feedback import Feedback, named_subscriptions, right_to_answer
from bot.services.subscriptions.removals import RemovedError
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.models.destinations import Place
from storage.models.matches import Outcome
from storage.models.paper import Paper
from storage.models.subscriptions import Subscription
from storage.papers import papers
from storage.subscriptions import review, subscriptions
from storage.subscriptions.review import Doubt

MOST_DOUBTS = 200  # the likeliest; answering them brings up the rest
WORTH_A_LOOK = 0.1  # the least likelihood of a paper that /review shows unasked
PAPERS_AT_ONCE = 50


@dataclass(frozen=True)
class Following:
    following: list[Subscription]
    has_doubts: bool


@dataclass(frozen=True)
class OpenPaper:
    """Is this paper by the followed person?"""

    subscription: Subscription
    paper: Paper
    doubt: Doubt

    @property
    def is_worth_a_look(self) -> bool:
        return self.doubt.outcome is Outcome.UNSURE and self.doubt.likelihood >= WORTH_A_LOOK


@dataclass(frozen=True)
class OpenPapers:
    scope: str
    waiting: list[OpenPaper]  # the likeliest first
    answered: Sequence[tuple[Subscription, int]] = ()  # just now, each with its paper's key
    theirs: bool | None = None  # what that answer was


@dataclass(frozen=True)
class OpenNames:
    scope: str
    open: OpenChoices
    settled: Sequence[Subscription] = ()  # just now


class Review:
    def __init__(self, db: Database, choices: Choices, feedback: Feedback) -> None:
        self._db = db
        self._choices = choices
        self._feedback = feedback

    async def overview(self, viewer: Viewer, scope: str) -> Following:
        following = await scopes.following(self._db.read, viewer, scope)
        return Following(following, has_doubts=bool(await self._open_papers(following, 1)))

    async def of_place(
        self,
        viewer: Viewer,
        place: Place,
        enclosing: Place | None,
    ) -> tuple[OpenNames, OpenPapers]:
        """The names and the papers that await an answer in one place."""
        place = await subscriptions.place_meant(self._db.read, place, enclosing)
        scope = str(place.id)
        return await self.names(viewer, scope), await self.questions(viewer, scope)

    async def names(self, viewer: Viewer, scope: str) -> OpenNames:
        following = await scopes.following(self._db.read, viewer, scope)
        return OpenNames(scope, await self._choices.open_among(viewer, following))

    async def settle(
        self,
        viewer: Viewer,
        scope: str,
        picks: Mapping[int, int | None],
    ) -> OpenNames:
        """Choose a person for each subscription in `picks`.

        Each pick is the key of a paper by that person, or None for everyone of the name.
        """
        settled = []
        named = await self._permitted(viewer, picks, Right.CHANGE)
        for subscription in named.values():
            if subscription.is_unchosen:  # on an old message, someone may have chosen since
                key = picks[subscription.id]
                # A subscription may be removed while the earlier picks are saved.
                with suppress(RemovedError):
                    settled.append(await self._choices.choose(viewer, subscription.id, key))
        return replace(await self.names(viewer, scope), settled=settled)

    async def unsettle(
        self,
        viewer: Viewer,
        scope: str,
        subscription_ids: Sequence[int],
    ) -> OpenNames:
        for subscription_id in await self._permitted(viewer, subscription_ids, Right.CHANGE):
            with suppress(RemovedError):
                await self._choices.undo(viewer, subscription_id)
        return await self.names(viewer, scope)

    async def questions(self, viewer: Viewer, scope: str) -> OpenPapers:
        following = await scopes.following(self._db.read, viewer, scope)
        return OpenPapers(scope, await self._open_papers(following, MOST_DOUBTS))

    async def answer(
        self,
        viewer: Viewer,
        scope: str,
        pairs: Sequence[tuple[int, int]],
        *,
        theirs: bool | None,
    ) -> OpenPapers:
        """Give one answer about several papers, each as a subscription's id and a paper's key."""
        answered = []
        ids = [subscription_id for subscription_id, _ in pairs]
        named = await self._permitted(viewer, ids, right_to_answer(theirs))
        for subscription_id, key in pairs:
            if subscription_id in named:
                with suppress(RemovedError):
                    await self._feedback.answer(viewer, subscription_id, key, theirs=theirs)
                    answered.append((named[subscription_id], key))
        return replace(await self.questions(viewer, scope), answered=answered, theirs=theirs)

    async def _permitted(
        self,
        viewer: Viewer,
        subscription_ids: Iterable[int],
        needed: Right,
    ) -> dict[int, Subscription]:
        """Those of the subscriptions that still exist.

        The viewer's right is checked for all of them first, so that a refusal changes nothing.
        """
        named = await named_subscriptions(self._db.read, viewer, subscription_ids)
        for subscription in named.values():
            await viewer.require(subscription.place, needed)
        return named

    async def _open_papers(self, following: list[Subscription], limit: int) -> list[OpenPaper]:
        """The likeliest doubtful papers that pass their subscription's filters."""
        by_id = {subscription.id: subscription for subscription in following if subscription.person}
        doubts = await review.doubts(self._db.read, by_id, clock.now() - DOUBTS_KEPT)
        # By person and paper, since one answer serves all channels that follow the person.
        unique: dict[tuple[int, int], OpenPaper] = {}
        for some in chunked(doubts, PAPERS_AT_ONCE):
            stored = await papers.get(self._db.read, {doubt.paper for doubt in some})
            for doubt in some:
                subscription = by_id[doubt.subscription]
                paper = stored.get(doubt.paper)
                if paper and admits(subscription.options, paper):
                    key = (subscription.author.id, paper.key)
                    unique.setdefault(key, OpenPaper(subscription, paper, doubt))
                if len(unique) == limit:
                    return list(unique.values())
        return list(unique.values())
