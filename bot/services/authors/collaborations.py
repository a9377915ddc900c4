"""Suggesting a collaboration for someone whose papers are signed by it alone.

Such papers do not name them, so following their name finds none. arXiv links the two in two ways.
An author page lists what its owner has claimed, and a search for a name also finds the papers of
the account with that name. See search/services/index/authors.py in
https://github.com/arXiv/arxiv-search.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from more_itertools import map_reduce

from bot.rules import names
from bot.rules.names.author_lines import speaker_and_collaboration
from bot.rules.text.wording import counted
from bot.services.papers import store
from storage.models.destinations import Place
from storage.models.paper import Paper
from storage.papers import collaborations
from storage.session import Session
from storage.subscriptions import subscriptions

# Of a name's papers. A common name has a few in any large collaboration, and those tell nothing.
LEAST_SHARE = 0.1


@dataclass(frozen=True)
class Collaboration:
    name: str
    papers: list[int]  # that arXiv links to the person, the newest first
    is_followed: bool = False  # where the person is

    @property
    def advice(self) -> str:
        papers = counted(len(self.papers), "paper")
        link = f"arXiv links this name to {papers} signed only by {self.name}"
        if self.is_followed:
            return f"{link}, whose papers are posted here too."
        return f"{link}. Such papers name no members, so add the collaboration to get them."


def signer(paper: Paper) -> str:
    """The paper's first author if it names only collaborations, or else ""."""
    for author in filter(None, map(names.shown_name, paper.authors)):
        if not names.is_collaboration(author) or speaker_and_collaboration(author):
            return ""
    return next(iter(names.shown_authors(paper.authors)), "")


async def note(tx: Session, name: str, found: Iterable[Paper]) -> None:
    """Of the papers that arXiv gave for a person, remember those that name only a collaboration."""
    signers = {paper.key: signed_by for paper in found if (signed_by := signer(paper))}
    if signers and not names.is_collaboration(name):
        await collaborations.link(tx, names.key(name), signers)


async def is_followed(db: Session, collaboration: Collaboration, place: Place) -> bool:
    named = await store.people_named(db, place.owner, collaboration.name)
    following = await subscriptions.to_people(db, [each.id for each in named])
    return any(each.place.id == place.id for each in following)


async def to_suggest(
    db: Session, name: str, listed: Collection[int], *, is_one_person: bool
) -> Collaboration | None:
    """The collaboration with the most such papers, for an author whose list is `listed`."""
    signers = await collaborations.linked(db, names.key(name))
    # A search cannot tell namesakes apart, so for one person only papers known to be theirs count.
    keys = sorted(signers.keys() & listed, reverse=True) if is_one_person else list(signers)
    by_collaboration = map_reduce(keys, lambda key: names.key(signers[key]))
    most = max(by_collaboration.values(), key=len, default=None)
    if not most or (not is_one_person and len(most) < LEAST_SHARE * len(listed)):
        return None
    return Collaboration(signers[most[0]], most)
