"""The link in a list's title. It opens the same search on arXiv, and holds the list's query.

A control's id is too short for the query. With the query in the link, Byline stores nothing about a
list.
"""

from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode, urlsplit

import discord

from bot.errors import UserError
from bot.rules import words
from bot.rules.listing import ListOrder
from bot.rules.people.authors import Author
from bot.services.authors.listings import Query

MAX_LINK = 2048
MAX_KEYWORD = 60  # so that the link fits Discord's limit when every character is escaped


def link(query: Query) -> str:
    """The link that holds the query, with as many of a chosen person's papers as fit.

    Messages keep it for ever, so the names in it must not change.
    """
    state = {
        "category": query.category,
        "year": query.year,
        "keyword": query.keyword,
        "max_authors": query.max_authors,
        "sort": query.order if query.order is not ListOrder.newest else "",
        "followed": query.subscription,
        "doubtful": int(query.doubtful),
        "chosen": query.chosen_here,
        "id": query.author.author_id,
        "anchor": "-".join(map(str, query.author.papers)),
    }
    url = with_state(query.author.name, state)
    if len(url) > MAX_LINK:  # an ORCID may name several hundred papers
        url = url[: MAX_LINK + 1].rpartition("-")[0]
    return url


def with_state(author: str, state: Mapping[str, object]) -> str:
    """The link to arXiv's search for an author, which holds the values that are set."""
    url = search_link("author", author)
    if fragment := urlencode({name: value for name, value in state.items() if value}):
        url += f"#{fragment}"
    return url


def search_link(field: str, text: str) -> str:
    return f"https://arxiv.org/search/?{urlencode({'searchtype': field, 'query': text})}"


def state_of(message: discord.Message | None) -> dict[str, str]:
    """The values in the link of a message's list."""
    if not message or not message.embeds or not message.embeds[0].url:
        raise UserError("That list has been removed from its message. Run the command again.")
    parts = urlsplit(message.embeds[0].url)
    return dict(parse_qsl(f"{parts.query}&{parts.fragment}"))


def query_of(message: discord.Message | None) -> Query:
    state = state_of(message)
    if "keyword" in state and not words.is_query(state["keyword"]):
        raise UserError("That list's keyword is no longer a valid query. Run the command again.")
    anchors = state.get("anchor", "").split("-")
    papers = tuple(int(key) for key in anchors if key)
    return Query(
        Author(state["query"], papers, author_id=state.get("id", "")),
        category=state.get("category", ""),
        year=int(state["year"]) if "year" in state else None,
        keyword=state.get("keyword", ""),
        max_authors=int(state["max_authors"]) if "max_authors" in state else None,
        order=ListOrder(state.get("sort", ListOrder.newest)),
        subscription=int(state["followed"]) if "followed" in state else None,
        doubtful="doubtful" in state,
        chosen_here=int(state.get("chosen", 0)),
    )
