"""Publication lists and search results.

What a list shows is kept in its title's link, which opens the same search on arXiv. A control's id is too short for
it, and this way nothing about a list is stored.
"""

from collections.abc import Sequence
from urllib.parse import parse_qsl, urlencode, urlsplit

import discord

from bot.chat import markdown
from bot.chat.cards import paper as paper_cards
from bot.chat.reply import AMBER, MAX_OPTIONS, TEAL, Control, Pager, Reply, button, menu, note
from bot.errors import UserError
from bot.formats.exports import ExportFormat
from bot.rules import authors, names, subjects, tex
from bot.rules.authors import Author
from bot.rules.wording import capitalised, counted, joined
from bot.services.authors.namesakes import Group
from bot.services.authors.publications import Listing, Query
from bot.services.papers.lookup import Findings
from storage import search
from storage.models.paper import Paper

PAGE_SIZE = 5
FORMAT_NAMES = {"bibtex": "BibTeX", "ris": "RIS", "csv": "CSV", "json": "JSON", "markdown": "Markdown"}
MAX_LINK = 2048
MAX_KEYWORD, MAX_SEARCH = 60, 150  # so that the link fits in any script


def link(query: Query) -> str:
    """With as many of a chosen person's papers as fit: an ORCID may name several hundred."""
    anchors = "-".join(map(str, query.author.papers))
    state = {"category": query.category, "year": query.year, "keyword": query.keyword, "anchor": anchors}
    fragment = urlencode({name: value for name, value in state.items() if value})
    url = f"{_search_link('author', query.author.name)}#{fragment}".rstrip("#")
    return url if len(url) <= MAX_LINK else url[: MAX_LINK + 1].rpartition("-")[0]


def _search_link(field: str, text: str) -> str:
    return f"https://arxiv.org/search/?{urlencode({'searchtype': field, 'query': text})}"


def state_of(message: discord.Message | None) -> dict[str, str]:
    if not message or not message.embeds or not message.embeds[0].url:
        raise UserError("That list has been removed from its message. Run the command again.")
    parts = urlsplit(message.embeds[0].url)
    return dict(parse_qsl(f"{parts.query}&{parts.fragment}"))


def query_of(message: discord.Message | None) -> Query:
    state = state_of(message)
    author = Author(state["query"], tuple(map(int, state["anchor"].split("-"))) if "anchor" in state else ())
    return Query(author, state.get("category", ""), int(state.get("year", 0)) or None, state.get("keyword", ""))


def heading(listing: Listing, body: str, *footer: str) -> discord.Embed:
    """An embed that names the author, counts their papers and carries the query."""
    query = listing.query
    embed = discord.Embed(title=markdown.plain(query.author.name, 256), url=link(query), description=body, colour=TEAL)
    filters = [subjects.label(text) if text == query.category else text for text in query.filters]
    person = "one person of this name" if query.author.papers else ""
    embed.set_author(
        name=markdown.clipped(" · ".join(filter(None, (capitalised(listing.count), person, *filters))), 256)
    )
    return embed.set_footer(text=" · ".join(filter(None, (*footer, listing.caveat))) or None)


def page(listing: Listing, pager: Pager, papers: Sequence[Paper], groups: Sequence[Group], *, in_server: bool) -> Reply:
    first, name = pager.shown.start + 1, listing.query.author.name
    body = "\n\n".join(paper_cards.entry(p, number, _coauthors(name, p)) for number, p in enumerate(papers, first))
    actions = [button("Track here", "track")] * in_server + [
        button("Follow by DM", "follow"),
        button("Export", "export"),
    ]
    rows = [paper_cards.opener(papers, first), people_menu(groups, "person"), pager.buttons("page") + actions]
    return Reply([heading(listing, body, pager.position)], rows)


def _coauthors(name: str, paper: Paper) -> str:
    block = names.block(name)
    own = next((author for author in paper.authors if names.block(author) == block), None)
    others = [author for author in paper.authors if author != own]
    return f"with {markdown.authors(others, 82)}" if others else ""


def people_menu(groups: Sequence[Group], *action: object) -> list[Control]:
    """Empty unless the name's papers fall into several people."""
    options = (
        (
            group.keys[0],
            " · ".join(filter(None, (group.category, counted(len(group.keys), "paper"), ", ".join(group.coauthors)))),
            tex.readable(group.title),
        )
        for group in groups
    )
    more = f" ({MAX_OPTIONS} of {len(groups):,}; for another, /track with paper:)" if len(groups) > MAX_OPTIONS else ""
    return menu(f"Pick one person of this name{more}", options, *action) if len(groups) > 1 else []


def nothing(listing: Listing, suggestions: Sequence[str]) -> Reply:
    query = listing.query
    who = f"**{markdown.escape(authors.label(query.author.name, query.author.anchor))}**"
    if query.filters:
        text = f"No paper by {who} matches {markdown.escape(joined(query.filters))}."
    else:
        text = f"arXiv lists no papers by {who}. {did_you_mean(suggestions) or 'Check the spelling.'}"
    return note(text, colour=AMBER)


def did_you_mean(suggestions: Sequence[str]) -> str:
    return (
        f"Did you mean {joined((f'**{markdown.plain(s, 100)}**' for s in suggestions), 'or')}?" if suggestions else ""
    )


def export_choice(listing: Listing) -> Reply:
    buttons = [button(FORMAT_NAMES[form.value], "export", form.value) for form in ExportFormat]
    return Reply([heading(listing, "Pick a format.")], [buttons])


def findings(text: str, found: Findings, pager: Pager, papers: Sequence[Paper]) -> Reply:
    count = f"{found.count:,}{'+' if found.count >= search.RANKED else ''} found"
    scope = "all of arXiv" if found.whole else "recent ones, and those of authors followed or looked up"
    covered = f"Searched the {counted(found.covered, 'paper')} stored here: {scope}."
    embed = _results(text, count, papers, pager.shown.start + 1)
    embed.set_footer(text=" · ".join(filter(None, (pager.position, covered))))
    ask = [] if found.whole else [button("Ask arXiv", "ask")]
    return Reply([embed], [paper_cards.opener(papers, pager.shown.start + 1), pager.buttons("found") + ask])


def arxiv_findings(text: str, papers: Sequence[Paper], total: int) -> Reply:
    embed = _results(text, f"{total:,} found by arXiv", papers, 1)
    if total > len(papers):
        embed.set_footer(text="These match best. The title opens all of them on arXiv.")
    return Reply([embed], [paper_cards.opener(papers, 1)])


def _results(text: str, count: str, papers: Sequence[Paper], first: int) -> discord.Embed:
    entries = (paper_cards.entry(p, n, markdown.authors(p.authors, 87)) for n, p in enumerate(papers, first))
    body = "\n\n".join(entries) or "No title or abstract has all of these words."
    embed = discord.Embed(title=markdown.plain(text, 256), url=_search_link("all", text), description=body, colour=TEAL)
    return embed.set_author(name=count)
