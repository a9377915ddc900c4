"""Publication lists."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import discord
from more_itertools import first_true

from bot.chat import markdown
from bot.chat.cards import collaborations, list_links, possible, spelling
from bot.chat.cards import paper as paper_cards
from bot.chat.cards import stats as stats_cards
from bot.chat.cards.formats import format_rows
from bot.chat.command_links import clickable
from bot.chat.reply import (
    AMBER,
    MAX_OPTIONS,
    TEAL,
    Control,
    Reply,
    add_fields,
    button,
    menu,
    note,
    page_buttons,
)
from bot.formats.exports import ExportFormat
from bot.rules import names, tex
from bot.rules.listing import ListOrder, Pager
from bot.rules.names import signatures
from bot.rules.papers import subjects
from bot.rules.people.doubts import Batch
from bot.rules.people.grouping import Namesake
from bot.rules.text.wording import capitalised, counted, joined
from bot.services.authors.browsing import ListPage
from bot.services.authors.listings import Absence, EmptyReason, Listing
from storage.models.citations import CitationStats
from storage.models.paper import Paper

MAX_REMARKS = 600


def heading(listing: Listing, body: str, *footer: str) -> discord.Embed:
    """An embed that names the author, counts their papers and carries the query."""
    query = listing.query
    facts = [capitalised(listing.count)]
    if query.doubtful:
        facts[0] += " that may be theirs"
    elif listing.is_one_person:
        facts.append("one person of this name")
    if query.category:
        facts.append(subjects.label(query.category))
    facts += replace(query, category="").filters
    if query.order is ListOrder.cited:
        facts.append("most cited first")
    title = markdown.plain(query.author.name, 256)
    embed = discord.Embed(title=title, url=list_links.link(query), description=body, colour=TEAL)
    embed.set_author(name=markdown.clipped(markdown.dotted(*facts), 256))
    embed.set_footer(text=markdown.dotted(*footer, query.interpretation, listing.caveat) or None)
    add_fields(embed, {"Note": _remarks(listing)})
    return embed


def _remarks(listing: Listing) -> str:
    remarks = filter(None, [listing.meaning, listing.breadth, listing.left_out])
    return markdown.plain(" ".join(remarks), MAX_REMARKS)


def wider_lists(listing: Listing, *whole_name: object) -> list[Control]:
    """Buttons for what the list leaves out. `whole_name` is the action for all of the name."""
    buttons = []
    if listing.left_out:
        buttons.append(doubtful_button(len(listing.doubtful), "maybe"))
    if listing.meaning:
        buttons.append(button("Everyone of this name", *whole_name))
    return buttons


def doubtful_button(count: int, *action: object) -> Control:
    return button(f"Show {count:,} that may be theirs", *action)


def render(shown: ListPage, *, in_server: bool) -> Reply:
    """A page of a list, or the reason why it is empty."""
    if shown.absence:
        return nothing(shown.absence, shown.people, in_server=in_server)
    return page(
        shown.listing,
        shown.pager,
        shown.papers,
        shown.people,
        shown.stats,
        shown.batches,
        in_server=in_server,
    )


def page(
    listing: Listing,
    pager: Pager,
    papers: Sequence[Paper],
    namesakes: Sequence[Namesake],
    stats: Mapping[int, CitationStats] = stats_cards.NO_STATS,
    batches: Sequence[Batch] = (),
    *,
    in_server: bool,
) -> Reply:
    first = pager.shown.start + 1
    entries = []
    for number, paper in enumerate(papers, first):
        authors = byline(listing.names, paper)
        entries.append(paper_cards.entry(paper, number, authors, stats.get(paper.key)))
    embed = heading(listing, "\n\n".join(entries), pager.position)
    stats_cards.add_credit(embed, stats.values())
    buttons = page_buttons(pager, "page")
    followed = listing.followed
    people = {paper.key: [followed] for paper in papers} if followed else {}
    opener = paper_cards.opener(papers, first, people)
    if listing.query.doubtful:
        answers = possible.menus(followed, batches, papers, first) if followed else []
        return Reply([embed], [opener, *answers, [*buttons, button("Export", "export")]])
    if in_server:
        buttons.append(button("Track here", "track"))
    buttons += [button("Follow by DM", "follow"), button("Export", "export")]
    rows = [opener, people_menu(namesakes, "person"), buttons, wider_lists(listing, "whole-name")]
    if suggested := listing.collaboration:
        add_fields(embed, {"A collaboration": markdown.plain(suggested.advice, MAX_REMARKS)})
        rows.append(collaborations.under_list(suggested, in_server=in_server))
    return Reply([embed], rows)


def byline(own_names: Sequence[str], paper: Paper) -> str:
    """The co-authors, after the name as this paper prints it if that is not the first name given.

    An example is "as C. Yu, with Ada Brandt".
    """
    others = list(names.shown_authors(paper.authors))
    parts = []
    if own := first_true(signatures.signature(name, others) for name in own_names):
        others.remove(own)
        if not signatures.is_same(own_names[0], own):
            parts.append(f"as {markdown.plain(own, 38)}")
    if others:
        parts.append(f"with {markdown.authors(others, 82)}")
    return ", ".join(parts)


def people_menu(namesakes: Sequence[Namesake], *action: object) -> list[Control]:
    """A row with a menu of the people, or an empty row if there is no choice."""
    if len(namesakes) <= 1:
        return []
    placeholder = "Pick one person of this name"
    if len(namesakes) > MAX_OPTIONS:
        placeholder += f" ({MAX_OPTIONS} of {len(namesakes):,}; for another, give a paper)"
    return menu(placeholder, map(person_option, namesakes[:MAX_OPTIONS]), *action)


def person_option(namesake: Namesake) -> tuple[int, str, str]:
    """The value, label and description of a person in a menu."""
    count = counted(len(namesake.keys), "paper")
    label = markdown.dotted(
        namesake.full_name, namesake.category, count, ", ".join(namesake.coauthors)
    )
    return namesake.keys[0], label, tex.readable(namesake.title)


def nothing(
    absence: Absence,
    namesakes: Sequence[Namesake] = (),
    *,
    in_server: bool = False,
    again: Sequence[object] = (spelling.PAPERS,),
) -> Reply:
    """Why a list is empty, and what to try. `again` repeats the command for another name."""
    listing = absence.listing
    text = f"{absence.text(_bold_name, markdown.escape)}\n{_remarks(listing)}".strip()
    rows = [people_menu(namesakes, "person"), wider_lists(listing, "whole-name")]
    if absence.reason is EmptyReason.UNKNOWN_NAME and not absence.suggestions:
        text += clickable("\nIf you know a paper of theirs, /paper shows how it names them.")
    if absence.reason is EmptyReason.FILTERS:
        rows.append([button("List all their papers", "unfiltered")])
    if listing.collaboration:
        rows.append(collaborations.under_list(listing.collaboration, in_server=in_server))
    elif len(namesakes) <= 1:
        rows.append(spelling.buttons(absence.suggestions, *again))
    if not any(rows):
        return note(text, colour=AMBER)
    title = markdown.plain(listing.query.author.name, 256)
    url = list_links.link(listing.query)
    return Reply([discord.Embed(title=title, url=url, description=text, colour=AMBER)], rows)


def did_you_mean(suggestions: Sequence[str]) -> str:
    if not suggestions:
        return ""
    return f"Did you mean {joined(map(_bold_name, suggestions), 'or')}?"


def _bold_name(name: str) -> str:
    return f"**{markdown.plain(name, 250)}**"


def export_choice(listing: Listing) -> Reply:
    return Reply([heading(listing, "Pick a format.")], format_rows("export"))


def beside_file(listing: Listing, form: ExportFormat) -> Reply:
    """What an exported list leaves out, with the buttons that show it. Often there is nothing."""
    buttons = wider_lists(listing, "whole-export", form)
    return Reply([heading(listing, "")], [buttons]) if buttons else Reply()
