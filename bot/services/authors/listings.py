"""What is asked of an author's list, what it holds, and what it says about itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum, auto

from bot.rules import words
from bot.rules.listing import ListOrder
from bot.rules.people import doubts
from bot.rules.people.authors import Author, described, label
from bot.rules.people.following import verb
from bot.rules.text.wording import counted, joined, shortened
from bot.services.authors import collaborations
from storage.models.subscriptions import Subscription

PAGE_SIZE = 5
MAX_INTERPRETATION = 400


@dataclass(frozen=True)
class Query:
    author: Author
    category: str = ""
    year: int | None = None
    keyword: str = ""
    max_authors: int | None = None
    order: ListOrder = ListOrder.newest
    subscription: int | None = None  # the author is the person whom this one follows
    doubtful: bool = False  # the papers that may be theirs are wanted, in place of the sure ones
    chosen_here: int = 0  # how many people of the name the place has chosen, if several

    @property
    def title(self) -> str:
        who = f"Possibly {self.author.name}" if self.doubtful else self.author.name
        return ", ".join([who, *self.filters])

    @property
    def for_everyone(self) -> "Query":
        """The same query for all who bear the name."""
        return replace(self, author=Author(self.author.name), subscription=None, doubtful=False)

    @property
    def filters(self) -> list[str]:
        """Each filter that is set, in words."""
        filters = []
        if self.category:
            filters.append(self.category)
        if self.year:
            filters.append(str(self.year))
        if self.keyword:
            filters.append(f"“{self.keyword}”")
        if self.max_authors:
            filters.append(f"at most {counted(self.max_authors, 'author')}")
        return filters

    @property
    def interpretation(self) -> str:
        """How the keyword was understood, or "" if there is none."""
        if not self.keyword:
            return ""
        return shortened(words.describe(self.keyword), MAX_INTERPRETATION)


def query_for(followed: Subscription, *, doubtful: bool = False) -> Query:
    """The query for all papers of a followed person."""
    person = followed.author
    author = Author(person.name, (person.anchor,) if person.anchor else ())
    return Query(author, subscription=followed.id, doubtful=doubtful)


@dataclass(frozen=True)
class Listing:
    query: Query
    keys: list[int]  # newest first, whatever the query's order
    read_at: datetime | None  # when the list was last known to be whole; None: never
    stale: bool  # arXiv has announced papers since
    loading: bool = False
    problem: str = ""  # why arXiv could not be asked
    doubtful: Mapping[int, str] = field(default_factory=dict)  # may be theirs, with the spelling
    is_sorted: bool = True  # if not, `doubtful` may be short
    followed: Subscription | None = None  # whose record this is
    is_corrected: bool = False  # answers have been given for that record
    collaboration: collaborations.Collaboration | None = None  # that signs papers in their place

    @property
    def names(self) -> tuple[str, ...]:
        return self.followed.author.names if self.followed else (self.query.author.name,)

    @property
    def is_one_person(self) -> bool:
        return bool(self.query.author.papers or (self.followed and self.followed.author.anchor))

    @property
    def meaning(self) -> str:
        """Who is meant, if a followed person's record makes that more than the bare name."""
        if not self.followed:
            return ""
        if not (self.is_one_person or self.is_corrected or len(self.names) > 1):
            return ""
        which = "chosen" if self.is_one_person else f"{verb(self.followed.place)}ed"
        others = [name for name in self.names if name != self.query.author.name]
        also = f", who also signs as {joined(others)}" if self.followed.author.other_names else ""
        lead = "These may be by" if self.query.doubtful and self.keys else "This is"
        return f"{lead} the {self.query.author.name} {which} here{also}."

    @property
    def breadth(self) -> str:
        """A warning that the list is not narrowed, although the place has chosen people."""
        if not self.query.chosen_here or self.is_one_person:
            return ""
        return (
            f"This lists everyone named {self.query.author.name}. For one of the "
            f"{self.query.chosen_here} who are chosen here, pick them from the autocomplete."
        )

    @property
    def left_out(self) -> str:
        return "" if self.query.doubtful else doubts.left_out(self.doubtful)

    @property
    def count(self) -> str:
        number = counted(len(self.keys), "paper")
        return number if self.read_at else f"at least {number}"

    @property
    def caveat(self) -> str:
        """What a reader must know before trusting the list, or ""."""
        if self.loading:
            return "Asking arXiv for more…"
        if not self.read_at:
            return f"This list may be incomplete. {self.problem}".strip()
        if self.stale:
            return f"This list is from {self.read_at:%d %b %Y}. {self.problem}".strip()
        return ""


class EmptyReason(Enum):
    FILTERS = auto()  # the author has papers, and the filters leave none
    NOT_STORED = auto()  # arXiv was not asked
    SHARED_INITIALS = auto()  # nobody signs so, and several full names fit
    UNKNOWN_NAME = auto()
    NO_DOUBTS = auto()  # the papers that may be theirs were asked for
    NONE_SURE = auto()  # the name has papers, but none is known to be theirs


@dataclass(frozen=True)
class Absence:
    """Why a list is empty."""

    listing: Listing
    reason: EmptyReason
    suggestions: Sequence[str] = ()  # names that the user may have meant

    def text(self, name: Callable[[str], str] = str, escape: Callable[[str], str] = str) -> str:
        """The reason in words. Names pass through `name`, and other outside text `escape`."""
        query = self.listing.query
        who = name(label(query.author.name, query.author.anchor))
        if self.listing.followed and query.author.anchor:
            who = name(described(self.listing.followed.author))
        others = joined(map(name, self.suggestions), "or")
        if self.reason is EmptyReason.NO_DOUBTS:
            return f"No further paper seems to be by {who}."
        if self.reason is EmptyReason.NONE_SURE:
            return f"No paper is known to be by {who}."
        if self.reason is EmptyReason.FILTERS:
            filters = escape(joined(query.filters))
            remarks = escape(f"{query.interpretation} {self.listing.caveat}".strip())
            return f"No paper by {who} matches {filters}. {remarks}".strip()
        if self.reason is EmptyReason.NOT_STORED:
            return f"Nothing is stored for {who}."
        if self.reason is EmptyReason.SHARED_INITIALS:
            return f"{who} fits several people. Give a full name, such as {others}."
        remedy = f"Did you mean {others}?" if others else "Check the spelling."
        if self.listing.collaboration:
            remedy = escape(self.listing.collaboration.advice)
        return f"arXiv lists no papers by {who}. {remedy}"
