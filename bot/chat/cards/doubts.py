"""Doubtful and held-back papers, and the controls that answer for them."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.chat import markdown
from bot.chat.cards import paper as paper_cards
from bot.chat.reply import TEAL, Control, MenuOption, Reply, button, menu, page_buttons
from bot.rules import names, tex
from bot.rules.listing import Pager
from bot.rules.people.authors import distinct_label
from bot.rules.text.wording import counted
from bot.services.papers.pruning import DOUBTS_KEPT
from bot.services.subscriptions.review import MOST_DOUBTS, OpenPaper, OpenPapers
from storage.models import ids
from storage.models.matches import Outcome

PAGE_SIZE = 6
SHORTLIST = -1  # in place of a page's number: only the papers that are worth a look

_ADVICE = (
    f"Likeliest first. Yes posts a paper that was held back. Each waits {DOUBTS_KEPT.days} days."
)


def page(questions: OpenPapers, number: int = 0) -> Reply:
    """A page of papers, under a note of the answer that was just given."""
    waiting = questions.waiting
    if number == SHORTLIST and len(waiting) > PAGE_SIZE:
        return _shortlist(questions)
    pager = Pager(len(waiting), PAGE_SIZE, number)
    shown = dict(enumerate(waiting[pager.shown], pager.shown.start + 1))
    title = f"{_amount(waiting)} to review" if waiting else "Papers to review"
    embed = _embed(title, questions, shown, "" if waiting else "No paper waits for an answer.")
    if waiting:
        embed.set_footer(text=markdown.dotted(pager.position, _ADVICE))
    turning = page_buttons(pager, "doubts", questions.scope)
    return Reply([embed], _controls(questions, shown, pager.number, turning))


def _shortlist(questions: OpenPapers) -> Reply:
    """The few likeliest papers, and a count of the others with a button that shows them."""
    waiting = questions.waiting
    likely = [question for question in waiting if question.is_worth_a_look]
    shown = dict(enumerate(likely[:PAGE_SIZE], 1))
    rest = []
    if coming := len(likely) - len(shown):
        rest.append(f"Answering these brings up {coming} more.")
    if unlikely := len(waiting) - len(likely):
        rest.append(f"Not shown: {counted(unlikely, 'paper')} probably by someone else.")
    title = f"{counted(len(likely), 'paper')} worth a look" if likely else "No likely paper waits"
    embed = _embed(title, questions, shown, " ".join(rest))
    embed.set_footer(text=_ADVICE)
    show_all = button(f"Show all {_amount(waiting)}", "doubts", questions.scope, 0)
    return Reply([embed], _controls(questions, shown, SHORTLIST, [show_all]))


def _embed(
    title: str, questions: OpenPapers, shown: dict[int, OpenPaper], remark: str
) -> discord.Embed:
    entries = [
        _entry(position, question, _who(question, questions))
        for position, question in shown.items()
    ]
    body = "\n\n".join(filter(None, [_noted(questions), *entries, remark]))
    return discord.Embed(title=title, description=body, colour=TEAL)


def _amount(waiting: Sequence[OpenPaper]) -> str:
    return counted(len(waiting), "paper") + (" or more" if len(waiting) == MOST_DOUBTS else "")


def _who(question: OpenPaper, questions: OpenPapers) -> str:
    people = (each.subscription.author for each in questions.waiting)
    return distinct_label(question.subscription.author, people)


def _entry(position: int, question: OpenPaper, who: str) -> str:
    paper = question.paper
    doubt = question.doubt
    title, paper_id = paper_cards.headline(paper, 180)
    authors = markdown.authors(names.shown_authors(paper.authors), 110, [doubt.printed])
    verdict = "Possibly" if doubt.outcome is Outcome.UNSURE else "Held back: probably not"
    if doubt.printed != question.subscription.subject:
        who += f" (signed {doubt.printed})"
    reason = markdown.plain(f"{verdict} {who}: {doubt.reason}.", 230)
    return f"**{position}\\. {title}**\n{markdown.small(authors, paper_id)}\n{reason}"


def _controls(
    questions: OpenPapers,
    shown: dict[int, OpenPaper],
    number: int,
    turning: list[Control],
) -> list[list[Control]]:
    where = (questions.scope, number)
    undo = _undo(questions, number)
    if len(shown) == 1:
        (question,) = shown.values()
        target = (*where, question.subscription.id, question.paper.key)
        yes = button("Yes", "theirs", *target, style=ButtonStyle.success)
        return [[yes, button("Not them", "others", *target), *turning], undo]

    options = [
        _option(position, question, _who(question, questions))
        for position, question in shown.items()
    ]
    none = [button("None of these", "none", *where)] if shown else []
    return [
        menu("Yes, these are theirs…", options, "theirs", *where, several=True),
        menu("Not them…", options, "others", *where, several=True),
        none + turning,
        undo,
    ]


def _option(position: int, question: OpenPaper, who: str) -> MenuOption:
    value = f"{question.subscription.id}:{question.paper.key}"
    return value, f"{position}. {tex.readable(question.paper.title)}", who


def _noted(questions: OpenPapers) -> str:
    if not questions.answered:
        return ""
    outcomes = {True: "Noted as theirs", False: "Noted as someone else's", None: "Taken back"}
    outcome = outcomes[questions.theirs]
    return f"*{outcome}: {', '.join(ids.id_of(key) for _, key in questions.answered)}.*"


def _undo(questions: OpenPapers, number: int) -> list[Control]:
    if questions.theirs is None:
        return []
    options = [
        (f"{subscription.id}:{key}", ids.id_of(key), subscription.subject)
        for subscription, key in questions.answered
    ]
    return menu("Undo…", options, "retract", questions.scope, number, several=True)
