"""A post about new citations.

It links each citing paper by `Alert.url`, and only names the cited ones, so that neither a reader
nor recovery after a crash takes it for an announcement. Its plain form has the same links, and
none of Semantic Scholar's or arXiv's text.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.chat import markdown
from bot.chat.cards import ranked
from bot.chat.reply import MAX_EMBED_TEXT, Reply
from bot.rules.citations.metrics import CREDIT, CREDIT_URL
from bot.rules.text.wording import counted, joined
from bot.rules.text.wrapping import one_line
from storage.models import ids
from storage.models.alerts import Alert, AlertList, AlertPost, CitedPaper, Remainder

VIOLET = 0x8E6FC7
SELF_CITATION = "*self-citation*"
CITED_TITLE = 90
SHORTEST_CITED_TITLE = 25
# For the titles of all that one paper cites. A thesis may cite the whole of a group's work.
ROOM_FOR_CITED = 2400


def render(post: AlertPost, *, plain: bool = False) -> Reply:
    parts = _parts(post.alerts, plain=plain)
    return Reply(ranked.embeds(thread_name(post, plain=plain), parts, VIOLET))


def fits(post: AlertPost) -> bool:
    sizes = [ranked.size(render(post, plain=plain).embeds) for plain in (False, True)]
    return max(sizes) <= MAX_EMBED_TEXT


def thread_name(post: AlertPost, *, plain: bool) -> str:
    if not post.alerts.named:
        return "Older citations"
    if post.continued:
        return "New citations, continued"
    return f"New citations: {counted(post.total, 'citing paper')}"


def _parts(listed: AlertList, *, plain: bool) -> Iterator[str]:
    """The citing papers under what they cite, then any counts, then the credit."""
    by_cited = defaultdict(list)
    for alert in listed.named:
        by_cited[alert.cited].append(_line(alert, plain=plain))
    for cited, (first, *others) in by_cited.items():
        yield f"\n{_heading(cited, plain=plain)}\n{first}"
        yield from others
    credit_url = CREDIT_URL
    if listed.remainder:
        yield f"\n**And {counted(listed.remainder.count, 'more citing paper')}**"
        yield from _tallies(listed.remainder, plain=plain)
        credit_url += listed.remainder.mark
    if listed.older:
        older = counted(listed.older.count, "older citing paper")
        yield f"\n**{older}**, which [{CREDIT}]({listed.older_url}) has only now linked"
        yield from _tallies(listed.older, plain=plain)
    yield "\n" + markdown.small(f"Citations from [{CREDIT}]({credit_url})")


def _heading(cited: Sequence[CitedPaper], *, plain: bool) -> str:
    most = ROOM_FOR_CITED // SHORTEST_CITED_TITLE
    length = min(CITED_TITLE, ROOM_FOR_CITED // len(cited[:most]))
    titles = [_cited_title(paper, length, plain=plain) for paper in cited[:most]]
    if len(cited) > most:
        titles.append(f"{len(cited) - most:,} more")
    heading = f"**Citing {joined(titles)}**"
    if plain:
        return heading
    people = joined(person for paper in cited for person in paper.people)
    return f"{heading} by {markdown.plain(one_line(people), 150)}"


def _cited_title(paper: CitedPaper, length: int, *, plain: bool) -> str:
    if plain:
        return ids.id_of(paper.key)
    return f"“{markdown.title(paper.title, length)}”"


def _line(alert: Alert, *, plain: bool) -> str:
    mark = SELF_CITATION if alert.is_self_citation else ""
    if plain:
        return ranked.BULLET + markdown.dotted(f"[A citing paper]({alert.url})", mark)
    title = markdown.title(alert.citing.title, ranked.TITLE_LENGTH)
    headline = markdown.link(title, alert.url) or f"{title} · [link]({alert.url})"
    author = first_author(alert.citing.authors, alert.citing.author_count)
    return ranked.BULLET + markdown.dotted(headline, author, mark)


def first_author(authors: Sequence[str], count: int) -> str:
    if not authors:
        return ""
    first = markdown.plain(one_line(authors[0]), 40)
    return f"{first} et al." if count > 1 else first


def _tallies(remainder: Remainder, *, plain: bool) -> Iterator[str]:
    for tally in remainder.tallies:
        title = _cited_title(tally.paper, CITED_TITLE, plain=plain)
        yield f"{ranked.BULLET}{tally.citations:,} citing {title}"
    if others := remainder.cited_count - len(remainder.tallies):
        yield f"{ranked.BULLET}citations of {counted(others, 'other paper')}"
