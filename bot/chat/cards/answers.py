"""Yes, Not them and Undo: their controls on a post, and how an answer shows.

A post keeps no state but its controls. Each names a subscription and a paper, so the questions
can be read back from the message, and their answers from the database.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import discord
from discord import ButtonStyle

from bot.chat import markdown
from bot.chat.cards import menus
from bot.chat.reply import MAX_OPTIONS, Control, MenuOption, Reply, button, note
from bot.rules import tex
from bot.rules.delivery import ranking
from bot.rules.people.authors import distinct_label
from storage.models import ids
from storage.models.paper import Paper
from storage.models.posts import Cause, Notice, Question
from storage.models.subscriptions import Subscription

YES = "yes"
NO = "no"
UNDO = "unanswer"
PICK = "pick"

MARKS = {True: "✅", False: "❌"}
MAX_ROWS = 5  # of controls on one message
MAX_QUESTIONS = 2 * MAX_OPTIONS  # two menus for each answer

_BUTTON_LABELS = {YES: "Yes", NO: "Not them", UNDO: "Undo"}
_PLACEHOLDERS = {YES: "Yes, it is theirs…", NO: "Not them…", UNDO: "Undo an answer…"}


class Asked(NamedTuple):
    """One followed person on one paper."""

    paper: Paper
    cause: Cause

    @property
    def actions(self) -> list[str]:
        if self.cause.answer and self.cause.anchor == self.paper.key:
            return [NO]  # Undo would change nothing, since the choice says that it is theirs
        if self.cause.answer is not None:
            return [UNDO]
        return [NO] if self.cause.sure else [YES, NO]


def asked_in(notices: Sequence[Notice]) -> list[Asked]:
    """Each person on each paper, once, although a digest may hold two events of one paper."""
    distinct = {}
    for notice in notices:
        for cause in notice.causes:
            if not cause.is_topic:
                distinct[notice.paper.id, cause.subscription] = Asked(notice.paper, cause)
    return list(distinct.values())


def buttons(asked: Asked) -> list[Control]:
    """The answers on a card about one person."""
    question = Question(asked.cause.subscription, asked.paper.key)
    controls = []
    for action in asked.actions:
        style = ButtonStyle.success if action == YES else ButtonStyle.secondary
        controls.append(button(_BUTTON_LABELS[action], action, *question, style=style))
    return controls


def menu_rows(asked: Sequence[Asked]) -> list[list[Control]]:
    """A row for each menu that has something to offer. There are five at most."""
    is_one_paper = len({each.paper.id for each in asked}) == 1
    people = [each.cause for each in asked]
    rows = []
    for action, placeholder in _PLACEHOLDERS.items():
        offered = [each for each in asked[:MAX_QUESTIONS] if action in each.actions]
        options = [_option(each, people, by_name=is_one_paper) for each in offered]
        rows += menus.rows(placeholder, options, action)
    return rows


def _option(asked: Asked, people: Sequence[Cause], *, by_name: bool) -> MenuOption:
    value = f"{asked.cause.subscription}:{asked.paper.key}"
    title = tex.readable(asked.paper.title)
    who = distinct_label(asked.cause, people)
    return (value, who, title) if by_name else (value, title, who)


def pick_buttons(notices: Sequence[Notice], limit: int) -> list[Control]:
    """A button such as "Which Wei Wang?" for each shared name that alone matched a paper."""
    shared = {}
    for notice in notices:
        for cause in ranking.shared_names(notice.causes):
            shared[cause.subscription] = cause.subject
    offered = list(shared.items())[:limit]
    return [button(f"Which {name}?", PICK, subscription) for subscription, name in offered]


def questions_on(message: discord.Message) -> list[Question]:
    """What the message's controls ask about, once each."""
    questions = []
    for control_id in _control_ids(message):
        action, *arguments = control_id.split(":")
        if action.rstrip("+") in (YES, NO, UNDO):
            subscription, paper = arguments
            questions.append(Question(int(subscription), int(paper)))
    return list(dict.fromkeys(questions))


def _control_ids(message: discord.Message) -> Iterator[str]:
    """The custom id of each button, and for a menu its id joined to each of its values."""
    for control in menus.controls_on(message):
        if isinstance(control, discord.SelectMenu):
            yield from (f"{control.custom_id}:{option.value}" for option in control.options)
        elif control.custom_id:
            yield control.custom_id


def summary(asked: Sequence[Asked], limit: int) -> str:
    """A line for each answer given, for all to see."""
    people = [each.cause for each in asked]
    lines = []
    for paper, cause in asked:
        if cause.answer is not None:
            verdict = _verdict(paper.id, cause.subject, theirs=cause.answer)
            if (who := distinct_label(cause, people)) != cause.subject:
                negation = "" if cause.answer else "not "
                verdict = f"{paper.id} is {negation}by **{markdown.escape(who)}**."
            lines.append(markdown.small(f"{MARKS[cause.answer]} {verdict}"))
    return markdown.lines(lines, limit)


def receipt(subscription: Subscription, key: int, *, theirs: bool | None) -> Reply:
    """The private reply to an answer that was not given on a post."""
    paper_id = ids.id_of(key)
    if theirs is None:
        name = markdown.escape(subscription.subject)
        return note(f"Undone: Byline judges again whether {paper_id} is by this **{name}**.")
    if theirs:
        effect = "Papers with its co-authors count as theirs too."
    else:
        effect = "Papers with only its co-authors will not be posted."
    verdict = _verdict(paper_id, subscription.subject, theirs=theirs)
    return note(f"Noted: {verdict} {effect}", [button("Undo", UNDO, subscription.id, key)])


def _verdict(paper_id: str, name: str, *, theirs: bool) -> str:
    which = "this" if theirs else "another"
    return f"{paper_id} is by {which} **{markdown.escape(name)}**."
