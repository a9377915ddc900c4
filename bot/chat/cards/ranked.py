"""The text of a ranked list: a heading for each tier, and for each paper why it is listed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import discord
from more_itertools import constrained_batches

from bot.chat import markdown
from bot.chat.cards import headlines
from bot.rules import names
from bot.rules.delivery import posting, ranking
from bot.rules.delivery.ranking import Tier
from bot.rules.papers.publication import publication_of
from bot.rules.text.wrapping import one_line
from storage.models.matches import Kind
from storage.models.paper import Paper
from storage.models.posts import Cause

MAX_DESCRIPTION = 4096
ROOM_FOR_MARKS = 2 * posting.MAX_LIST_LENGTH  # for the ✅ or ❌ before each answered paper
TITLE_LENGTH = 130  # three lines on a phone
WHY_LENGTH = 200
AUTHORS_SHOWN = 2  # of a doubtful paper or one on a topic, where the causes say too little
BULLET = "- "

_HEADINGS = {
    Tier.MEMBERS: "🎉 By members",
    Tier.SEVERAL_PEOPLE: "By several of your authors",
    Tier.ONE_PERSON: "By your authors",
    Tier.TOPICS: "On your topics",
    Tier.SHARED_NAMES: "Under shared names",
    Tier.UNWANTED: "Since removed, or not theirs",
    Tier.DOUBTS: "Possibly theirs",
}


def blocks(lines: Iterable[tuple[Tier, str]]) -> Iterator[str]:
    """The lines, each tier's first joined to its heading so that no embed ends between them."""
    for tier, of_tier in groupby(lines, key=lambda line: line[0]):
        first, *others = [text for _, text in of_tier]
        yield f"\n**{_HEADINGS[tier]}**\n{first}"
        yield from others


def embeds(title: str, parts: Iterable[str], colour: int) -> list[discord.Embed]:
    """The parts, one under the other, in as many embeds as they need."""
    lines = (f"{part}\n" for part in parts)
    room = MAX_DESCRIPTION - ROOM_FOR_MARKS
    bodies = constrained_batches(lines, room, get_len=markdown.size, strict=False)
    filled = [discord.Embed(description="".join(body).strip(), colour=colour) for body in bodies]
    filled[0].title = title
    return filled


def size(shown: Sequence[discord.Embed]) -> int:
    return sum(markdown.size(f"{embed.title or ''}{embed.description}") for embed in shown)


def line(paper: Paper, url: str, causes: Sequence[Cause], kind: Kind) -> str:
    """The paper's title as a link, why it is listed, and where it was published."""
    title = markdown.title(paper.title, TITLE_LENGTH)
    headline = markdown.link(title, url) or f"{title} · [{paper.id}]({url})"
    facts = [why(causes)]
    if ranking.tier(causes) is Tier.DOUBTS:
        others = _first_authors(paper, causes)
        facts += [*paper.categories[:1], f"with {others}" if others else ""]
    elif causes and all(cause.is_topic for cause in causes):
        facts.insert(0, _first_authors(paper, causes))
    facts.append(_standing(paper, kind))
    explanation = markdown.plain(one_line(markdown.dotted(*facts)), WHY_LENGTH)
    return f"{headline} · {explanation}"


def bulleted(text: str, kind: Kind, detail: str) -> str:
    """A line as an item of a list, after what happened to its paper."""
    if update := headlines.update(kind, detail):
        return f"{BULLET}*{update}:* {text}"
    return f"{BULLET}{text}"


def why(causes: Sequence[Cause]) -> str:
    """Whose paper it is, or on what. It is not escaped."""
    if not causes:
        return "since removed"
    whose = one_line(headlines.whose(causes, spellings=True))
    if ranking.shared_names(causes):
        return f"{whose} (a shared name)"
    return whose


def _standing(paper: Paper, kind: Kind) -> str:
    """The publication's label, without the word that `bulleted` puts before an update."""
    if kind is Kind.WITHDRAWAL:
        return ""
    publication = publication_of(paper)
    return publication.place if kind is Kind.PUBLICATION else publication.label


def _first_authors(paper: Paper, causes: Sequence[Cause]) -> str:
    """The first of the authors whom the causes do not name."""
    followed = {cause.printed for cause in causes}
    others = [author for author in paper.authors if author not in followed]
    shown = names.shown_authors(others[: 5 * AUTHORS_SHOWN])  # there may be thousands
    text = ", ".join(shown[:AUTHORS_SHOWN])
    return f"{text}, …" if len(shown) > AUTHORS_SHOWN else text
