"""A group's list. Its place and filters are in the ids of its buttons."""

from itertools import chain

import discord

from bot.chat import markdown
from bot.chat.cards import paper as paper_cards
from bot.chat.cards import stats as stats_cards
from bot.chat.cards.formats import format_rows
from bot.chat.cards.lists import doubtful_button
from bot.chat.command_links import clickable
from bot.chat.reply import AMBER, TEAL, Control, Reply, button, menu, note, page_buttons
from bot.rules import names
from bot.rules.names.bylines import SignatureFinder
from bot.rules.people.authors import distinct_label
from bot.rules.people.doubts import signed
from bot.rules.people.following import verb
from bot.rules.text.wording import capitalised, counted, joined
from bot.services.authors.group import GroupListing, GroupPage, GroupQuery

MAX_CAVEATS = 900


def page(shown: GroupPage, channel_name: str = "") -> Reply:
    """A title cannot hold a mention, so the channel is named, if its name is known."""
    listing = shown.listing
    if not listing.keys:
        return nothing(listing)
    pager = shown.pager
    first = pager.shown.start + 1
    is_doubtful = listing.query.doubtful
    followed = f"{verb(listing.shares[0].subscription.place)}ed"
    title = f"Papers of everyone {followed}"
    if is_doubtful:
        title = f"Papers that may be by someone {followed}"
    if channel_name:
        title += f" in #{markdown.plain(channel_name, 200)}"
    embed = discord.Embed(title=title, description=_entries(shown, first), colour=TEAL)
    authors = counted(len(listing.shares), "author")
    facts = [capitalised(listing.count), authors, *listing.query.filters]
    embed.set_author(name=markdown.dotted(*facts))
    if caveats := _caveats(listing):
        embed.add_field(name="Note", value=caveats, inline=False)
    stats_cards.add_credit(embed, shown.stats.values())
    embed.set_footer(text=pager.position or None)
    buttons = page_buttons(pager, "group-maybe" if is_doubtful else "group", *_state(listing.query))
    if not is_doubtful:
        buttons += [button("Export", "group-export", *_state(listing.query)), *wider_list(listing)]
    people = listing.brought_by(paper.key for paper in shown.papers)
    rows = [paper_cards.opener(shown.papers, first, people), _people_menu(listing), buttons]
    return Reply([embed], rows)


def nothing(listing: GroupListing) -> Reply:
    """Why the list is empty."""
    buttons = wider_list(listing)
    text = clickable("No paper of theirs is stored. /tracked shows how their names are spelled.")
    if listing.query.doubtful:
        text = "No further paper seems to be theirs."
    elif listing.query.filters:
        text = f"No stored paper of theirs matches {joined(listing.query.filters)}."
        buttons.append(button("List all their papers", "group", listing.query.place, "", "", "", 0))
    return note(f"{text}\n{_caveats(listing)}".strip(), buttons, colour=AMBER)


def wider_list(listing: GroupListing) -> list[Control]:
    """A button for the papers that the list leaves out, if there are any."""
    if not listing.left_out:
        return []
    return [doubtful_button(len(listing.doubtful), "group-maybe", *_state(listing.query), 0)]


def _people_menu(listing: GroupListing) -> list[Control]:
    """On the list of doubtful papers, a menu that leads to the answers for each person."""
    if not listing.query.doubtful:
        return []
    people = [each.subscription.author for each in listing.shares if each.doubtful]
    options = []
    for share in sorted(listing.shares, key=lambda share: len(share.doubtful), reverse=True):
        if share.doubtful:
            about = f"{counted(len(share.doubtful), 'paper')} {signed(share.doubtful.values())}"
            who = distinct_label(share.subscription.author, people)
            options.append((share.subscription.id, who, about))
    return menu("Answer for one person…", options, "maybe-of")


def export_choice(query: GroupQuery) -> Reply:
    return note("Pick a format.", *format_rows("group-export", *_state(query)))


def _state(query: GroupQuery) -> tuple[object, ...]:
    """The arguments of `GroupQuery.parse`."""
    return query.place, query.period.since, query.period.until, query.category


def _entries(shown: GroupPage, first: int) -> str:
    own_names = shown.listing.own_names(paper.key for paper in shown.papers)
    finder = SignatureFinder(chain.from_iterable(own_names.values()))
    entries = []
    for number, paper in enumerate(shown.papers, first):
        authors = names.shown_authors(paper.authors)
        people = markdown.authors(authors, 130, finder.find(own_names[paper.key], authors))
        entries.append(paper_cards.entry(paper, number, people, shown.stats.get(paper.key)))
    return "\n\n".join(entries)


def _caveats(listing: GroupListing) -> str:
    sentences = listing.caveats
    if listing.unchosen:
        sentences.insert(1, "Choose one with /review.")
    return clickable(markdown.plain(" ".join([listing.left_out, *sentences]).strip(), MAX_CAVEATS))
