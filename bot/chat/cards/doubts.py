"""Doubtful and held-back papers, and the controls that answer for them."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.chat import markdown
from bot.chat.cards import paper as paper_cards
from bot.chat.reply import TEAL, Control, MenuOption, Reply, button, menu, page_buttons
from bot.rules import names, tex
from bot.rules.listing import Pager
from bot.rules.text.wording import counted
from bot.services.papers.pruning import DOUBTS_KEPT
from bot.services.subscriptions.review import MOST_DOUBTS, OpenPaper, OpenPapers
from storage.models import ids
from storage.models.matches import Outcome

PAGE_SIZE = 6


def page(questions: OpenPapers, number: int = 0) -> Reply:
    """A page of papers, under a note of the answer that was just given."""
    waiting = questions.waiting
    pager = Pager(len(waiting), PAGE_SIZE, number)
    shown = dict(enumerate(waiting[pager.shown], pager.shown.start + 1))
    entries = [_entry(position, question) for position, question in shown.items()]
    body = "\n\n".join(
        filter(None, [_noted(questions), *(entries or ["No paper waits for an answer."])]),
    )
    embed = discord.Embed(title=_title(len(waiting)), description=body, colour=TEAL)
    if waiting:
        advice = (
            "Likeliest first. Yes posts a paper that was held back. "
            f"Each waits {DOUBTS_KEPT.days} days."
        )
        embed.set_footer(text=markdown.dotted(pager.position, advice))
    return Reply([embed], [*_controls(shown, questions.scope, pager), _undo(questions, pager)])


def _title(count: int) -> str:
    if not count:
        return "Papers to review"
    return f"{counted(count, 'paper')}{' or more' if count == MOST_DOUBTS else ''} to review"


def _entry(position: int, question: OpenPaper) -> str:
    paper = question.paper
    doubt = question.doubt
    title, paper_id = paper_cards.headline(paper, 180)
    authors = markdown.authors(names.shown_authors(paper.authors), 110, [doubt.printed])
    verdict = "Possibly" if doubt.outcome is Outcome.UNSURE else "Held back: probably not"
    who = question.subscription.subject
    if doubt.printed != who:
        who += f" (signed {doubt.printed})"
    reason = markdown.plain(f"{verdict} {who}: {doubt.reason}.", 230)
    return f"**{position}\\. {title}**\n{markdown.small(authors, paper_id)}\n{reason}"


def _controls(shown: dict[int, OpenPaper], scope: str, pager: Pager) -> list[list[Control]]:
    where = (scope, pager.number)
    if len(shown) == 1:
        (question,) = shown.values()
        target = (*where, question.subscription.id, question.paper.key)
        yes = button("Yes", "theirs", *target, style=ButtonStyle.success)
        return [[yes, button("Not them", "others", *target), *page_buttons(pager, "doubts", scope)]]

    options = [_option(position, question) for position, question in shown.items()]
    none = [button("None of these", "none", *where)] if shown else []
    return [
        menu("Yes, these are theirs…", options, "theirs", *where, several=True),
        menu("Not them…", options, "others", *where, several=True),
        none + page_buttons(pager, "doubts", scope),
    ]


def _option(position: int, question: OpenPaper) -> MenuOption:
    value = f"{question.subscription.id}:{question.paper.key}"
    return value, f"{position}. {tex.readable(question.paper.title)}", question.subscription.subject


def _noted(questions: OpenPapers) -> str:
    if not questions.answered:
        return ""
    outcomes = {True: "Noted as theirs", False: "Noted as someone else's", None: "Taken back"}
    outcome = outcomes[questions.theirs]
    return f"*{outcome}: {', '.join(ids.id_of(key) for _, key in questions.answered)}.*"


def _undo(questions: OpenPapers, pager: Pager) -> Sequence[Control]:
    if questions.theirs is None:
        return []
    options = [
        (f"{subscription.id}:{key}", ids.id_of(key), subscription.subject)
        for subscription, key in questions.answered
    ]
    return menu("Undo…", options, "retract", questions.scope, pager.number, several=True)
