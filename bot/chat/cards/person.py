"""A person's record, and what a change or its Undo did to it."""

from collections.abc import Sequence

import discord

from bot.chat import markdown
from bot.chat.cards import lists, possible, tracking
from bot.chat.cards import paper as paper_cards
from bot.chat.command_links import clickable
from bot.chat.reply import TEAL, Reply, add_fields, note
from bot.rules.names import signatures
from bot.rules.people import doubts
from bot.rules.people.authors import described
from bot.rules.people.following import needs_choice, tenure
from bot.rules.text.wording import capitalised, counted, joined
from bot.services.subscriptions.records import PAPERS_FOR_SPELLINGS, Corrected, PersonRecord
from bot.services.subscriptions.undoing import Undone
from storage.models import ids
from storage.models.people import Person
from storage.models.subscriptions import Subscription

MAX_FIELD = 1024


def card(record: PersonRecord, corrected: Corrected | None = None) -> Reply:
    subscription = record.subscription
    person = subscription.author
    options = subscription.options
    lines = [*_news(record, corrected), f"{capitalised(tracking.followed(subscription.place))}."]
    embed = discord.Embed(
        title=markdown.plain(person.name, 256), description="\n".join(lines), colour=TEAL
    )
    fields = {
        "Who is meant": _meant(subscription),
        "Other names": _listed(person.other_names),
        "Spellings on their papers": _listed(record.spellings),
        "Papers": _papers(record),
        "Member": f"<@{options.member}>" if options.member else "",
        "Joined": options.joined,
        "Left": options.left,
        "ORCID or arXiv author id": markdown.escape(person.author_id),
        "May be theirs": _doubtful(record),
    }
    add_fields(embed, fields)
    embed.set_footer(
        text="To correct this, use the options of /person: also, add, remove, joined, left."
    )
    buttons = tracking.undo_row(corrected.change if corrected else None)
    if record.doubtful:
        buttons.append(lists.doubtful_button(len(record.doubtful), "maybe-of", subscription.id))
    menus = possible.menus(subscription, record.batches, record.newest_doubtful)
    return Reply([embed], [*menus, buttons])


def _news(record: PersonRecord, corrected: Corrected | None) -> list[str]:
    if not corrected:
        return []
    if not corrected.change:
        return ["The record said that already."]
    lines = ["The record is changed."]
    if corrected.joined_with:
        lines.append(f"**{tracking.subject(corrected.joined_with)}** is now the same person.")
    for theirs, verb in ((True, "Added"), (False, "Removed")):
        if keys := [key for key in corrected.answers if corrected.answers[key] is theirs]:
            lines.append(f"{verb} {joined(map(ids.id_of, keys))}.")
    if corrected.before:
        lines += _news_of_names(record, corrected.before.author)
    return lines


def _news_of_names(record: PersonRecord, before: Person) -> list[str]:
    person = record.subscription.author
    lines = []
    if person.anchor and not before.anchor:
        lines.append("To keep namesakes out, one person is now meant, and not everyone so named.")
    is_whole = record.count is not None and record.count <= PAPERS_FOR_SPELLINGS
    for name in person.other_names:
        is_unseen = not any(signatures.is_same(name, each) for each in record.spellings)
        if name not in before.names and is_unseen and is_whole and not record.loading:
            lines.append(
                f"⚠️ None of their papers so far is signed **{markdown.plain(name, 100)}**. "
                "Check the spelling, or give such a paper under `add`."
            )
    return lines


def _meant(subscription: Subscription) -> str:
    if anchor := subscription.author.anchor:
        who = markdown.plain(described(subscription.author), 300)
        return f"{who}\n{markdown.small(f'Chosen by the paper {ids.id_of(anchor)}')}"
    if needs_choice(subscription):
        return clickable("⚠️ This name is shared, and nobody is chosen. /review settles that.")
    return "Everyone of this name"


def _listed(names: Sequence[str]) -> str:
    return markdown.plain("; ".join(names), MAX_FIELD)


def _papers(record: PersonRecord) -> str:
    if record.count is None:
        return "Not counted yet. Ask again in a moment."
    count = counted(record.count, "paper")
    sentences = [capitalised(f"at least {count}." if record.loading else f"{count}.")]
    if confirmed := sum(record.answers.values()):
        sentences.append(f"Confirmed: {confirmed:,}.")
    if rejected := len(record.answers) - confirmed:
        sentences.append(f"Marked as a namesake's: {rejected:,}.")
    if str(tenure(record.subscription.options)):
        sentences.append("The group's list and the posts have only those within their dates.")
    if record.loading:
        sentences.append(
            f"Still loading the papers of {markdown.plain(joined(record.loading), 500)}."
        )
    return " ".join(sentences)


def _doubtful(record: PersonRecord) -> str:
    if not record.doubtful:
        return ""
    count = counted(len(record.doubtful), "further paper")
    lead = ". The newest:" if len(record.newest_doubtful) < len(record.doubtful) else ":"
    lines = [markdown.plain(f"{count}, {doubts.signed(record.doubtful.values())}{lead}", 200)]
    for number, paper in enumerate(record.newest_doubtful, 1):
        title, paper_id = paper_cards.headline(paper, 90)
        lines.append(f"{number}\\. {title} ({paper_id})")
    return markdown.lines(lines, MAX_FIELD)


def undone(state: Undone) -> Reply:
    lines = ["Undone."]
    for each in state.reverted:
        options = tracking.describe_options(each.options)
        lines.append(f"That change to **{tracking.subject(each)}** is taken back. {options}")
    for each in state.restored:
        who = f"**{tracking.subject(each)}** is {tracking.followed(each.place)} again."
        lines.append(f"{who} {tracking.describe_options(each.options)}")
    return note(markdown.lines([line.strip() for line in lines], 4000))
