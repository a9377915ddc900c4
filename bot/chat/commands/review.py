"""/review: the names that need a choice, and then the papers that need an answer."""

from collections.abc import Sequence
from functools import partial

from discord import app_commands

from bot.chat import access, options
from bot.chat.cards import choices, doubts, imports, menus
from bot.chat.command_links import clickable
from bot.chat.context import (
    Commands,
    Controls,
    Interaction,
    defer,
    defer_in_place,
    edit_reply,
    follow_up,
)
from bot.chat.reply import note


@app_commands.command()
@app_commands.default_permissions(manage_channels=True)
@app_commands.describe(channel=options.CHANNEL)
async def review(interaction: Interaction, channel: options.Channel | None = None) -> None:
    """Say which person a shared name means, and whose the doubtful papers are."""
    place = await access.changeable(interaction, channel)
    await defer(interaction)
    names, questions = await interaction.client.services.review.of_place(
        access.viewer(interaction),
        place,
        access.enclosing_place(interaction),
    )
    replies = []
    if names.open.choices or names.open.loading:
        replies.append(choices.names(names))
    if questions.waiting:
        replies.append(doubts.page(questions, doubts.SHORTLIST))
    first, *more = replies or [
        note(
            clickable(
                "Nothing needs a review: no name is open, and no paper is doubtful. "
                "/person shows and corrects one person's papers."
            )
        ),
    ]
    await edit_reply(interaction, first)
    for reply in more:
        await follow_up(interaction, reply)


# Names


async def acknowledge(interaction: Interaction) -> None:
    """Defer so that the reply replaces its message, but leaves an import's report in place."""
    titles = [embed.title for embed in interaction.message.embeds] if interaction.message else []
    if imports.TITLE in titles:
        await defer(interaction)
    else:
        await defer_in_place(interaction)


async def turn_names(interaction: Interaction, scope: str, number: str) -> None:
    await acknowledge(interaction)
    names = await interaction.client.services.review.names(access.viewer(interaction), scope)
    await edit_reply(interaction, choices.names(names, int(number)))


async def offer_people(interaction: Interaction, scope: str, subscription: str, _pick: str) -> None:
    await acknowledge(interaction)
    choice = await interaction.client.services.choices.offer(
        access.viewer(interaction),
        int(subscription),
    )
    await edit_reply(interaction, choices.one_name_of_list(choice, scope))


async def settle(interaction: Interaction, scope: str, *values: str) -> None:
    await acknowledge(interaction)
    picks = {int(subscription): choices.key_in(pick) for subscription, pick in _pairs(values)}
    names = await interaction.client.services.review.settle(
        access.viewer(interaction),
        scope,
        picks,
    )
    await edit_reply(interaction, choices.names(names))


async def accept_all(interaction: Interaction, scope: str) -> None:
    await settle(interaction, scope, *_all_in_menu(interaction, "change"))


async def keep_everyone(interaction: Interaction, scope: str) -> None:
    await settle(interaction, scope, *_all_in_menu(interaction, "unsuggested"))


async def unsettle(interaction: Interaction, scope: str, *subscriptions: str) -> None:
    await defer_in_place(interaction)
    ids = [int(subscription) for subscription in subscriptions]
    names = await interaction.client.services.review.unsettle(
        access.viewer(interaction),
        scope,
        ids,
    )
    await edit_reply(interaction, choices.names(names))


async def unsettle_all(interaction: Interaction, scope: str) -> None:
    await unsettle(interaction, scope, *_all_in_menu(interaction, "unsettle"))


# Papers


async def turn_doubts(interaction: Interaction, scope: str, number: str) -> None:
    await defer_in_place(interaction)
    questions = await interaction.client.services.review.questions(
        access.viewer(interaction),
        scope,
    )
    await edit_reply(interaction, doubts.page(questions, int(number)))


async def answer(
    interaction: Interaction,
    scope: str,
    number: str,
    *values: str,
    theirs: bool | None,
) -> None:
    await defer_in_place(interaction)
    pairs = [(int(subscription), int(key)) for subscription, key in _pairs(values)]
    questions = await interaction.client.services.review.answer(
        access.viewer(interaction),
        scope,
        pairs,
        theirs=theirs,
    )
    await edit_reply(interaction, doubts.page(questions, int(number)))


async def deny_all(interaction: Interaction, scope: str, number: str) -> None:
    await answer(interaction, scope, number, *_all_in_menu(interaction, "others"), theirs=False)


def _all_in_menu(interaction: Interaction, action: str) -> list[str]:
    """The arguments that a menu's handler would get if all its options were picked."""
    offered = menus.options_on(interaction.message, action) if interaction.message else ()
    return [part for option in offered for part in option.value.split(":")]


def _pairs(values: Sequence[str]) -> list[tuple[str, str]]:
    return list(zip(values[::2], values[1::2], strict=True))


COMMANDS: Commands = [review]
CONTROLS: Controls = {
    "names": turn_names,
    "change": offer_people,
    "unsuggested": offer_people,
    "settle": settle,
    "hint": settle,
    "accept": accept_all,
    "everyone": keep_everyone,
    "unsettle": unsettle,
    "unsettle-all": unsettle_all,
    "doubts": turn_doubts,
    "theirs": partial(answer, theirs=True),
    "others": partial(answer, theirs=False),
    "retract": partial(answer, theirs=None),
    "none": deny_all,
}
