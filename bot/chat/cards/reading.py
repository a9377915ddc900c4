"""The reading list, and the replies to votes on it."""

from collections.abc import Sequence

import discord

from bot.chat import markdown
from bot.chat.cards import meetings, ranked
from bot.chat.cards import paper as paper_cards
from bot.chat.cards import stats as stats_cards
from bot.chat.cards.formats import format_rows
from bot.chat.command_links import clickable
from bot.chat.reply import TEAL, Control, MenuOption, Reply, button, menu, note, page_buttons
from bot.rules import names, tex
from bot.rules.delivery.meetings import is_over
from bot.rules.text.wording import counted, joined
from bot.services.subscriptions import reading
from bot.services.subscriptions.reading import ReadingPage, Receipt, Result
from storage.models.lists import SavedPaper
from storage.models.paper import Paper

PUT_BACK = "readings-undo"

_VOTED = (Result.PROPOSED, Result.COUNTED, Result.COUNTED_BEFORE)
_ACTIONS = {
    Result.COUNTED: "Your vote is counted.",
    Result.COUNTED_BEFORE: "You have voted for it already.",
    Result.WITHDRAWN: "Your vote is taken back.",
    Result.CANCELLED: "Its meeting is cancelled.",
    Result.PUT_BACK: "It is back on the list.",
}


def receipt(done: Receipt) -> Reply:
    title, paper_id = paper_cards.headline(done.paper, 300)
    text = f"**{title}** ({paper_id})\n{_outcome(done)}"
    if done.saved and done.saved.meeting and not done.saved.read_at:
        text += f"\n📅 {meetings.line(done.saved.meeting)}"
    if done.result is Result.READ:
        return note(text, [button("Undo", PUT_BACK, done.paper.key)])
    label = "Remove" if done.personal else "Take my vote back"
    return note(text, [button(label, "unsave", done.paper.key)] if done.result in _VOTED else [])


def saved(receipts: Sequence[Receipt], asked: Sequence[str]) -> Reply:
    """The reply to saving the papers that were asked for. Some may have no receipt."""
    if len(asked) == 1:
        return receipt(receipts[0])
    lines = []
    for done in receipts:
        title, paper_id = paper_cards.headline(done.paper, 70)
        lines.append(f"**{title}** ({paper_id}): {_short_outcome(done)}")
    found = {done.paper.id for done in receipts}
    if missing := [paper_id for paper_id in asked if paper_id not in found]:
        lines.append(f"Not saved: {joined(missing)}. arXiv has no such paper, or did not answer.")
    options = [_option(number, done.paper) for number, done in enumerate(receipts, 1)]
    undo = "Remove…" if receipts[0].personal else "Take my vote back…"
    return note("\n".join(lines), menu(undo, options, "unsave"))


def _short_outcome(done: Receipt) -> str:
    if done.result is Result.PROPOSED:
        return "saved again" if done.saved and done.saved.read_before else "saved"
    return "your vote is counted" if done.result is Result.COUNTED else "saved already"


def _outcome(done: Receipt) -> str:
    the_list = "your reading list" if done.personal else "the reading list"
    entry = done.saved
    if done.result is Result.READ:
        return clickable("Marked as read. /reading list with done:True shows the history.")
    if not entry or entry.read_at:
        cancelled = ", and its meeting is cancelled" if done.result is Result.CANCELLED else ""
        return f"It has left {the_list}{cancelled}."
    if done.result is Result.PROPOSED and entry.read_before:
        return (
            f"It was read on {markdown.moment(entry.read_before, 'D')}, and is on {the_list} again."
        )
    if done.result is Result.PROPOSED:
        return clickable(f"Saved to {the_list}. /reading list shows it.")
    if not done.personal:
        return f"{_ACTIONS[done.result]} It has {counted(entry.votes, 'vote')}."
    return f"It is on {the_list} already." if done.result in _VOTED else _ACTIONS[done.result]


def page(listed: ReadingPage) -> Reply:
    title = reading.title(done=listed.done)
    if not listed.entries:
        advice = "Press Save on a paper, or use /reading add."
        if listed.done:
            advice = "/reading done moves a paper here."
        text = clickable(f"Nothing yet. {advice}")
        return Reply([discord.Embed(title=title, description=text, colour=TEAL)])

    pager = listed.pager
    first = pager.shown.start + 1
    entries = [_entry(number, *entry, listed) for number, entry in enumerate(listed.entries, first)]
    embeds = ranked.embeds(title, [f"\n{entry}" for entry in entries], TEAL)
    embeds[-1].set_footer(text=markdown.dotted(counted(pager.total, "paper"), pager.position))
    stats_cards.add_credit(embeds[-1], listed.stats.values())

    which = int(listed.done)
    buttons = [*page_buttons(pager, "readings", which), button("Export", "readings-export", which)]
    opener = paper_cards.opener([paper for _, paper in listed.entries], first)
    return Reply(embeds, [opener, *_menus(listed, first), buttons])


def _menus(listed: ReadingPage, first: int) -> list[list[Control]]:
    options = {
        entry: _option(number, paper) for number, (entry, paper) in enumerate(listed.entries, first)
    }
    if listed.done:
        read = [option for entry, option in options.items() if entry.read_at]
        return [menu("Put back on the list…", read, PUT_BACK)]
    planned = [option for entry, option in options.items() if entry.meeting]
    return [
        [] if listed.personal else menu("Vote for…", options.values(), "save"),
        menu("Cancel a meeting…", planned, meetings.CANCEL),
    ]


def _option(number: int, paper: Paper) -> MenuOption:
    return paper.key, f"{number}. {tex.readable(paper.title)}", ""


def export_choice(which: str) -> Reply:
    calendar = [] if int(which) else [button("Calendar", meetings.CALENDAR)]
    return note("Pick a format.", *format_rows("readings-export", which), calendar)


def _entry(number: int, entry: SavedPaper, paper: Paper, listed: ReadingPage) -> str:
    """Members are mentioned in an embed, where that notifies nobody."""
    title, paper_id = paper_cards.headline(paper, 200)
    votes = "" if listed.personal else counted(entry.votes, "vote")
    lines = (
        f"**{number}\\. {title}**",
        _meeting(entry, listed),
        markdown.small(markdown.authors(names.shown_authors(paper.authors), 87)),
        markdown.small(
            votes, *_history(entry, listed), paper_cards.withdrawal_mark(paper), paper_id
        ),
        stats_cards.line(paper, listed.stats.get(paper.key), 60),
    )
    return "\n".join(filter(None, lines))


def _meeting(entry: SavedPaper, listed: ReadingPage) -> str:
    if not entry.meeting:
        return ""
    if entry.read_at or is_over(entry.meeting, listed.now):
        return markdown.small(f"Was planned for {meetings.line(entry.meeting)}")
    return f"📅 {meetings.line(entry.meeting)}"


def _history(entry: SavedPaper, listed: ReadingPage) -> list[str]:
    """Who proposed the paper and when, and when it was read."""
    proposal = "saved" if listed.personal else "proposed"
    if entry.proposer and not listed.personal:
        proposal += f" by <@{entry.proposer}>"
    facts = [f"{proposal} {markdown.moment(entry.saved_at)}"]
    if last_read := entry.read_at or entry.read_before:
        facts.append(f"read {markdown.moment(last_read, 'd')}")
    return facts
