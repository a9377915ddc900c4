"""A post about one paper."""

import discord

from bot.chat import markdown
from bot.chat.cards import answers, headlines
from bot.chat.cards import paper as paper_cards
from bot.chat.cards.answers import MAX_ROWS
from bot.chat.reply import AMBER, SLATE, TEAL, Control, Reply
from bot.rules import names, posting, subjects
from bot.rules.wording import joined
from storage.models.matches import Kind
from storage.models.posts import Notice

MAX_CARD_BUTTONS = 4  # in its one row; beyond that, menus take the answers
WHOLE_ABSTRACT = 2500
DOUBTFUL_ABSTRACT = 200


def card(notice: Notice) -> Reply:
    paper = notice.paper
    bold = {names.shown_name(cause.printed) for cause in notice.causes if not cause.is_topic}
    embed = paper_cards.embed(paper, notice.url, bold=bold, abstract=_abstract_length(notice))
    embed.colour = discord.Colour(_colour(notice))
    embed.set_author(name=markdown.clipped(headlines.of_card(notice), 256))
    if paper.categories:
        primary, *others = paper.categories
        footer = " · ".join([subjects.label(primary), *others])
        embed.set_footer(text=markdown.clipped(footer, 200))
    for name, value in _fields(notice).items():
        if value:
            embed.add_field(name=name, value=value, inline=False)
    return Reply([embed], _controls(notice))


def _is_doubtful(notice: Notice) -> bool:
    return not notice.sure and any(cause.is_doubtful for cause in notice.causes)


def _is_new_paper(notice: Notice) -> bool:
    return notice.sure and notice.kind in (Kind.NEW, Kind.ADDED)


def _abstract_length(notice: Notice) -> int:
    if _is_new_paper(notice):
        return WHOLE_ABSTRACT
    return DOUBTFUL_ABSTRACT if _is_doubtful(notice) else 0


def _colour(notice: Notice) -> int:
    """Grey for updates and namesakes, so that new papers stand out."""
    if _is_doubtful(notice) or notice.kind is Kind.WITHDRAWAL:
        return AMBER
    return TEAL if _is_new_paper(notice) else SLATE


def _fields(notice: Notice) -> dict[str, str]:
    doubts = [
        markdown.plain(f"{cause.subject}: {cause.reason}.", 250)
        for cause in notice.causes
        if cause.is_doubtful and cause.reason
    ]
    fields = {"Why Byline is unsure": markdown.lines(doubts, 600)}
    if shared := _unanswered_shared_names(notice):
        text = f"Several people publish as {joined(shared)}. All are posted until one is chosen."
        fields["A shared name"] = markdown.plain(text, 250)
    if notice.kind is Kind.PUBLICATION:
        fields |= paper_cards.publication(notice.paper)
    elif notice.kind in (Kind.VERSION, Kind.WITHDRAWAL):
        fields["Comment"] = markdown.prose(notice.paper.comment, 500)
    return fields


def _unanswered_shared_names(notice: Notice) -> list[str]:
    return [cause.subject for cause in posting.shared_names(notice.causes) if cause.answer is None]


def _controls(notice: Notice) -> list[list[Control]]:
    asked = answers.asked_in([notice])
    cite = paper_cards.cite_button(notice.paper)
    picks = answers.pick_buttons([notice], MAX_CARD_BUTTONS - 1)
    row = [cite, *answers.buttons(asked), *picks]
    if len(row) <= MAX_CARD_BUTTONS:
        return [row]
    return [[cite, *picks], *answers.menus(asked)][:MAX_ROWS]
