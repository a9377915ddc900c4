"""A post about several papers: a list, a digest, or the doubtful papers of one poll."""

import re
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.chat import markdown
from bot.chat.cards import answers, headlines, menus, ranked
from bot.chat.cards.answers import MAX_ROWS
from bot.chat.cards.ranked import BULLET, MAX_DESCRIPTION, ROOM_FOR_MARKS
from bot.chat.reply import AMBER, MAX_BUTTONS, MAX_EMBED_TEXT, TEAL, Control, MenuOption, Reply
from bot.rules.delivery import ranking
from storage.models.posts import Notice, PaperPost, PostStyle, read_event_url

_MARKED_BULLET = re.compile(f"^{BULLET}[{''.join(answers.MARKS.values())}] ", re.MULTILINE)
_LINK = re.compile(r"\]\((https://arxiv\.org/abs/[^)]+)\)")


def listing(post: PaperPost) -> Reply:
    return Reply(_embeds(post), controls(post.notices, _options(post)))


def fits(post: PaperPost) -> bool:
    """Whether one message can hold the list, with room to spare for its answers.

    The doubtful papers of one poll should stay in one message. So in that list, the menus for
    answers may take the rows of the "Open…" menu.
    """
    if len(answers.asked_in(post.notices)) > answers.MAX_QUESTIONS:
        return False
    needed = _answer_rows(post.notices)
    if post.style is not PostStyle.DOUBTS:
        needed += menus.to_open(_options(post))
    if len(needed) >= MAX_ROWS:
        return False
    return ranked.size(_embeds(post)) + ROOM_FOR_MARKS <= MAX_EMBED_TEXT


def controls(notices: Sequence[Notice], papers: Sequence[MenuOption]) -> list[list[Control]]:
    """The menus for answers, and above them those to open and to save if rows are left."""
    answering = _answer_rows(notices)[:MAX_ROWS]
    free = MAX_ROWS - len(answering)
    opening = menus.to_open(papers)[:free]
    saving = menus.to_save(papers)
    if len(opening) + len(saving) > free:
        saving = []
    return [*opening, *saving, *answering]


def _answer_rows(notices: Sequence[Notice]) -> list[list[Control]]:
    rows = answers.menu_rows(answers.asked_in(notices))
    if picks := answers.pick_buttons(notices, MAX_BUTTONS):
        rows.append(picks)
    return rows


def _options(post: PaperPost) -> list[MenuOption]:
    papers = {notice.paper.key: notice.paper for notice in post.notices}
    return [menus.option(key, paper) for key, paper in papers.items()]


def marked(embeds: Sequence[discord.Embed], notices: Sequence[Notice]) -> list[discord.Embed]:
    """A sent list, with a mark before each answered paper if there is room. No link is touched."""
    with_marks = [_with_marks(embed, notices) for embed in embeds]
    longest = max((markdown.size(embed.description or "") for embed in with_marks), default=0)
    if longest <= MAX_DESCRIPTION and ranked.size(with_marks) <= MAX_EMBED_TEXT:
        return with_marks
    return [_with_marks(embed, []) for embed in embeds]


def _with_marks(embed: discord.Embed, notices: Sequence[Notice]) -> discord.Embed:
    """The embed with each notice's lines written anew, so that they agree with its answers."""
    by_key = {notice.paper.key: notice for notice in notices}
    lines = _MARKED_BULLET.sub(BULLET, embed.description or "").split("\n")
    for number, line in enumerate(lines):
        link = _LINK.search(line)
        event = read_event_url(link[1]) if link else None
        if event and event.paper in by_key:
            notice = replace(by_key[event.paper], kind=event.kind, detail=event.detail)
            lines[number] = _line(notice).replace(BULLET, BULLET + _mark(notice), 1)
    copy = embed.copy()
    copy.description = "\n".join(lines)
    return copy


def _mark(notice: Notice) -> str:
    given = {cause.answer for cause in notice.causes if not cause.is_topic}
    if True in given:
        return f"{answers.MARKS[True]} "
    if given == {False}:
        return f"{answers.MARKS[False]} "
    return ""


def _embeds(post: PaperPost) -> list[discord.Embed]:
    title = headlines.of_list(post)
    lines = [(ranking.tier(notice.causes), _line(notice)) for notice in post.notices]
    if post.style is PostStyle.DOUBTS:  # it has one tier, and the title already names that
        return ranked.embeds(title, [line for _, line in lines], AMBER)
    return ranked.embeds(title, ranked.blocks(lines), TEAL)


def _line(notice: Notice) -> str:
    text = ranked.line(notice.paper, notice.url, notice.causes, notice.kind)
    return ranked.bulleted(text, notice.kind, notice.detail)
