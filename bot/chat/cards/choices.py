"""Shared names, and the controls that say which person is meant."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.chat import markdown
from bot.chat.cards import lists
from bot.chat.command_links import clickable
from bot.chat.reply import (
    AMBER,
    MAX_OPTIONS,
    TEAL,
    Control,
    MenuOption,
    Reply,
    button,
    menu,
    note,
    page_buttons,
)
from bot.rules.listing import Pager
from bot.rules.people.following import verb
from bot.rules.people.grouping import Namesake
from bot.rules.text.wording import counted, joined
from bot.services.subscriptions.choices import NameChoice
from bot.services.subscriptions.review import OpenNames
from storage.models.subscriptions import Subscription

EVERYONE = "all"  # in a control, in place of the key of a person's paper
PAGE_SIZE = MAX_OPTIONS
_LIST_LENGTH = 3700  # so that an import's report fits beside it
_MOST_COLLEAGUES = 2


def key_in(pick: str) -> int | None:
    """The paper by which a control names a person, or None for everyone of the name."""
    return None if pick == EVERYONE else int(pick)


def suggestion(choice: NameChoice, limit: int = 300) -> str:
    """Why a person is suggested or hinted, such as "writes with Ada Brandt (cs.CL, 6 papers)"."""
    person = choice.people[0]
    work = ", ".join(
        filter(None, (person.full_name, person.category, counted(len(person.keys), "paper"))),
    )
    return markdown.plain(f"{_ties(choice)} ({work})", limit)


def _ties(choice: NameChoice) -> str:
    named = choice.colleagues[:_MOST_COLLEAGUES]
    if more := len(choice.colleagues) - len(named):
        named.append(f"{more} more")
    return f"writes with {joined(named)}"


def people_menu(choice: NameChoice, *action: object) -> list[Control]:
    """A menu of a name's likeliest people. Until one is chosen, it also offers everyone."""
    subscription = choice.subscription
    options: list[MenuOption] = list(map(lists.person_option, choice.people[: MAX_OPTIONS - 1]))
    placeholder = f"{subscription.subject}: pick one person of this name"
    if len(options) < len(choice.people):
        another = f"for another, /{verb(subscription.place)} with paper:"
        placeholder += f" ({len(options)} of {len(choice.people):,}; {another})"
    if subscription.author.anchor is None:
        options.append(
            (EVERYONE, "Everyone of this name", "Announce all their papers, and do not ask again"),
        )
    return menu(placeholder, options, *action, subscription.id)


def question(choice: NameChoice) -> str:
    """What to say above `controls`."""
    if choice.subscription.author.anchor:
        return "To add another person of this name, pick them."
    if choice.subscription.everyone:
        return "Everyone of this name is announced, as chosen. To change that, pick one."
    start = "Several people seem to share this name. Until you pick one, all of them are announced."
    if len(choice.people) == 1:
        start = (
            "This name is common, though its papers so far seem to be one person's. "
            "Pick that person to keep later namesakes out."
        )
    if choice.suggested:
        return f"{start}\nYou probably mean the one who {suggestion(choice)}."
    if choice.hinted:
        return f"{start}\nA hint, which may be chance: one of them {suggestion(choice)}."
    return start


def controls(choice: NameChoice, *action: object) -> list[list[Control]]:
    """The rows that settle one name."""
    rows = [people_menu(choice, *action)]
    if not choice.colleagues or choice.subscription.author.anchor:
        return rows
    target = (*action, choice.subscription.id, choice.people[0].keys[0])
    if choice.suggested:
        return [*rows, [button("Accept", *target, style=ButtonStyle.success)]]
    return [*rows, [button("Take the hint", *target)]]


def one_name(choice: NameChoice, *action: object) -> Reply:
    name = markdown.escape(choice.subscription.subject)
    return note(f"**{name}**\n{question(choice)}", *controls(choice, *action))


def one_name_of_list(choice: NameChoice, scope: str) -> Reply:
    """One name's people, with a way back to the list."""
    reply = one_name(choice, "settle", scope)
    return Reply(reply.embeds, [*reply.rows, [button("Back", "names", scope, 0)]])


