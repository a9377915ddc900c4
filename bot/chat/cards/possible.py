"""Yes and Not them for the papers on a person's list, and for those that may belong there."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat import markdown
from bot.chat.reply import MAX_OPTIONS, Control, MenuOption, button, menu
from bot.rules import tex
from bot.rules.people.doubts import Batch
from bot.rules.text.wording import joined
from bot.services.authors.publications import Standing
from bot.services.subscriptions.records import Corrected
from storage.models import ids
from storage.models.paper import Paper
from storage.models.subscriptions import Subscription

ADD = "own"
REMOVE = "disown"
ADD_SOME = "own-some"
REMOVE_SOME = "disown-some"


def buttons(standings: Sequence[Standing], key: int) -> list[list[Control]]:
    """The rows for a paper's card. Each button names its person if there are several."""
    yes, no = [], []
    for followed, is_doubtful in standings:
        who = f": {followed.subject}" if len(standings) > 1 else ""
        if is_doubtful:
            yes.append(button(f"Yes{who}", ADD, followed.id, key, style=ButtonStyle.success))
        no.append(button(f"Not them{who}", REMOVE, followed.id, key))
    return [yes, no] if len(standings) > 1 else [yes + no]


def menus(
    followed: Subscription,
    batches: Sequence[Batch],
    papers: Sequence[Paper],
    first: int = 1,
) -> list[list[Control]]:
    """A menu for each answer, which offers the batches and then the papers singly."""
    options = [_batch_option(batch) for batch in batches[: MAX_OPTIONS - len(papers)]]
    for number, paper in enumerate(papers, first):
        title = f"{number}. {tex.readable(paper.title)}"
        options.append((paper.key, title, f"arXiv:{paper.id}"))
    return [
        menu("Yes, theirs…", options, ADD_SOME, followed.id),
        menu("Not them…", options, REMOVE_SOME, followed.id),
    ]


def _batch_option(batch: Batch) -> MenuOption:
    count = f"All {len(batch.keys):,}"
    if batch.spelling:
        return f"all:{batch.mark}", f"{count} signed {batch.spelling}", "One spelling"
    return f"all:{batch.mark}", f"{count} with {joined(batch.coauthors)}", "One team"


def receipt(corrected: Corrected, *, theirs: bool) -> str:
    """What an answer has done, as markdown."""
    keys = list(corrected.answers)
    papers = f"{ids.id_of(keys[0])} is" if len(keys) == 1 else f"{len(keys):,} papers are"
    which = "this" if theirs else "another"
    return f"Noted: {papers} by {which} **{markdown.escape(corrected.subscription.subject)}**."
