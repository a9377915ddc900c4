"""The report on an imported watchlist."""

import discord

from bot.chat import markdown
from bot.chat.cards.tracking import where
from bot.chat.reply import AMBER, TEAL, Attachment, Reply
from bot.rules.wording import counted
from bot.services.subscriptions.watchlists import Import
from storage.models.destinations import Place

SHOWN = 8  # lines of each section


def report(done: Import, place: Place, *, watching: bool) -> Reply:
    """`watching` says whether this message will be updated again."""
    sections = {
        "Added": [(entry.line, entry.name) for entry in done.added],
        "Already there": [(entry.line, entry.name) for entry in done.present],
        "Unknown to arXiv (tracked, but check the spelling)": [(entry.line, entry.name) for entry in done.unknown],
        "Ambiguous (all namesakes are announced until /track picks one)": [(e.line, e.name) for e in done.ambiguous],
        "Unreadable or left out": [(problem.line, f"{problem.text}: {problem.reason}") for problem in done.problems],
    }
    texts = {
        f"{name}: {len(found):,}": [f"Line {n}: {text}" for n, text in sorted(found)]
        for name, found in sections.items()
        if found
    }
    colour = AMBER if done.problems or done.unknown else TEAL
    embed = discord.Embed(title="Watchlist imported", description=_progress(done, place, watching), colour=colour)
    for name, lines in texts.items():
        rest = [f"and {len(lines) - SHOWN:,} more, in the attached report"] if len(lines) > SHOWN else []
        shown = [markdown.plain(line, 950 // min(len(lines), SHOWN)) for line in lines[:SHOWN]]
        embed.add_field(name=name, value="\n".join(shown + rest), inline=False)
    if all(len(lines) <= SHOWN and len("".join(lines)) < 500 for lines in texts.values()):
        return Reply([embed])
    whole = "\n\n".join("\n".join([name, *lines]) for name, lines in texts.items())
    return Reply([embed], attachments=[Attachment("import-report.txt", f"{whole}\n".encode())])


def _progress(done: Import, place: Place, watching: bool) -> str:
    total = len(done.authors)
    start = f"New papers are announced {where(place)} from now on."
    if not done.loading:
        return f"{start} The back catalogues of {counted(total, 'author')} are loaded."
    later = "…" if watching else ". arXiv is slow, so the rest will load in the background."
    return f"{start}\nLoading back catalogues: {total - len(done.loading):,} of {total:,}{later}"
