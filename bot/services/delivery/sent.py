"""Posts that Discord already shows: for catching up, and for redrawing one after an answer."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.errors import UserError
from bot.rules.delivery import ranking
from bot.rules.listing import Pager
from bot.services import clock
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.delivery import causes, outbox
from storage.models.destinations import Destination, Place
from storage.models.matches import Kind
from storage.models.paper import Paper
from storage.models.posts import Cause, Event, Question
from storage.papers import papers
from storage.subscriptions import destinations, subscriptions

PAGE_SIZE = 10
MOST_RECENT = 2000  # posts that are ranked; a whole archive brings that many in a few days


@dataclass(frozen=True)
class PostedPaper:
    paper: Paper
    causes: tuple[Cause, ...]  # with their answers


ReadAnswers = Callable[[Sequence[Question]], Awaitable[list[PostedPaper]]]  # SentPosts.read


@dataclass(frozen=True)
class RecentPaper:
    event: Event
    paper: Paper | None  # None: it has been pruned
    causes: tuple[Cause, ...]  # those that are still followed


@dataclass(frozen=True)
class RecentPage:
    place: Place
    days: int
    pager: Pager
    papers: list[RecentPaper]
    is_cut: bool  # more than MOST_RECENT were posted, and the older ones are left out


class SentPosts:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def read(self, questions: Sequence[Question]) -> list[PostedPaper]:
        """The papers that a post asks about, in the order of its questions, as they stand now."""
        heirs = await subscriptions.heirs(self._db.read, [each.subscription for each in questions])
        questions = [Question(heirs.get(asked, asked), paper) for asked, paper in questions]
        people = await causes.of_questions(self._db.read, questions)
        followed = [question for question in questions if question in people]
        one_for_each_paper = {question.paper: question for question in followed}
        posted = []
        for key, paper in (await papers.get(self._db.read, one_for_each_paper)).items():
            its_causes = [cause for question, cause in people.items() if question.paper == key]
            its_causes += await causes.topics_beside(self._db.read, one_for_each_paper[key])
            posted.append(PostedPaper(paper, tuple(its_causes)))
        return posted

    async def recent(
        self,
        viewer: Viewer,
        place: Place,
        days: int,
        enclosing: Place | None = None,
    ) -> RecentPage:
        """The first page."""
        place = await subscriptions.place_meant(self._db.read, place, enclosing)
        destination = await destinations.at_place(self._db.read, place.id)
        if not destination:
            return RecentPage(place, days, Pager(0, PAGE_SIZE, 0), [], is_cut=False)
        return await self._page(viewer, destination, days, 0)

    async def turn_recent(self, viewer: Viewer, place: int, days: int, number: int) -> RecentPage:
        """That page, or the last if there are fewer by now."""
        destination = await destinations.at_place(self._db.read, place)
        if not destination:
            raise UserError("Byline no longer has a record of those posts. Run /recent again.")
        return await self._page(viewer, destination, days, number)

    async def _page(
        self,
        viewer: Viewer,
        destination: Destination,
        days: int,
        number: int,
    ) -> RecentPage:
        await viewer.require(destination.place, Right.SEE)
        start = clock.now() - timedelta(days=days)
        events = await outbox.sent_since(self._db.read, destination.id, start, MOST_RECENT + 1)
        is_cut = len(events) > MOST_RECENT
        events = _one_for_each_paper(events[:MOST_RECENT])
        by_event = await causes.of_sent(self._db.read, [event.id for event in events])
        events.sort(key=lambda event: ranking.tier(by_event.get(event.id, ())))

        pager = Pager(len(events), PAGE_SIZE, number)
        shown = events[pager.shown]
        stored = await papers.get(self._db.read, [event.paper for event in shown])
        listed = []
        for event in shown:
            listed.append(RecentPaper(event, stored.get(event.paper), by_event.get(event.id, ())))
        return RecentPage(destination.place, days, pager, listed, is_cut)


def _one_for_each_paper(newest_first: Sequence[Event]) -> list[Event]:
    """Each paper's withdrawal, or else its announcement, or else its latest update."""
    chosen: dict[int, Event] = {}
    for event in newest_first:
        later = chosen.setdefault(event.paper, event)
        if event.kind is Kind.NEW and later.kind is not Kind.WITHDRAWAL:
            chosen[event.paper] = event
    return list(chosen.values())
