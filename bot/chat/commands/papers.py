"""/papers."""

from dataclasses import replace

from discord import app_commands

from bot.chat import options
from bot.chat.cards import lists as cards
from bot.chat.context import Commands, Controls, Interaction, defer, defer_in_place, edit_reply, owner_of
from bot.chat.reply import Pager, Reply
from bot.rules import references, subjects, words
from bot.rules.authors import Author
from bot.services.authors.namesakes import Group
from bot.services.authors.publications import Listing, Query

Year = app_commands.Range[int, 1986, 2090]
Keyword = app_commands.Range[str, 1, cards.MAX_KEYWORD]
FILTERS = {
    "author": options.AUTHOR,
    "category": options.CATEGORY,
    "year": "Only papers first submitted in this year",
    "keyword": "Only papers with these words in the title or abstract",
}


async def read_query(
    interaction: Interaction,
    author: str,
    category: str | None = None,
    year: int | None = None,
    keyword: str | None = None,
) -> Query:
    """Mistakes are caught first, while the answer can still be private."""
    code = subjects.parse(category) if category else ""
    if keyword:
        words.expression(keyword)
    if not references.author_id(author):
        Author.parse(author)
    await defer(interaction, private=False)
    meant = await interaction.client.services.namesakes.resolve(author, None, interaction.user.id)
    return Query(meant, code, year, " ".join((keyword or "").split()))


async def recallable(interaction: Interaction, query: Query) -> Query:
    """A message can carry only the first of the papers that an ORCID brings."""
    return replace(query, author=await interaction.client.services.namesakes.order_by_group(query.author, 0, 0))


@app_commands.command()
@app_commands.describe(**FILTERS)
@app_commands.autocomplete(author=options.complete_author, category=options.complete_category)
async def papers(
    interaction: Interaction,
    author: options.Text,
    category: options.Text | None = None,
    year: Year | None = None,
    keyword: Keyword | None = None,
) -> None:
    """List an author's papers, newest first."""
    query = await recallable(interaction, await read_query(interaction, author, category, year, keyword))
    shown = None
    async for listing in interaction.client.services.publications.stream(
        query, owner_of(interaction), interaction.user.id
    ):
        if listing != shown:
            await edit_reply(interaction, await page(interaction, shown := listing, 0))
    if shown:
        await _offer_people(interaction, shown, 0)


async def _offer_people(interaction: Interaction, listing: Listing, number: int) -> None:
    """After the page itself, because splitting a common name takes seconds."""
    if groups := await several(interaction, listing):
        await edit_reply(interaction, await page(interaction, listing, number, groups))


async def page(interaction: Interaction, listing: Listing, number: int, groups: list[Group] | None = None) -> Reply:
    if not listing.keys:
        return await nothing(interaction, listing)
    pager = Pager(len(listing.keys), cards.PAGE_SIZE, number)
    found = await interaction.client.services.lookup.stored(listing.keys[pager.shown])
    return cards.page(listing, pager, found, groups or [], in_server=interaction.guild_id is not None)


async def nothing(interaction: Interaction, listing: Listing) -> Reply:
    return cards.nothing(await interaction.client.services.publications.why_empty(listing, owner_of(interaction)))


async def several(interaction: Interaction, listing: Listing) -> list[Group]:
    """The people on the list, if there is a choice."""
    author, listed = listing.query.author, set(listing.keys)
    groups = [] if author.papers else await interaction.client.services.namesakes.groups(author.name)
    groups = [group for group in groups if not listed.isdisjoint(group.keys)]
    return groups if len(groups) > 1 else []


async def recalled(interaction: Interaction, query: Query) -> Listing:
    """A list that was shown before. arXiv is asked only if it has been pruned since."""
    catalog = interaction.client.services.publications
    listing = await catalog.stored(query, owner_of(interaction))
    return listing if listing.keys else await catalog.best(query, owner_of(interaction), interaction.user.id)


def narrowed(interaction: Interaction, key: str) -> Query:
    query = cards.query_of(interaction.message)
    return replace(query, author=Author(query.author.name, (int(key),)))


async def turn_page(interaction: Interaction, number: str) -> None:
    query = cards.query_of(interaction.message)
    await defer_in_place(interaction)
    listing = await recalled(interaction, query)
    await edit_reply(interaction, await page(interaction, listing, int(number)))
    await _offer_people(interaction, listing, int(number))


async def show_person(interaction: Interaction, key: str) -> None:
    query = narrowed(interaction, key)
    await defer(interaction)
    await edit_reply(interaction, await page(interaction, await recalled(interaction, query), 0))


COMMANDS: Commands = [papers]
CONTROLS: Controls = {"page": turn_page, "person": show_person}
