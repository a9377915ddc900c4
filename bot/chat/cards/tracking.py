"""What is followed, and where."""

from collections.abc import Sequence
from itertools import groupby

import discord
from discord import ButtonStyle

from bot.chat import markdown
from bot.chat.cards import lists
from bot.chat.cards import paper as paper_cards
from bot.chat.reply import AMBER, TEAL, Pager, Reply, button, note
from bot.rules import authors, subjects
from bot.rules.wording import capitalised, counted
from bot.services.authors.namesakes import Group
from bot.services.authors.publications import Listing
from bot.services.subscriptions.feedback import Withheld
from bot.services.subscriptions.tracking import Tracked
from storage.models.destinations import Place, PlaceKind
from storage.models.paper import Paper
from storage.models.subscriptions import Options, Subscription

PAGE_SIZE = 25
WITHHELD_SHOWN = 5


def where(place: Place) -> str:
    return "by DM" if place.kind is PlaceKind.DM else f"in <#{place.id}>"


def subject(subscription: Subscription) -> str:
    person = subscription.person
    text = authors.label(person.name, person.anchor) if person else markdown.quoted(subscription.subject)
    return markdown.plain(text, 130)


def describe_options(options: Options) -> str:
    category = options.category and f"Only papers in {markdown.escape(subjects.label(options.category))}."
    return " ".join(filter(None, (category, f"Posts ping <@&{options.ping}>." if options.ping else "")))


def confirmation(tracked: Tracked, news: str, warnings: Sequence[str], groups: Sequence[Group] = ()) -> Reply:
    subscription = tracked.subscription
    verb = "following" if subscription.place.kind is PlaceKind.DM else "tracking"
    start = f"{'Now' if tracked.added else 'Still'} {verb} **{subject(subscription)}** {where(subscription.place)}."
    choice = lists.people_menu(groups, "choose", subscription.id)
    advice = "Several people seem to share this name. Until you pick one, all of them are announced." if choice else ""
    parts = (f"{start} {describe_options(subscription.options)}", news, advice, *(f"⚠️ {text}" for text in warnings))
    return note("\n\n".join(filter(None, parts)), choice, colour=AMBER if warnings else TEAL)


def record(listing: Listing, latest: Paper) -> str:
    """Enough of an author's work for a typo to show."""
    title, paper_id = paper_cards.headline(latest, 300)
    paper = f"**{title}** ({latest.submitted:%B %Y}, {paper_id})"
    return f"{capitalised(listing.count)} on arXiv. The latest is {paper}.\n-# Only papers from now on are announced."


def removal(removed: Sequence[Subscription]) -> Reply:
    lines = [f"No longer following **{subject(found)}** {where(found.place)}." for found in removed]
    return note(markdown.lines(lines, 4000))


def overview(following: Sequence[Subscription], page: int, scope: str, *, withheld: bool) -> Reply:
    """`scope` is "server" or "own"."""
    pager, lines = Pager(len(following), PAGE_SIZE, page), []
    for place, group in groupby(following[pager.shown], lambda subscription: subscription.place):
        lines += [f"\n**{capitalised(where(place))}**", *map(_line, group)]
    empty = "Nothing yet. Start with " + ("/track or /watchlist import." if scope == "server" else "/follow.")
    title = "This server follows" if scope == "server" else "You follow"
    embed = discord.Embed(title=title, description=markdown.lines(lines, 4096).strip() or empty, colour=TEAL)
    topics = sum(not subscription.person for subscription in following)
    counts = (counted(len(following) - topics, "author"), topics and counted(topics, "topic"), pager.position)
    if following:
        embed.set_footer(text=" · ".join(str(count) for count in counts if count))
    more = [button("Papers held back", "withheld", scope)] * withheld
    more += [button("My own follows", "tracked", "own", 0)] * (scope == "server")
    return Reply([embed], [pager.buttons("tracked", scope) + more])


def _line(subscription: Subscription) -> str:
    options = subscription.options
    details = (not subscription.person and "topic", options.category, options.ping and f"<@&{options.ping}>")
    return " · ".join([f"- {subject(subscription)}", *(str(detail) for detail in details if detail)])


def withheld(found: Sequence[Withheld]) -> Reply:
    entries, buttons = [], []
    for number, item in enumerate(found, 1):
        paper = item.paper
        title, paper_id = paper_cards.headline(paper, 200)
        entries.append(
            f"**{number}\\. {title}**\n{markdown.small(markdown.authors(paper.authors, 95), paper_id)}\n"
            f"Not {subject(item.subscription)}: {markdown.plain(item.reason, 200)}."
        )
        buttons.append(button(f"Yes, {number}", "yes", item.subscription.id, paper.key, style=ButtonStyle.success))
    embed = discord.Embed(
        title="Judged someone else's", description="\n\n".join(entries) or "None lately.", colour=TEAL
    )
    return Reply([embed.set_footer(text="If one is theirs after all, Yes posts it.")], [buttons])
