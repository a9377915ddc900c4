"""/papers, and the controls on its list."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from discord import app_commands

from bot.chat import access, options
from bot.chat.cards import list_links, spelling
from bot.chat.cards import lists as cards
from bot.chat.context import (
    Commands,
    Controls,
    Interaction,
    defer,
    defer_in_place,
    defer_to_correct,
    edit_reply,
    offering_spellings,
)
from bot.rules import words
from bot.rules.listing import ListOrder
from bot.rules.papers import periods, references, subjects
from bot.rules.people.authors import Author
from bot.services.authors.browsing import ListPage
from bot.services.authors.listings import Query

Year = app_commands.Range[int, periods.FIRST_YEAR, periods.LAST_YEAR]
Keyword = app_commands.Range[str, 1, list_links.MAX_KEYWORD]
FILTERS = {
    "author": options.AUTHOR,
    "category": options.CATEGORY,
    "year": "Only papers first submitted in this year",
    "keyword": 'In the title or abstract: words, "a phrase", OR, -exclude, prefix*',
    "max_authors": options.MAX_AUTHORS,
}


@app_commands.command()
@app_commands.describe(**FILTERS, sort="The newest first, or the most cited")
@app_commands.autocomplete(author=options.complete_author, category=options.complete_category)
async def papers(
    interaction: Interaction,
    author: options.Text,
    category: options.Text | None = None,
    year: Year | None = None,
    keyword: Keyword | None = None,
    max_authors: options.AuthorCount | None = None,
    sort: ListOrder = ListOrder.newest,
) -> None:
    """List an author's papers, newest or most cited first."""
    query = await read_query(interaction, author, category, year, keyword, max_authors, sort)
    browsing = interaction.client.services.browsing
    await show_pages(interaction, browsing.open(query, access.viewer(interaction)))


async def list_meant(interaction: Interaction, *name: str) -> None:
    query = await respelled_query(interaction, name)
    browsing = interaction.client.services.browsing
    await show_pages(interaction, browsing.open(query, access.viewer(interaction)))


async def turn_page(interaction: Interaction, number: str) -> None:
    query = list_links.query_of(interaction.message)
    await defer_in_place(interaction)
    browsing = interaction.client.services.browsing
    pages = browsing.turn_to(query, int(number), access.viewer(interaction))
    await show_pages(interaction, pages)


async def show_person(interaction: Interaction, key: str) -> None:
    query = picked_query(interaction, key)
    await defer(interaction)
    browsing = interaction.client.services.browsing
    pages = browsing.open_person(query, access.viewer(interaction))
    await show_pages(interaction, pages)


async def show_doubtful(interaction: Interaction) -> None:
    await _show_first_page(
        interaction, replace(list_links.query_of(interaction.message), doubtful=True)
    )


async def show_whole_name(interaction: Interaction) -> None:
    await _show_first_page(interaction, list_links.query_of(interaction.message).for_everyone)


async def show_unfiltered(interaction: Interaction) -> None:
    query = list_links.query_of(interaction.message)
    await _show_first_page(interaction, Query(query.author, subscription=query.subscription))


async def _show_first_page(interaction: Interaction, query: Query) -> None:
    """Answer a control with another list, in a private message of its own."""
    await defer(interaction)
    browsing = interaction.client.services.browsing
    await show_pages(interaction, browsing.turn_to(query, 0, access.viewer(interaction)))


async def show_pages(interaction: Interaction, pages: AsyncIterator[ListPage]) -> None:
    in_server = interaction.guild_id is not None
    async for page in pages:
        await edit_reply(interaction, cards.render(page, in_server=in_server))


async def read_query(
    interaction: Interaction,
    author: str,
    category: str | None = None,
    year: int | None = None,
    keyword: str | None = None,
    max_authors: int | None = None,
    order: ListOrder = ListOrder.newest,
    *,
    again: Sequence[object] = (spelling.PAPERS,),
) -> Query:
    """Read a command's options into a query, and defer its public reply.

    Mistakes that need no look-up are raised before deferring, while the reply can still be private.
    `again` is the action that repeats the command for another name.
    """
    if order is ListOrder.cited:
        interaction.client.services.stats.require("sort:cited")
    code = subjects.parse(category) if category else ""
    if keyword:
        words.expression(keyword)
    if not references.author_id(author):
        Author.parse(author)
    await defer(interaction, private=False)
    typed = Query(Author(author), code, year, " ".join((keyword or "").split()), max_authors, order)
    resolver = interaction.client.services.resolver
    with offering_spellings(*again, link=list_links.link(typed)):
        meant = await resolver.resolve(author, None, interaction.user.id)
    return await _as_meant_here(interaction, replace(typed, author=meant))


async def respelled_query(interaction: Interaction, name: Sequence[str]) -> Query:
    """The query of a button's message for the name in its id. This defers the reply."""
    query = list_links.query_of(interaction.message).for_everyone
    await defer_to_correct(interaction)
    author = Author.literal(spelling.name_in(name))
    return await _as_meant_here(interaction, replace(query, author=author))


async def _as_meant_here(interaction: Interaction, query: Query) -> Query:
    here = access.named_place(interaction)
    return await interaction.client.services.publications.as_meant_in(
        here, access.enclosing_place(interaction), query, access.viewer(interaction)
    )


def picked_query(interaction: Interaction, key: str) -> Query:
    """The query of a menu's message, narrowed to the person who wrote the picked paper."""
    query = list_links.query_of(interaction.message)
    return replace(query.for_everyone, author=Author(query.author.name, (int(key),)))


COMMANDS: Commands = [papers]
CONTROLS: Controls = {
    "page": turn_page,
    "person": show_person,
    "maybe": show_doubtful,
    "whole-name": show_whole_name,
    "unfiltered": show_unfiltered,
    spelling.PAPERS: list_meant,
}
