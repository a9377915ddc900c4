"""/papers, /author and /export."""

import asyncio
from dataclasses import replace

from discord import app_commands

from bot.chat import markdown, options
from bot.chat.cards import lists as cards
from bot.chat.cards import profile as profile_cards
from bot.chat.context import Interaction, defer, defer_in_place, edit_reply, follow_up, owner_of
from bot.chat.reply import Attachment, Pager, Reply
from bot.formats import drawing, exports
from bot.rules import references, subjects, words
from bot.rules.authors import Author
from bot.services.authors import summary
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


async def _begin(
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


async def _recallable(interaction: Interaction, query: Query) -> Query:
    """A message can carry only the first of the papers that an ORCID brings."""
    return replace(query, author=await interaction.client.services.namesakes.order_by_group(query.author))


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
    query = await _recallable(interaction, await _begin(interaction, author, category, year, keyword))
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
    if groups := await _several(interaction, listing):
        await edit_reply(interaction, await page(interaction, listing, number, groups))


async def page(interaction: Interaction, listing: Listing, number: int, groups: list[Group] | None = None) -> Reply:
    if not listing.keys:
        return await _nothing(interaction, listing)
    pager = Pager(len(listing.keys), cards.PAGE_SIZE, number)
    found = await interaction.client.services.lookup.stored(listing.keys[pager.shown])
    return cards.page(listing, pager, found, groups or [], in_server=interaction.guild_id is not None)


async def _nothing(interaction: Interaction, listing: Listing) -> Reply:
    catalog, author = interaction.client.services.publications, listing.query.author
    unfiltered = await catalog.stored(Query(author), owner_of(interaction))
    if unfiltered.keys:
        return cards.nothing(listing, [])
    return cards.nothing(unfiltered, await catalog.suggestions(author.name))  # the name is at fault, not a filter


async def _several(interaction: Interaction, listing: Listing) -> list[Group]:
    """The people on the list, if there is a choice."""
    author, listed = listing.query.author, set(listing.keys)
    groups = [] if author.papers else await interaction.client.services.namesakes.groups(author.name)
    groups = [group for group in groups if not listed.isdisjoint(group.keys)]
    return groups if len(groups) > 1 else []


async def _recalled(interaction: Interaction, query: Query) -> Listing:
    """A list that was shown before. arXiv is asked only if it has been pruned since."""
    catalog = interaction.client.services.publications
    listing = await catalog.stored(query, owner_of(interaction))
    return listing if listing.keys else await catalog.best(query, owner_of(interaction), interaction.user.id)


def _narrowed(interaction: Interaction, key: str) -> Query:
    query = cards.query_of(interaction.message)
    return replace(query, author=Author(query.author.name, (int(key),)))


async def turn_page(interaction: Interaction, number: str) -> None:
    query = cards.query_of(interaction.message)
    await defer_in_place(interaction)
    listing = await _recalled(interaction, query)
    await edit_reply(interaction, await page(interaction, listing, int(number)))
    await _offer_people(interaction, listing, int(number))


async def show_person(interaction: Interaction, key: str) -> None:
    query = _narrowed(interaction, key)
    await defer(interaction)
    await edit_reply(interaction, await page(interaction, await _recalled(interaction, query), 0))


@app_commands.command(name="author")
@app_commands.describe(author=options.AUTHOR)
@app_commands.autocomplete(author=options.complete_author)
async def profile(interaction: Interaction, author: options.Text) -> None:
    """Show an author's subjects, co-authors and papers per year."""
    await _show_profile(interaction, await _recallable(interaction, await _begin(interaction, author)))


async def profile_person(interaction: Interaction, key: str) -> None:
    query = _narrowed(interaction, key)
    await defer(interaction)
    await _show_profile(interaction, query)


async def _show_profile(interaction: Interaction, query: Query) -> None:
    """The figures come at once; the chart waits for the whole list."""
    services = interaction.client.services
    async for listing in services.publications.stream(query, owner_of(interaction), interaction.user.id):
        if not listing.keys:
            await edit_reply(interaction, await _nothing(interaction, listing))
            return
        figures = await summary.summarise(query.author.name, await services.lookup.stored(listing.keys))
        await edit_reply(interaction, profile_cards.card(listing, figures))
    async with interaction.client.drawing:
        picture = await drawing.draw(figures.counts)
    await edit_reply(interaction, profile_cards.card(listing, figures, await _several(interaction, listing), picture))


@app_commands.command()
@app_commands.rename(form="format")
@app_commands.describe(**FILTERS, form="The kind of file")
@app_commands.autocomplete(author=options.complete_author, category=options.complete_category)
async def export(
    interaction: Interaction,
    author: options.Text,
    form: exports.ExportFormat,
    category: options.Text | None = None,
    year: Year | None = None,
    keyword: Keyword | None = None,
) -> None:
    """Get an author's papers as a file."""
    await _send_export(interaction, await _begin(interaction, author, category, year, keyword), form)


async def export_shown(interaction: Interaction, form: str = "") -> None:
    query = cards.query_of(interaction.message)
    await defer(interaction)
    if form:
        await _send_export(interaction, query, exports.ExportFormat(form))
    else:
        await edit_reply(interaction, cards.export_choice(await _recalled(interaction, query)))


async def _send_export(interaction: Interaction, query: Query, form: exports.ExportFormat) -> None:
    services = interaction.client.services
    listing = await services.publications.best(query, owner_of(interaction), interaction.user.id)
    if not listing.keys:
        await edit_reply(interaction, await _nothing(interaction, listing))
        return
    found = await services.lookup.stored(listing.keys)
    limit = min(interaction.filesize_limit, 24 << 20)  # a whole request may have 25 MiB
    first, *more = await asyncio.to_thread(
        exports.package, found, form, title=query.title, note=listing.caveat, limit=limit
    )
    text = markdown.escape(f"{query.title}: {listing.count}. {listing.caveat}")
    await edit_reply(interaction, Reply(content=text, attachments=[Attachment(*first)]))
    for file in more:
        await follow_up(interaction, Reply(attachments=[Attachment(*file)]))