def name_list(choices: Sequence[NameChoice], scope: str, page: int) -> Reply:
    """A page of names, and one button that accepts all their suggestions, but no hint."""
    pager = Pager(len(choices), PAGE_SIZE, page)
    shown = choices[pager.shown]
    lines = [_line(choice, _LIST_LENGTH // len(shown)) for choice in shown]
    title = f"{counted(len(choices), 'shared name')}: whom do you mean?"
    embed = discord.Embed(title=title, description="\n".join(lines), colour=AMBER)
    advice = "Until you choose, everyone of a name is announced. A choice can be undone."
    if any(choice.hinted for choice in shown):
        advice += " A hint may be chance, so read it before you take it."
    embed.set_footer(text=markdown.dotted(pager.position, advice))
    return Reply([embed], _list_controls(shown, scope, pager))


def _line(choice: NameChoice, limit: int) -> str:
    name = f"**{markdown.plain(choice.subscription.subject, 50)}**"
    if choice.suggested:
        return f"{name} {suggestion(choice, limit - markdown.size(name) - 2)}"
    if choice.hinted:
        start = f"{name}, a hint: one"
        return f"{start} {suggestion(choice, limit - markdown.size(start) - 2)}"
    if len(choice.people) == 1:
        return f"{name}: a common name, so far with one person's papers"
    return f"{name}: no suggestion among {_people(choice.people)}"


def _people(people: Sequence[Namesake]) -> str:
    return "1 person" if len(people) == 1 else f"{len(people):,} people"


def _list_controls(shown: Sequence[NameChoice], scope: str, pager: Pager) -> list[list[Control]]:
    """The controls under a page of names.

    "Accept all" and "Keep everyone" read their names from these menus. So a press acts on what the
    message shows, even if the suggestions have changed since.
    """
    suggested = [_name_option(each, each.suggested.keys[0]) for each in shown if each.suggested]
    unsuggested = [choice for choice in shown if not choice.suggested]
    buttons = []
    if suggested:
        label = "Accept" if len(suggested) == 1 else f"Accept all {len(suggested)}"
        buttons.append(button(label, "accept", scope, style=ButtonStyle.success))
    if unsuggested:
        label = "Keep everyone for the rest" if suggested else "Keep everyone"
        buttons.append(button(label, "everyone", scope))
    return [
        buttons + page_buttons(pager, "names", scope),
        menu("Change a suggestion…", suggested, "change", scope),
        menu(
            "Choose for a name…",
            [_name_option(choice, EVERYONE) for choice in unsuggested],
            "unsuggested",
            scope,
        ),
        _shortcut(unsuggested, scope),
    ]


def _shortcut(unsuggested: Sequence[NameChoice], scope: str) -> list[Control]:
    """The one row that is left: a menu of the hints, or else of the first open name's people."""
    hints = [
        (f"{each.subscription.id}:{each.hinted.keys[0]}", each.subscription.subject, _ties(each))
        for each in unsuggested
        if each.hinted
    ]
    if hints:
        return menu("Take a hint…", hints, "hint", scope, several=True)
    return people_menu(unsuggested[0], "settle", scope) if unsuggested else []


def _name_option(choice: NameChoice, pick: object) -> MenuOption:
    subscription = choice.subscription
    return f"{subscription.id}:{pick}", subscription.subject, _people(choice.people)


def names(review: OpenNames, page: int = 0) -> Reply:
    """The names that are still open, under any that have just been settled."""
    choices = review.open.choices
    remarks = [_settled(review.settled)] if review.settled else []
    if review.open.loading:
        loading = f"The papers of {counted(review.open.loading, 'name')} are still loading."
        remarks.append(clickable(f"{loading} Run /review again later."))
    elif not choices:
        remarks.append("No name needs a choice.")
    summary = note("\n".join(remarks), colour=TEAL).embeds if remarks else []
    listed = name_list(choices, review.scope, page) if choices else Reply()
    if not review.settled:
        return Reply([*summary, *listed.embeds], listed.rows)

    options = [(subscription.id, subscription.subject, "") for subscription in review.settled]
    buttons, *menus = listed.rows or [[]]
    undo_all = button("Undo", "unsettle-all", review.scope)
    undo_some = menu("Undo for some names…", options, "unsettle", review.scope, several=True)
    return Reply([*summary, *listed.embeds], [[*buttons, undo_all], *menus, undo_some])


def _settled(settled: Sequence[Subscription]) -> str:
    sentences = []
    for start, everyone in (("One person is chosen for", False), ("Everyone is kept for", True)):
        subjects = [each.subject for each in settled if each.everyone is everyone]
        if subjects:
            sentences.append(f"{start} {markdown.plain(joined(subjects), 700)}.")
    return " ".join(sentences)
