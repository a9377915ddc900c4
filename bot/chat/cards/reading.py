"""The reading list, and the replies to votes on it."""

import discord

from bot.chat import markdown
from bot.chat.cards import paper as paper_cards
from bot.chat.cards import stats as stats_cards
from bot.chat.cards.formats import format_rows
from bot.chat.reply import TEAL, Reply, button, menu, note, page_buttons
from bot.rules import names, tex
from bot.rules.text.wording import counted
from bot.services.subscriptions import reading
from bot.services.subscriptions.reading import ReadingPage, Receipt, VoteResult
from storage.models.lists import SavedPaper
from storage.models.paper import Paper

_VOTED = (VoteResult.PROPOSED, VoteResult.COUNTED, VoteResult.COUNTED_BEFORE)


def receipt(done: Receipt) -> Reply:
    title, paper_id = paper_cards.headline(done.paper, 300)
    text = f"**{title}** ({paper_id})\n{_outcome(done)}"
    label = "Remove" if done.personal else "Take my vote back"
    return note(text, [button(label, "unsave", done.paper.key)] if done.result in _VOTED else [])


def _outcome(done: Receipt) -> str:
    the_list = "your reading list" if done.personal else "the reading list"
    saved = done.saved
    if not saved:
        return f"It has left {the_list}."
    if saved.read_at and done.result is VoteResult.READ_BEFORE:
        return f"It was read on {markdown.moment(saved.read_at, 'D')}, so it stays in the history."
    if saved.read_at:
        return "Marked as read. /reading list done:True shows the history."
    if done.result is VoteResult.PROPOSED:
        return f"Saved to {the_list}. /reading list shows it."
    if done.personal:
        return f"It is on {the_list} already."
    start = {
        VoteResult.COUNTED: "Your vote is counted.",
        VoteResult.COUNTED_BEFORE: "You have voted for it already.",
        VoteResult.WITHDRAWN: "Your vote is taken back.",
    }[done.result]
    return f"{start} It has {counted(saved.votes, 'vote')}."


def page(listed: ReadingPage) -> Reply:
    title = reading.title(done=listed.done)
    if not listed.entries:
        advice = "Press Save on a paper, or use /reading add."
        if listed.done:
            advice = "/reading done moves a paper here."
        return Reply(
            [discord.Embed(title=title, description=f"Nothing yet. {advice}", colour=TEAL)],
        )

    pager = listed.pager
    first = pager.shown.start + 1
    numbered = list(enumerate(listed.entries, first))
    body = "\n\n".join(_entry(number, saved, paper, listed) for number, (saved, paper) in numbered)
    embed = discord.Embed(title=title, description=body, colour=TEAL)
    embed.set_footer(text=markdown.dotted(counted(pager.total, "paper"), pager.position))
    stats_cards.add_credit(embed, listed.stats.values())

    rows = [paper_cards.opener([paper for _, paper in listed.entries], first)]
    if not listed.done and not listed.personal:
        options = [
            (paper.key, f"{number}. {tex.readable(paper.title)}", "")
            for number, (_, paper) in numbered
        ]
        rows.append(menu("Vote for…", options, "save"))
    which = int(listed.done)
    return Reply(
        [embed],
        [
            *rows,
            [*page_buttons(pager, "readings", which), button("Export", "readings-export", which)],
        ],
    )


def export_choice(which: str) -> Reply:
    return note("Pick a format.", *format_rows("readings-export", which))


def _entry(number: int, saved: SavedPaper, paper: Paper, listed: ReadingPage) -> str:
    title, paper_id = paper_cards.headline(paper, 200)
    votes = "" if listed.personal else counted(saved.votes, "vote")
    if saved.read_at:
        when = f"read {markdown.moment(saved.read_at, 'd')}"
    else:
        when = f"saved {markdown.moment(saved.saved_at)}"
    authors = markdown.small(markdown.authors(names.shown_authors(paper.authors), 87))
    facts = markdown.small(votes, when, paper_cards.withdrawal_mark(paper), paper_id)
    published = stats_cards.line(paper, listed.stats.get(paper.key), 60)
    return "\n".join(filter(None, (f"**{number}\\. {title}**", authors, facts, published)))
