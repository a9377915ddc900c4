"""Yes and Not them for the papers on a person's list, and for those that may belong there."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat import markdown
from bot.chat.reply import MAX_OPTIONS, Control, MenuOption, button, menu
from bot.rules import tex
from bot.rules.people import following
from bot.rules.people.authors import distinct_label
from bot.rules.people.doubts import Batch
from bot.rules.text.wording import joined
from bot.services.authors.publications import Standing
from bot.services.subscriptions.records import Corrected
from storage.models import ids
from storage.models.paper import Paper
from storage.models.people import Person
from storage.models.subscriptions import Subscription

ADD = "own"
REMOVE = "disown"
ADD_SOME = "own-some"
REMOVE_SOME = "disown-some"


def buttons(standings: Sequence[Standing], key: int) -> list[list[Control]]:
    """The rows for a paper's card. Each button names its person if there are several."""
    people = [followed.author for followed, _ in standings]
    yes, no = [], []
    for followed, is_doubtful in standings:
        name = distinct_label(followed.author, people)
        who = f": {name}" if len(standings) > 1 else ""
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
    singly = [
        (paper.key, f"{number}. {tex.readable(paper.title)}", f"arXiv:{paper.id}")
        for number, paper in enumerate(papers, first)
    ]
    offered = batches[: MAX_OPTIONS - len(papers)]
    acceptable = [batch for batch in offered if not _is_every_namesake(batch, followed.author)]
    return [
        menu("Yes, theirs…", [*map(_batch_option, acceptable), *singly], ADD_SOME, followed.id),
        menu("Not them…", [*map(_batch_option, offered), *singly], REMOVE_SOME, followed.id),
    ]


def _is_every_namesake(batch: Batch, person: Person) -> bool:
    """Whether its papers have only a shared name in common. Yes would make strangers theirs."""
    is_shared = following.is_known_shared(person.name, has_namesakes=person.has_namesakes)
    return is_shared and batch.spelling == person.name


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
