"""One list of the papers of everyone who is followed in a place. It never asks arXiv."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.formats.extra.merging import Extra
from bot.formats.works import TrackedPerson, Work
from bot.rules.listing import Pager
from bot.rules.papers import subjects
from bot.rules.papers.periods import Period
from bot.rules.people import authors, doubts, following
from bot.rules.text.wording import counted, joined
from bot.services.authors.exporting import PaperList
from bot.services.authors.listings import PAGE_SIZE
from bot.services.authors.own_papers import OwnPapers, OwnPapersReader
from bot.services.papers import completeness
from bot.services.papers.lookup import read_papers
from bot.services.papers.stats import StatsLookup
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.models.citations import CitationStats
from storage.models.destinations import Place
from storage.models.lists import PaperFilter
from storage.models.paper import Paper
from storage.models.subscriptions import Options, Subscription
from storage.papers import catalogues, lists
from storage.subscriptions import subscriptions

NAMES_IN_A_NOTE = 8


@dataclass(frozen=True)
class GroupQuery:
    place: int  # a channel's id, or a user's for what they follow by DM
    period: Period = field(default_factory=Period)
    category: str = ""
    doubtful: bool = False  # the papers that may be theirs are wanted, in place of the sure ones

    @classmethod
    def parse(
        cls,
        place: int,
        since: str | None,
        until: str | None,
        category: str | None,
    ) -> "GroupQuery":
        """Raises UserError for a date or category that cannot be understood."""
        code = subjects.parse(category) if category else ""
        return cls(place, Period.parse(since, until), code)

    @property
    def filters(self) -> list[str]:
        """Each filter that is set, in words."""
        return [text for text in (str(self.period), self.category) if text]


class Share(NamedTuple):
    """What one followed person brings to the list."""

    subscription: Subscription
    keys: set[int]
    doubtful: dict[int, str]  # the papers that may be theirs, each with its spelling
    signed: set[int]  # both kinds, with those that their own filters and dates leave out


@dataclass(frozen=True)
class GroupListing:
    query: GroupQuery
    keys: list[int]  # newest first
    doubtful: dict[int, str]  # may be someone's and is nobody's for sure, with the spelling
    shares: list[Share]
    unchosen: list[str]  # shared names, which bring every namesake's papers
    loading: list[str]  # names whose papers are not all loaded, or not all sorted by namesake

    @property
    def count(self) -> str:
        number = counted(len(self.keys), "paper")
        return f"at least {number}" if self.loading else number

    @property
    def caveats(self) -> list[str]:
        """What a reader must know before trusting the list, in sentences."""
        sentences = []
        if self.unchosen:
            sentences.append(
                f"No person is chosen for {_some(self.unchosen)}. Namesakes are listed too.",
            )
        if self.loading:
            sentences.append(f"Still loading the papers of {_some(self.loading)}.")
        return sentences

    @property
    def left_out(self) -> str:
        return "" if self.query.doubtful else doubts.left_out(self.doubtful)

    def brought_by(self, keys: Iterable[int]) -> dict[int, list[Subscription]]:
        """For each of these papers, the subscriptions that put it on the list."""
        wanted = set(keys)
        by_paper = defaultdict(list)
        for share in self.shares:
            for key in wanted.intersection(share.doubtful if self.query.doubtful else share.keys):
                by_paper[key].append(share.subscription)
        return dict(by_paper)

    @cached_property
    def everyone(self) -> list[TrackedPerson]:
        """The person behind each share."""
        followed = [share.subscription.author for share in self.shares]
        bearers = Counter(person.name for person in followed)
        everyone = []
        for person in followed:
            anchor = person.anchor if bearers[person.name] > 1 else None
            everyone.append(TrackedPerson(authors.label(person.name, anchor), person.names))
        return everyone

    def people(self, keys: Iterable[int]) -> dict[int, list[TrackedPerson]]:
        """The tracked authors of each of these papers, whoever of them put it on the list."""
        wanted = set(keys)
        by_paper = defaultdict(list)
        for person, share in zip(self.everyone, self.shares, strict=True):
            for key in wanted & share.signed:
                by_paper[key].append(person)
        return dict(by_paper)

    def own_names(self, keys: Iterable[int]) -> dict[int, list[str]]:
        """For each of these papers, all names of its tracked authors."""
        return {
            key: [name for person in people for name in person.names]
            for key, people in self.people(keys).items()
        }

    def for_export(self, title: str = "", extra_works: Sequence[Work] = ()) -> PaperList:
        kind = "Possible publications" if self.query.doubtful else "Publications"
        title = title or ", ".join([kind, *self.query.filters])
        extra = self._extra(extra_works) if extra_works else None
        people = self.people([*self.keys, *extra.unlisted] if extra else self.keys)
        return PaperList(self.keys, title, people, not self.loading, extra)

    def _extra(self, works: Sequence[Work]) -> Extra:
        unlisted = set[int]().union(*(share.signed for share in self.shares)) - set(self.keys)
        return Extra(works, self.everyone, sorted(unlisted), self.query.period, self.query.category)


@dataclass(frozen=True)
class GroupPage:
    listing: GroupListing
    pager: Pager
    papers: Sequence[Paper]
    stats: Mapping[int, CitationStats]


class GroupLists:
    def __init__(self, db: Database, own_papers: OwnPapersReader, stats: StatsLookup) -> None:
        self._db = db
        self._own_papers = own_papers
        self._stats = stats
        self._settling = WeakValueDictionary[int, asyncio.Lock]()  # by place

    async def meant(self, place: Place, enclosing: Place | None) -> Place:
        """The place whose list is wanted."""
        return await subscriptions.place_meant(self._db.read, place, enclosing)

    async def open(self, viewer: Viewer, query: GroupQuery) -> AsyncIterator[GroupPage]:
        """The first page at once, and again if some people's papers were still to be sorted."""
        followed = await self._followed(viewer, query)
        everyone = await self._read_promptly(viewer, followed)
        yield await self._page(await self._listing(query, followed, everyone), 0)
        if not all(own.is_settled for own in everyone):
            yield await self._page(await self.whole(viewer, query), 0)

    async def turn_to(self, viewer: Viewer, query: GroupQuery, number: int) -> GroupPage:
        """That page, or the last if the list has shrunk."""
        followed = await self._followed(viewer, query)
        everyone = await self._read_promptly(viewer, followed)
        return await self._page(await self._listing(query, followed, everyone), number)

    async def whole(self, viewer: Viewer, query: GroupQuery) -> GroupListing:
        """The list once everyone's stored papers are sorted."""
        followed = await self._followed(viewer, query)
        async with self._settling.setdefault(query.place, asyncio.Lock()):
            everyone = await self._settled(viewer, followed, await self._read(followed))
        return await self._listing(query, followed, everyone)

    async def _followed(self, viewer: Viewer, query: GroupQuery) -> list[Subscription]:
        """The place's authors, if the viewer may see it. There is at least one."""
        everything = await subscriptions.at_place(self._db.read, query.place)
        if everything:
            await viewer.require(everything[0].place, Right.SEE)
        followed = [subscription for subscription in everything if subscription.person]
        if not followed:
            raise viewer.nothing_followed(query.place, "No author")
        return followed

    async def _read(self, followed: Sequence[Subscription]) -> list[OwnPapers]:
        return await self._own_papers.read([subscription.author for subscription in followed])

    async def _read_promptly(
        self,
        viewer: Viewer,
        followed: Sequence[Subscription],
    ) -> list[OwnPapers]:
        """Each person's papers, brought up to date only if that is little work."""
        viewer = viewer.within(followed[0].place.owner)
        return await self._own_papers.promptly(await self._read(followed), viewer)

    async def _settled(
        self,
        viewer: Viewer,
        followed: Sequence[Subscription],
        everyone: list[OwnPapers],
    ) -> list[OwnPapers]:
        viewer = viewer.within(followed[0].place.owner)
        return [await self._own_papers.settled(own, viewer) for own in everyone]

    async def _listing(
        self,
        query: GroupQuery,
        followed: Sequence[Subscription],
        everyone: Sequence[OwnPapers],
    ) -> GroupListing:
        shares = await self._shares(followed, everyone)
        sure = set[int]().union(*(share.keys for share in shares))
        spellings = {key: share.doubtful[key] for share in shares for key in share.doubtful}
        wanted = PaperFilter(subjects.markers(query.category), query.period.start, query.period.end)
        passed = await lists.passing(self._db.read, sure | spellings.keys(), wanted)
        doubtful = {key: spellings[key] for key in passed if key not in sure}
        keys = list(doubtful) if query.doubtful else [key for key in passed if key in sure]
        unchosen = [each.subject for each in followed if following.needs_choice(each)]
        unread = await self._unread_names(followed[0].place.owner)
        loading = []
        for own in everyone:
            if not unread.isdisjoint(own.person.names) or not own.is_settled:
                loading.append(own.person.name)
        return GroupListing(query, keys, doubtful, shares, unchosen, loading)

    async def _shares(
        self,
        followed: Sequence[Subscription],
        everyone: Sequence[OwnPapers],
    ) -> list[Share]:
        """Each person's papers that pass the filters and dates of their own subscription."""
        by_filter = defaultdict(list)
        for subscription, own in zip(followed, everyone, strict=True):
            share = Share(subscription, own.theirs, own.doubtful, own.theirs | own.doubtful.keys())
            by_filter[filter_of(subscription.options)].append(share)
        shares = by_filter.pop(PaperFilter(), [])
        for wanted, alike in by_filter.items():
            everything = set[int]().union(*(share.signed for share in alike))
            passed = set(await lists.passing(self._db.read, everything, wanted))
            for subscription, keys, spellings, signed in alike:
                doubtful = {key: spellings[key] for key in spellings if key in passed}
                shares.append(Share(subscription, keys & passed, doubtful, signed))
        return shares

    async def _unread_names(self, owner: int) -> set[str]:
        """The owner's followed names whose back catalogues have yet to load."""
        if await completeness.whole_as_of(self._db.read):
            return set()
        return set(await catalogues.unread_names(self._db.read, owner, limit=-1))

    async def _page(self, listing: GroupListing, wanted: int) -> GroupPage:
        pager = Pager(len(listing.keys), PAGE_SIZE, wanted)
        keys = listing.keys[pager.shown]
        papers = await read_papers(self._db.read, keys)
        return GroupPage(listing, pager, papers, await self._stats.of(keys))


def filter_of(options: Options) -> PaperFilter:
    stay = following.tenure(options)
    return PaperFilter(
        subjects.markers(options.category), stay.start, stay.end, options.max_authors
    )


def _some(followed_names: Sequence[str]) -> str:
    """The first few names, and a count of the rest."""
    distinct = list(dict.fromkeys(followed_names))
    shown = distinct[:NAMES_IN_A_NOTE]
    if rest := len(distinct) - len(shown):
        shown.append(f"{rest:,} more")
    return joined(shown)
