"""Yes and Not them for the papers on a person's list, and for those that may belong there."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.cards.answers import NO, YES
from bot.chat.reply import Control, button
from bot.services.authors.publications import Standing


def buttons(standings: Sequence[Standing], key: int) -> list[list[Control]]:
    """The rows for a paper's card. Each button names its person if there are several."""
    yes, no = [], []
    for followed, is_doubtful in standings:
        who = f": {followed.subject}" if len(standings) > 1 else ""
        if is_doubtful:
            yes.append(button(f"Yes{who}", YES, followed.id, key, style=ButtonStyle.success))
        no.append(button(f"Not them{who}", NO, followed.id, key))
    return [yes, no] if len(standings) > 1 else [yes + no]
