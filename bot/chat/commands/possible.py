"""The controls that show a followed person's doubtful papers, and answer for them."""

from functools import partial

from bot.chat import access
from bot.chat.cards import lists, tracking
from bot.chat.cards import possible as cards
from bot.chat.commands.papers import show_pages
from bot.chat.context import Commands, Controls, Interaction, defer, defer_in_place, edit_reply
from bot.chat.reply import Reply, note
from bot.services.authors.listings import query_for
from bot.services.subscriptions.records import Corrected


async def show_doubtful(interaction: Interaction, subscription: str) -> None:
    await defer(interaction)
    services = interaction.client.services
    viewer = access.viewer(interaction)
    query = await services.publications.doubtful_query(int(subscription), viewer)
    await show_pages(interaction, services.browsing.turn_to(query, 0, viewer))


async def answer_one(
    interaction: Interaction, subscription: str, key: str, *, theirs: bool
) -> None:
    await _answer(interaction, subscription, key, theirs=theirs)


async def answer_and_go_on(
    interaction: Interaction, subscription: str, *choice: str, theirs: bool
) -> None:
    """Answer, and then show the papers that are still in doubt. One answer may settle many."""
    corrected = await _answer(interaction, subscription, *choice, theirs=theirs)
    query = query_for(corrected.subscription, doubtful=True)
    browsing = interaction.client.services.browsing
    async for page in browsing.turn_to(query, 0, access.viewer(interaction)):
        rest = lists.render(page, in_server=interaction.guild_id is not None)
        rows = [*rest.rows, tracking.undo_row(corrected.change)]
        await edit_reply(
            interaction, Reply(rest.embeds, rows, cards.receipt(corrected, theirs=theirs))
        )


async def _answer(
    interaction: Interaction, subscription: str, *choice: str, theirs: bool
) -> Corrected:
    """Answer for the chosen papers: one key, or "all" and the mark of a batch."""
    await defer_in_place(interaction)
    records = interaction.client.services.records
    viewer = access.viewer(interaction)
    match choice:
        case ("all", mark):
            keys = await records.batch(viewer, int(subscription), int(mark))
        case _:
            keys = list(map(int, choice))
    corrected = await records.answer(viewer, int(subscription), keys, theirs=theirs)
    receipt = cards.receipt(corrected, theirs=theirs)
    await edit_reply(interaction, note(receipt, tracking.undo_row(corrected.change)))
    return corrected


COMMANDS: Commands = []
CONTROLS: Controls = {
    "maybe-of": show_doubtful,
    cards.ADD: partial(answer_one, theirs=True),
    cards.REMOVE: partial(answer_one, theirs=False),
    cards.ADD_SOME: partial(answer_and_go_on, theirs=True),
    cards.REMOVE_SOME: partial(answer_and_go_on, theirs=False),
}
