"""The report on an imported watchlist. What needs action comes first."""

import discord

from bot.chat import markdown
from bot.chat.cards import choices, picks, spelling
from bot.chat.cards.answers import MAX_ROWS
from bot.chat.cards.tracking import where
from bot.chat.command_links import clickable
from bot.chat.reply import (
    AMBER,
    MAX_BUTTONS,
    MAX_CONTENT,
    MAX_EMBED_TEXT,
    TEAL,
    Attachment,
    Control,
    Reply,
    button,
    menu,
    note,
)
from bot.formats.watchlist import Entry
from bot.rules import names
from bot.rules.people.following import verb
from bot.rules.text.wording import counted, joined
from bot.services.subscriptions.watchlists import Import
from storage.models.subscriptions import Subscription

TITLE = "Watchlist imported"
SHOWN = 8  # lines of each section
_LONGEST_SECTION = 950
_SHORTEST_LINE = 70
_HEADING_ROOM = 110  # for a section's name, and its count of what is left out


def report(done: Import, *, offer_picks: bool = False) -> Reply:
    shared = choices.name_list(done.shared, str(done.place.id), 0) if done.shared else Reply()
    colour = AMBER if done.problems or done.unknown or done.notes else TEAL
    embed = discord.Embed(title=TITLE, description=_progress(done), colour=colour)

    sections = _sections(done)
    embeds = [*shared.embeds, embed]
    used = sum(markdown.size(f"{e.title}{e.description}{e.footer.text or ''}") for e in embeds)
    room = min(_LONGEST_SECTION, (MAX_EMBED_TEXT - used) // max(len(sections), 1) - _HEADING_ROOM)
    is_whole = True
    for heading, lines in sections.items():
        shown = _fitted(lines, room)
        is_whole &= shown == [markdown.escape(line) for line in lines]
        if len(shown) < len(lines):
            shown.append(f"and {len(lines) - len(shown):,} more, in the attached report")
        embed.add_field(name=heading, value="\n".join(shown), inline=False)

    attachments = [] if is_whole else [_in_full(sections)]
    buttons = _remove_button(done)
    if offer_picks and done.authors:
        buttons.append(picks.weekly_button(done.place))
    own_rows = [row for row in (_spelling_row(done), buttons) if row]
    # The last row of the shared names is only a shortcut, so it may give way.
    shared_rows = [row for row in shared.rows if row][: MAX_ROWS - len(own_rows)]
    return Reply(embeds, [*shared_rows, *own_rows], attachments=attachments)


def _spelling_row(done: Import) -> list[Control]:
    """A button for each suggested spelling, or a menu if they are too many for a row."""
    usable = [
        (each, name)
        for each, near in done.misspelt.items()
        for name in near
        if spelling.fits(spelling.REPLACE, each.id, name)
    ]
    if len(usable) <= MAX_BUTTONS:
        return [spelling.name_button(name, spelling.REPLACE, each.id) for each, name in usable]
    options = [(f"{each.id}:{name}", name, f"In place of {each.subject}") for each, name in usable]
    return menu("I meant…", options, spelling.REPLACE)


def removal(removed: list[Subscription]) -> Reply:
    if not removed:
        return note("Nothing was removed: those names are gone already, or have papers by now.")
    gone = markdown.plain(joined(each.subject for each in removed), MAX_CONTENT)
    count = counted(len(removed), "name")
    return note(f"No longer {verb(removed[0].place)}ing {count} without papers: {gone}")


def _remove_button(done: Import) -> list[Control]:
    """The button that removes the new names for which arXiv has no papers.

    An import's subscriptions get consecutive ids, so the button's id holds only the range.
    """
    if not done.removable:
        return []
    label = f"Remove {counted(len(done.removable), 'new name')} without papers"
    return [button(label, "no-papers", done.place.id, min(done.removable), max(done.removable))]


def _sections(done: Import) -> dict[str, list[str]]:
    """The lines under each heading that has any."""
    numbered = {
        f"No papers on arXiv ({verb(done.place)}ed, but check the spelling)": [
            (entry.line, _with_spellings(entry, spellings))
            for entry, spellings in done.unknown.items()
        ],
        "Unreadable or left out": [
            (problem.line, f"{problem.text}: {problem.reason}") for problem in done.problems
        ],
        "Added": [(entry.line, _subject(entry)) for entry in done.added],
        "Already there": [(entry.line, _subject(entry)) for entry in done.present],
    }
    sections = {"About this file": done.notes} if done.notes else {}
    for heading, lines in numbered.items():
        if lines:
            texts = [f"Line {number}: {text}" for number, text in sorted(lines)]
            sections[f"{heading}: {len(lines):,}"] = texts
    return sections


def _subject(entry: Entry) -> str:
    return entry.name or f"all of {entry.options.category}"


def _with_spellings(entry: Entry, spellings: list[str]) -> str:
    if not spellings and names.is_one_word(entry.name):
        return f"{entry.name}. If that is a family name, add the given name."
    if not spellings:
        return entry.name
    return f"{entry.name}. Did you mean {joined(spellings, 'or')}?"


def _fitted(lines: list[str], room: int) -> list[str]:
    """The first lines, escaped, and shortened to share the room."""
    count = max(1, min(len(lines), SHOWN, room // _SHORTEST_LINE))
    return [markdown.plain(line, room // count - 1) for line in lines[:count]]


def _in_full(sections: dict[str, list[str]]) -> Attachment:
    text = "\n\n".join("\n".join([heading, *lines]) for heading, lines in sections.items())
    return Attachment("import-report.txt", f"{text}\n".encode())


def _progress(done: Import) -> str:
    total = len(done.authors)
    start = f"New papers are announced {where(done.place)} from now on."
    loaded = f"Loading back catalogues: {total - len(done.loading):,} of {total:,}"
    if done.final and done.loading:
        later = clickable(
            "arXiv is slow, so the rest will load in the background. "
            "/review then shows any shared name."
        )
        return f"{start}\n{loaded}. {later}"
    if done.final:
        return f"{start} The back catalogues of {counted(total, 'author')} are loaded."
    if done.loading:
        return f"{start}\n{loaded}…"
    return f"{start}\nLooking for names that several people share…"
