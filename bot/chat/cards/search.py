"""Search results. The query is kept in the title's link, as a list's is."""

from collections.abc import Mapping, Sequence

import discord

from bot.chat import markdown
from bot.chat.cards import list_links
from bot.chat.cards import paper as paper_cards
from bot.chat.cards import stats as stats_cards
from bot.chat.reply import TEAL, Reply, button, page_buttons
from bot.rules import names, words
from bot.rules.text.wording import counted
from bot.services.papers.searching import ArxivMatches, SearchPage
from storage.models.citations import CitationStats
from storage.models.paper import Paper

MAX_QUERY = 150  # so that the link fits Discord's limit when every character is escaped
MAX_INTERPRETATION = 600
_NO_MATCH = "No title or abstract matches. Try fewer words, or put OR between them."


def stored_results(
    page: SearchPage,
    stats: Mapping[int, CitationStats] = stats_cards.NO_STATS,
) -> Reply:
    pager = page.pager
    first = pager.shown.start + 1
    buttons = page_buttons(pager, "found")
    if page.is_all_of_arxiv:
        scope = "all of arXiv"
    else:
        scope = "recent ones, and those of authors tracked, followed or looked up"
        buttons.append(button("Ask arXiv", "ask"))
    count = f"{page.matches:,}+" if page.has_more else f"{page.matches:,}"
    searched = f"Searched the {counted(page.searched, 'paper')} stored here: {scope}."
    remark = markdown.dotted(pager.position, searched)
    embed = _results(page.query, page.papers, stats, first, remark)
    embed.set_author(name=f"{count} found")
    return Reply([embed], [paper_cards.opener(page.papers, first), buttons])


def arxiv_results(matches: ArxivMatches, stats: Mapping[int, CitationStats]) -> Reply:
    remark = ""
    if matches.total > len(matches.papers):
        remark = "These match best. The title opens arXiv's own search."
    embed = _results(matches.query, matches.papers, stats, 1, remark)
    embed.set_author(name=f"{matches.total:,} found by arXiv")
    return Reply([embed], [paper_cards.opener(matches.papers, 1)])


def _results(
    query: str,
    papers: Sequence[Paper],
    stats: Mapping[int, CitationStats],
    first: int,
    remark: str,
) -> discord.Embed:
    entries = []
    for number, paper in enumerate(papers, first):
        authors = markdown.authors(names.shown_authors(paper.authors), 87)
        entries.append(paper_cards.entry(paper, number, authors, stats.get(paper.key)))
    embed = discord.Embed(
        title=markdown.plain(query, 256),
        url=list_links.search_link("all", query),
        description="\n\n".join(entries) or _NO_MATCH,
        colour=TEAL,
    )
    stats_cards.add_credit(embed, stats.values())
    interpretation = markdown.clipped(words.describe(query), MAX_INTERPRETATION)
    return embed.set_footer(text=f"{interpretation}\n{remark}".strip())
